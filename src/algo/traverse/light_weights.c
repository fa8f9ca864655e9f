#include "algo/traverse/light_weights.h"

#include <stdlib.h>

#include "algo/primitives/move.h"
#include "base/splitmix.h"
#include "core/task/operand.h"

enum { SAMPLE_SIZE = 8192 };

static int compare_weights(const void *left, const void *right) {
    double x = *(const double *)left, y = *(const double *)right;
    return (x > y) - (x < y);
}

// Writes the positive weights of a sample in rising order, and returns their number.
static uint64_t draw_sample(Scope *scope, const Storage *graph, double *sample, uint64_t size) {
    Buffer *positions = scope_indices(scope, size, graph->entries);
    Indices picks = host_write_indices(scope, positions);
    for (uint64_t k = 0; picks.data && k < size; k++)
        index_set(picks, k, size == graph->entries ? k : splitmix_at(0, k) % graph->entries);
    const char *weights = host_read(scope, gather(scope, graph->values, positions));
    if (scope_failed(scope))
        return 0;
    uint64_t count = 0;
    for (uint64_t k = 0; k < size; k++) {
        value_cast(&sample[count], BUILTIN(FP64), weights + k * graph->type->size, graph->type);
        count += sample[count] > 0;
    }
    qsort(sample, count, sizeof *sample, compare_weights);
    return count;
}

// At a high degree the sample has few weights that are light enough, so a higher quantile is scaled down.
static Storage estimate(Scope *scope, const Storage *graph) {
    enum { LEAST_RANK = 32 };
    uint64_t size = lesser(graph->entries, SAMPLE_SIZE);
    double *sample = scope_array(scope, size, sizeof *sample);
    uint64_t count = draw_sample(scope, graph, sample, size);
    LightWeights light = {1, 1};
    if (count > 0) {
        double share = fmin(0.5, (double)graph->row_count / (double)graph->entries);
        double rank = fmax(share * (double)count, fmin(LEAST_RANK, (double)count / 2));
        light = (LightWeights){sample[0], sample[(uint64_t)rank] * (share * (double)count / rank)};
    }
    Storage kept = {
        .type = BUILTIN(FP64), .format = FORMAT_DENSE, .row_count = 1, .column_count = 2, .entries = 2};
    kept.values = scope_buffer(scope, kept.entries, sizeof(double));
    void *values = host_write(scope, kept.values);
    if (values)
        memcpy(values, &light, sizeof light);
    return kept;
}

LightWeights light_weights(Scope *scope, const Storage *graph) {
    const LightWeights *light = host_read(scope, operand_derived(scope, graph, estimate).values);
    return light ? *light : (LightWeights){1, 1};
}
