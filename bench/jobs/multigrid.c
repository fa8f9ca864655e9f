// Multigrid by smoothed aggregation, on a Poisson problem. Each coarser matrix is the triple product P' A P.
#include "job.h"

enum { MOST_LEVELS = 8, AGGREGATE = 3, CYCLES = 20 };

typedef struct {
    GrB_Index n;
    GrB_Matrix A, P;    // P interpolates from the next level, and is NULL on the last.
    GrB_Vector weights; // Jacobi's, which are 0.6 / diag(A)
    GrB_Vector x, b, r;
} Level;

static Level new_level(GrB_Matrix A, GrB_Index n) {
    Level level = {
        n, A, NULL, new_vector(GrB_FP64, n), filled_vector(n, 0), filled_vector(n, 1), filled_vector(n, 0)};
    GrB_Matrix D = new_matrix(GrB_FP64, n, n);
    OK(GrB_Matrix_select_INT64(D, NULL, NULL, GrB_DIAG, A, 0, NULL));
    OK(GrB_reduce(level.weights, NULL, NULL, GrB_PLUS_MONOID_FP64, D, NULL));
    OK(GrB_apply(level.weights, NULL, NULL, GrB_DIV_FP64, 0.6, level.weights, NULL));
    GrB_free(&D);
    return level;
}

// T(i, j) = 1 if point i lies in the small cube j.
static GrB_Matrix aggregates(GrB_Index side, GrB_Index coarse) {
    Tuples tuples = new_tuples(side * side * side);
    for (GrB_Index z = 0; z < side; z++)
        for (GrB_Index y = 0; y < side; y++)
            for (GrB_Index x = 0; x < side; x++)
                add_tuple(&tuples, tuples.count,
                          (z / AGGREGATE * coarse + y / AGGREGATE) * coarse + x / AGGREGATE, 1);
    return build_matrix(GrB_FP64, tuples.count, coarse * coarse * coarse, tuples, GrB_PLUS_FP64);
}

// Sets P = T - diag(weights) A T, and returns the next level.
static Level coarsen(Level *fine, GrB_Index side, GrB_Index coarse) {
    GrB_Semiring times = GrB_PLUS_TIMES_SEMIRING_FP64;
    GrB_Index n = coarse * coarse * coarse;
    GrB_Matrix AP = new_matrix(GrB_FP64, fine->n, n), A = new_matrix(GrB_FP64, n, n);
    fine->P = aggregates(side, coarse);
    OK(GrB_mxm(AP, NULL, NULL, times, fine->A, fine->P, NULL));
    scale_rows(AP, fine->weights, times);
    OK(GrB_apply(fine->P, NULL, GrB_PLUS_FP64, GrB_AINV_FP64, AP, NULL));
    OK(GrB_mxm(AP, NULL, NULL, times, fine->A, fine->P, NULL));
    OK(GrB_mxm(A, NULL, NULL, times, fine->P, AP, GrB_DESC_T0));
    GrB_free(&AP);
    return new_level(A, n);
}

// r = b - A x
static void find_residual(const Level *level) {
    OK(GrB_mxv(level->r, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, level->A, level->x, NULL));
    OK(GrB_eWiseAdd(level->r, NULL, NULL, GrB_MINUS_FP64, level->b, level->r, NULL));
}

static void smooth(const Level *level) {
    find_residual(level);
    OK(GrB_eWiseMult(level->x, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, level->weights, level->r, NULL));
}

static void v_cycle(const Level *level) {
    smooth(level);
    if (level->P) {
        const Level *next = level + 1;
        find_residual(level);
        OK(GrB_mxv(next->b, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, level->P, level->r, GrB_DESC_T0));
        OK(GrB_assign(next->x, NULL, NULL, 0.0, GrB_ALL, next->n, NULL));
        v_cycle(next);
        OK(GrB_mxv(level->x, NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, level->P, next->x, NULL));
    }
    smooth(level);
}

int main(int argc, char **argv) {
    GrB_Index side = job_start(argc, argv, "the side of the cube", 2, 500);
    Level levels[MOST_LEVELS] = {new_level(poisson_matrix(side), side * side * side)}, *last = levels;
    report("build", matrix_count(levels->A), EXACT);

    double sum = 0;
    for (; side > 1; last++) {
        GrB_Index coarse = (side + AGGREGATE - 1) / AGGREGATE;
        last[1] = coarsen(last, side, coarse);
        sum += matrix_sum(last[1].A);
        side = coarse;
    }
    report("coarsen", sum, FP64_ROUNDING);
    for (int cycle = 0; cycle < CYCLES; cycle++)
        v_cycle(levels);
    report("solve", vector_sum(levels->x), FP64_ROUNDING);

    for (Level *level = levels; level <= last; level++) {
        GrB_free(&level->A), GrB_free(&level->P), GrB_free(&level->weights);
        GrB_free(&level->x), GrB_free(&level->b), GrB_free(&level->r);
    }
    return job_finish();
}
