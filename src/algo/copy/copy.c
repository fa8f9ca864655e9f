// Plans a copy of the same entries to another format, type or memory. The plan refuses entries that the
// target cannot hold, and runs casts and intermediate conversions as sub-tasks. An implementation therefore
// only moves bytes from one format to one other.
#include "algo/copy/copy.h"

#include "algo/operations.h"
#include "core/task/output_format.h"

static bool has_destination(const Request *request) {
    return storage_exists(&request->destination);
}

Band copy_band(const Request *request) {
    return has_destination(request) ? storage_layout(&request->destination).band
                                    : band_of_format(request->format);
}

bool copy_allows_no_gaps(const Request *request) {
    return has_destination(request) ? !storage_is_borrowed(&request->destination)
                                    : format_is_packed(request->format);
}

Storage copy_constant(Scope *scope, const Request *request, const Storage *value) {
    static const Slot zero;
    Type *type = request->result_type;
    Storage one = value ? *value : scope_constant(scope, type, 1, 1, &zero, type);
    Storage constant = storage_empty(type, request->a.row_count, request->a.column_count);
    constant.values = one.values;
    constant.iso = true;
    return storage_laid_out(constant, storage_layout(&constant));
}

// Fails if the source has entries outside the target's band, or leaves gaps that the target cannot have. It
// drops a fill value that is not needed.
static void refuse_misfit(Scope *scope, Request *request) {
    const Storage *a = &request->a;
    const char *target = request->device_need == NEEDS_DEVICE ? "wrapped" : "packed";
    Misfit misfit = misfit_in(scope, a, copy_band(request));
    if (misfit.outside)
        scope->status = FAIL(GrB_INVALID_VALUE,
                             "%s entries are outside the cells that the %s %" PRIu64 " x %" PRIu64
                             " matrix stores; give it a view of that part, or a layout with it",
                             decimal_of(misfit.outside).text, target, a->row_count, a->column_count);
    else if (misfit.gaps && copy_allows_no_gaps(request) && !storage_exists(&request->b))
        scope->status = FAIL(GrB_INVALID_VALUE,
                             "%s cells of the %s %" PRIu64 " x %" PRIu64
                             " matrix would have no entry, and there is no fill value",
                             decimal_of(misfit.gaps).text, target, a->row_count, a->column_count);
    else if (!misfit.gaps)
        request->b = (Storage){0};
}

// Replaces the source by its copy in that format. Its buffers are then new, and need not be moved again.
static void convert_source(Scope *scope, Request *request, gn_format format, Storage fill) {
    CopyParameters *parameters = request->parameters;
    request->a =
        task_run(scope, (Request){.operation = OPERATION_COPY,
                                  .a = request->a,
                                  .b = fill,
                                  .format = format,
                                  .device_need = request->device_need == NEEDS_NOTHING ? NEEDS_NOTHING
                                                                                       : PREFERS_DEVICE});
    parameters->moves_data = false;
}

static void cast(Scope *scope, Request *request) {
    CopyParameters *parameters = request->parameters;
    if (storage_is_borrowed(&request->a))
        convert_source(scope, request, GN_FORMAT_AUTO, (Storage){0});
    request->a = operand_cast(scope, &request->a, request->result_type);
    parameters->moves_data = false;
}

// Fills the source's gaps with zeros, since a download can carry a band but no gaps.
static void close_gaps_for_download(Scope *scope, Request *request) {
    Storage *a = &request->a;
    if (storage_is_empty(a)) {
        *a = copy_constant(scope, request, NULL);
    } else if (!storage_has_cells(a) || a->present) {
        Band band = storage_has_cells(a) ? storage_layout(a).band : copy_parameters(request)->window.band;
        convert_source(scope, request, storage_format(&request->destination),
                       copy_constant(scope, request, NULL));
        *a = scope_failed(scope) ? *a : storage_in_band(*a, band);
    }
}

// Applies the fill value or drops it. It stays in the request only if the implementation must write it.
static void resolve_fill(Scope *scope, Request *request) {
    Storage *a = &request->a;
    if (storage_is_empty(a))
        *a = storage_in_band(copy_constant(scope, request, &request->b), copy_band(request));
    else if (request->format == GN_FORMAT_CSR)
        convert_source(scope, request, GN_FORMAT_DENSE_BY_ROW, request->b);
    else if (a->uncounted || a->entries < band_cells(copy_band(request), a->row_count, a->column_count))
        return;
    request->b = (Storage){0};
}

// Tells whether the source can serve as the result.
static bool is_done(const Request *request) {
    const Storage *a = &request->a;
    if (has_destination(request) || storage_exists(&request->b) || storage_is_borrowed(a))
        return false;
    if (copy_parameters(request)->is_plain && request->format != GN_FORMAT_CSR)
        return storage_is_dense(a);
    bool must_change =
        copy_parameters(request)->moves_data || a->unsorted || (copy_parameters(request)->unlists && a->rows);
    return storage_is_empty(a) || (!must_change && storage_is_in(a, request->format));
}

// Decides the result's type and format. Returns false if the result has no cells, or the scope has failed.
static bool resolve_target(Scope *scope, Request *request) {
    Storage *a = &request->a;
    request->result_type = request->result_type ? request->result_type : a->type;
    Storage shape = storage_empty(request->result_type, a->row_count, a->column_count);
    if (has_destination(request) && !storage_is_borrowed(&request->destination))
        request->device_need = NEEDS_DEVICE;
    if (storage_is_empty(&request->b))
        request->b = (Storage){0};
    if (has_destination(request))
        request->format = storage_format(&request->destination);
    else if (request->format == GN_FORMAT_AUTO)
        request->format = storage_exists(&request->b) ? GN_FORMAT_DENSE_BY_ROW : storage_format(a);
    uint64_t cells = storage_cells(&shape);
    if (cells == UINT64_MAX && (format_has_cells(request->format) || storage_exists(&request->b)))
        scope->status =
            FAIL(GrB_OUT_OF_MEMORY, "a %" PRIu64 " x %" PRIu64 " matrix has too many cells to store them all",
                 a->row_count, a->column_count);
    return cells > 0 && !scope_failed(scope);
}

static Result plan(Scope *scope, Request *request) {
    bool has_cells = resolve_target(scope, request);
    Result nothing =
        result_of(storage_empty(request->result_type, request->a.row_count, request->a.column_count));
    if (!has_cells)
        return nothing;
    bool downloads = storage_is_borrowed(&request->destination);
    if (downloads)
        request->a = operand_window(scope, &request->a, copy_parameters(request)->window);
    if (!scope_failed(scope) && (format_is_packed(request->format) || copy_allows_no_gaps(request)))
        refuse_misfit(scope, request);
    if (!scope_failed(scope) && request->a.type != request->result_type)
        cast(scope, request);
    if (!scope_failed(scope) && downloads)
        close_gaps_for_download(scope, request);
    if (!scope_failed(scope) && storage_exists(&request->b))
        resolve_fill(scope, request);
    if (!scope_failed(scope) && request->format == GN_FORMAT_CSR && storage_is_borrowed(&request->a))
        convert_source(scope, request, GN_FORMAT_AUTO, (Storage){0});
    if (!is_done(request))
        return dispatch(scope, request);
    return storage_is_empty(&request->a) && !copy_parameters(request)->is_plain ? nothing
                                                                                : result_of(request->a);
}

const OperationEntry operation_copy = {
    .name = "copy",
    .plan = plan,
    .takes_layouts = true,
    .only_moves = true,
    .parameters_size = PARAMETERS_SIZE(CopyParameters),
    .moves_bands = true,
};
