// Narrowing, checking the order and uploading would each pass over the host's memory. Here the columns are
// narrowed straight into the slots of the upload, and their order is checked while a piece is in the cache.
#include "api/pack/upload_columns.h"

#include "algo/primitives/primitives.h"
#include "api/operations/index_list.h"
#include "api/transfer/entries.h"
#include "base/streaming.h"
#include "base/threads.h"
#include "core/dispatch/home.h"
#include "core/dispatch/placement.h"
#include "opencl/program.h"

typedef struct {
    const uint64_t *columns;
    uint64_t largest, falls;
} Narrowing;

static void narrow_range(uint32_t *slot, const uint64_t *columns, Range range, uint64_t *largest,
                         uint64_t *falls) {
    enum { PIECE = 2048 };
    for (uint64_t first = range.begin; first < range.end; first += PIECE) {
        uint32_t piece[PIECE];
        uint64_t count = lesser(PIECE, range.end - first);
        IndexList narrow = {.data = piece, .width = sizeof *piece};
        *largest = greater(*largest, list_copy_measuring(narrow, list_of_array(columns + first), count));
        *falls += list_count_falls(narrow, count, 1) + (first > 0 && columns[first - 1] >= columns[first]);
        copy_past_caches(slot + first, piece, count * sizeof *piece);
    }
}

static void narrow_into_slot(void *memory, char *slot, size_t first_byte, size_t bytes, bool fills_slot) {
    (void)fills_slot;
    Narrowing *narrowing = memory;
    const uint64_t *columns = narrowing->columns + first_byte / sizeof(uint32_t);
    uint64_t count = bytes / sizeof(uint32_t), largest = narrowing->largest, falls = 0;
    int parts = threads_for(count);
#pragma omp parallel for num_threads(parts) reduction(max : largest) reduction(+ : falls)
    for (int part = 0; part < parts; part++)
        narrow_range((uint32_t *)slot, columns, range_part(count, parts, part), &largest, &falls);
    narrowing->largest = largest;
    narrowing->falls += falls + (first_byte > 0 && columns[-1] >= columns[0]);
}

static bool is_worth_uploading(const Storage *csr) {
    Backend forced = placement_forced();
    return (forced == BACKEND_UNDECIDED ? home_backend() : forced) == BACKEND_OPENCL && opencl_device() &&
           !opencl_has_failed() && csr->columns && csr->columns->element_size == sizeof(uint64_t) &&
           csr->column_count <= tuning.narrow_limit && buffer_bytes(csr->columns) >= tuning.staging_bytes;
}

// Gives the columns on the device, or NULL, and counts where they do not rise.
static Buffer *narrow_on_device(Scope *scope, const Storage *csr, uint64_t *falls) {
    Narrowing narrowing = {.columns = host_read(scope, csr->columns)};
    Buffer *narrow = scope_buffer(scope, csr->entries, sizeof(uint32_t));
    Block *block = NULL;
    if (scope_failed(scope) || buffer_on_device(narrow, INTENT_WRITE, &block) != GrB_SUCCESS ||
        transfer_upload((Address){block, 0}, (HostEnd){&narrowing, narrow_into_slot}, buffer_bytes(narrow)) !=
            GrB_SUCCESS ||
        narrowing.largest >= csr->column_count) {
        scope_unpin(scope, narrow);
        return NULL;
    }
    *falls = narrowing.falls;
    return narrow;
}

bool upload_columns(Scope *scope, Storage *csr) {
    uint64_t falls = 0;
    Buffer *narrow =
        !scope_failed(scope) && is_worth_uploading(csr) ? narrow_on_device(scope, csr, &falls) : NULL;
    if (!narrow)
        return false;
    csr->unsorted = falls != falls_between_rows(scope, csr);
    csr->columns = narrow;
    return true;
}

// Offsets that rise strictly from 0 to the number of rows can only count those.
static bool is_selection(Scope *scope, const Storage *csr) {
    if (csr->rows || csr->entries != csr->row_count || csr->entries >= tuning.narrow_limit)
        return false;
    Indices offsets = host_read_indices(scope, csr->offsets);
    return offsets.data && index_at(offsets, 0) == 0 && index_at(offsets, csr->row_count) == csr->entries &&
           list_count_falls(list_of_indices(offsets), csr->row_count + 1, 1) == 0;
}

// Gives NULL if the device fails, or if "auto" would have to wait for a compiler.
static Buffer *counted_offsets(Scope *scope, uint64_t rows) {
    Scope own = scope_for_device();
    Patience none = {.orders = true};
    own.patience = placement_forced() == BACKEND_UNDECIDED && tuning.works_ahead ? &none : NULL;
    Storage counted = {.offsets = counting(&own, rows + 1)};
    if (!scope_failed(&own))
        scope_pin(scope, &counted);
    return scope_close(&own) == GrB_SUCCESS && !scope_failed(scope) ? counted.offsets : NULL;
}

bool upload_selection(Scope *scope, Storage *csr) {
    if (scope_failed(scope) || !is_worth_uploading(csr) || !is_selection(scope, csr))
        return false;
    uint64_t falls = 0;
    Buffer *offsets = counted_offsets(scope, csr->row_count);
    Buffer *columns = offsets ? narrow_on_device(scope, csr, &falls) : NULL;
    if (!columns)
        return false;
    csr->offsets = offsets;
    csr->columns = columns;
    csr->unsorted = false;
    return true;
}
