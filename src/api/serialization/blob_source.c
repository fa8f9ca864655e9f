// This reads a blob in one pass. Each thread fetches a piece that fits its cache, hashes it, and copies it to
// the matrix's arrays while it notes the largest indices. Nothing is read through an index until the sum of
// the hashes has matched. The checks look only at the copies, so the source may change meanwhile.
#include "api/serialization/blob_source.h"

#include "base/threads.h"
#include "core/task/operand.h"

enum { PIECE_BYTES = 4 * CHECKSUM_BLOCK_BYTES };

typedef struct {
    const BlobSource *source;
    const BlobHeader *header;
    IndexList lists[SECTION_CHECKSUM]; // The data is NULL for a section that is absent, or is no list.
    char *values;
} Destination;

typedef struct {
    uint64_t checksum, largest[SECTION_CHECKSUM];
    bool is_unreadable;
} Findings;

static GrB_Info refuse_unreadable(void) {
    return FAIL(GrB_INVALID_OBJECT, "a part of the blob could not be read");
}

static bool fetch(const BlobSource *source, void *to, Range bytes) {
    return bytes.begin == bytes.end || source->read(to, bytes.end - bytes.begin, bytes.begin, source->data);
}

// ---- Opening

static GrB_Info open_whole(Scope *scope, OpenBlob *blob, const BlobSource *source) {
    char *bytes = scope_array(scope, greater(source->available, 1), 1);
    if (scope_failed(scope))
        return scope->status;
    int parts = threads_for(source->available / 8), failures = 0;
#pragma omp parallel for num_threads(parts) reduction(+ : failures)
    for (int part = 0; part < parts; part++) {
        Range range = range_part(source->available, parts, part);
        failures += !fetch(source, bytes + range.begin, range);
    }
    return failures > 0 ? refuse_unreadable() : blob_open_either(blob, bytes, source->available);
}

GrB_Info blob_open_source(Scope *scope, OpenBlob *blob, BlobSource *source) {
    if (!fetch(source, source->head, (Range){0, lesser(source->available, BLOB_HEAD_BYTES)}))
        return refuse_unreadable();
    BlobHeader header;
    if (!blob_header_is_sound(&header, source->head, source->available) ||
        header.pattern > BLOB_LISTED_ROWS || header.entries == 0 ||
        section_start(&header, SECTION_ROWS) > BLOB_HEAD_BYTES)
        return open_whole(scope, blob, source);
    *blob = (OpenBlob){.bytes = source->head,
                       .source = source,
                       .facts = blob_facts(source->head, &header),
                       .header = header};
    return GrB_SUCCESS;
}

// ---- The pass

// Sections and pieces both start at multiples of 8 bytes, so no index lies in two pieces.
static void copy_section(Findings *findings, const Destination *to, Section section, const char *bytes,
                         Range piece) {
    uint64_t start = section_start(to->header, section), begin = greater(start, piece.begin),
             end = lesser(start + section_bytes(to->header, section), piece.end);
    if (begin >= end)
        return;
    bytes += begin - piece.begin;
    if (section == SECTION_VALUES) {
        memcpy(to->values + (begin - start), bytes, end - begin);
        return;
    }
    IndexList from = {(char *)bytes, section_width(to->header, section), .is_little_endian = true};
    IndexList list = to->lists[section];
    list.data = (char *)list.data + (begin - start) / from.width * list.width;
    uint64_t largest = list_copy_alone(list, from, (end - begin) / from.width);
    findings->largest[section] = greater(findings->largest[section], largest);
}

static void take_piece(Findings *findings, const Destination *to, char *bytes, Range piece) {
    findings->is_unreadable = findings->is_unreadable || !fetch(to->source, bytes, piece);
    if (findings->is_unreadable)
        return;
    // The checksum must cover the very header that was believed.
    if (piece.begin == 0)
        memcpy(bytes, to->source->head, lesser(piece.end, BLOB_HEAD_BYTES));
    findings->checksum += blob_checksum_part(bytes, piece);
    for (Section section = SECTION_ROWS; section < SECTION_CHECKSUM; section++)
        copy_section(findings, to, section, bytes, piece);
}

static void add_findings(Findings *sum, const Findings *part) {
    sum->checksum += part->checksum;
    sum->is_unreadable |= part->is_unreadable;
    for (Section section = 0; section < SECTION_CHECKSUM; section++)
        sum->largest[section] = greater(sum->largest[section], part->largest[section]);
}

// A thread takes a long run of pieces at a time, since two that touch one fresh huge page would both clear
// it.
static Findings take_pieces(Scope *scope, const Destination *to) {
    enum { RUNS_PER_THREAD = 8 };
    uint64_t covered = to->header->size - CHECKSUM_BYTES, pieces = divide_up(covered, PIECE_BYTES);
    int threads = threads_for(covered / 8), runs = (int)lesser(pieces, (uint64_t)threads * RUNS_PER_THREAD);
    char *buffers = scope_array(scope, (uint64_t)threads, lesser(covered, PIECE_BYTES));
    Findings *parts = scope_array(scope, (uint64_t)runs, sizeof *parts), sum = {0};
    if (scope_failed(scope))
        return sum;
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int run = 0; run < runs; run++) {
        char *bytes = buffers + (uint64_t)omp_get_thread_num() * lesser(covered, PIECE_BYTES);
        Range range = range_part(pieces, runs, run);
        parts[run] = (Findings){0};
        for (uint64_t k = range.begin; k < range.end; k++)
            take_piece(&parts[run], to, bytes,
                       (Range){k * PIECE_BYTES, lesser((k + 1) * PIECE_BYTES, covered)});
    }
    for (int run = 0; run < runs; run++)
        add_findings(&sum, &parts[run]);
    return sum;
}

static GrB_Info check_checksum(const Destination *to, const Findings *findings) {
    char stored[CHECKSUM_BYTES];
    uint64_t size = to->header->size;
    if (findings->is_unreadable || !fetch(to->source, stored, (Range){size - CHECKSUM_BYTES, size}))
        return refuse_unreadable();
    return word_load(stored, CHECKSUM_BYTES, true) == findings->checksum ? GrB_SUCCESS : blob_damaged(size);
}

void blob_read_source(Scope *scope, Storage *storage, const OpenBlob *blob) {
    const BlobHeader *header = &blob->header;
    bool is_listed = header->pattern == BLOB_LISTED_ROWS;
    uint64_t lines = is_listed ? header->listed_rows : header->rows, entries = header->entries;
    storage->rows = is_listed ? scope_indices(scope, lines, header->rows) : NULL;
    storage->offsets = scope_indices(scope, lines + 1, entries + 1);
    storage->columns = scope_indices(scope, entries, header->columns);
    storage->values = scope_buffer(scope, storage->iso ? 1 : entries, storage->type->size);
    Run values = host_write_values(scope, storage);
    Destination to = {blob->source, header, .values = values.data};
    to.lists[SECTION_ROWS] = list_of_indices(host_write_indices(scope, storage->rows));
    to.lists[SECTION_OFFSETS] = list_of_indices(host_write_indices(scope, storage->offsets));
    to.lists[SECTION_COLUMNS] = list_of_indices(host_write_indices(scope, storage->columns));
    Findings findings = take_pieces(scope, &to);
    if (!scope_failed(scope))
        scope->status = check_checksum(&to, &findings);
    blob_check_largest(scope, findings.largest[SECTION_ROWS], header->rows);
    blob_check_largest(scope, findings.largest[SECTION_OFFSETS], entries + 1);
    blob_check_largest(scope, findings.largest[SECTION_COLUMNS], header->columns);
    if (scope_failed(scope))
        return;
    blob_check_lines(scope, to.lists[SECTION_OFFSETS], to.lists[SECTION_ROWS], lines, entries, is_listed);
    blob_settle_values(values, storage->iso ? 1 : entries);
}
