// Narrowing, checking the order and uploading would each pass over the host's memory. Here the columns are
// narrowed straight into the slots of the upload, and their order is checked while a piece is in the cache.
#include "api/pack/upload_columns.h"

#include "algo/primitives/primitives.h"
#include "api/operations/index_list.h"
#include "api/transfer/entries.h"
#include "base/cache_line.h"
#include "base/simd.h"
#include "base/streaming.h"
#include "base/threads.h"
#include "core/dispatch/home.h"
#include "core/dispatch/placement.h"
#include "opencl/program.h"

typedef struct {
    const uint64_t *columns;
    uint64_t limit, falls;
    bool exceeds; // a column is not below the limit, and the falls mean nothing
} Narrowing;

// A piece is short, so that the next ones arrive while it is checked and written.
enum { PIECE = 256, PIECES_AHEAD = 2 };

// The piece's first element has the column before it. The wide columns are only tested for high bits, since
// 32-bit comparisons are several times as quick.
INLINE void narrow_piece(Narrowing *own, uint32_t *piece, const uint64_t *columns, size_t count) {
    uint64_t bits = 0;
    uint32_t largest = 0, falls = 0;
    for (size_t k = 0; k < count; k++) {
        bits |= columns[k];
        piece[k + 1] = (uint32_t)columns[k];
    }
    for (size_t k = 0; k < count; k++) {
        largest = piece[k + 1] > largest ? piece[k + 1] : largest;
        falls += piece[k] >= piece[k + 1];
    }
    own->exceeds |= bits > UINT32_MAX || largest >= own->limit;
    own->falls += falls;
}

// The slot starts at the range's first position. The matrix's first column always counts as a fall.
INLINE void narrow_range(Narrowing *own, uint32_t *slot, Range range) {
    uint32_t piece[1 + PIECE];
    for (uint64_t first = range.begin; first < range.end; first += PIECE) {
        size_t count = lesser(PIECE, range.end - first);
        uint64_t later = first + (uint64_t)PIECES_AHEAD * PIECE;
        for (uint64_t k = later; k < lesser(later + PIECE, range.end); k += CACHE_LINE / sizeof *own->columns)
            __builtin_prefetch(own->columns + k, 0, 2);
        piece[0] = first > 0 ? (uint32_t)own->columns[first - 1] : UINT32_MAX;
        narrow_piece(own, piece, own->columns + first, count);
        copy_past_caches(slot + (first - range.begin), piece + 1, count * sizeof *piece);
    }
    copies_past_caches_finish();
}

SIMD_DEFINE(narrow_part, (Narrowing * own, uint32_t *slot, Range range), narrow_range(own, slot, range))
static __typeof__(&narrow_part_baseline) const narrowers[SIMD_LEVELS] = SIMD_TABLE(narrow_part);

// Threads take whole pieces, which keeps their writes in whole cache lines.
static void narrow_into_slot(void *memory, char *slot, size_t first_byte, size_t bytes, bool fills_slot) {
    (void)fills_slot;
    Narrowing *all = memory, own[THREAD_LIMIT];
    uint64_t first = first_byte / sizeof(uint32_t), count = bytes / sizeof(uint32_t);
    int parts = threads_for(count);
    FOR_EACH_PART(part, parts, {
        Range pieces = range_part(divide_up(count, PIECE), parts, part);
        uint64_t begin = lesser(pieces.begin * PIECE, count), end = lesser(pieces.end * PIECE, count);
        Narrowing found = {.columns = all->columns, .limit = all->limit};
        narrowers[simd_level()](&found, (uint32_t *)slot + begin, (Range){first + begin, first + end});
        own[part] = found;
    });
    for (int part = 0; part < parts; part++) {
        all->falls += own[part].falls;
        all->exceeds |= own[part].exceeds;
    }
}

static bool is_worth_uploading(const Storage *csr) {
    Backend forced = placement_forced();
    return (forced == BACKEND_UNDECIDED ? home_backend() : forced) == BACKEND_OPENCL && opencl_device() &&
           !opencl_has_failed() && csr->columns && csr->columns->element_size == sizeof(uint64_t) &&
           csr->column_count <= tuning.narrow_limit && buffer_bytes(csr->columns) >= tuning.staging_bytes;
}

// Gives the columns on the device, or NULL, and counts where they do not rise.
static Buffer *narrow_on_device(Scope *scope, const Storage *csr, uint64_t *falls) {
    Narrowing narrowing = {.columns = host_read(scope, csr->columns), .limit = csr->column_count};
    Buffer *narrow = scope_buffer(scope, csr->entries, sizeof(uint32_t));
    Block *block = NULL;
    if (scope_failed(scope) || buffer_on_device(narrow, INTENT_WRITE, &block) != GrB_SUCCESS ||
        transfer_upload((Address){block, 0}, (HostEnd){&narrowing, narrow_into_slot}, buffer_bytes(narrow)) !=
            GrB_SUCCESS ||
        narrowing.exceeds) {
        scope_unpin(scope, narrow);
        return NULL;
    }
    *falls = narrowing.falls - 1;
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
