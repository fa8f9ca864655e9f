// Markov clustering: square the matrix of a random walk, square each probability, and drop the small ones.
#include "job.h"

enum { ITERATIONS = 12 };

static void normalise_rows(GrB_Matrix M, GrB_Vector sums) {
    OK(GrB_reduce(sums, NULL, NULL, GrB_PLUS_MONOID_FP64, M, NULL));
    OK(GrB_apply(sums, NULL, NULL, GrB_MINV_FP64, sums, NULL));
    scale_rows(M, sums, GrB_PLUS_TIMES_SEMIRING_FP64);
}

int main(int argc, char **argv) {
    GrB_Index n = job_start_at_scale(argc, argv);
    GrB_Matrix M = clustered_graph(n, 6);
    GrB_Vector v = new_vector(GrB_FP64, n);
    report("build", matrix_count(M), EXACT);

    // Each row's largest probability tends to 1 as its vertex settles in a cluster.
    double settled = 0;
    normalise_rows(M, v);
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        OK(GrB_mxm(M, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, M, M, NULL));
        OK(GrB_eWiseMult(M, NULL, NULL, GrB_TIMES_FP64, M, M, NULL));
        normalise_rows(M, v);
        OK(GrB_select(M, NULL, NULL, GrB_VALUEGE_FP64, M, 0.003, NULL));
        OK(GrB_reduce(v, NULL, NULL, GrB_MAX_MONOID_FP64, M, NULL));
        settled += vector_sum(v);
    }
    report("cluster", settled, FP64_ROUNDING);
    GrB_free(&M), GrB_free(&v);
    return job_finish();
}
