// Breadth-first search:  repeat  seen<frontier> = depth;  frontier<!seen> = frontier * A.
// Nothing here says whether to push or to pull. The dispatcher decides that for each product.
#include "graph/graph.h"

typedef struct {
    GrB_Vector level, parent, frontier;
} Search;

static GrB_Info search(Search *s, bool wants_levels, bool wants_parents, GrB_Matrix A, GrB_Index source) {
    GrB_Index n = 0;
    TRY(graph_size(&n, A));
    if (source >= n)
        return FAIL(GrB_INVALID_INDEX, "source %" PRIu64 " is not below the %" PRIu64 " vertices", source, n);
    bool is_small = n <= INT32_MAX;
    GrB_Type type = is_small ? GrB_INT32 : GrB_INT64;
    TRY(GrB_Vector_new(&s->level, type, n));
    TRY(GrB_Vector_new(&s->parent, type, n));

    // For parents, each member of the frontier holds the vertex that reached it.
    GrB_Semiring step = !wants_parents ? GxB_ANY_PAIR_BOOL
                        : is_small     ? GxB_ANY_SECONDI_INT32
                                       : GxB_ANY_SECONDI_INT64;
    TRY(GrB_Vector_new(&s->frontier, wants_parents ? type : GrB_BOOL, n));
    TRY(GrB_Vector_setElement(s->frontier, source, source));

    for (GrB_Index depth = 0, size = 1; size > 0; depth++) {
        if (wants_levels)
            TRY(GrB_assign(s->level, s->frontier, NULL, depth, GrB_ALL, n, GrB_DESC_S));
        if (wants_parents)
            TRY(GrB_assign(s->parent, s->frontier, NULL, s->frontier, GrB_ALL, n, GrB_DESC_S));
        TRY(GrB_vxm(s->frontier, wants_parents ? s->parent : s->level, NULL, step, s->frontier, A,
                    GrB_DESC_RSC));
        TRY(GrB_Vector_nvals(&size, s->frontier));
    }
    return GrB_SUCCESS;
}

GrB_Info gn_bfs(GrB_Vector *level, GrB_Vector *parent, GrB_Matrix A, GrB_Index source) {
    Search s = {0};
    GrB_Info status = search(&s, level || !parent, parent != NULL, A, source);
    graph_hand_over(level, &s.level, status);
    graph_hand_over(parent, &s.parent, status);
    GrB_free(&s.frontier);
    return status_in(__func__, status);
}
