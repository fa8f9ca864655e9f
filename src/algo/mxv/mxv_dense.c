// A dense or packed matrix is read where it lies and in its own order. Every run adds in the same order.
#include "algo/mxv/mxv.h"

#include "algo/primitives/strip.h"
#include "base/threads.h"
#include "core/task/launch.h"

extern const KernelFile dense_cl;

enum { LANES = 32, SHORTEST_ALONG_ROW = 48, TERMS_PER_ITEM = 4, MOST_SLICES = 256 };

typedef struct {
    Storage a, u, w;
} Operands;

static Operands prepare(Scope *scope, const Request *request) {
    Storage a = request->transpose_a ? storage_flipped(request->a) : request->a,
            u = operand_dense(scope, &request->b);
    Range rows = band_rows(storage_layout(&a).band, a.row_count, a.column_count);
    Storage w = storage_of_buffer(scope_buffer(scope, a.row_count, request->add.z->size), request->add.z);
    w.uncounted = a.present || u.present || rows.end - rows.begin < a.row_count;
    w.present = w.uncounted ? scope_buffer(scope, a.row_count, 1) : NULL;
    return (Operands){mxv_matrix_as_read(request, &a), mxv_vector_as_read(request, &u), w};
}

// Reading along a row spreads its terms over several partial sums, which changes their order.
static bool goes_along_rows(const Request *request, const Storage *a) {
    return !storage_layout(a).by_column && function_commutes(&request->add) &&
           a->column_count >= SHORTEST_ALONG_ROW;
}

static Storage run_on_device(Scope *scope, const Request *request) {
    Operands in = prepare(scope, request);
    // The counts below fit 64 bits only if the vectors fit memory.
    if (scope_failed(scope))
        return (Storage){0};
    uint64_t rows = in.a.row_count, columns = in.a.column_count,
             team = goes_along_rows(request, &in.a) ? LANES : 1;
    uint64_t groups = divide_up(rows * team, device_tuning()->group_size);
    uint64_t wanted = lesser(divide_up(groups_for(UINT32_MAX), groups), MOST_SLICES);
    uint64_t least_width = team * TERMS_PER_ITEM * device_tuning()->reduce_items;
    uint64_t width = divide_up(divide_up(columns, wanted), least_width) * least_width,
             slices = divide_up(columns, width);
    Buffer *sums = slices > 1 ? scope_buffer(scope, slices * rows, in.w.type->size) : in.w.values;
    Buffer *present = slices > 1 ? scope_buffer(scope, slices * rows, 1) : in.w.present;
    if (scope_failed(scope))
        return (Storage){0};
    Recipe recipe = mxv_recipe(request, &dense_cl, &in.a, &in.u);
    recipe_number(&recipe, "A_IS_ISO", in.a.iso);
    recipe_number(&recipe, "U_IS_ISO", in.u.iso);
    recipe_number(&recipe, "TEAM", (uint32_t)team);
    recipe_number(&recipe, "ITEMS",
                  in.a.type->size + in.u.type->size > 32 ? 1 : device_tuning()->reduce_items);
    LAUNCH(scope, &recipe, "multiply_slices", groups * slices, writes(sums), writes(present),
           values_of(&in.a), reads(in.a.present), layout_of(&in.a), values_of(&in.u), reads(in.u.present),
           number(rows), number(columns), number(width), number(groups));
    if (slices > 1)
        LAUNCH(scope, &recipe, "add_slices", groups_for(rows), writes(in.w.values), writes(in.w.present),
               reads(sums), reads(present), number(rows), number(slices));
    return in.w;
}

typedef struct {
    Factor a, u, w;
    Layout layout;
    uint64_t rows, columns, length;
} Factors;

static uint64_t sum_along_row(const Request *request, Factors in, uint64_t row) {
    Strip strip;
    strip_start(&strip, request);
    Range columns = band_columns(in.layout.band, row, in.columns);
    for (uint64_t first = columns.begin; first < columns.end; first += in.length) {
        in.a.walk = walk_along_row(in.layout, row, first);
        in.u.walk = (Layout){.offset = first, .stride = 1};
        strip_add(&strip, (Range){0, lesser(in.length, columns.end - first)}, &in.a, &in.u);
    }
    strip_fold(&strip);
    in.w.walk.offset = row;
    return strip_store(&strip, 1, &in.w);
}

static uint64_t sum_down_columns(const Request *request, Factors in, uint64_t top) {
    Strip strip;
    strip_start(&strip, request);
    Layout flipped = layout_flipped(layout_from(in.layout, top, 0));
    uint64_t height = lesser(in.length, in.rows - top);
    Range columns = band_rows(flipped.band, in.columns, height);
    Factor u = {.values = in.u.values};
    for (uint64_t column = columns.begin; column < columns.end; column++) {
        if (in.u.present && !in.u.present[column])
            continue;
        in.a.walk = walk_along_row(flipped, column, 0);
        u.walk.offset = column;
        strip_add(&strip, band_columns(flipped.band, column, height), &in.a, &u);
    }
    in.w.walk = (Layout){.offset = top, .stride = 1};
    return strip_store(&strip, height, &in.w);
}

static Storage run_on_host(Scope *scope, const Request *request) {
    Operands operands = prepare(scope, request);
    Storage *a = &operands.a, *w = &operands.w;
    if (w->present)
        fill(scope, w->present, &(uint8_t){0});
    Factors in = {factor_of(scope, a),
                  factor_of(scope, &operands.u),
                  {.values = host_write_values(scope, w), .present = host_write(scope, w->present)},
                  storage_layout(a),
                  a->row_count,
                  a->column_count,
                  strip_length(request)};
    if (scope_failed(scope))
        return (Storage){0};
    bool along_rows = goes_along_rows(request, a);
    uint64_t step = along_rows ? 1 : in.length, found = 0;
    int threads = threads_for(storage_cells(a) / 4);
    PARALLEL_FOR(job, divide_up(in.rows, step), threads, schedule(dynamic) reduction(+ : found),
                 found += (along_rows ? sum_along_row : sum_down_columns)(request, in, job * step));
    w->entries = found;
    w->uncounted = false;
    return storage_simplified(*w);
}

static Result run(Scope *scope, const Request *request) {
    return result_of((scope_on_device(scope) ? run_on_device : run_on_host)(scope, request));
}

static bool accepts(const Request *request) {
    return storage_has_cells(&request->a);
}

static Cost cost(const Request *request) {
    return (Cost){.bytes = (double)request->a.type->size * (double)storage_cells(&request->a), .launches = 2};
}

ON_BOTH_DEVICES(mxv_dense, .description = "Reads a dense or packed matrix along its rows or down its columns",
                .operation = OPERATION_MXV, .format = "dense", .accepts = accepts, .cost = cost, .run = run);
