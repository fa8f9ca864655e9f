// This counts closed wedges on the device. wedge_core.cl takes those whose middle is one of the vertices of
// highest rank, and wedges.cl the others.
#include "algo/wedges/wedges.h"

#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile wedges_cl, wedge_core_cl;

static Recipe recipe_for(const KernelFile *file, const Storage *graph) {
    Recipe recipe = {.file = file};
    recipe_type(&recipe, "offset_t", element_type(graph->offsets));
    recipe_type(&recipe, "column_t", element_type(graph->columns));
    return recipe;
}

// A vertex belongs in the core only if its row of bits is not much longer than its list of edges. A very
// small core is not worth its pass over the graph. Bits give only a total, so credits have no core.
static uint64_t core_size(Scope *scope, const Oriented *o) {
    enum { BITS_PER_EDGE = 32, HALVINGS = 4 };
    uint64_t vertices = o->graph.row_count,
             size = o->ranks && o->credit == CREDIT_NONE ? lesser(device_tuning()->wedge_core, vertices) : 0;
    for (int halvings = 0; halvings <= HALVINGS && size > 0; halvings++, size /= 2)
        if (host_peek_index(scope, o->degree_by_rank, vertices - size) * BITS_PER_EDGE >= size)
            return size;
    return 0;
}

// A group has the lanes of one row. Where a barrier holds the whole group, several rows would wait for the
// longest.
static uint64_t count_in_core(Scope *scope, const Oriented *o, uint64_t core, uint64_t groups) {
    enum { CHUNK_BITS = 128, LANES = 32 };
    Recipe recipe = recipe_for(&wedge_core_cl, &o->graph);
    recipe.group_size = LANES;
    groups *= device_tuning()->group_size / LANES;
    recipe_number(&recipe, "LARGEST_CORE", device_tuning()->wedge_core);
    uint64_t words = core * divide_up(core, CHUNK_BITS) * (CHUNK_BITS / 32);
    Buffer *bits = zeroed_buffer(scope, words, sizeof(uint32_t));
    Buffer *sums = scope_buffer(scope, groups, sizeof(uint64_t));
    Argument offsets = reads(o->graph.offsets), columns = reads(o->graph.columns),
             ranks = reads_indices(o->ranks), vertices = number(o->graph.row_count);
    LAUNCH(scope, &recipe, "set_bits", groups, writes(bits), reads_indices(o->by_rank), offsets, columns,
           ranks, vertices, number(core));
    LAUNCH(scope, &recipe, "count_by_bits", groups, writes(sums), reads(bits), offsets, columns, ranks,
           vertices, number(core));
    return host_sum(scope, sums);
}

static uint64_t count_outside_core(Scope *scope, const Oriented *o, uint64_t core, uint64_t groups,
                                   Buffer *credits) {
    Recipe recipe = recipe_for(&wedges_cl, &o->graph);
    recipe_number(&recipe, "TINY_ROW", device_tuning()->wedge_tiny_row);
    recipe_number(&recipe, "SQUAD_SIZE", device_tuning()->wedge_squad);
    recipe_number(&recipe, "SLOTS", device_tuning()->wedge_slots);
    recipe_number(&recipe, "CREDIT", o->credit);
    uint64_t rows = o->graph.row_count;
    Buffer *spans = scope_buffer(scope, rows, 2 * element_type(o->graph.offsets)->size);
    Buffer *sums = scope_buffer(scope, groups, sizeof(uint64_t)), *listed = NULL, *lengths = NULL;
    if (o->highest_degree > LOW_DEGREE) {
        listed = scope_buffer(scope, rows, sizeof(uint32_t));
        lengths = zeroed_buffer(scope, 2, sizeof(uint32_t));
    }
    Argument columns = reads(o->graph.columns);
    LAUNCH(scope, &recipe, "find_spans", groups_for(rows), writes(spans), reads(o->graph.offsets), columns,
           reads_indices(o->ranks), number(rows), number(core));
    LAUNCH(scope, &recipe, "count_tiny_rows", groups, writes(sums), writes(listed), writes(lengths),
           reads(spans), columns, writes(credits), number(rows));
    if (listed) {
        LAUNCH(scope, &recipe, "count_short_rows", groups, writes(sums), reads(listed), reads(lengths),
               reads(spans), columns, writes(credits));
        LAUNCH(scope, &recipe, "count_long_rows", groups, writes(sums), reads(listed), reads(lengths),
               reads(spans), columns, writes(credits), number(rows));
    }
    return host_sum(scope, sums);
}

static Result run(Scope *scope, const Request *request) {
    Oriented o = wedges_orient(scope, request);
    if (scope_failed(scope))
        return (Result){0};
    uint64_t groups = groups_for(greater(o.graph.row_count, o.graph.entries)), core = core_size(scope, &o);
    uint64_t count = core > 0 ? count_in_core(scope, &o, core, groups) : 0;
    Buffer *credits = wedges_credits(scope, &o);
    count += count_outside_core(scope, &o, core, groups, credits);
    return wedges_result(scope, &o, count, credits);
}

const Implementation wedges_opencl = {
    .name = "wedges_opencl",
    .description =
        "Counts closed wedges, with the hubs' rows as bits and the others hashed into local memory",
    .operation = OPERATION_WEDGES,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .cost = wedges_cost,
    .run = run,
};
