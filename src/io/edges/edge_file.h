// A list of edges, or of vertices, while it is read.
#ifndef GRAPNEL_IO_EDGES_EDGE_FILE_H
#define GRAPNEL_IO_EDGES_EDGE_FILE_H

#include "io/edges/id_table.h"
#include "io/edges/layout.h"
#include "io/text/chunks.h"

// A vertex is listed as an edge to itself.
typedef struct {
    const char *name;
    const gn_load_options *options;
    EdgeLayout layout;
    bool is_plain; // source, target and any weight stand in that order at the front
    IdTable *table;
    EntryList list;
    WeightNotes weights;
    RecordNotes notes;
} EdgeFile;

// The parse_record of a BodyGrammar whose format is an EdgeFile. (records.c)
GrB_Info parse_edge_record(TextChunk *chunk, void *format);

// Refuses a doubted first line that the rest does not show to be data. The lists must still hold tokens.
GrB_Info check_first_lines(const EdgeFile *edges, const EdgeFile *vertices);
// Refuses a comment that may be an edge between those ids.
GrB_Info check_comments(const EdgeFile *file, const VertexIds *ids);

#endif
