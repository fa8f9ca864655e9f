// This counts *closed wedges*, which are triples of entries (i, k), (k, j) and (i, j). The count is the sum
// of A * A inside the mask A, by plus and pair, but the product is never stored. Row i is put in a bitmap or
// a hash table, and the columns of each row k are looked up in it. With `is_lower`, only entries below the
// diagonal count.
#include "algo/wedges/wedges.h"

#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/traverse/traverse.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile wedges_cl;

static Storage sorted_graph(Scope *scope, const Request *request) {
    Request sorted = {.a = operand_sorted(scope, &request->a)};
    return traverse_graph(scope, &sorted);
}

static Storage finish(Scope *scope, uint64_t count) {
    return scope_constant(scope, BUILTIN(UINT64), 1, 1, &count, BUILTIN(UINT64));
}

typedef struct {
    Pattern graph;
    bool is_lower;
    uint64_t *marks, words; // Each thread has a bit for each column, in `words` words.
    _Atomic uint64_t count;
} Count;

static Range counted_part(const Count *c, uint64_t row) {
    Range positions = pattern_positions_in_line(c->graph, row);
    if (c->is_lower)
        positions.end = lower_bound(c->graph.columns, positions.begin, positions.end, row);
    return positions;
}

static void count_rows(void *shared, Range rows, int thread) {
    Count *c = shared;
    Indices columns = c->graph.columns;
    uint64_t *marks = c->marks + (uint64_t)thread * c->words, count = 0;
    for (uint64_t i = rows.begin; i < rows.end; i++) {
        Range row = counted_part(c, i);
        for (uint64_t k = row.begin; k < row.end; k++)
            marks[index_at(columns, k) / 64] |= 1ULL << index_at(columns, k) % 64;
        for (uint64_t k = row.begin; k < row.end; k++)
            for (Range j = counted_part(c, index_at(columns, k)); j.begin < j.end; j.begin++)
                count += marks[index_at(columns, j.begin) / 64] >> index_at(columns, j.begin) % 64 & 1;
        for (uint64_t k = row.begin; k < row.end; k++)
            marks[index_at(columns, k) / 64] = 0;
    }
    c->count += count;
}

static Result run_on_host(Scope *scope, const Request *request) {
    Storage graph = sorted_graph(scope, request);
    uint64_t work = 8 * graph.entries + graph.row_count, words = divide_up(graph.row_count, 64);
    Buffer *marks = zeroed_buffer(scope, (uint64_t)threads_for(work) * words, sizeof(uint64_t));
    Count c = {host_pattern(scope, &graph), wedges_parameters(request)->is_lower, host_write(scope, marks),
               words, 0};
    if (!scope_failed(scope))
        threads_share(graph.row_count, work, count_rows, &c);
    return result_of(finish(scope, c.count));
}

static Result run_on_device(Scope *scope, const Request *request) {
    Storage graph = sorted_graph(scope, request);
    Recipe recipe = {.file = &wedges_cl};
    recipe_type(&recipe, "offset_t", element_type(graph.offsets));
    recipe_type(&recipe, "column_t", element_type(graph.columns));
    recipe_number(&recipe, "TINY_ROW", device_tuning()->wedge_tiny_row);
    recipe_number(&recipe, "SQUAD_SIZE", device_tuning()->wedge_squad);
    recipe_number(&recipe, "SLOTS", device_tuning()->wedge_slots);
    uint64_t rows = graph.row_count, groups = groups_for(greater(rows, graph.entries));
    Buffer *sums = scope_buffer(scope, groups, sizeof(uint64_t)), *listed = NULL, *lengths = NULL;
    if (!wedges_parameters(request)->is_lower) {
        listed = scope_buffer(scope, rows, sizeof(uint32_t));
        lengths = zeroed_buffer(scope, 2, sizeof(uint32_t));
    }
    Argument offsets = reads(graph.offsets), columns = reads(graph.columns);
    LAUNCH(scope, &recipe, "count_tiny_rows", groups, writes(sums), writes(listed), writes(lengths), offsets,
           columns, number(rows), number(wedges_parameters(request)->is_lower));
    if (listed) {
        LAUNCH(scope, &recipe, "count_short_rows", groups, writes(sums), reads(listed), reads(lengths),
               offsets, columns);
        LAUNCH(scope, &recipe, "count_long_rows", groups, writes(sums), reads(listed), reads(lengths),
               offsets, columns, number(rows));
    }
    return result_of(finish(scope, host_sum(scope, sums)));
}

static Cost cost(const Request *request) {
    double entries = (double)request->a.entries, wedges = entries * entries / (double)request->a.row_count;
    return (Cost){.bytes = 4 * wedges, .gathers = 2 * entries + wedges / 2, .launches = 4, .waits = 1};
}

const Implementation wedges_cpu = {
    .name = "wedges_cpu",
    .description = "Counts closed wedges, with each row marked in a bitmap",
    .operation = OPERATION_WEDGES,
    .format = "csr",
    .backend = BACKEND_CPU,
    .cost = cost,
    .run = run_on_host,
};

const Implementation wedges_opencl = {
    .name = "wedges_opencl",
    .description = "Counts closed wedges, with each row hashed into local memory",
    .operation = OPERATION_WEDGES,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .cost = cost,
    .run = run_on_device,
};

const OperationEntry operation_wedges = {
    .name = "wedges",
    .plan = plan_as_given,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(WedgesParameters),
};
