// Calls that touch a few entries of large objects. A phase's name ends with its number of rounds.
#include "job.h"

enum { BAND = 8, FEW = 100, MANY = 1000 };

// Row i has the columns i + 1 to i + BAND, modulo n.
static GrB_Matrix band_matrix(GrB_Index n) {
    Tuples tuples = new_tuples(BAND * n);
    for (GrB_Index i = 0; i < n; i++)
        for (GrB_Index d = 1; d <= BAND; d++)
            add_tuple(&tuples, i, (i + d) % n, (double)d);
    return build_matrix(GrB_FP64, n, n, tuples, GrB_PLUS_FP64);
}

static void step_on_vectors(GrB_Matrix A, GrB_Index n) {
    GrB_Vector w = new_vector(GrB_FP64, n), few = new_vector(GrB_FP64, n), full = new_vector(GrB_FP64, n);
    for (GrB_Index i = 0; i < 3; i++)
        OK(GrB_Vector_setElement_UINT64(few, 1 + i, 7 * i));
    for (GrB_Index i = 0; i < n; i++)
        OK(GrB_Vector_setElement_UINT64(full, i, i));
    report("build_vectors", vector_sum(full), EXACT);

    double sum = 0;
    for (int k = 0; k < MANY; k++) {
        OK(GrB_mxv(w, few, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, A, full, GrB_DESC_RS));
        sum += vector_count(w);
    }
    report("masked_mxv_x1000", sum + vector_sum(w), EXACT);
    for (int k = 0; k < FEW; k++) {
        OK(GrB_eWiseAdd(full, NULL, NULL, GrB_PLUS_FP64, full, few, NULL));
        sum += vector_count(full);
    }
    report("add_in_place_x100", sum + vector_sum(full), EXACT);
    for (GrB_Index k = 0; k < MANY; k++) {
        OK(GrB_Vector_removeElement(full, k));
        sum += vector_count(full);
    }
    report("remove_from_vector_x1000", sum, EXACT);
    GrB_free(&w), GrB_free(&few), GrB_free(&full);
}

static void step_on_matrix(GrB_Matrix A, GrB_Index n) {
    GrB_Vector row = new_vector(GrB_FP64, n);
    double sum = 0;
    for (GrB_Index k = 0; k < FEW; k++) {
        OK(GrB_Matrix_setElement_UINT64(A, k, k, k + 1));
        OK(GrB_Col_extract(row, NULL, NULL, A, GrB_ALL, n, k, GrB_DESC_T0));
        sum += vector_sum(row);
    }
    report("overwrite_and_read_row_x100", sum, EXACT);
    for (GrB_Index k = 0; k < FEW; k++) {
        OK(GrB_Matrix_removeElement(A, k, k + 2));
        sum += matrix_count(A);
    }
    report("remove_and_count_x100", sum, EXACT);
    for (GrB_Index k = 0; k < FEW; k++) {
        OK(GrB_Matrix_resize(A, n + k + 1, n + k + 1));
        OK(GrB_Matrix_setElement_FP64(A, 1, n + k, k));
    }
    report("grow_x100", matrix_sum(A), EXACT);
    GrB_free(&row);
}

int main(int argc, char **argv) {
    GrB_Index n = job_start(argc, argv, "the number of rows", MANY, 50000000);
    GrB_Matrix A = band_matrix(n);
    report("build", matrix_count(A), EXACT);
    step_on_vectors(A, n);
    step_on_matrix(A, n);
    GrB_free(&A);
    return job_finish();
}
