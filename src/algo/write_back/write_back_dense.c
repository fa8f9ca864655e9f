// Writes back into a dense C in place. Where only the entries of the mask, or of T, can change anything, it
// visits just those, and so takes no time for the rest of C. Each cell is visited at most once, so no two
// threads write the same cell.
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "algo/write_back/update.h"
#include "algo/write_back/write_back.h"
#include "base/flags.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"
#include "core/task/proportion.h"

extern const KernelFile update_cl;

// These are the operands in the form that the kernel needs.
typedef struct {
    Storage c, t;
    MaskOperand mask;
    Visit visit;
    bool source_is_mask;
    uint64_t count;
} Operands;

static Visit choose_visit(const Request *request) {
    const Storage *t = &request->a, *mask = &request->mask.storage;
    bool by_source = function_exists(&request->accum) && !request->replace && !storage_is_dense(t);
    bool by_mask = request_has_mask(request) && !request->mask.complement && !request->replace &&
                   !storage_is_dense(mask);
    if (by_source && (!by_mask || t->entries <= mask->entries))
        return VISIT_SOURCE;
    return by_mask ? VISIT_MASK : VISIT_CELLS;
}

static uint64_t visited_count(const Request *request, Visit visit) {
    return visit == VISIT_CELLS    ? storage_cells(&request->output)
           : visit == VISIT_SOURCE ? request->a.entries
                                   : request->mask.storage.entries;
}

static void prepare_inputs(Scope *scope, const Request *request, Operands *ready) {
    *ready = (Operands){.t = request->a, .mask = request->mask, .visit = choose_visit(request)};
    ready->count = visited_count(request, ready->visit);
    ready->source_is_mask =
        request_has_mask(request) && storage_shares_pattern(&request->a, &request->mask.storage);
    if (ready->visit == VISIT_CELLS) {
        if (!storage_is_empty(&ready->t))
            ready->t = operand_dense(scope, &ready->t);
        if (request_has_mask(request))
            ready->mask.storage = operand_dense(scope, &ready->mask.storage);
    } else if (!ready->source_is_mask) {
        Storage *searched = ready->visit == VISIT_SOURCE ? &ready->mask.storage : &ready->t;
        *searched = operand_sorted(scope, searched);
    }
}

// A buffer that another object owns too is copied before it is written.
static Buffer *exclusive(Scope *scope, Buffer *buffer, const Storage *c) {
    return scope_failed(scope) || buffer->owners <= (c->owner ? 1U : 0U) ? buffer : duplicate(scope, buffer);
}

// Tells whether C is iso and stays so, because every value that T could give it is the one that it has.
static bool stays_iso(Scope *scope, const Request *request, const Storage *c, const Storage *t) {
    if (!c->iso || storage_is_empty(t))
        return c->iso;
    const Function *accum = &request->accum;
    bool keeps_equal_values =
        !function_exists(accum) || (function_is_idempotent(accum) && accum->z == c->type);
    if (!t->iso || !keeps_equal_values)
        return false;
    const void *old_value = host_read(scope, c->values), *new_value = host_read(scope, t->values);
    Slot cast;
    if (!scope_failed(scope))
        value_cast(&cast, c->type, new_value, t->type);
    return !scope_failed(scope) && memcmp(&cast, old_value, c->type->size) == 0;
}

static void prepare_output(Scope *scope, const Request *request, Operands *ready) {
    Storage c = operand_dense(scope, &request->output);
    bool fills_allowed_cells =
        storage_is_full(&request->a) || (ready->source_is_mask && !request->mask.complement);
    bool loses_entries = request->replace || (!function_exists(&request->accum) && !fills_allowed_cells);
    if (c.present) {
        c.present = exclusive(scope, c.present, &c);
    } else if (loses_entries) {
        c.present = scope_buffer(scope, storage_cells(&c), 1);
        fill(scope, c.present, &(uint8_t){1});
    }
    if (!scope_failed(scope) && c.values->is_fixed && (loses_entries || !scope_on_device(scope))) {
        // Only the device writes the caller's buffer, which must keep its values if the result is refused.
        c.values = duplicate(scope, c.values);
        c.owner = NULL;
    } else if (!c.iso) {
        c.values = exclusive(scope, c.values, &c);
    } else if (!stays_iso(scope, request, &c, &ready->t)) {
        const void *value = host_read(scope, c.values);
        c.values = scope_buffer(scope, storage_cells(&c), c.type->size);
        c.iso = false;
        fill(scope, c.values, value);
    }
    ready->c = c;
}

// This and the next two functions return by how much the number of entries has grown.
static int64_t update_entries(const Request *request, Update update, Run c, Run t, uint64_t begin,
                              size_t count) {
    enum { STORED, ACCUMULATED };
    uint64_t cells[2][BLOCK], sources[2][BLOCK], counts[2] = {0, 0};
    int64_t growth = 0;
    Pattern visited = update_visited(update);
    Range line = {0, 0};
    for (uint64_t k = begin, row = 0; k < begin + count; k++) {
        if (k >= line.end) {
            uint64_t number = pattern_line(visited, k);
            line = pattern_positions_in_line(visited, number);
            row = pattern_row_of(visited, number);
        }
        Change change = update_presence(update, row, k);
        growth += change.growth;
        if (change.action == CELL_KEEP || change.action == CELL_REMOVE || !c.data)
            continue;
        size_t list = change.action == CELL_STORE ? STORED : ACCUMULATED;
        cells[list][counts[list]] = change.cell;
        sources[list][counts[list]++] = change.in_source;
    }
    values_copy(run_at(c, cells[STORED]), run_at(t, sources[STORED]), counts[STORED]);
    if (counts[ACCUMULATED])
        values_map(&request->accum, run_at(c, cells[ACCUMULATED]), run_at(c, cells[ACCUMULATED]),
                   run_at(t, sources[ACCUMULATED]), NULL, NULL, counts[ACCUMULATED]);
    return growth;
}

// This serves a vector in which every cell of a sparse mask simply takes T's value, as a frontier's cells do.
static int64_t store_entries(const Request *request, Update update, Run c, Run t, uint64_t begin,
                             size_t count) {
    (void)request;
    uint64_t cells[BLOCK];
    int64_t growth = 0;
    for (size_t k = 0; k < count; k++) {
        cells[k] = index_at(update.mask.pattern.columns, begin + k);
        if (c.data)
            __builtin_prefetch((char *)c.data + cells[k] * c.type->size, 1);
    }
    for (size_t k = 0; update.present && k < count; k++) {
        growth += !update.present[cells[k]];
        update.present[cells[k]] = true;
    }
    if (c.data)
        values_copy(run_at(c, cells), update.source_is_mask ? run_from(t, begin) : run_at(t, cells), count);
    return growth;
}

static bool only_stores(const Request *request, const Operands *ready) {
    return ready->visit == VISIT_MASK && ready->c.row_count == 1 && !ready->mask.storage.rows &&
           ready->mask.structural && !function_exists(&request->accum) &&
           (ready->source_is_mask || storage_is_full(&ready->t));
}

// This is update_presence and the work on the values, for a block of cells at once.
static int64_t update_cells(const Request *request, Update update, Run c, Run t, uint64_t begin,
                            size_t count) {
    uint8_t allowed[BLOCK], stored[BLOCK], accumulated[BLOCK], present[BLOCK];
    flags_of_mask(allowed, update.mask, begin, count);
    const uint8_t *in_t = flags_from(update.source.present, begin), *in_c = flags_from(update.present, begin);
    const uint8_t t_has_any = update.source.line_count > 0,
                  keeps_allowed = write_back_keeps_old(true, update.accumulates, update.replace),
                  keeps_forbidden = write_back_keeps_old(false, update.accumulates, update.replace);
    for (size_t k = 0; k < count; k++) {
        uint8_t has_new = allowed[k] & in_t[k] & t_has_any;
        uint8_t has_old = in_c[k] & ((allowed[k] & keeps_allowed) | (~allowed[k] & keeps_forbidden));
        accumulated[k] = has_new & has_old;
        stored[k] = has_new & ~has_old;
        present[k] = has_new | has_old;
    }
    int64_t growth = 0;
    if (update.present) {
        growth = (int64_t)flags_count(present, count) - (int64_t)flags_count(in_c, count);
        memcpy(update.present + begin, present, count);
    }
    if (!c.data)
        return growth;
    c = run_from(c, begin);
    values_copy_where(stored, c, run_from(t, begin), count);
    values_map_where(accumulated, &request->accum, c, c, run_from(t, begin), count);
    return growth;
}

// Returns by how much the number of entries has grown.
static int64_t update_on_host(Scope *scope, const Request *request, const Operands *ready) {
    Update update = {.source = host_pattern(scope, &ready->t),
                     .mask = host_mask(scope, &ready->mask),
                     .present = host_write(scope, ready->c.present),
                     .visit = ready->visit,
                     .source_is_mask = ready->source_is_mask,
                     .accumulates = function_exists(&request->accum),
                     .replace = request->replace};
    Run t = host_read_values(scope, &ready->t);
    Run c = ready->c.iso ? (Run){.type = ready->c.type} : host_write_values(scope, &ready->c);
    if (scope_failed(scope))
        return 0;
    int64_t growth = 0;
    bool is_by_cell = ready->visit == VISIT_CELLS;
    __typeof__(&update_cells) update_block = is_by_cell                    ? update_cells
                                             : only_stores(request, ready) ? store_entries
                                                                           : update_entries;
    int parts = threads_for(ready->count / (is_by_cell ? 4 : 1));
    PARALLEL_REDUCE(part, parts, parts, +, growth, {
        Range range = range_part(ready->count, parts, part);
        for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK)
            growth += update_block(request, update, c, t, begin, lesser(BLOCK, range.end - begin));
    });
    return growth;
}

// A C that has been counted is likely to be counted again, so a small update keeps a tally for it.
static Buffer *start_tally(Scope *scope, const Operands *ready) {
    const Storage *c = &ready->c;
    if (!c->present || c->uncounted || storage_cells(c) > UINT32_MAX || !storage_dwarfs(c, ready->count))
        return NULL;
    Buffer *tally = scope_buffer(scope, 1, sizeof(uint32_t));
    fill(scope, tally, &(uint32_t){(uint32_t)c->entries});
    return tally;
}

// Returns the tally of C's entries, or NULL.
static Buffer *update_on_device(Scope *scope, const Request *request, const Operands *ready) {
    const Storage *c = &ready->c, *t = &ready->t;
    Buffer *tally = start_tally(scope, ready);
    bool accumulates = function_exists(&request->accum);
    Function accum = write_back_operator(request);
    Recipe recipe = {.file = &update_cl};
    recipe_type(&recipe, "output_t", c->type);
    recipe_type(&recipe, "source_t", t->type);
    recipe_function(&recipe, "accum", &accum, c->type, c->type, t->type);
    recipe_cast(&recipe, "from_source", c->type, t->type);
    LAUNCH(scope, &recipe, "update_in_place", groups_for(ready->count), writes(c->iso ? NULL : c->values),
           writes(c->present), writes(tally), pattern_of(t), values_of(t), mask_of(&ready->mask),
           number(ready->visit), number(ready->source_is_mask), number(accumulates), number(request->replace),
           number(ready->count));
    return tally;
}

// A count that is not known exactly gets a bound.
static void recount(const Request *request, Storage *c, Buffer *tally) {
    uint64_t added = request->a.entries;
    if (request_has_mask(request) && !request->mask.complement)
        added = lesser(added, request->mask.storage.entries);
    if (!request_has_mask(request) && storage_is_full(&request->a))
        c->present = NULL;
    c->entries = lesser(c->entries + added, storage_cells(c));
    c->uncounted = c->present != NULL;
    c->tally = c->uncounted ? tally : NULL;
}

static Result run(Scope *scope, const Request *request) {
    Operands ready;
    prepare_inputs(scope, request, &ready);
    prepare_output(scope, request, &ready);
    if (scope_failed(scope))
        return (Result){0};
    Storage result = ready.c;
    Buffer *tally = scope_on_device(scope) ? update_on_device(scope, request, &ready) : NULL;
    int64_t growth = scope_on_device(scope) ? 0 : update_on_host(scope, request, &ready);
    scope->updated_in_place = !scope_failed(scope) && ready.c.owner;
    if (scope_on_device(scope) || result.uncounted) {
        recount(request, &result, tally);
    } else {
        result.entries += (uint64_t)growth;
        result = storage_simplified(result);
    }
    return result_of(result);
}

static Cost cost(const Request *request) {
    Visit visit = choose_visit(request);
    double count = (double)visited_count(request, visit);
    if (visit == VISIT_CELLS)
        return (Cost){.bytes = (double)(3 + request->a.type->size + request->output.type->size) * count,
                      .launches = 1};
    return (Cost){.gathers = 2 * count, .launches = 1};
}

static bool accepts(const Request *request) {
    return !write_back_stays_sparse(request);
}

ON_BOTH_DEVICES(write_back, .description = "Mask, accumulator and replace, in place in a dense output",
                .operation = OPERATION_WRITE_BACK, .format = "dense", .accepts = accepts, .cost = cost,
                .run = run);
