// In these three measures a vertex is as central as the vertices that point to it. Each is the fixed point of
// one step:
//
//     eigenvector (Bonacich, 1972)   x = x * A / its length
//     Katz (1953)                    x = alpha * x * A + beta
//     HITS (Kleinberg, 1999)         x = (A * x) * A / its length,  where A * x scores the hubs
#include "graph/centrality/conjugate_gradients.h"

static const gn_spectral_options defaults = GN_SPECTRAL_DEFAULTS;

static GrB_Info divide(GrB_Vector v, double divisor) {
    return divisor > 0 ? GrB_apply(v, NULL, NULL, GrB_DIV_FP64, v, divisor, NULL) : GrB_SUCCESS;
}

static GrB_Info divide_by_length(const PowerIteration *it) {
    double length = 0;
    TRY(power_iteration_length(&length, it, it->score));
    return divide(it->score, length);
}

static GrB_Info follow_edges(const Graph *g, const PowerIteration *it) {
    return GrB_vxm(it->product, NULL, NULL, it->row_times_matrix, it->score, g->A, NULL);
}

// ---- Eigenvectors

// On a bipartite graph or a cycle, x * A would go round for ever. Keeping a share of x ends that, and changes
// no eigenvector.
static GrB_Info find_eigenvector(Graph *g, PowerIteration *it, GrB_Matrix A) {
    TRY(power_iteration_open(g, it, A));
    it->multiply = follow_edges;
    it->shift = it->is_symmetric ? 0.125 : 0.25;
    TRY(power_iteration_run(g, it));
    it->outcome.eigenvalue *= it->unit;
    return divide_by_length(it);
}

static GrB_Info eigenvector(Graph *g, GrB_Vector *result, gn_convergence *convergence, GrB_Matrix A,
                            const gn_spectral_options *options) {
    PowerIteration it = {.options = options};
    TRY(graph_expect(result));
    TRY(find_eigenvector(g, &it, A));
    TRY(power_iteration_report(&it, convergence));
    return graph_hand_over(g, result, it.score);
}

GrB_Info gn_eigenvector(GrB_Vector *score, gn_convergence *convergence, GrB_Matrix A,
                        const gn_spectral_options *options) {
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       eigenvector(&graph, score, convergence, A, options ? options : &defaults));
}

// ---- Katz

// The message needs only a few digits of the eigenvalue.
static GrB_Info refuse_alpha(Graph *g, GrB_Matrix A, const gn_spectral_options *options) {
    gn_spectral_options rough = {sizeof rough, .tolerance = 1e-5, .max_iterations = 200,
                                 .weighted = options->weighted};
    PowerIteration it = {.options = &rough};
    TRY(find_eigenvector(g, &it, A));
    double eigenvalue = it.outcome.eigenvalue;
    if (options->alpha * eigenvalue < 1)
        return FAIL(GrB_INVALID_VALUE, "the scores overflow with an alpha of %g", options->alpha);
    return FAIL(GrB_INVALID_VALUE,
                "the scores do not converge, since an alpha of %g is not below 1 / the greatest eigenvalue, "
                "which is about 1 / %.4g = %.4g",
                options->alpha, eigenvalue, 1 / eigenvalue);
}

static GrB_Info katz(Graph *g, GrB_Vector *result, gn_convergence *convergence, GrB_Matrix A,
                     const gn_spectral_options *options) {
    PowerIteration it = {.options = options, .multiply = follow_edges};
    TRY(graph_expect(result));
    TRY(power_iteration_open(g, &it, A));
    if (!(options->alpha >= 0 && options->beta >= 0 && isfinite(options->alpha + options->beta)))
        return FAIL(GrB_INVALID_VALUE, "alpha is %g and beta is %g, and both must be finite and not negative",
                    options->alpha, options->beta);
    it.gain = options->alpha * it.unit;
    TRY(graph_full_vector(g, &it.beta, GrB_FP64, options->betas ? 0 : options->beta));
    if (options->betas)
        TRY(add_checked(g, it.beta, options->betas, "vector of betas"));
    if (!options->start)
        TRY(GrB_assign(it.score, NULL, NULL, it.beta, GrB_ALL, g->n, NULL));
    if (!options->start && it.is_symmetric)
        TRY(propose_katz_scores(g, &it));
    TRY(power_iteration_run(g, &it));
    if (isnan(it.outcome.change))
        return refuse_alpha(g, A, options);
    TRY(power_iteration_report(&it, convergence));
    if (options->normalized)
        TRY(divide_by_length(&it));
    return graph_hand_over(g, result, it.score);
}

GrB_Info gn_katz(GrB_Vector *score, gn_convergence *convergence, GrB_Matrix A,
                 const gn_spectral_options *options) {
    Graph graph = {0};
    return graph_close(&graph, __func__, katz(&graph, score, convergence, A, options ? options : &defaults));
}

// ---- HITS

static GrB_Info score_hubs(const Graph *g, const PowerIteration *it) {
    TRY(GrB_assign(it->work, NULL, NULL, 0, GrB_ALL, g->n, NULL));
    return GrB_mxv(it->work, NULL, GrB_PLUS_FP64, it->matrix_times_column, g->A, it->score, NULL);
}

static GrB_Info pass_through_hubs(const Graph *g, const PowerIteration *it) {
    TRY(score_hubs(g, it));
    return GrB_vxm(it->product, NULL, NULL, it->row_times_matrix, it->work, g->A, NULL);
}

static GrB_Info divide_by_sum(GrB_Vector v) {
    double sum = 0;
    TRY(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_FP64, v, NULL));
    return divide(v, sum);
}

static GrB_Info hits(Graph *g, GrB_Vector *authority, GrB_Vector *hub, gn_convergence *convergence,
                     GrB_Matrix A, const gn_spectral_options *options) {
    PowerIteration it = {.options = options, .multiply = pass_through_hubs, .is_symmetric = true};
    if (hub)
        *hub = NULL;
    TRY(graph_expect(authority));
    TRY(power_iteration_open(g, &it, A));
    TRY(power_iteration_run(g, &it));
    it.outcome.eigenvalue *= it.unit * it.unit;
    TRY(power_iteration_report(&it, convergence));
    TRY(divide_by_length(&it));
    TRY(score_hubs(g, &it));
    TRY(options->normalized ? divide_by_sum(it.work) : divide(it.work, 1 / it.unit));
    if (options->normalized)
        TRY(divide_by_sum(it.score));
    graph_hand_over(g, hub, it.work);
    return graph_hand_over(g, authority, it.score);
}

GrB_Info gn_hits(GrB_Vector *authority, GrB_Vector *hub, gn_convergence *convergence, GrB_Matrix A,
                 const gn_spectral_options *options) {
    Graph graph = {0};
    return graph_close(&graph, __func__,
                       hits(&graph, authority, hub, convergence, A, options ? options : &defaults));
}
