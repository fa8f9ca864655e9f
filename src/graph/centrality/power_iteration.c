// The plain iteration is x = step(x). Its error shrinks in each step by a *ratio*, which on a map or a mesh
// is so near 1 that it would take millions of steps. If the step's matrix is symmetric, momentum needs only
// the square root of that number:
//
//     x(k + 1) = x(k - 1) + momentum * (step(x(k)) - x(k - 1)),  momentum = 2 / (1 + sqrt(1 - ratio^2))
//
// The ratio is not known, so it is inferred from the rate at which the changes shrink (Hageman and Young,
// Applied Iterative Methods, 1981). Any momentum below 2 leads to the same vector.
#include "graph/centrality/power_iteration.h"

#include <float.h>

#include "api/struct_size.h"

// ---- The start

static GrB_Info check_options(const gn_spectral_options *options) {
    TRY(check_struct_size(options->struct_size, sizeof *options, "GN_SPECTRAL_DEFAULTS"));
    if (!(options->tolerance >= 0))
        return FAIL(GrB_INVALID_VALUE, "a tolerance of %g is not 0 or more", options->tolerance);
    return GrB_SUCCESS;
}

GrB_Info add_checked(const Graph *g, GrB_Vector v, GrB_Vector values, const char *name) {
    GrB_Index size = 0;
    double least = 0, sum = 0;
    TRY(GrB_Vector_size(&size, values));
    if (size != g->n)
        return FAIL(GrB_DIMENSION_MISMATCH, "the %s has size %" PRIu64 ", for %" PRIu64 " vertices", name,
                    size, g->n);
    TRY(GrB_reduce(&least, NULL, GrB_MIN_MONOID_FP64, values, NULL));
    TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, values, NULL));
    if (least < 0 || !isfinite(sum))
        return FAIL(GrB_INVALID_VALUE, "the %s has a value that is negative or not finite", name);
    return GrB_assign(v, NULL, GrB_PLUS_FP64, values, GrB_ALL, g->n, NULL);
}

// The iteration squares products of two weights, so extreme ones are scaled. Narrow ones are cast only once.
static GrB_Info prepare_weights(Graph *g, PowerIteration *it) {
    WeightSurvey weights = {0};
    TRY(graph_check_weights(g, &weights, strengths));
    bool is_extreme = weights.greatest > 0 && fabs(log2(weights.greatest)) > 64;
    if (!is_extreme &&
        (g->weight_type == GrB_FP64 || g->weight_type == GrB_FP32 || g->weight_type == GrB_INT64))
        return GrB_SUCCESS;
    GrB_Matrix scaled = NULL;
    it->unit = is_extreme ? weights.greatest : 1;
    TRY(graph_matrix(g, &scaled, GrB_FP64, g->n));
    TRY(GrB_apply(scaled, NULL, NULL, GrB_DIV_FP64, g->A, it->unit, NULL));
    if (matrix_is_declared_symmetric(g->A))
        matrix_mark_symmetric(scaled);
    return graph_open(g, scaled);
}

GrB_Info power_iteration_open(Graph *g, PowerIteration *it, GrB_Matrix A, double first_score) {
    const gn_spectral_options *options = it->options;
    TRY(check_options(options));
    TRY(graph_open(g, A));
    TRY(graph_check_size(g));
    it->unit = 1;
    if (options->weighted)
        TRY(prepare_weights(g, it));
    it->is_symmetric |= matrix_is_declared_symmetric(A);
    it->row_times_matrix = options->weighted ? GrB_PLUS_TIMES_SEMIRING_FP64 : GxB_PLUS_FIRST_FP64;
    it->matrix_times_column = options->weighted ? GrB_PLUS_TIMES_SEMIRING_FP64 : GxB_PLUS_SECOND_FP64;
    TRY(graph_vector(g, &it->next, GrB_FP64));
    TRY(graph_vector(g, &it->previous, GrB_FP64));
    TRY(graph_vector(g, &it->work, GrB_FP64));
    TRY(graph_full_vector(g, &it->score, GrB_FP64, options->start ? 0 : first_score));
    return options->start ? add_checked(g, it->score, options->start, "start") : GrB_SUCCESS;
}

// ---- Momentum

typedef struct {
    double ratio, momentum;
    uint64_t marked_iteration; // The rate is measured from this iteration, which had that change.
    double marked_change;
} Acceleration;

// With a given momentum, the changes shrink at the rate r for which r^2 - momentum * ratio * r + momentum
// = 1. Too high an estimate would do lasting harm, so it waits for a trend, and then rises by a limited step.
static void infer_ratio(Acceleration *a, uint64_t iteration, double change) {
    enum { MOST_NARROWING = 8 };
    double steps = (double)(iteration - a->marked_iteration), gap = 1 - a->ratio;
    if (a->marked_iteration > 0 && steps < 2 + 1.5 / sqrt(gap))
        return;
    double rate = pow(change / a->marked_change, 1 / steps), best_rate = sqrt(a->momentum - 1);
    if (rate < 1 && rate > pow(best_rate, 0.75)) {
        a->ratio = fmin((rate * rate + a->momentum - 1) / (a->momentum * rate), 1 - gap / MOST_NARROWING);
        a->momentum = 2 / (1 + sqrt(1 - a->ratio * a->ratio));
    }
    a->marked_iteration = iteration;
    a->marked_change = change;
}

static void swap_vectors(GrB_Vector *u, GrB_Vector *v) {
    GrB_Vector first = *u;
    *u = *v;
    *v = first;
}

static GrB_Info move_on(PowerIteration *it, double momentum) {
    if (momentum > 1) {
        TRY(GrB_apply(it->next, NULL, NULL, GrB_TIMES_FP64, momentum, it->next, NULL));
        TRY(GrB_apply(it->next, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, 1 - momentum, it->previous, NULL));
    }
    swap_vectors(&it->previous, &it->score);
    swap_vectors(&it->score, &it->next);
    return GrB_Vector_clear(it->next);
}

// ---- The loop

GrB_Info power_iteration_length(double *length, const PowerIteration *it, GrB_Vector v) {
    TRY(GrB_eWiseMult(it->work, NULL, NULL, GrB_TIMES_FP64, v, v, NULL));
    TRY(GrB_reduce(length, NULL, GrB_PLUS_MONOID_FP64, it->work, NULL));
    *length = sqrt(*length);
    return GrB_Vector_clear(it->work);
}

GrB_Info power_iteration_run(Graph *g, PowerIteration *it) {
    Acceleration acceleration = {.momentum = 1, .marked_change = DBL_MIN};
    gn_convergence *outcome = &it->outcome;
    outcome->converged = g->n == 0;
    while (!outcome->converged && outcome->iterations < it->options->max_iterations && isfinite(it->length)) {
        double change = 0;
        TRY(graph_progress(g, outcome->iterations, 0));
        TRY(it->step(g, it));
        TRY(GrB_eWiseMult(it->work, NULL, NULL, GrB_MINUS_FP64, it->next, it->score, NULL));
        TRY(power_iteration_length(&change, it, it->work));
        outcome->iterations++;
        outcome->change = change == 0 ? 0 : change / it->length;
        outcome->converged = outcome->change < it->options->tolerance && isfinite(it->length);
        if (it->is_symmetric)
            infer_ratio(&acceleration, outcome->iterations, change);
        bool is_last = outcome->converged || outcome->iterations == it->options->max_iterations;
        TRY(move_on(it, is_last ? 1 : acceleration.momentum));
    }
    // Momentum may have carried a score that tends to 0 a little past it.
    return GrB_apply(it->score, NULL, NULL, GrB_MAX_FP64, it->score, 0.0, NULL);
}

GrB_Info power_iteration_report(const PowerIteration *it, gn_convergence *convergence) {
    if (convergence)
        *convergence = it->outcome;
    else if (!it->outcome.converged)
        return FAIL(GrB_INVALID_VALUE, "the scores have not converged in %" PRIu64 " iterations",
                    it->outcome.iterations);
    return GrB_SUCCESS;
}
