// This peels on the host. Each member is appended to one queue when it falls, so a round is a segment of that
// queue. A level starts by sifting the members that the last level left standing.
#include "algo/peel/peel.h"

#include "algo/peel/peeling.h"
#include "algo/primitives/watched.h"
#include "algo/traverse/edges.h"
#include "algo/traverse/traverse.h"
#include "base/threads.h"
#include "core/task/host.h"

typedef struct {
    Peeling peeling;
    VertexList queue, waiting;
    const uint32_t *members; // The current loop reads these. NULL stands for all.
    uint32_t least_count[THREAD_LIMIT];
} PeelState;

static void sift(void *shared, Range range, int thread) {
    PeelState *state = shared;
    const Peeling p = state->peeling;
    const uint32_t *members = state->members;
    uint32_t least = state->least_count[thread];
    Pending fallen, waiting;
    pending_start(&fallen, &state->queue);
    pending_start(&waiting, &state->waiting);
    for (uint64_t k = range.begin; k < range.end; k++) {
        uint32_t member = members ? members[k] : (uint32_t)k, fate = peeling_sift(&p, member);
        if (fate == FALLS)
            pending_add(&fallen, member);
        if (fate == WAITS && state->waiting.vertices) {
            pending_add(&waiting, member);
            least = (uint32_t)lesser(least, p.counts[member]);
        }
    }
    pending_flush(&fallen);
    pending_flush(&waiting);
    state->least_count[thread] = least;
}

// Returns the least count that is left standing.
static uint32_t start_level(PeelState *state, const uint32_t *members, uint64_t count) {
    int threads = threads_for(count);
    memset(state->least_count, 0xff, (size_t)threads * sizeof(uint32_t));
    state->members = members;
    state->waiting.count = 0;
    threads_share(count, count, sift, state);
    uint32_t least = UINT32_MAX;
    for (int thread = 0; thread < threads; thread++)
        least = (uint32_t)lesser(least, state->least_count[thread]);
    return least;
}

INLINE void take_steps(PeelState *state, Range range, bool of_edges, bool is_alone) {
    enum { ROWS_AHEAD = 6, OFFSETS_AHEAD = 16 };
    Peeling p = state->peeling;
    p.of_edges = of_edges;
    p.is_alone = is_alone;
    const uint32_t *members = state->members;
    Pending pending;
    pending_start(&pending, &state->queue);
    for (uint64_t k = range.begin; k < range.end; k++) {
        if (!of_edges && k + OFFSETS_AHEAD < range.end)
            __builtin_prefetch((const uint32_t *)p.offsets.data +
                               ((uint64_t)members[k + OFFSETS_AHEAD] << p.offsets.wide));
        if (!of_edges && k + ROWS_AHEAD < range.end)
            prefetch_row(p.offsets, p.columns, members[k + ROWS_AHEAD]);
        uint32_t member = members[k], fallen[MOST_FALLEN];
        for (Range steps = peeling_steps(&p, member); steps.begin < steps.end; steps.begin++) {
            peeling_step(&p, member, steps.begin, fallen);
            for (int number = 0; number < MOST_FALLEN; number++)
                if (fallen[number] != NO_MEMBER)
                    pending_add(&pending, fallen[number]);
        }
    }
    pending_flush(&pending);
}

static void take_round(void *shared, Range range, int thread) {
    (void)thread;
    PeelState *state = shared;
    if (state->peeling.of_edges)
        take_steps(state, range, true, state->peeling.is_alone);
    else if (state->peeling.is_alone)
        take_steps(state, range, false, true);
    else
        take_steps(state, range, false, false);
}

// The count stops once it is enough for every thread.
static uint64_t work_of_round(const PeelState *state, uint64_t count) {
    uint64_t work = count, enough = (uint64_t)threads_budget().limit * tuning.grain;
    for (uint64_t k = 0; k < count && work < enough; k++) {
        Range steps = peeling_steps(&state->peeling, state->members[k]);
        work += (steps.end - steps.begin) * (state->peeling.of_edges ? 8 : 1);
    }
    return work;
}

// Returns false if the patience runs out or the analysis is interrupted. Thin rounds are too many to report.
static bool finish_level(Scope *scope, PeelState *state, uint64_t begin, uint32_t patience) {
    // A vertex's step is little but its decrement, which an atomic makes several times slower.
    enum { WORTH_ATOMICS = 4 };
    uint64_t thin_rounds = 0;
    for (uint64_t end = state->queue.count; begin < end; begin = end, end = state->queue.count) {
        state->members = state->queue.vertices + begin;
        uint64_t work = work_of_round(state, end - begin);
        if (patience && work < tuning.grain && ++thin_rounds > patience)
            return false;
        if (work >= tuning.grain && !scope_goes_on(scope, begin, 0))
            return false;
        state->peeling.is_alone = threads_for(work) < (state->peeling.of_edges ? 2 : WORTH_ATOMICS);
        threads_share(end - begin, state->peeling.is_alone ? 0 : work, take_round, state);
    }
    return true;
}

static Peeling peeling_of(Scope *scope, const Storage *graph) {
    return (Peeling){.offsets = host_read_indices(scope, graph->offsets),
                     .columns = host_read_indices(scope, graph->columns)};
}

bool peel_on_host(Scope *scope, const PeelJob *job, Buffer *stamps) {
    uint64_t total = stamps->count;
    PeelState state = {peeling_of(scope, &job->graph),
                       .queue.vertices = scope_array(scope, total, sizeof(uint32_t))};
    state.peeling.rows = host_read_indices(scope, job->rows);
    state.peeling.counts = host_write(scope, job->counts);
    state.peeling.stamps = host_write(scope, stamps);
    state.peeling.level = job->level;
    state.peeling.of_edges = job->rows != NULL;
    uint32_t *lists = job->raises_level ? scope_array(scope, 2 * total, sizeof(uint32_t)) : NULL;
    for (uint64_t sifts = 0, count = total; count > 0 && scope_goes_on(scope, state.queue.count, 0);
         sifts++) {
        uint64_t begin = state.queue.count;
        const uint32_t *standing = state.waiting.vertices;
        state.waiting.vertices = lists ? lists + sifts % 2 * total : NULL;
        uint32_t least = start_level(&state, standing, count);
        if (!finish_level(scope, &state, begin, job->patience))
            return false;
        state.peeling.level = state.queue.count == begin ? least : state.peeling.level + 1;
        count = state.waiting.count;
    }
    return !scope_failed(scope);
}

void peel_degrees_on_host(Scope *scope, const Storage *graph, Buffer *degrees) {
    Peeling p = peeling_of(scope, graph);
    uint32_t *counts = host_write(scope, degrees);
    if (!scope_failed(scope))
        PARALLEL_FOR(vertex, graph->row_count, threads_for(4 * graph->row_count), schedule(static),
                     counts[vertex] = peeling_degree(&p, vertex));
}
