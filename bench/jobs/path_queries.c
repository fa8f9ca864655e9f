// Path queries on an ontology: the regular query up+, and the context-free query for the same generation,
// S -> up S down | up down. Each round extends only the pairs that the round before has found.
#include "job.h"

enum { FAMILY = 256 };

// Each class but the first of its family has an earlier one as its parent, and one in sixteen has two.
static GrB_Matrix random_parents(GrB_Index n) {
    Tuples tuples = new_tuples(2 * n);
    for (GrB_Index i = 0; i < n; i++) {
        GrB_Index earlier = i % FAMILY;
        for (int k = 0; earlier > 0 && k < (i % 16 ? 1 : 2); k++)
            add_tuple(&tuples, i, i - earlier + random_below(earlier), 1);
    }
    return build_matrix(GrB_BOOL, n, n, tuples, GrB_LOR);
}

// Counts the pairs that up^k joins for some k > 0, or up^k down^k if the path comes back down.
static double count_pairs(GrB_Matrix Up, GrB_Index n, bool comes_down) {
    GrB_Semiring any = GrB_LOR_LAND_SEMIRING_BOOL;
    GrB_Matrix Found = new_matrix(GrB_BOOL, n, n), New = new_matrix(GrB_BOOL, n, n);
    if (comes_down)
        OK(GrB_mxm(New, NULL, NULL, any, Up, Up, GrB_DESC_T1));
    else
        OK(GrB_assign(New, NULL, NULL, Up, GrB_ALL, n, GrB_ALL, n, NULL));
    while (matrix_count(New) > 0) {
        OK(GrB_eWiseAdd(Found, NULL, NULL, GrB_LOR, Found, New, NULL));
        if (comes_down)
            OK(GrB_mxm(New, NULL, NULL, any, New, Up, GrB_DESC_T1));
        OK(GrB_mxm(New, Found, NULL, any, Up, New, GrB_DESC_RSC));
    }
    double count = matrix_count(Found);
    GrB_free(&Found), GrB_free(&New);
    return count;
}

int main(int argc, char **argv) {
    GrB_Index n = job_start_at_scale(argc, argv);
    GrB_Matrix Up = random_parents(n);
    report("build", matrix_count(Up), EXACT);
    report("ancestors", count_pairs(Up, n, false), EXACT);
    report("same_generation", count_pairs(Up, n, true), EXACT);
    GrB_free(&Up);
    return job_finish();
}
