#include "contest.h"

#include "report.h"
#include "variant.h"

enum { SECONDS_PER_MEASUREMENT = 2, SUITESPARSE_REPEATS = 5, MAX_PEERS = 3 };

static Result run_trial(const Arena *arena, const char *name, Contestant contestant, const Trial *trial,
                        const void *problem) {
    Timing timing = contestant(trial, problem);
    return (Result){.graph = arena->graph_name,
                    .row = arena->row_name,
                    .contestant = name,
                    .timing = timing,
                    .failure = first_failure()};
}

// `tune` is NULL for the library's own settings.
static void time_grapnel(const Arena *arena, Contestant contestant, Trial trial, const void *problem,
                         const char *tune, const Result *peers, size_t peer_count) {
    if (tune)
        variant_enter(tune);
    trial.grb = arena->grapnel;
    CHECK(GrB_Matrix_dup(&trial.A, arena->grapnel_matrix));
    Result result = run_trial(arena, "grapnel", contestant, &trial, problem);
    result.tune = tune;
    report_result(&result, peers, peer_count);
    forget_failure();
    GrB_Matrix_free(&trial.A);
    if (tune)
        variant_leave();
}

void compare(const Arena *arena, const void *problem, Contestants contestants) {
    const Options *options = arena->options;
    Trial trial = {.graph = &arena->graph, .budget = {options->repeats, SECONDS_PER_MEASUREMENT}};
    Trial slow = {arena->suitesparse, arena->suitesparse_matrix, trial.graph, trial.budget};
    if (slow.budget.repeats > SUITESPARSE_REPEATS)
        slow.budget.repeats = SUITESPARSE_REPEATS;
    const struct {
        const char *name;
        Contestant contestant;
        const Trial *trial;
    } peers[MAX_PEERS] = {
        {"suitesparse", arena->suitesparse ? contestants.suitesparse : NULL, &slow},
        {"cusparse", arena->has_cuda ? contestants.cusparse : NULL, &trial},
        {"cublas", arena->has_cuda ? contestants.cublas : NULL, &trial},
    };

    Result sound[MAX_PEERS];
    size_t sound_count = 0;
    for (size_t i = 0; i < MAX_PEERS; i++) {
        if (!peers[i].contestant)
            continue;
        Result result = run_trial(arena, peers[i].name, peers[i].contestant, peers[i].trial, problem);
        report_result(&result, NULL, 0);
        if (!result.failure)
            sound[sound_count++] = result;
        forget_failure();
    }
    time_grapnel(arena, contestants.grapnel, trial, problem, NULL, sound, sound_count);
    for (size_t i = 0; i < options->tunes.count; i++)
        time_grapnel(arena, contestants.grapnel, trial, problem, options->tunes.items[i], sound, sound_count);
}
