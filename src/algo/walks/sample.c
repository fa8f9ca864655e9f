// This draws b(v) different entries from each row v of a graph, by the rules of steps.h.
#include "algo/walks/walks.h"

#include "algo/primitives/primitives.h"
#include "algo/traverse/adjacency.h"
#include "algo/walks/steps.h"
#include "base/threads.h"
#include "core/task/launch.h"

extern const KernelFile walks_cl;

typedef struct {
    Pattern graph, sample;
    uint64_t seed;
} Sampling;

static void sample_lines(void *shared, Range lines, int thread) {
    (void)thread;
    const Sampling s = *(const Sampling *)shared;
    for (uint64_t line = lines.begin; line < lines.end; line++)
        sample_neighbours(s.sample.columns, pattern_positions_in_line(s.sample, line), s.graph,
                          pattern_row_of(s.sample, line), s.seed);
}

static Result run(Scope *scope, const Request *request) {
    uint64_t seed = ((const SampleParameters *)request->parameters)->seed;
    Storage graph = sorted_adjacency(scope, &request->a), sparse = operand_sparse(scope, &request->b);
    Storage sizes = operand_sorted(scope, &sparse), lines = all_true(scope, sizes.entries, graph.row_count);
    lines.format = FORMAT_CSR;
    lines.offsets = scan(scope, value_of_each(scope, &sizes), graph.entries);
    lines.entries = host_peek_index(scope, lines.offsets, sizes.entries);
    lines.columns = scope_indices(scope, lines.entries, lines.column_count);
    if (scope_on_device(scope)) {
        LAUNCH(scope, &(Recipe){.file = &walks_cl}, "sample", groups_for(sizes.entries),
               writes_indices(lines.columns), reads_indices(lines.offsets), reads_indices(sizes.columns),
               pattern_of(&graph), number(seed), number(sizes.entries));
    } else {
        Sampling s = {host_pattern(scope, &graph),
                      {.offsets = host_read_indices(scope, lines.offsets),
                       .columns = host_write_indices(scope, lines.columns),
                       .rows = host_read_indices(scope, sizes.columns)},
                      seed};
        if (!scope_failed(scope))
            threads_share(sizes.entries, 8 * lines.entries, sample_lines, &s);
    }
    return result_of(operand_at_rows(scope, &lines, sizes.columns, graph.row_count));
}

static Cost cost(const Request *request) {
    enum { USUAL_SIZE = 10 };
    double draws = USUAL_SIZE * (double)request->b.entries;
    return (Cost){.bytes = 8 * draws, .gathers = 2 * draws, .launches = 3, .waits = 1};
}

ON_BOTH_DEVICES(sample, .description = "Draws different neighbours for each vertex of a frontier",
                .operation = OPERATION_SAMPLE, .format = "csr", .cost = cost, .run = run);

const OperationEntry operation_sample = {
    .name = "sample",
    .plan = plan_as_given,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(SampleParameters),
};
