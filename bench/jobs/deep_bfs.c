// The textbook breadth-first search, along one path in a matrix that is a hundred times as large.
#include "job.h"

int main(int argc, char **argv) {
    GrB_Index length = job_start(argc, argv, "the length of the path", 1, 10000000), n = 100 * length;
    GrB_Matrix A = new_matrix(GrB_BOOL, n, n);
    for (GrB_Index i = 0; i < length; i++)
        OK(GrB_Matrix_setElement_BOOL(A, true, i, i + 1));
    report("build", matrix_count(A), EXACT);

    GrB_Vector level = new_vector(GrB_INT32, n), frontier = new_vector(GrB_BOOL, n);
    OK(GrB_Vector_setElement_BOOL(frontier, true, 0));
    for (int32_t depth = 0; vector_count(frontier) > 0; depth++) {
        OK(GrB_assign(level, frontier, NULL, depth, GrB_ALL, n, GrB_DESC_S));
        OK(GrB_vxm(frontier, level, NULL, GrB_LOR_LAND_SEMIRING_BOOL, frontier, A, GrB_DESC_RSC));
    }
    report("search", vector_sum(level), EXACT);
    GrB_free(&A), GrB_free(&level), GrB_free(&frontier);
    return job_finish();
}
