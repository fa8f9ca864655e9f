#include "contest.h"

#include "grapnel_core.h"
#include "report.h"
#include "variant.h"

enum { SUITESPARSE_REPEATS = 5, MAX_PEERS = 7 };

typedef struct {
    const Arena *arena;
    const void *problem;
    const char *tune;        // NULL for the library's own settings
    Result sound[MAX_PEERS]; // the peers whose answers were right
    size_t sound_count;
} Contest;

static Result run_trial(const Contest *contest, const char *name, Contestant contestant, Trial trial) {
    const Arena *arena = contest->arena;
    trial.input = trial.arrays ? arrays_next_input(trial.arrays) : NULL;
    Timing timing = contestant(&trial, contest->problem);
    return (Result){.graph = arena->graph_name,
                    .row = arena->row_name,
                    .contestant = name,
                    .tune = contest->tune,
                    .choice = trial.grb == arena->grapnel ? device_choice() : NULL,
                    .timing = timing,
                    .failure = first_failure()};
}

static void time_peer(Contest *contest, const char *name, Contestant contestant, Trial trial) {
    if (!contestant)
        return;
    Result result = run_trial(contest, name, contestant, trial);
    report_result(&result, NULL, 0);
    if (!result.failure)
        contest->sound[contest->sound_count++] = result;
    forget_failure();
}

// A duplicate shares the arrays of the original, wherever earlier rows have moved them.
static GrB_Matrix fresh_graph(const Arena *arena, bool starts_on_host) {
    GrB_Matrix A = NULL;
    if (!starts_on_host) {
        CHECK(GrB_Matrix_dup(&A, arena->grapnel_matrix));
        return A;
    }
    A = matrix_on_host(arena->grapnel, &arena->graph);
    if (arena->is_symmetric)
        CHECK(gn_matrix_declare_symmetric(A));
    return A;
}

static void time_grapnel(Contest contest, const Contestants *contestants, Trial trial) {
    bool chooses_device = contest.tune && variant_enter(contest.tune);
    trial.grb = contest.arena->grapnel;
    if (contest.arena->grapnel_matrix)
        trial.A = fresh_graph(contest.arena, chooses_device);
    time_peer(&contest, contestants->baseline_name, contestants->baseline, trial);
    Result result = run_trial(&contest, "grapnel", contestants->grapnel, trial);
    report_result(&result, contest.sound, contest.sound_count);
    forget_failure();
    GrB_Matrix_free(&trial.A);
    if (contest.tune)
        variant_leave(&contest.arena->options->pins);
}

void compare(const Arena *arena, const void *problem, Contestants contestants) {
    const Options *options = arena->options;
    Contest contest = {.arena = arena, .problem = problem};
    Trial trial = {.graph = &arena->graph,
                   .incoming = &arena->incoming,
                   .is_symmetric = arena->is_symmetric,
                   .budget = options->budget,
                   .arrays = arena->arrays};
    // A longer one is for the dispatcher to learn in.
    trial.budget.warm_up_seconds = fmin(trial.budget.warm_up_seconds, USUAL_WARM_UP_SECONDS);
    if (arena->suitesparse) {
        Trial slow = trial;
        slow.grb = arena->suitesparse;
        slow.A = arena->suitesparse_matrix;
        if (slow.budget.repeats > SUITESPARSE_REPEATS)
            slow.budget.repeats = SUITESPARSE_REPEATS;
        time_peer(&contest, "suitesparse", contestants.suitesparse, slow);
    }
    if (options->openblas)
        time_peer(&contest, "openblas", contestants.openblas, trial);
    if (arena->has_cuda) {
        time_peer(&contest, "cusparse", contestants.cusparse, trial);
        time_peer(&contest, "cublas", contestants.cublas, trial);
        time_peer(&contest, "cuda", contestants.cuda, trial);
    }
    if (arena->is_on_opencl)
        time_peer(&contest, "opencl", contestants.opencl, trial);

    trial.budget = options->budget;
    time_grapnel(contest, &contestants, trial);
    for (size_t i = 0; i < options->tunes.count; i++) {
        contest.tune = options->tunes.items[i];
        time_grapnel(contest, &contestants, trial);
    }
}

bool skip_unless(const Arena *arena, bool condition, const char *reason) {
    if (!condition)
        report_skip(arena->graph_name, arena->row_name, reason);
    return condition;
}

bool is_undirected(const Arena *arena) {
    return skip_unless(arena, arena->is_symmetric, "its check needs an undirected graph");
}

bool is_affordable(const Arena *arena, uint64_t work, uint64_t limit, const char *unit) {
    char reason[128];
    snprintf(reason, sizeof reason, "%" PRIu64 " %s, and the limit is %" PRIu64, work, unit, limit);
    return skip_unless(arena, work <= limit, reason);
}
