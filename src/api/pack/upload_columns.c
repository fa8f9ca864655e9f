// Narrowing, checking the order and uploading would each pass over the host's memory. Here the columns are
// narrowed straight into the slots of the upload, and their order is checked while a slot is in the cache.
#include "api/pack/upload_columns.h"

#include "api/operations/index_list.h"
#include "api/transfer/entries.h"
#include "core/dispatch/placement.h"

typedef struct {
    const uint64_t *columns;
    uint64_t largest, falls;
} Narrowing;

static void narrow_into_slot(void *memory, char *slot, size_t first_byte, size_t bytes, bool fills_slot) {
    (void)fills_slot;
    Narrowing *narrowing = memory;
    const uint64_t *columns = narrowing->columns + first_byte / sizeof(uint32_t);
    uint64_t count = bytes / sizeof(uint32_t);
    IndexList narrow = {.data = slot, .width = sizeof(uint32_t)};
    uint64_t largest = list_copy_measuring(narrow, list_of_array(columns), count);
    narrowing->largest = greater(narrowing->largest, largest);
    narrowing->falls += list_count_falls(narrow, count, 1) + (first_byte > 0 && columns[-1] >= columns[0]);
}

static bool is_worth_uploading(const Storage *csr) {
    return placement_forced() == BACKEND_OPENCL && !opencl_has_failed() &&
           csr->columns->element_size == sizeof(uint64_t) && csr->column_count <= tuning.narrow_limit &&
           buffer_bytes(csr->columns) >= tuning.staging_bytes;
}

bool upload_columns(Scope *scope, Storage *csr) {
    if (scope_failed(scope) || !is_worth_uploading(csr))
        return false;
    Narrowing narrowing = {.columns = host_read(scope, csr->columns)};
    Buffer *narrow = scope_buffer(scope, csr->entries, sizeof(uint32_t));
    Block *block = NULL;
    if (scope_failed(scope) || buffer_on_device(narrow, INTENT_WRITE, &block) != GrB_SUCCESS ||
        transfer_upload((Address){block, 0}, (HostEnd){&narrowing, narrow_into_slot}, buffer_bytes(narrow)) !=
            GrB_SUCCESS ||
        narrowing.largest >= csr->column_count) {
        scope_unpin(scope, narrow);
        return false;
    }
    csr->unsorted = narrowing.falls != falls_between_rows(scope, csr);
    csr->columns = narrow;
    return true;
}
