// No kernel reads an array whose contents are unchecked. The first call that reads a packed object checks its
// offsets and indices, and narrows them to 32 bits in the same pass, since the fastest kernels need that. The
// object keeps the arrays as they were packed until its entries change. So an unpack returns them in constant
// time, with any spare room that they had, on which LAGraph's connected components rely.
#include "api/pack/components.h"

#include "api/pack/upload_columns.h"
#include "api/transfer/entries.h"
#include "api/transfer/import.h"
#include "base/threads.h"
#include "core/task/operand.h"
#include "core/task/output_format.h"

static uint64_t largest_index(Indices indices, uint64_t count) {
    uint64_t largest = 0;
#pragma omp parallel for num_threads(threads_for(count)) reduction(max : largest)
    for (uint64_t k = 0; k < count; k++)
        largest = greater(largest, index_at(indices, k));
    return largest;
}

static void check_largest(Scope *scope, uint64_t largest, uint64_t limit, ArrayRole role) {
    if (largest >= limit)
        scope->status = FAIL(GrB_INVALID_OBJECT, "%s holds %" PRIu64 ", which is not below %" PRIu64,
                             array_name(role), largest, limit);
}

static void check_below(Scope *scope, Buffer *given, uint64_t limit, ArrayRole role) {
    Indices indices = host_read_indices(scope, given);
    if (indices.data && given->count > 0)
        check_largest(scope, largest_index(indices, given->count), limit, role);
}

// Returns the indices in the width that the library would give them. All must be below the limit.
static Buffer *fitted(Scope *scope, Buffer *given, uint64_t limit, ArrayRole role) {
    if ((given->element_size == sizeof(uint32_t)) == (limit <= tuning.narrow_limit)) {
        check_below(scope, given, limit, role);
        return given;
    }
    Buffer *result = scope_indices(scope, given->count, limit);
    Indices from = host_read_indices(scope, given), to = host_write_indices(scope, result);
    if (!scope_failed(scope) && given->count > 0)
        check_largest(scope, list_copy_measuring(list_of_indices(to), list_of_indices(from), given->count),
                      limit, role);
    return result;
}

static void check_lines(Scope *scope, const Storage *csr) {
    Indices offsets = host_read_indices(scope, csr->offsets);
    if (!scope_failed(scope))
        scope->status = check_rising_offsets(list_of_indices(offsets), storage_lines(csr));
    Indices lines = host_read_indices(scope, csr->rows);
    uint64_t fall = lines.data ? list_first_fall(list_of_indices(lines), csr->rows->count, 1) : NOWHERE;
    if (fall != NOWHERE)
        scope->status =
            FAIL(GrB_INVALID_OBJECT, "the listed lines must rise, and %" PRIu64 " follows %" PRIu64,
                 index_at(lines, fall), index_at(lines, fall - 1));
}

// The result's flag `unsorted` is true to its indices, which may then also repeat.
static Storage checked_csr(Scope *scope, Storage csr, bool is_kept) {
    if (is_kept && upload_selection(scope, &csr))
        return csr;
    check_lines(scope, &csr);
    csr.offsets = fitted(scope, csr.offsets, csr.entries + 1, ARRAY_OFFSETS);
    csr.rows = csr.rows ? fitted(scope, csr.rows, csr.row_count, ARRAY_LINES) : NULL;
    if (is_kept && upload_columns(scope, &csr))
        return csr;
    csr.columns = fitted(scope, csr.columns, csr.column_count, ARRAY_INDICES);
    csr.unsorted = !rows_are_sorted(scope, &csr);
    return csr;
}

static void check_bitmap(Scope *scope, const Storage *bitmap) {
    const uint8_t *present = host_read(scope, bitmap->present);
    if (!present)
        return;
    uint64_t cells = bitmap->present->count, entries = 0;
    uint8_t bits = 0;
#pragma omp parallel for num_threads(threads_for(cells / 4)) reduction(+ : entries) reduction(| : bits)
    for (uint64_t k = 0; k < cells; k++) {
        entries += present[k];
        bits |= present[k];
    }
    if (bits > 1)
        scope->status = FAIL(GrB_INVALID_OBJECT, "the bitmap has a byte that is neither 0 nor 1");
    else if (entries != bitmap->entries)
        scope->status =
            FAIL(GrB_INVALID_OBJECT, "the bitmap has %" PRIu64 " entries, and was said to have %" PRIu64,
                 entries, bitmap->entries);
}

void components_verify(Scope *scope, const Components *components, bool is_strict) {
    Storage lines = components_lines(components);
    check_bitmap(scope, &lines);
    if (!lines.offsets)
        return;
    if (!is_strict) {
        check_lines(scope, &lines);
        check_below(scope, lines.rows, lines.row_count, ARRAY_LINES);
        check_below(scope, lines.columns, lines.column_count, ARRAY_INDICES);
        return;
    }
    lines = checked_csr(scope, lines, false);
    if (scope_failed(scope) || !lines.unsorted)
        return;
    if (components->jumbled)
        (void)build_without_repeats(scope, entries_as_tuples(scope, &lines));
    else
        scope->status =
            FAIL(GrB_INDEX_OUT_OF_BOUNDS, "the indices of a line do not rise, and are not called jumbled");
}

// Of repeated indices the last stays. Only sorting can find them, and no kernel allows them.
static Storage usable_csr(Scope *scope, Storage given) {
    Storage csr = checked_csr(scope, given, true);
    if (scope_failed(scope) || storage_is_empty(&csr))
        return storage_simplified(csr);
    if (csr.unsorted)
        return task_run(scope, (Request){.operation = OPERATION_BUILD,
                                         .a = entries_as_tuples(scope, &csr),
                                         .add = function_builtin(OP_SECOND, csr.type)});
    return rows_are_worth_listing(csr.row_count, csr.entries) ? csr : operand_unlisted(scope, &csr);
}

static Storage usable(Scope *scope, Storage given) {
    // Results share an iso value freely, so it must be the library's.
    if (given.iso && given.values->is_read_only)
        given.values = copy_on_host(scope, given.values);
    if (given.offsets && !given.is_csc)
        return usable_csr(scope, given);
    if (given.offsets)
        return storage_transposed_view(usable_csr(scope, transposed_with_buffers(given)));
    check_bitmap(scope, &given);
    if (!scope_failed(scope) && !given.iso && given.values->count < storage_cells(&given))
        scope->status = FAIL(GrB_INVALID_OBJECT, "there are %" PRIu64 " values for %" PRIu64 " cells",
                             given.values->count, storage_cells(&given));
    return given;
}

void verify_packed(Scope *scope, Matrix *object) {
    Scope own = {.status = scope->status};
    Storage packed = object->storage, given = packed;
    given.verify = NULL;
    given.owner = NULL;
    scope_pin(&own, &given);
    Storage storage = scope_failed(&own) ? given : usable(&own, given);
    if (own.status == GrB_INVALID_OBJECT && !scope_failed(scope))
        status_in("an operand was given invalid arrays", own.status);
    // Dense arrays stay the storage, and a second owner would keep them from being updated in place.
    bool keeps_packed = object->log.count == 0 && (packed.offsets || object->has_read_only_arrays);
    if (!scope_failed(&own) && keeps_packed &&
        !matrix_keep_derived(object, (DerivedKey)verify_packed, &packed))
        own.status = GrB_OUT_OF_MEMORY;
    if (!scope_failed(&own))
        matrix_restate(object, &storage);
    scope_check(scope, scope_close(&own));
}

const Storage *storage_as_packed(Matrix *object) {
    if (object->log.count > 0 || object->invalid)
        return NULL;
    if (object->storage.verify)
        return &object->storage;
    const Matrix *kept = matrix_find_derived(object, (DerivedKey)verify_packed);
    return kept ? &kept->storage : NULL;
}
