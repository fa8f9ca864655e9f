// The body of a text file, cut into chunks of whole records that all threads parse at once.
#ifndef GRAPNEL_IO_CHUNKS_H
#define GRAPNEL_IO_CHUNKS_H

#include "io/entry_list.h"
#include "io/line_reader.h"
#include "io/weights.h"

typedef struct {
    TextSpan rest;        // ends in a newline
    InputPlace place;     // of the record being parsed
    gn_tuple_batch batch; // with room for an entry from each line
    WeightNotes notes;
} TextChunk;

typedef struct {
    // Takes one record off the chunk, with its newline, and adds at most one entry. It runs on any thread,
    // and may see a record twice. It counts in `place` the newlines within the record.
    GrB_Info (*parse_record)(TextChunk *chunk, void *format);
    // Optional. The whole records among these whole lines, where a record may span several.
    TextSpan (*whole_records)(TextSpan lines, void *format);
    // Optional. Sees each parsed chunk in order, before its batch joins the list. The chunk has counted its
    // lines from 1.
    void (*review)(TextChunk *chunk, EntryList *list, uint64_t lines_before, void *format);
    void *format;
    bool has_count;
    uint64_t declared_count; // of entries, which only checks them and never claims memory
} BodyGrammar;

// Reads to the end, and leaves the reader closed. The list's type must be set. Of several faults it reports
// the first.
GrB_Info read_body(EntryList *list, LineReader *reader, const BodyGrammar *grammar);
// The same where the list has its shape: it then builds the graph's matrix, and frees the list.
GrB_Info read_body_and_build(gn_graph *graph, EntryList *list, LineReader *reader, const BodyGrammar *grammar,
                             const gn_load_options *options);

static inline void chunk_add_cell(TextChunk *chunk, uint32_t row, uint32_t column) {
    chunk->batch.rows[chunk->batch.count] = row;
    chunk->batch.columns[chunk->batch.count++] = column;
}

#endif
