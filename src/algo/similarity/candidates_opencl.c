// This finds each vertex's best candidates on the device, by the method of candidates.h. For each budget in
// turn, one launch lists the attempts that are worth making, and another gives each of them to a group. The
// groups' tables are as large as that budget needs, so there are many small ones or a few large ones.
#include "algo/similarity/similarity.h"

#include "algo/primitives/filter.h"
#include "algo/primitives/primitives.h"
#include "core/task/launch.h"

extern const KernelFile candidates_cl;

// A group keeps twice as many candidates in local memory.
enum { MOST_WANTED = 512 };

typedef struct {
    ScoredGraph graph;
    Ranking ranking;
    Recipe recipe;
    uint64_t vertices;
    Buffer *rooms; // A vertex's room becomes 0 once its candidates are final.
    Buffer *attempts, *flags;
    Storage result;
} Search;

// These are the arguments for NEIGHBOURHOODS in the kernel file.
#define NEIGHBOURHOODS(s)                                                                \
    pattern_of(&(s)->graph.neighbours), pattern_of(&(s)->ranking.holders),               \
        reads_indices((s)->ranking.by_rank), reads_indices((s)->ranking.degree_by_rank), \
        number((s)->graph.measure), number((s)->graph.fraction_bits), reads((s)->graph.shares)

static uint32_t words_per_sum(const ScoredGraph *graph) {
    return graph->shares ? 2 : 1;
}

static Recipe recipe_for(const ScoredGraph *graph, uint64_t wanted) {
    Recipe recipe = {.file = &candidates_cl};
    uint32_t capacity = device_tuning()->group_size;
    while (capacity < 2 * wanted)
        capacity *= 2;
    recipe_type(&recipe, "score_t", BUILTIN(FP64));
    recipe_number(&recipe, "CAPACITY", capacity);
    recipe_number(&recipe, "SUM_WORDS", words_per_sum(graph));
    return recipe;
}

static uint64_t list_attempts(Scope *scope, const Search *s, uint64_t budget) {
    Buffer *count = zeroed_buffer(scope, 1, sizeof(uint32_t));
    LAUNCH(scope, &s->recipe, "list_attempts", groups_for(s->vertices), writes(s->attempts), writes(count),
           reads(s->rooms), NEIGHBOURHOODS(s), number(budget));
    return host_peek_index(scope, count, 0);
}

// The tables together take memory in proportion to the graph. A launch has a limited amount of work, so that
// the analysis can be interrupted.
static void make_attempts(Scope *scope, const Search *s, uint64_t count, uint64_t budget) {
    const uint64_t least_words = 1 << 24, words_per_edge = 8, budgets_per_launch = 1ULL << 34;
    uint64_t words = lesser(2 * budget, s->vertices) * (1 + words_per_sum(&s->graph));
    uint64_t affordable = greater(least_words, words_per_edge * s->graph.neighbours.entries) / words;
    uint64_t groups = lesser(groups_for_sum(count * device_tuning()->group_size), greater(affordable, 1));
    uint64_t per_launch = greater(budgets_per_launch / budget, groups);
    Buffer *tables = zeroed_buffer(scope, groups * words, sizeof(uint32_t));
    for (uint64_t first = 0; first < count && !scope_failed(scope); first += per_launch) {
        if (first > 0)
            host_peek_index(scope, s->rooms, 0);
        if (!scope_goes_on(scope, first, count))
            break;
        LAUNCH(scope, &s->recipe, "make_attempts", groups, writes_indices(s->result.columns),
               writes(s->result.values), writes(s->flags), writes(s->rooms), writes(tables), number(words),
               reads_indices(s->result.offsets), NEIGHBOURHOODS(s), reads(s->attempts), number(first),
               number(lesser(first + per_launch, count)));
    }
    scope_unpin(scope, tables);
}

static Result run(Scope *scope, const Request *request) {
    const SimilarityParameters *parameters = similarity_parameters(request);
    Search s = {.graph = scored_graph(scope, request), .vertices = request->a.row_count};
    s.ranking = candidates_ranking(scope, request, &s.graph);
    s.recipe = recipe_for(&s.graph, parameters->wanted);
    s.rooms = scope_buffer(scope, s.vertices, sizeof(uint32_t));
    s.attempts = scope_buffer(scope, s.vertices, sizeof(Attempt));
    LAUNCH(scope, &s.recipe, "measure_rooms", groups_for(s.vertices), writes(s.rooms),
           reads(s.ranking.is_chosen), NEIGHBOURHOODS(&s), number(parameters->wanted));
    s.result = candidates_allocate(scope, request, s.rooms, &s.flags);
    if (storage_is_empty(&s.result))
        return result_of(s.result);
    for (uint64_t budget = FIRST_BUDGET;; budget *= BUDGET_GROWTH) {
        uint64_t count = list_attempts(scope, &s, budget);
        if (count > 0)
            make_attempts(scope, &s, count, budget);
        if (budget >= s.vertices)
            return result_of(entries_flagged(scope, &s.result, s.flags));
    }
}

static bool accepts(const Request *request) {
    return similarity_parameters(request)->wanted <= MOST_WANTED;
}

const Implementation candidates_opencl = {
    .name = "candidates_opencl",
    .description = "Keeps each vertex's most similar strangers, from sums in a table for each group",
    .operation = OPERATION_CANDIDATES,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = accepts,
    .cost = candidates_cost,
    .run = run,
};
