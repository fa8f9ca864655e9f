// Reduces C<M>(I,J) = accum(C(I,J), A) to a write-back. Let R be the cells that I and J name, and S be the
// entries of A moved to those cells. With an accumulator, the assignment is C<M> = accum(C, S). Without one
// it is C<M and R> = S, after `replace` has removed what the mask forbids anywhere in C.
//
// R may be enormous, so it is seldom built. A *cover* stands for it: a subset of R that includes every cell
// that could change.
#include "algo/build/tuples.h"
#include "algo/ewise/ewise.h"
#include "algo/operations.h"
#include "algo/primitives/primitives.h"
#include "core/fusion/fusion.h"
#include "core/task/edit_log.h"

enum { CHEAP_CELLS = 4096, CELLS_PER_ENTRY = 4 };

// Sorts the picks and drops repeats. Returns the original number of each pick; of a repeated pick, the last
// wins.
static Selection put_in_order(Scope *scope, Selection *picks, uint64_t size) {
    uint64_t count = picks->count;
    if (picks->is_rising)
        return selection_of_range(0, count);
    if (!picks->list) {
        uint64_t least = picks->first + (count - 1) * (uint64_t)picks->step;
        *picks = (Selection){.first = least, .count = count, .step = -picks->step, .is_rising = true};
        return (Selection){.first = count - 1, .count = count, .step = -1};
    }
    Storage tuples = {
        .format = FORMAT_TUPLES, .row_count = 1, .column_count = size, .entries = count, .unsorted = true};
    tuples.columns = picks->list;
    tuples.values = counting(scope, count);
    tuples.type = tuples.values ? type_unsigned(tuples.values->element_size) : BUILTIN(UINT64);
    Storage last = task_run(scope, (Request){.operation = OPERATION_BUILD,
                                             .a = tuples,
                                             .add = function_builtin(OP_SECOND, tuples.type)});
    *picks = selection_of_list(last.columns, true);
    return selection_of_list(last.values, false);
}

// Moves a block from the region's coordinates to the output's. The picks rise, so the entries keep their
// order.
static Storage moved(Scope *scope, const Request *request, const Storage *block, const Region *region) {
    Storage csr = operand_sparse(scope, block), result = csr;
    result.row_count = request->output.row_count;
    result.column_count = request->output.column_count;
    result.owner = NULL;
    if (storage_is_empty(&csr))
        return storage_empty(block->type, result.row_count, result.column_count);
    result.columns = picks_at(scope, &region->columns, csr.columns, csr.entries, result.column_count);
    if (selection_is_all(&region->rows, result.row_count))
        return result;
    uint64_t lines = storage_lines(&csr);
    if (lines > csr.entries) {
        result.rows =
            picks_at(scope, &region->rows, rows_of_entries(scope, &csr), csr.entries, result.row_count);
        result = csr_of_tuples(scope, &result);
        result.unsorted = csr.unsorted;
        return result;
    }
    // Where the lines are fewer than the entries, they keep their offsets and only get new numbers.
    result.rows =
        picks_at(scope, &region->rows, csr.rows ? csr.rows : counting(scope, lines), lines, result.row_count);
    if (!rows_are_worth_listing(result.row_count, result.entries)) {
        result.offsets = offsets_of_all_rows(scope, &result);
        result.rows = NULL;
    }
    return result;
}

static Storage pattern_in(Scope *scope, const Storage *storage) {
    Storage pattern = storage_pattern_only(*storage);
    pattern.values = all_true(scope, 1, 1).values;
    return storage_is_empty(storage) ? storage_empty(pattern.type, pattern.row_count, pattern.column_count)
                                     : pattern;
}

// Returns the whole region as the cover if that is cheap, and else the cells where C or the source has an
// entry. `entries` is the source's exact count, of which its storage may have only a bound.
static Storage cover_without_mask(Scope *scope, const Request *request, const Storage *source,
                                  uint64_t entries, const Region *region) {
    Storage all = all_true(scope, source->row_count, source->column_count);
    if (all.entries / CELLS_PER_ENTRY <= entries + CHEAP_CELLS / CELLS_PER_ENTRY)
        return all;
    Storage old = output_part(scope, request, *region);
    return task_run(scope, (Request){.operation = OPERATION_EWISE,
                                     .a = pattern_in(scope, &old),
                                     .b = pattern_in(scope, source),
                                     .op = function_builtin(OP_FIRST, BUILTIN(BOOL)),
                                     .result_type = BUILTIN(BOOL),
                                     .parameters = &(EwiseParameters){.is_union = true}});
}

// The mask may be C itself, so it is read for the last time before C changes.
static Result write_within(Scope *scope, const Request *request, Storage entries, const Storage *cover) {
    Storage allowed = operand_masked(scope, cover, request->mask);
    if (request->replace && request_has_mask(request)) {
        Storage output = operand_output(scope, request);
        Request rest = {.operation = OPERATION_WRITE_BACK,
                        .output = operand_masked(scope, &output, request->mask),
                        .a = entries,
                        .mask = structure_of(&allowed)};
        return (Result){.storage = task_run(scope, rest), .applied = APPLIED_ALL};
    }
    operand_count(scope, &allowed);
    return (Result){.storage = entries, .cover = allowed};
}

static Result run(Scope *scope, const Request *request) {
    Region region = *request_region(request);
    Selection rows = put_in_order(scope, &region.rows, request->output.row_count);
    Selection columns = put_in_order(scope, &region.columns, request->output.column_count);
    Storage source = operand_part(scope, &request->a, region_of(rows, columns));
    Storage cover = {0}, shape = storage_empty(source.type, source.row_count, source.column_count);
    // A mask with fewer entries than the region has cells is its cover, and narrows the source too.
    if (request_has_mask(request) && !request->mask.complement &&
        request->mask.storage.entries < storage_cells(&shape)) {
        Storage mask = pattern_in(scope, &request->mask.storage);
        cover = operand_part(scope, &mask, region);
        source = storage_is_empty(&cover) ? shape : operand_masked(scope, &source, structure_of(&cover));
    }
    Storage entries = moved(scope, request, &source, &region);
    bool output_is_empty = !request->unread_output && storage_is_empty(&request->output);
    if (function_exists(&request->accum) || output_is_empty)
        return result_of(entries);
    if (entries.entries == storage_cells(&shape)) {
        cover = entries;
    } else {
        cover = storage_exists(&cover)
                    ? cover
                    : cover_without_mask(scope, request, &source, entries.entries, &region);
        cover = moved(scope, request, &cover, &region);
    }
    return write_within(scope, request, entries, &cover);
}

static Result plan(Scope *scope, Request *request) {
    const Region *region = request_region(request);
    if (request->transpose_a)
        request->a = operand_transposed(scope, &request->a);
    request->transpose_a = false;
    Storage nothing = storage_empty(request->a.type, request->output.row_count, request->output.column_count);
    if (region_is_all(region, &request->output))
        return result_of(request->a);
    if (region->rows.count > 0 && region->columns.count > 0)
        return dispatch(scope, request);
    return function_exists(&request->accum) ? result_of(nothing)
                                            : write_within(scope, request, nothing, &nothing);
}

static bool reads_output(const Request *request) {
    return !region_is_all(request_region(request), &request->output);
}

static bool works_by_cell(const Request *request) {
    return !request->transpose_a && !reads_output(request);
}

static Term express(Fusion *fusion, const Request *request) {
    return named_term(fusion, &request->a);
}

const OperationEntry operation_assign = {
    .name = "assign",
    .plan = plan,
    .is_driven_by = operand_is_a,
    .takes_layouts = true,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(Region),
    .reads_output = reads_output,
    .works_by_cell = works_by_cell,
    .express = express,
};

static Cost cost(const Request *request) {
    uint64_t entries = request->a.entries;
    if (request_has_mask(request) && !request->mask.complement)
        entries = lesser(entries, request->mask.storage.entries);
    return (Cost){.gathers = 3 * (double)entries, .launches = 8, .waits = 1};
}

ON_BOTH_DEVICES(assign, .description = "Moves entries to the picked rows and columns",
                .operation = OPERATION_ASSIGN, .format = "any", .cost = cost, .run = run);
