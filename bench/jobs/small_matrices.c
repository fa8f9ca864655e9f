// Many large matrices with one entry each, as a database has for its rare labels.
#include "job.h"

enum { SIDE = 65000 };

int main(int argc, char **argv) {
    GrB_Index count = job_start(argc, argv, "the number of matrices", 1, SIDE);
    GrB_Matrix *matrices = allocate(count, sizeof *matrices);
    for (GrB_Index k = 0; k < count; k++) {
        matrices[k] = new_matrix(GrB_FP64, SIDE, SIDE);
        OK(GrB_Matrix_setElement_FP64(matrices[k], (double)k, k, k));
        OK(GrB_wait(matrices[k], GrB_MATERIALIZE));
    }
    double sum = 0;
    for (GrB_Index k = 0; k < count; k++) {
        sum += matrix_sum(matrices[k]);
        GrB_free(&matrices[k]);
    }
    report("make_and_sum", sum, EXACT);
    free(matrices);
    return job_finish();
}
