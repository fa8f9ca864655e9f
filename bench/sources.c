#include "sources.h"

enum { TRIES_PER_SIZE = 64 };

uint32_t enqueue_unseen(uint32_t *queue, uint32_t count, bool *seen, const Csr *A, uint32_t vertex) {
    for (uint32_t k = A->offsets[vertex]; k < A->offsets[vertex + 1]; k++)
        if (!seen[A->columns[k]]) {
            seen[A->columns[k]] = true;
            queue[count++] = A->columns[k];
        }
    return count;
}

// Whether the vertex's component has `wanted` vertices or more.
static bool reaches_enough(const Csr *A, uint32_t source, uint32_t wanted) {
    uint32_t *queue = allocate(A->size, sizeof(uint32_t)), count = 0;
    bool *seen = allocate(A->size, sizeof(bool));
    queue[count++] = source;
    seen[source] = true;
    for (uint32_t head = 0; head < count && count < wanted; head++)
        count = enqueue_unseen(queue, count, seen, A, queue[head]);
    free(queue);
    free(seen);
    return count >= wanted;
}

// "Giant" starts at a sixteenth of the graph, and halves for as long as no such component turns up.
Sources sources_choose(const Arena *arena) {
    const Csr *A = &arena->graph;
    Sources sources = {.count = arena->options->sources};
    uint32_t wanted = A->size / 16 + 2, found = 0;
    for (uint64_t attempt = 1; found < SOURCES; attempt++) {
        uint32_t vertex = (uint32_t)(random_bits(arena->options->seed, attempt) % A->size);
        if (reaches_enough(A, vertex, wanted))
            sources.vertices[found++] = vertex;
        else if (found == 0 && attempt % TRIES_PER_SIZE == 0)
            wanted /= 2;
    }
    return sources;
}

void sources_sample(GrB_Index sample[SAMPLE], const Arena *arena) {
    const Csr *A = &arena->graph;
    for (uint64_t attempt = 1, found = 0; found < SAMPLE; attempt++) {
        sample[found] = random_bits(arena->options->seed, attempt) % A->size;
        found += A->entries == 0 || csr_row_length(A, (uint32_t)sample[found]) > 0;
    }
}

Timing time_searches(const Trial *trial, const Sources *sources, Search search, const void *data) {
    Trial share = *trial;
    share.budget = budget_share(trial->budget, sources->count);
    Trial first = share;
    first.budget.warm_up_seconds = trial->budget.warm_up_seconds;
    // Another source may make Grapnel compile another kernel, but has nothing new for a peer.
    share.budget.is_warm = !library_is_grapnel(trial->grb);
    Timing summary = search(&first, sources->vertices[0], data);
    double medians[SOURCES] = {summary.median_ms};
    for (size_t i = 1; i < sources->count && !first_failure(); i++) {
        Timing timing = search(&share, sources->vertices[i], data);
        medians[i] = timing.median_ms;
        summary.runs += timing.runs;
        summary.later_compile_ms += timing.compile_ms + timing.later_compile_ms;
    }
    summary.median_ms = median(medians, sources->count);
    summary.worst_ms = medians[sources->count - 1];
    return summary;
}

typedef struct {
    Search search;
    Sources sources;
} Problem;

static Timing time_grapnel(const Trial *trial, const void *data) {
    const Problem *problem = data;
    return time_searches(trial, &problem->sources, problem->search, NULL);
}

void compare_searches(const Arena *arena, Search search) {
    compare(arena, &(Problem){search, sources_choose(arena)}, (Contestants){.grapnel = time_grapnel});
}
