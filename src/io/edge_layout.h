// How a list of edges is laid out, as its first lines and the options tell.
#ifndef GRAPNEL_IO_EDGE_LAYOUT_H
#define GRAPNEL_IO_EDGE_LAYOUT_H

#include "io/line_reader.h"
#include "io/sample.h"

typedef struct {
    char separator;
    size_t columns[EDGE_ROLES]; // NO_COLUMN for a weight that is absent or ignored
    size_t width;               // a record with more fields is refused
    uint64_t header_line;       // or 0
    bool has_numbers;           // the first edges' ids are all numbers
    char header[256];           // its text, if that fits; files that were joined end to end repeat it
    bool has_attributes;        // any weight is in a Python dictionary behind the ids
    bool is_undirected;
    bool is_bipartite; // sources and targets are counted apart
} EdgeLayout;

// Both leave the reader behind any title and header. A list of vertices has only a source column.
GrB_Info edge_layout_read(EdgeLayout *layout, LineReader *reader, const gn_load_options *options);
void vertex_layout_read(EdgeLayout *layout, LineReader *reader, const EdgeLayout *of_edges);

// Of two that fit equally well, the earlier wins.
#define LIKELY_SEPARATORS "\t,;| "
// That of a first line such as Excel's "sep=;", which it passes over; or 0. (edge_separator.c)
char take_declared_separator(LineReader *reader);
// By the options, then by such a line, then by the content.
char choose_separator(LineReader *reader, const gn_load_options *options);

// The record of the sample that is its header, or NO_HEADER. (edge_header.c)
#define NO_HEADER SIZE_MAX
GrB_Info find_header(size_t *header, const TextSample *sample, const gn_load_options *options,
                     const LineReader *reader);
// The column that the option names by its number or by its heading there, or NO_COLUMN.
size_t find_column(const char *option, const TextSample *sample, size_t header);
InputPlace place_of_record(const TextSample *sample, size_t record, const LineReader *reader);

// Sets the layout's columns and has_attributes. (edge_columns.c)
GrB_Info choose_columns(EdgeLayout *layout, const TextSample *sample, size_t header,
                        const gn_load_options *options, InputPlace place);

#endif
