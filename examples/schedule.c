// Four chains of upload, multiply and download, recorded once and run for three batches. The chains share
// only a matrix that they read, so on a GPU one's transfers overlap another's kernel.
//
//     cc schedule.c $(pkg-config --cflags --libs grapnel) -o schedule
//     GRAPNEL_DEVICE=gpu GRAPNEL_TRACE=run.json ./schedule
#include <grapnel.h>

enum { N = 64, CELLS = N * N, PACKED = N * (N + 1) / 2, CHAINS = 4, BATCHES = 3 };

typedef struct {
    float in[CELLS], out[CELLS];
} Chain;

static void check(GrB_Info status) {
    if (status != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_last_error());
        exit(EXIT_FAILURE);
    }
}

// Multiplying by an upper triangle of ones gives each row's running sums.
static GrB_Info verify(void *data) {
    const Chain *chain = data;
    for (int k = 0; k < CELLS; k++)
        if (chain->out[k] != chain->in[k] + (k % N ? chain->out[k - 1] : 0))
            return GrB_PANIC;
    return GrB_SUCCESS;
}

static void record_chain(gn_schedule *schedule, Chain *chain, GrB_Matrix ones) {
    GrB_Matrix X = NULL;
    GrB_Matrix Y = NULL;
    check(gn_matrix_new(&X, GrB_FP32, N, N, GN_FORMAT_DENSE_BY_ROW));
    check(gn_matrix_new(&Y, GrB_FP32, N, N, GN_FORMAT_DENSE_BY_ROW));
    check(gn_matrix_upload(X, chain->in, CELLS, NULL, NULL));
    check(GrB_mxm(Y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, X, ones, NULL));
    check(gn_matrix_download(chain->out, CELLS, NULL, Y, NULL));
    const gn_task_use uses[] = {GN_READS_ARRAY(chain->in, sizeof chain->in),
                                GN_READS_ARRAY(chain->out, sizeof chain->out)};
    check(gn_schedule_add_callback(schedule, verify, chain, uses, 2));
    check(gn_schedule_name_task(schedule, "verify"));
    // The schedule keeps them alive.
    check(GrB_free(&X));
    check(GrB_free(&Y));
}

static void fill_inputs(Chain *chains, int batch) {
    for (int c = 0; c < CHAINS; c++)
        for (int k = 0; k < CELLS; k++)
            chains[c].in[k] = (float)((k + c) % 8 + batch);
}

int main(void) {
    static Chain chains[CHAINS];
    static float triangle[PACKED];
    for (int k = 0; k < PACKED; k++)
        triangle[k] = 1;
    check(GrB_init(GrB_NONBLOCKING));
    GrB_Matrix ones = NULL;
    check(gn_matrix_new(&ones, GrB_FP32, N, N, GN_FORMAT_PACKED_UPPER));
    check(gn_matrix_upload(ones, triangle, PACKED, GN_LAYOUT(.format = GN_FORMAT_PACKED_UPPER), NULL));

    gn_schedule *schedule = NULL;
    check(gn_schedule_new(&schedule));
    check(gn_schedule_begin(schedule));
    for (int c = 0; c < CHAINS; c++)
        record_chain(schedule, &chains[c], ones);
    check(gn_schedule_end(schedule));

    for (int batch = 0; batch < BATCHES; batch++) {
        fill_inputs(chains, batch);
        check(gn_schedule_submit(schedule));
        check(gn_schedule_wait(schedule));
        printf("batch %d: the first row sums to %g\n", batch, chains[0].out[N - 1]);
    }
    gn_schedule_free(&schedule);

    check(GrB_free(&ones));
    check(GrB_finalize());
    return EXIT_SUCCESS;
}
