// How a list of edges is laid out, as its first lines and the options tell. docs/files.md states the rules.
// Each step accepts only decisive evidence, and otherwise refuses with the options that settle the doubt.
#ifndef GRAPNEL_IO_EDGES_LAYOUT_H
#define GRAPNEL_IO_EDGES_LAYOUT_H

#include "io/edges/header_words.h"
#include "io/text/line_reader.h"
#include "io/text/weights.h"

typedef struct {
    char separator;
    size_t columns[EDGE_ROLES];     // NO_COLUMN for a weight that is absent or ignored
    size_t type_column;             // Gephi's, which may say "Undirected"; or NO_COLUMN
    size_t least_width, most_width; // of a record
    uint64_t header_line;           // or 0
    char header[256];               // its text, if that fits; files that were joined end to end repeat it
    bool has_numbers;               // the first edges' ids are all numbers
    bool has_attributes;            // any weight is in a Python dictionary behind the ids
    bool is_undirected;
    bool is_bipartite;      // sources and targets are counted apart
    uint64_t doubted_line;  // that of the first record, if only the whole file can show it to be data; or 0
    uint64_t doubted_count; // the number of edges that this record declares, if it is a line of sizes
} EdgeLayout;

enum { SAMPLE_RECORDS = 64 };
#define HEADER_ADVICE "give --header no for an edge, or --header yes to pass over it"
#define LIKELY_SEPARATORS "\t;,| "

// The reader's next lines, less comments and empty ones.
typedef struct {
    LineReader *reader;
    const gn_load_options *options;
    char separator;
    size_t count;
    size_t first;  // the first record below any title and header
    size_t width;  // the number of columns to choose from
    Record header; // of width 0 where there is none
    Record records[SAMPLE_RECORDS];
} TextSample;

// Both leave the reader behind any title and header. A list of vertices has only a source column.
GrB_Info read_edge_layout(EdgeLayout *layout, TextSample *sample, bool is_named_csv);
void read_vertex_layout(EdgeLayout *layout, TextSample *sample, const EdgeLayout *of_edges);

// The steps, in order.
GrB_Info choose_separator(TextSample *sample, bool is_named_csv);
GrB_Info choose_header(TextSample *sample);
GrB_Info check_table_shape(const TextSample *sample);
GrB_Info choose_columns(size_t columns[EDGE_ROLES], const TextSample *sample);
void doubt_first_record(EdgeLayout *layout, const TextSample *sample);

// The first record whose words name a source and a target, or NULL.
const Record *find_known_header(const TextSample *sample);

void sample_take(TextSample *sample, char separator);
InputPosition position_of_record(const TextSample *sample, const Record *record);
// Refuses the file with that cause, and shows its columns.
GrB_Info sample_refuse(const TextSample *sample, const char *cause);
// Whether a field of that column passes the test, from the record `first` on.
bool column_has(const TextSample *sample, size_t column, bool test(TextSpan));
// Whether all its others do too, besides missing values and repeats of the header.
bool column_has_only(const TextSample *sample, size_t column, bool test(TextSpan));

static inline bool has_chosen_ends(const TextSample *sample) {
    return sample->options->source_column && sample->options->target_column;
}

#endif
