// Independent chains, as a schedule and as direct calls. Each uploads its A, multiplies it by a square B that
// stays on the device, and downloads the product.
// A cell of A costs 2 operations per column of B, and 8 bytes over the bus with its cell of C. At 40 TFLOP/s
// and 22 GB/s those take equally long where B has about 7200 columns: 7/16 of the default size.
#include "catalog.h"
#include "product.h"

enum { CHAINS = 8 };
// For each of the three stages alone.
static const Budget STAGE_BUDGET = {.repeats = 3, .seconds = 0.25, .warm_up_seconds = 0.01};

typedef struct {
    const Trial *trial;
    Shape shape; // of each A and C
    GrB_Matrix A[CHAINS], B, C[CHAINS];
    gn_schedule *schedule;
} Chains;

static Chains chains_new(const Trial *trial, const Shape *shape) {
    Shape square = {shape->columns, shape->columns, shape->format};
    Chains chains = {trial, *shape, .B = dense_matrix(GrB_FP32, square, trial->input)};
    for (size_t i = 0; i < CHAINS; i++) {
        chains.A[i] = dense_matrix(GrB_FP32, *shape, NULL);
        chains.C[i] = dense_matrix(GrB_FP32, *shape, NULL);
    }
    return chains;
}

static void chains_free(Chains *chains) {
    gn_schedule_free(&chains->schedule);
    for (size_t i = 0; i < CHAINS; i++) {
        GrB_Matrix_free(&chains->A[i]);
        GrB_Matrix_free(&chains->C[i]);
    }
    GrB_Matrix_free(&chains->B);
}

static void upload(const Chains *chains, size_t i) {
    size_t length = shape_length(chains->shape);
    CHECK(gn_matrix_upload(chains->A[i], chains->trial->input + i * length, length, NULL, NULL));
}

static void multiply(const Chains *chains, size_t i) {
    CHECK(GrB_mxm(chains->C[i], NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, chains->A[i], chains->B, NULL));
}

static void download(const Chains *chains, size_t i) {
    size_t length = shape_length(chains->shape);
    CHECK(gn_matrix_download(chains->trial->arrays->output + i * length, length, NULL, chains->C[i], NULL));
}

static void make_calls(void *chains) {
    for (size_t i = 0; i < CHAINS; i++) {
        upload(chains, i);
        multiply(chains, i);
        download(chains, i);
    }
}

static Timing time_chains(Chains *chains, Routine step) {
    const Trial *trial = chains->trial;
    Shape shape = chains->shape;
    Timing timing = measure(budget_share(trial->budget, 2), NULL, step, chains);
    expect_dense_product(trial->arrays->output, (Product){CHAINS * shape.rows, shape.columns, shape.columns,
                                                          .A = trial->input, .B = trial->input});
    return timing;
}

// ---- Direct calls

typedef struct {
    const Chains *chains;
    void (*call)(const Chains *chains, size_t i);
} Stage;

static void run_stage(void *state) {
    const Stage *stage = state;
    for (size_t i = 0; i < CHAINS; i++)
        stage->call(stage->chains, i);
    for (size_t i = 0; i < CHAINS; i++)
        CHECK(GrB_Matrix_wait(stage->chains->C[i], GrB_MATERIALIZE));
}

static double stage_ms(Stage stage) {
    return measure(STAGE_BUDGET, NULL, run_stage, &stage).median_ms;
}

static Timing time_one_queue(const Trial *trial, const void *shape) {
    Chains chains = chains_new(trial, shape);
    Timing timing = time_chains(&chains, make_calls);
    double up = stage_ms((Stage){&chains, upload}), down = stage_ms((Stage){&chains, download});
    timing_note(&timing, "with transfer %.3f (%.3f up, %.3f down) and compute %.3f ms", up + down, up, down,
                stage_ms((Stage){&chains, multiply}));
    chains_free(&chains);
    return timing;
}

// ---- The schedule

static void submit(void *state) {
    const Chains *chains = state;
    CHECK(gn_schedule_submit(chains->schedule));
    CHECK(gn_schedule_wait(chains->schedule));
}

static Timing time_schedule(const Trial *trial, const void *shape) {
    Chains chains = chains_new(trial, shape);
    if (CHECK(gn_schedule_new(&chains.schedule)) && CHECK(gn_schedule_begin(chains.schedule))) {
        make_calls(&chains);
        CHECK(gn_schedule_end(chains.schedule));
    }
    Timing timing = time_chains(&chains, submit);
    chains_free(&chains);
    return timing;
}

void bench_schedule(const Arena *arena) {
    size_t size = arena->options->dense_size;
    compare(
        arena, &(Shape){size / 4, size * 7 / 16, GN_FORMAT_DENSE_BY_ROW},
        (Contestants){.grapnel = time_schedule, .baseline = time_one_queue, .baseline_name = "one_queue"});
}
