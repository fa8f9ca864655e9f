// Builds a matrix from unsorted tuples, multiplies it, sums it, and checks every result. By default it has
// over 2^32 entries, which takes 70 GB on the host and 130 GB on a device. With fewer, the threshold for
// 64-bit offsets is lowered to match. Usage: grapnel_giant [DEVICE [ENTRIES]]
#include <sys/resource.h>

#include "algo/primitives/primitives.h"
#include "base/memory.h"
#include "base/portable.h"
#include "base/trace.h"
#include "opencl/pool.h"
#include "plain/must.h"
#include "support/settings.h"

// The entries are the steps of a walk that alternates between two sides, whose sizes are odd and coprime. It
// takes no step twice, and one array serves as both lists of indices.
typedef struct {
    uint64_t steps, left, right;
} Walk;

static uint64_t vertex_at(Walk walk, uint64_t step) {
    return step % 2 == 0 ? step % walk.left : walk.left + step % walk.right;
}

static uint64_t first_visit(Walk walk, uint64_t vertex) {
    if (vertex < walk.left)
        return vertex % 2 == 0 ? vertex : vertex + walk.left;
    vertex -= walk.left;
    return vertex % 2 == 1 ? vertex : vertex + walk.right;
}

// A(i, j) is j + 1, and u(j) is j.
static void expect_row(Walk walk, uint64_t row, int64_t *sum, int64_t *product) {
    uint64_t period = 2 * (row < walk.left ? walk.left : walk.right);
    for (uint64_t step = first_visit(walk, row); step < walk.steps; step += period) {
        int64_t column = (int64_t)vertex_at(walk, step + 1);
        *sum += column + 1;
        *product += (column + 1) * column;
    }
}

static void report(const char *what, double began) {
    printf("%-8s %10.4f s, peak %.3f GB on the device\n", what, clock_seconds() - began,
           1e-9 * (double)pool_restart_peak());
    (void)fflush(stdout);
}

static GrB_Matrix build(Walk walk) {
    GrB_Index *visits = memory_allocate(walk.steps + 1, sizeof *visits), size = walk.left + walk.right;
    MUST(visits ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
#pragma omp parallel for
    for (uint64_t step = 0; step <= walk.steps; step++)
        visits[step] = vertex_at(walk, step);
    GrB_Matrix A = NULL;
    GrB_Scalar one = NULL;
    MUST(GrB_Matrix_new(&A, GrB_INT32, size, size));
    MUST(GrB_Scalar_new(&one, GrB_INT32));
    MUST(GrB_Scalar_setElement_INT32(one, 1));
    double began = clock_seconds();
    MUST(GxB_Matrix_build_Scalar(A, visits, visits + 1, one, walk.steps));
    MUST(GrB_Matrix_wait(A, GrB_MATERIALIZE));
    report("build", began);
    memory_free(visits);
    MUST(GrB_Scalar_free(&one));
    MUST(GrB_Matrix_apply_IndexOp_INT32(A, NULL, NULL, GrB_COLINDEX_INT32, A, 1, NULL));
    return A;
}

// Each is done twice, since the first call compiles.
static void multiply_and_sum(GrB_Vector w, int64_t *sum, GrB_Matrix A, GrB_Index size) {
    GrB_Vector u = NULL;
    MUST(GrB_Vector_new(&u, GrB_INT64, size));
    MUST(GrB_Vector_assign_INT64(u, NULL, NULL, 0, GrB_ALL, size, NULL));
    MUST(GrB_Vector_apply_IndexOp_INT64(u, NULL, NULL, GrB_ROWINDEX_INT64, u, 0, NULL));
    for (int pass = 0; pass < 2; pass++) {
        double began = clock_seconds();
        MUST(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, A, u, NULL));
        MUST(GrB_Vector_wait(w, GrB_MATERIALIZE));
        report("mxv", began);
        began = clock_seconds();
        MUST(GrB_Matrix_reduce_INT64(sum, NULL, GrB_PLUS_MONOID_INT64, A, NULL));
        report("reduce", began);
    }
    MUST(GrB_Vector_free(&u));
}

static uint64_t count_wrong(Walk walk, GrB_Vector w, int64_t sum) {
    uint64_t wrong = 0;
    int64_t expected_sum = 0;
#pragma omp parallel for schedule(dynamic, 64) reduction(+ : wrong, expected_sum)
    for (uint64_t row = 0; row < walk.left + walk.right; row++) {
        int64_t expected = 0, product = 0;
        expect_row(walk, row, &expected_sum, &expected);
        MUST(GrB_Vector_extractElement_INT64(&product, w, row));
        wrong += product != expected;
    }
    return wrong + (sum != expected_sum);
}

int main(int argc, char **argv) {
    const char *device = argc > 1 ? argv[1] : "gpu";
    Walk walk = {.steps = greater(argc > 2 ? strtoull(argv[2], NULL, 10) : 4300000000, 1000)};
    walk.left = ((uint64_t)1 << (bit_length(walk.steps) / 2 + 2)) - 1;
    walk.right = walk.left + 2;
    if (walk.steps <= tuning.narrow_limit)
        set_tuning("narrow_limit", (uint32_t)(walk.steps - 1));
    MUST(GrB_init(GrB_NONBLOCKING));
    MUST(gn_device_select(device));

    GrB_Matrix A = build(walk);
    GrB_Vector w = NULL;
    GrB_Index entries = 0;
    int64_t sum = 0;
    MUST(GrB_Vector_new(&w, GrB_INT64, walk.left + walk.right));
    multiply_and_sum(w, &sum, A, walk.left + walk.right);
    MUST(GrB_Matrix_nvals(&entries, A));
    uint64_t wrong = count_wrong(walk, w, sum) + (entries != walk.steps);
    uint64_t strays = tasks_on(strcmp(device, "cpu") == 0 ? "opencl" : "cpu");

    struct rusage usage = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    printf("%" PRIu64 " entries on %s; peak %.3f GB on the host; %" PRIu64 " wrong, %" PRIu64
           " tasks elsewhere\n",
           entries, gn_device_in_use() ? gn_device_in_use()->name : "the CPU",
           1.024e-6 * (double)usage.ru_maxrss, wrong, strays);
    MUST(GrB_Vector_free(&w));
    MUST(GrB_Matrix_free(&A));
    MUST(GrB_finalize());
    bool has_failed = wrong > 0 || strays > 0;
    printf("giant: %d passed, %d failed\n", !has_failed, has_failed);
    return has_failed;
}
