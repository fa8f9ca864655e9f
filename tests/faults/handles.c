// Cast handles and iterators.
#include "scenario.h"

static GrB_Info sum_rows(double *sum, GxB_Iterator it, GrB_Matrix A) {
    TRY(GxB_rowIterator_attach(it, A, NULL));
    for (GrB_Info info = GxB_rowIterator_seekRow(it, 0); info != GxB_EXHAUSTED;
         info = GxB_rowIterator_nextRow(it))
        for (; info == GrB_SUCCESS; info = GxB_rowIterator_nextCol(it))
            *sum += (double)GxB_rowIterator_getColIndex(it) * GxB_Iterator_get_INT32(it);
    return GrB_SUCCESS;
}

static GrB_Info sum_entries(double *sum, GxB_Iterator it, GrB_Matrix A) {
    TRY(GxB_Matrix_Iterator_attach(it, A, NULL));
    for (GrB_Info info = GxB_Matrix_Iterator_seek(it, 0); info == GrB_SUCCESS;
         info = GxB_Matrix_Iterator_next(it))
        *sum += GxB_Iterator_get_INT32(it);
    return GrB_SUCCESS;
}

static GrB_Info walk(World *w, GrB_Info (*add_up)(double *, GxB_Iterator, GrB_Matrix), GrB_Matrix A) {
    GxB_Iterator it = NULL;
    double sum = 0;
    TRY(GxB_Iterator_new(&it));
    GrB_Info status = add_up(&sum, it, A);
    GrB_free(&it);
    if (status == GrB_SUCCESS)
        w->answer = sum;
    return status;
}

// clang-format off
#define CALLS(X) \
    X(cast_inputs, GrB_mxm(w->C, w->mask, w->accum, w->semiring, (GrB_Matrix)w->u, (GrB_Matrix)w->v, GrB_DESC_T1)) \
    X(cast_output, GrB_mxm((GrB_Matrix)w->w, (GrB_Matrix)w->vector_mask, w->accum, w->semiring, w->A, \
                           (GrB_Matrix)w->u, w->desc)) \
    X(cast_scalar, GrB_vxm((GrB_Vector)w->t, NULL, w->accum, w->semiring, w->u, (GrB_Matrix)w->v, NULL)) \
    X(cast_resize, GrB_Matrix_resize((GrB_Matrix)w->w, N - 5, 1)) \
    X(iterate_rows, walk(w, sum_rows, w->A)) \
    X(iterate_entries, walk(w, sum_entries, w->A)) \
    X(iterate_vector, walk(w, sum_entries, (GrB_Matrix)w->u))
CALLS(STEP)

const Scenario handle_scenarios[] = {CALLS(ALONE) {0}};
// clang-format on
