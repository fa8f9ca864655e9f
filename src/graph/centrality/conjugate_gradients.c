// Katz's scores solve  x * M = beta,  where M = I - gain * A. If A is symmetric, the scores exist where M is
// positive definite, and conjugate gradients (Hestenes and Stiefel, 1952) find them. Unlike momentum, they
// soon get rid of an eigenvalue that stands apart, as the greatest of a social graph does.
//
// They only propose scores. The power iteration goes on from those, and decides whether they have converged.
#include "graph/centrality/conjugate_gradients.h"

#include <float.h>
#include <math.h>

typedef struct {
    GrB_Vector x, residual, direction, image; // The image is direction * M.
    double squared_residual;
} Descent;

static GrB_Info dot_product(double *sum, const PowerIteration *it, GrB_Vector u, GrB_Vector v) {
    TRY(GrB_eWiseMult(it->work, NULL, NULL, GrB_TIMES_FP64, u, v, NULL));
    TRY(GrB_reduce(sum, NULL, GrB_PLUS_MONOID_FP64, it->work, NULL));
    return GrB_Vector_clear(it->work);
}

static GrB_Info add_multiple(GrB_Vector sum, double factor, GrB_Vector v) {
    return GrB_apply(sum, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, factor, v, NULL);
}

static GrB_Info start(Graph *g, const PowerIteration *it, Descent *d) {
    TRY(graph_full_vector(g, &d->x, GrB_FP64, 0));
    TRY(graph_vector(g, &d->residual, GrB_FP64));
    TRY(graph_vector(g, &d->direction, GrB_FP64));
    TRY(graph_vector(g, &d->image, GrB_FP64));
    TRY(GrB_assign(d->residual, NULL, NULL, it->beta, GrB_ALL, g->n, NULL));
    TRY(GrB_assign(d->direction, NULL, NULL, it->beta, GrB_ALL, g->n, NULL));
    return dot_product(&d->squared_residual, it, d->residual, d->residual);
}

// The squared residual becomes NaN if M turns out not to be positive definite.
static GrB_Info descend(const Graph *g, const PowerIteration *it, Descent *d) {
    double curvature = 0, before = d->squared_residual;
    TRY(GrB_vxm(it->product, NULL, NULL, it->row_times_matrix, d->direction, g->A, NULL));
    TRY(GrB_assign(d->image, NULL, NULL, d->direction, GrB_ALL, g->n, NULL));
    TRY(add_multiple(d->image, -it->gain, it->product));
    TRY(dot_product(&curvature, it, d->direction, d->image));
    if (!(curvature > 0 && isfinite(curvature))) {
        d->squared_residual = NAN;
        return GrB_SUCCESS;
    }
    TRY(add_multiple(d->x, before / curvature, d->direction));
    TRY(add_multiple(d->residual, -before / curvature, d->image));
    TRY(dot_product(&d->squared_residual, it, d->residual, d->residual));
    TRY(GrB_apply(d->direction, NULL, NULL, GrB_TIMES_FP64, d->squared_residual / before, d->direction,
                  NULL));
    return GrB_assign(d->direction, NULL, GrB_PLUS_FP64, d->residual, GrB_ALL, g->n, NULL);
}

GrB_Info propose_katz_scores(Graph *g, PowerIteration *it) {
    // Where M is singular, rounding gives it a huge solution.
    const double most_growth = 1e6;
    size_t kept = g->owned_count;
    Descent d = {0};
    TRY(start(g, it, &d));
    double beta_length = sqrt(d.squared_residual), length = 0;
    double enough = fmax(it->options->tolerance, DBL_EPSILON) * beta_length;
    uint64_t *iterations = &it->outcome.iterations;
    for (; sqrt(d.squared_residual) > enough && *iterations + 1 < it->options->max_iterations;
         ++*iterations) {
        TRY(report_progress(*iterations, 0));
        TRY(descend(g, it, &d));
    }
    TRY(power_iteration_length(&length, it, d.x));
    if (*iterations > 0 && isfinite(d.squared_residual) && length <= most_growth * beta_length)
        TRY(GrB_apply(it->score, NULL, NULL, GrB_MAX_FP64, d.x, 0.0, NULL));
    graph_release(g, kept);
    return GrB_SUCCESS;
}
