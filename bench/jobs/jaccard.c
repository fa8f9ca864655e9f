// Jaccard similarity, J(i, j) = common / (degree(i) + degree(j) - common), where common = A A'.
// It is found for the edges, and then for the pairs without an edge, to predict links.
#include "job.h"

// The descriptor chooses the pairs in the mask or those outside it, and must transpose the second input.
static GrB_Matrix similarities(GrB_Matrix A, GrB_Index n, GrB_Descriptor pairs) {
    GrB_Matrix J = new_matrix(GrB_FP64, n, n), Union = new_matrix(GrB_FP64, n, n), D;
    GrB_Vector degrees = new_vector(GrB_FP64, n);
    OK(GrB_reduce(degrees, NULL, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    OK(GrB_Matrix_diag(&D, degrees, 0));
    OK(GrB_mxm(J, A, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, A, pairs));
    OK(GrB_Matrix_select_INT64(J, NULL, NULL, GrB_TRIU, J, 1, NULL));
    OK(GrB_apply(Union, NULL, NULL, GrB_AINV_FP64, J, NULL));
    OK(GrB_mxm(Union, NULL, NULL, GrB_MIN_PLUS_SEMIRING_FP64, D, Union, NULL));
    OK(GrB_mxm(Union, NULL, NULL, GrB_MIN_PLUS_SEMIRING_FP64, Union, D, NULL));
    OK(GrB_eWiseMult(J, NULL, NULL, GrB_DIV_FP64, J, Union, NULL));
    GrB_free(&Union), GrB_free(&D), GrB_free(&degrees);
    return J;
}

int main(int argc, char **argv) {
    GrB_Index n = job_start_at_scale(argc, argv);
    GrB_Matrix A = clustered_graph(n, 12);
    OK(GrB_assign(A, A, NULL, 1.0, GrB_ALL, n, GrB_ALL, n, GrB_DESC_S));
    report("build", matrix_count(A), EXACT);

    GrB_Matrix J = similarities(A, n, GrB_DESC_ST1);
    report("edges", matrix_sum(J), FP64_ROUNDING);
    GrB_free(&J);

    // No ratio of small counts lies within rounding of this threshold.
    J = similarities(A, n, GrB_DESC_SCT1);
    OK(GrB_select(J, NULL, NULL, GrB_VALUEGT_FP64, J, 0.2501, NULL));
    report("predict_links", matrix_sum(J), FP64_ROUNDING);
    GrB_free(&J), GrB_free(&A);
    return job_finish();
}
