#include "core/task/output_format.h"

#include "core/task/host.h"
#include "core/task/operand.h"
#include "core/task/proportion.h"

GrB_Info check_writable(const Matrix *object) {
    if ((object->target ? object->target : object)->has_read_only_arrays)
        return FAIL(GxB_OUTPUT_IS_READONLY, "the output has a read-only array; unload or clear it first");
    if (object->is_view || object->wraps_read_only)
        return FAIL(GrB_INVALID_VALUE, "the output is read-only: it is a view, or wraps a read-only buffer");
    if (object->is_fixed && (object->format == GN_FORMAT_CSR || object->storage.offsets))
        return FAIL(GrB_INVALID_VALUE,
                    "the output is read-only while the caller has its CSR buffers; detach it first");
    return GrB_SUCCESS;
}

Misfit misfit_in(Scope *scope, const Storage *storage, Band band) {
    Storage all = *storage;
    all.owner = NULL;
    operand_count(scope, &all);
    if (scope_failed(scope))
        return (Misfit){0};
    Storage inside = operand_window(scope, &all, window_of_band(&all, band));
    operand_count(scope, &inside);
    if (scope_failed(scope))
        return (Misfit){0};
    WideCount fitting = storage_exact_entries(&inside);
    return (Misfit){storage_exact_entries(&all) - fitting,
                    band_exact_cells(band, all.row_count, all.column_count) - fitting};
}

Buffer *copy_on_host(Scope *scope, Buffer *buffer) {
    Buffer *copy = scope_buffer(scope, buffer->count, buffer->element_size);
    const void *from = host_read(scope, buffer);
    void *to = host_write(scope, copy);
    if (from && to)
        memory_copy(to, from, buffer_bytes(buffer));
    return copy;
}

static bool has_callers_memory(const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k] && (storage->buffers[k]->is_fixed || storage->buffers[k]->is_read_only))
            return true;
    return false;
}

Storage without_fixed_memory(Scope *scope, const Storage *storage) {
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (storage->buffers[k] && storage->buffers[k]->is_fixed)
            return operand_duplicate(scope, storage);
    Storage own = *storage;
    for (size_t k = 0; k < STORAGE_BUFFERS; k++)
        if (own.buffers[k] && own.buffers[k]->is_read_only)
            own.buffers[k] = copy_on_host(scope, own.buffers[k]);
    return own;
}

static bool is_in_place(const Storage *result, const Storage *fixed) {
    return result->values == fixed->values && !result->present && storage_lies_like(result, fixed) &&
           storage_extent(result).begin == storage_extent(fixed).begin;
}

static void copy_into_fixed(Scope *scope, const Storage *fixed, Storage *result) {
    if (is_in_place(result, fixed))
        return;
    Storage source =
        buffers_overlap(result->values, fixed->values) ? operand_duplicate(scope, result) : *result;
    if (!scope_failed(scope))
        task_run(scope, (Request){.operation = OPERATION_COPY,
                                  .a = source,
                                  .destination = *fixed,
                                  .device_need = NEEDS_DEVICE});
}

static bool fills_triangle(Scope *scope, const Storage *result, gn_format format) {
    Band triangle = band_of_format(format);
    return storage_exact_entries(result) ==
               band_exact_cells(triangle, result->row_count, result->column_count) &&
           misfit_in(scope, result, triangle).outside == 0;
}

bool format_may_follow_count(const Storage *storage) {
    enum { FEWEST_CELLS = 4096 };
    return storage->row_count > MOST_ROWS_LIKE_VECTOR && storage->column_count > 1 &&
           saturated_product(storage->row_count, storage->column_count) >= FEWEST_CELLS;
}

bool csr_is_crowded(const Storage *csr) {
    uint64_t cells = storage_cells(csr);
    return csr->format == FORMAT_CSR && !csr->uncounted && !csr->is_csc && !csr->verify &&
           csr->entries >= cells - cells / 4;
}

// A matrix that is being resized stays as it is, since only CSR can grow again in place. Fresh cells on the
// host are counted for a fraction of what they took to make.
static void follow_count(Scope *scope, const Matrix *object, Storage *result) {
    enum { CELLS_PER_ENTRY = 16 };
    if (!format_may_follow_count(result) || result->row_count != object->row_count ||
        result->column_count != object->column_count)
        return;
    if (result->present && result->present->owners == 0 && !storage_has_device_copy(result))
        operand_count(scope, result);
    if (csr_is_crowded(result))
        *result = operand_dense(scope, result);
    else if (result->present && result->entries < storage_cells(result) / CELLS_PER_ENTRY)
        *result = operand_sparse(scope, result);
}

void to_output_format(Scope *scope, const Matrix *object, Storage *result, gn_format *format) {
    if (scope_failed(scope))
        return;
    result->owner = NULL;
    if (object->is_fixed) {
        copy_into_fixed(scope, &object->storage, result);
        *result = object->storage;
        return;
    }
    if (format_is_packed(*format) || (object->target && !storage_has_cells(result)))
        operand_count(scope, result);
    if (!storage_is_in(result, *format)) {
        if (format_is_packed(*format) && !fills_triangle(scope, result, *format))
            *format = GN_FORMAT_AUTO;
        else
            *result = operand_as(scope, result, *format, result->type);
    }
    if (*format == GN_FORMAT_AUTO)
        follow_count(scope, object, result);
    if (has_callers_memory(result))
        *result = without_fixed_memory(scope, result);
}
