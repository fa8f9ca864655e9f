// Each format has a reader, which fills in a zeroed graph. The caller clears the graph even after a failure.
#ifndef GRAPNEL_IO_FORMATS_READERS_H
#define GRAPNEL_IO_FORMATS_READERS_H

#include "io/graph/graph.h"
#include "io/text/line_reader.h"

// This many lines are searched for a banner or a header, not counting blank ones.
enum { MAX_TITLE_LINES = 32 };

// Chooses the member and the format, and calls that format's reader.
GrB_Info read_file(gn_graph *graph, const char *path, const gn_load_options *options);
// Refuses the options that only a list of edges can follow.
GrB_Info refuse_list_options(const gn_load_options *options, gn_file_format format, const char *name);

// Reads a list of edges, CSV or TSV, and records which it was. A name that ends in .csv speaks against spaces
// as the separator. The code is in io/edges/.
GrB_Info read_edges(gn_graph *graph, LineReader *reader, const gn_load_options *options, bool is_named_csv);
// Reads a list of some of the graph's ids, in the style of the graph's own file. The caller frees the ids
// even after a failure.
GrB_Info read_vertex_list(VertexIds *listed, const gn_graph *graph, const char *path);

#endif
