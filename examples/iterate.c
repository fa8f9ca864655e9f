// An outer and an inner product through cast handles, and a sum by an iterator.
//
//     cc iterate.c $(pkg-config --cflags --libs grapnel) -o iterate && ./iterate
#include <grapnel.h>

static void check(GrB_Info status) {
    if (status != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_last_error());
        exit(EXIT_FAILURE);
    }
}

static double sum_of(GrB_Matrix A) {
    double sum = 0;
    struct GB_Iterator_opaque it;
    check(GxB_rowIterator_attach(&it, A, NULL));
    GrB_Info info = GxB_rowIterator_seekRow(&it, 0);
    for (; info != GxB_EXHAUSTED; info = GxB_rowIterator_nextRow(&it))
        for (; info == GrB_SUCCESS; info = GxB_rowIterator_nextCol(&it))
            sum += GxB_Iterator_get_FP64(&it);
    return sum;
}

int main(void) {
    GrB_Scalar s = NULL;
    GrB_Vector v = NULL;
    GrB_Matrix A = NULL;
    check(GrB_init(GrB_NONBLOCKING));
    check(GrB_Scalar_new(&s, GrB_FP64));
    check(GrB_Vector_new(&v, GrB_FP64, 3));
    check(GrB_Matrix_new(&A, GrB_FP64, 3, 3));
    check(GrB_Vector_setElement(v, 3.0, 0));
    check(GrB_Vector_setElement(v, 4.0, 2));

    GrB_Semiring plus_times = GrB_PLUS_TIMES_SEMIRING_FP64;
    check(GrB_vxm((GrB_Vector)s, NULL, NULL, plus_times, v, (GrB_Matrix)v, NULL));
    check(GrB_mxm(A, NULL, NULL, plus_times, (GrB_Matrix)v, (GrB_Matrix)v, GrB_DESC_T1));

    double inner = 0, outer = sum_of(A);
    check(GrB_Scalar_extractElement(&inner, s));
    printf("v'v is %g, and the entries of vv' add up to %g\n", inner, outer);
    GrB_free(&s);
    GrB_free(&v);
    GrB_free(&A);
    check(GrB_finalize());
    return inner == 25 && outer == 49 ? EXIT_SUCCESS : EXIT_FAILURE;
}
