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
#include "base/portable.h"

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

GrB_Info power_iteration_open(Graph *g, PowerIteration *it, GrB_Matrix A) {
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
    TRY(graph_vector(g, &it->product, GrB_FP64));
    TRY(graph_vector(g, &it->work, GrB_FP64));
    TRY(graph_full_vector(g, &it->score, GrB_FP64, options->start ? 0 : 1));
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

// ---- One iteration

// Sets sum = factor * step(score) + extra * score.
static GrB_Info take_step(const PowerIteration *it, GrB_Vector sum, double factor, double extra) {
    double kept = factor * it->kept + extra;
    TRY(GrB_apply(sum, NULL, NULL, GrB_TIMES_FP64, it->beta ? factor : kept, it->beta ? it->beta : it->score,
                  NULL));
    if (it->beta && kept != 0)
        TRY(GrB_apply(sum, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, kept, it->score, NULL));
    return GrB_apply(sum, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, factor * it->gain, it->product, NULL);
}

static GrB_Info move_on(PowerIteration *it, double momentum) {
    TRY(take_step(it, it->next, momentum, 0));
    if (momentum > 1)
        TRY(GrB_apply(it->next, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, 1 - momentum, it->previous, NULL));
    GrB_Vector oldest = it->previous;
    it->previous = it->score;
    it->score = it->next;
    it->next = oldest;
    return GrB_SUCCESS;
}

GrB_Info power_iteration_length(double *length, const PowerIteration *it, GrB_Vector v) {
    TRY(GrB_eWiseMult(it->work, NULL, NULL, GrB_TIMES_FP64, v, v, NULL));
    TRY(GrB_reduce(length, NULL, GrB_PLUS_MONOID_FP64, it->work, NULL));
    *length = sqrt(*length);
    return GrB_Vector_clear(it->work);
}

// An eigenvector's length drifts while its eigenvalue is not exact, so this keeps it from running away.
static GrB_Info restore_length(const PowerIteration *it, double *length) {
    if (*length == 0)
        return FAIL(GrB_INVALID_VALUE, "the start is 0 at every vertex");
    if (fabs(log2(*length)) < 32 || !isfinite(*length))
        return GrB_SUCCESS;
    const GrB_Vector vectors[] = {it->score, it->previous, it->product};
    for (size_t k = 0; k < sizeof vectors / sizeof(GrB_Vector); k++)
        TRY(GrB_apply(vectors[k], NULL, NULL, GrB_DIV_FP64, vectors[k], *length, NULL));
    *length = 1;
    return GrB_SUCCESS;
}

// If the product is 0, the score is an eigenvector already.
static GrB_Info estimate_eigenvalue(PowerIteration *it, double length) {
    double product_length = 0;
    TRY(power_iteration_length(&product_length, it, it->product));
    it->outcome.eigenvalue = product_length / length;
    it->gain = product_length == 0 ? 0 : 1 / (it->outcome.eigenvalue * (1 + it->shift));
    it->kept = product_length == 0 ? 1 : it->shift / (1 + it->shift);
    return GrB_SUCCESS;
}

// Finds how far a step would move the score, as a share of its length.
static GrB_Info measure_change(PowerIteration *it) {
    double length = 0, change = 0;
    TRY(power_iteration_length(&length, it, it->score));
    if (!it->beta) {
        TRY(restore_length(it, &length));
        TRY(estimate_eigenvalue(it, length));
    }
    TRY(take_step(it, it->work, 1, -1));
    TRY(power_iteration_length(&change, it, it->work));
    bool is_finite = isfinite(length + change + it->outcome.eigenvalue);
    it->outcome.change = !is_finite ? NAN : change == 0 ? 0 : change / fmax(length, change);
    // Scores that grow slowly and without end also change by a small share, but their changes do not shrink.
    it->outcome.converged =
        it->outcome.change < it->options->tolerance && (!it->beta || change <= it->last_change);
    it->last_change = change;
    return GrB_SUCCESS;
}

// ---- The loop

// On a graph of low degree, measuring costs more than the product. So a long iteration measures less often.
static uint64_t steps_between_measures(uint64_t iterations) {
    enum { MOST_STEPS = 8, ITERATIONS_PER_STEP = 12 };
    return lesser(1 + iterations / ITERATIONS_PER_STEP, MOST_STEPS);
}

GrB_Info power_iteration_run(Graph *g, PowerIteration *it) {
    Acceleration acceleration = {.momentum = 1, .marked_change = DBL_MIN};
    gn_convergence *outcome = &it->outcome;
    outcome->converged = g->n == 0;
    it->last_change = INFINITY;
    bool is_last = outcome->converged || it->options->max_iterations == 0;
    for (uint64_t next_measure = outcome->iterations + 1; !is_last;) {
        TRY(report_progress(outcome->iterations, 0));
        TRY(it->multiply(g, it));
        is_last = ++outcome->iterations == it->options->max_iterations;
        if (outcome->iterations == next_measure || is_last) {
            TRY(measure_change(it));
            if (it->is_symmetric)
                infer_ratio(&acceleration, outcome->iterations, outcome->change);
            is_last |= outcome->converged || isnan(outcome->change);
            next_measure += steps_between_measures(outcome->iterations);
        }
        TRY(move_on(it, is_last ? 1 : acceleration.momentum));
    }
    // Momentum may have carried a score that tends to 0 a little past it.
    return GrB_apply(it->score, NULL, NULL, GrB_MAX_FP64, it->score, 0.0, NULL);
}

GrB_Info power_iteration_report(const PowerIteration *it, gn_convergence *convergence) {
    if (isnan(it->outcome.change))
        return FAIL(GrB_INVALID_VALUE, "the scores have overflowed");
    if (convergence)
        *convergence = it->outcome;
    else if (!it->outcome.converged)
        return FAIL(GrB_INVALID_VALUE, "the scores have not converged in %" PRIu64 " iterations",
                    it->outcome.iterations);
    return GrB_SUCCESS;
}
