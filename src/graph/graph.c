#include "graph/graph.h"

GrB_Info graph_size(GrB_Index *size, GrB_Matrix A) {
    GrB_Index columns = 0;
    // Unlike the sizes, this is refused while a schedule is being recorded, before anything has been added to
    // it.
    TRY(GrB_Matrix_nvals(&columns, A));
    TRY(GrB_Matrix_nrows(size, A));
    TRY(GrB_Matrix_ncols(&columns, A));
    if (*size != columns)
        return FAIL(GrB_DIMENSION_MISMATCH,
                    "a graph's matrix must be square, and this is %" PRIu64 " x %" PRIu64, *size, columns);
    return GrB_SUCCESS;
}

void graph_hand_over(GrB_Vector *to, GrB_Vector *from, GrB_Info status) {
    if (!to || status != GrB_SUCCESS)
        GrB_free(from);
    if (to)
        *to = *from;
}
