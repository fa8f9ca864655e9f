// Graphs and matrices to and from files, and from generators. Link with libgrapnel_io.
// Call these between GrB_init and GrB_finalize, and not while recording a schedule. No result depends on the
// locale.
//
// Unless a function says otherwise:
// - Ownership. The caller frees each new matrix or graph, whose handle is NULL after a failure. Paths and
//   options are used only during the call. The library owns the structs and strings that it returns.
// - Errors. gn_io_last_error gives the cause, and not gn_last_error. Any call may give GrB_NULL_POINTER. A
//   load or a save gives GrB_INVALID_VALUE for a wrong option or struct_size (grapnel.h has the rule), may
//   give GrB_OUT_OF_MEMORY, and passes on the failures of the GraphBLAS calls that it makes.
// - Threads. Any number may call at once, and may read or save the same graph. While one frees a graph or
//   changes its matrix, no other may use it.
#ifndef GRAPNEL_IO_H
#define GRAPNEL_IO_H

#include "GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif

// The cause of this thread's latest failed call to this header's functions: "FILE:LINE: cause" where a line
// is to blame. Never NULL. Read it at once: the thread's next such call may overwrite it.
// A message names an option as the command does: --source-column is the field source_column.
GN_API const char *gn_io_last_error(void);

typedef enum {
    GN_FILE_AUTO = 0,          // by the content when loading, and by the extension when saving
    GN_FILE_MATRIX_MARKET = 1, // "mtx"
    GN_FILE_EDGE_LIST = 2,     // "edges": spaces between fields, or when loading any separator
    GN_FILE_CSV = 3,           // "csv": commas, or when loading also semicolons
    GN_FILE_TSV = 4,           // "tsv"
    GN_FILE_DIMACS = 5,        // "dimacs": read but not written
    GN_FILE_SERIALIZED = 6,    // "serialized"
    GN_FILE_GENERATED = 7,     // "generated": only as what a load has found
    GN_FILE_METIS = 8          // "metis": read but not written
} gn_file_format;

// The word beside each format above, "auto" for GN_FILE_AUTO, and NULL past the last. It is a constant.
GN_API const char *gn_file_format_name(gn_file_format format);

// What the extension stands for, in any case, or GN_FILE_AUTO: .mtx or .mm; .txt, .edges, .el or .e; .csv;
// .tsv; .gr; .graph or .metis; and .grb for the serialized form. It looks past .gz, .bz2, .xz, .zst and .lz4.
// `path` may be NULL.
GN_API gn_file_format gn_file_format_of_path(const char *path);

// Called now and then, on the caller's thread. `total` is 0 where it is unknown, as for a pipe.
typedef void (*gn_progress_callback)(uint64_t done, uint64_t total, void *data);

// ---- Loading

typedef enum { GN_HEADER_AUTO = 0, GN_HEADER_YES = 1, GN_HEADER_NO = 2 } gn_header_rule;

// What a line is that starts with # or %, and has the shape of an edge between names. By default it is
// refused.
typedef enum { GN_COMMENTS_AUTO = 0, GN_COMMENTS_YES = 1, GN_COMMENTS_NO = 2 } gn_comment_rule;

// The weight of an edge that is given more than once. Complex weights are ordered by real part first.
typedef enum {
    GN_REPEATS_MIN = 0,
    GN_REPEATS_MAX = 1,
    GN_REPEATS_SUM = 2, // of edges without weights, their number
    GN_REPEATS_FIRST = 3,
    GN_REPEATS_LAST = 4,

    // Under these four, repeated edges without weights count once. So do a generator's, and an entry and its
    // own mirror in a Matrix Market file with a symmetry.
    //
    // The default is GrB_INVALID_VALUE for a repeated edge that has a weight, with three exceptions. With
    // any_shape a Matrix Market file's repeated cells are summed. DIMACS arcs are lengths, and keep the
    // least. An undirected edge may be listed again with the same weight.
    GN_REPEATS_AUTO = 5,
    GN_REPEATS_STRENGTHS = 6, // the sum, as weighted PageRank needs it. A negative one is GrB_INVALID_VALUE
    GN_REPEATS_LOSSLESS = 7,  // the sum of such cells; other weights must agree, or GrB_INVALID_VALUE
    GN_REPEATS_LENIENT = 8    // the sum of such cells, and otherwise the least
} gn_repeats_rule;

// Start from GN_LOAD_DEFAULTS.
typedef struct {
    size_t struct_size;
    bool undirected; // every edge also runs the other way
    uint64_t seed;   // chooses among the generated graphs of one kind and scale
    gn_file_format format;
    gn_repeats_rule repeats;
    bool ignore_weights;
    bool any_shape; // gn_graph_load reads a matrix, as gn_matrix_load does; its ids are those of the rows
    gn_progress_callback progress; // in bytes of the file as it is stored
    void *progress_data;

    // For edge lists, CSV and TSV. With any other input they are refused.
    gn_header_rule header;
    char separator;            // ' ' for any run of spaces and tabs; 0 to tell from the file
    const char *vertices;      // a file with an id on each line, which adds the vertices that have no edge
    const char *source_column; // a number from 1, or a name in the header
    const char *target_column;
    const char *weight_column;
    gn_comment_rule comments;

    bool round_weights; // whole weights may be rounded to GrB_FP64, where the weights fit no type of integer
} gn_load_options;

// clang-format off
#define GN_LOAD_DEFAULTS \
    {sizeof(gn_load_options), false, 1, GN_FILE_AUTO, GN_REPEATS_AUTO, false, false, NULL, NULL, \
     GN_HEADER_AUTO, 0, NULL, NULL, NULL, NULL, GN_COMMENTS_AUTO, false}
// clang-format on

// A new matrix of any shape. `options` may be NULL. `argument` is the path of a file, compressed or not; "-"
// for standard input; or one of "gen:kron:SCALE", "gen:urand:SCALE" and "gen:grid:SCALE" for an undirected
// graph of 2^SCALE vertices. GrB_INVALID_VALUE for input that is missing, malformed or past a limit, or that
// is to be undirected and is not square.
GN_API GrB_Info gn_matrix_load(GrB_Matrix *A, const char *argument, const gn_load_options *options);

// A square matrix, in which A(i, j) is an edge from i to j, and the ids that the input gave its vertices.
// Vertices are in rising order of id: by value where all ids are whole numbers, and else by their bytes.
typedef struct gn_graph gn_graph;

// As gn_matrix_load, but without any_shape it gives GrB_INVALID_VALUE unless the matrix is square.
GN_API GrB_Info gn_graph_load(gn_graph **graph, const char *argument, const gn_load_options *options);
// Frees the graph with its matrix, and sets *graph to NULL. Either pointer may be NULL.
GN_API void gn_graph_free(gn_graph **graph);

// The caller may change it, but the graph frees it: GrB_Matrix_dup gives a matrix that outlives the graph.
// NULL for a NULL graph.
GN_API GrB_Matrix gn_graph_get_matrix(const gn_graph *graph);

// What the load found. Later versions may add fields at the end.
typedef struct {
    gn_file_format format;
    bool is_undirected;    // by the options or by the file's own word; the matrix is then declared symmetric
    bool is_weighted;      // if not, the matrix is GrB_BOOL and every entry is true
    uint64_t merged_edges; // those that repeated an earlier one; if undirected, in either direction

    // For edge lists, CSV and TSV. Lines and columns count from 1, and 0 is none.
    uint64_t header_line; // any lines above it were taken for a title
    size_t source_column, target_column, weight_column;
    char separator;
    const char *source_heading, *target_heading, *weight_heading; // shortened if long, and NULL without one

    gn_repeats_rule repeats; // what the option came to: one of the first five, or GN_REPEATS_LOSSLESS
} gn_graph_info;

// Valid until the graph is freed. NULL for a NULL graph.
GN_API const gn_graph_info *gn_graph_get_info(const gn_graph *graph);

// The row and column of the vertex with that id. Matrix Market and DIMACS count ids from 1, and the
// generators from 0. GrB_INVALID_INDEX where there is none.
GN_API GrB_Info gn_graph_find_vertex(GrB_Index *vertex, const gn_graph *graph, const char *id);
// Writes the vertex's id as snprintf would, and returns its whole length. Where there is no such vertex, or
// no graph, the id is empty. `id` may be NULL if `capacity` is 0. An id is always valid UTF-8.
GN_API size_t gn_graph_get_vertex_id(char *id, size_t capacity, const gn_graph *graph, GrB_Index vertex);

// ---- Parts of a graph

// A new GrB_BOOL vector that is true at each vertex that the file lists, as the option `vertices` reads it.
// GrB_INVALID_INDEX for an id that the graph lacks.
GN_API GrB_Info gn_graph_load_members(GrB_Vector *members, const gn_graph *graph, const char *path);
// A new graph of the vertices at which `members` has an entry, and the edges between them. It keeps their
// ids, weights and direction. Its format is GN_FILE_AUTO, since no load has made it.
GN_API GrB_Info gn_graph_subgraph(gn_graph **part, const gn_graph *graph, GrB_Vector members);

// ---- Saving

// Start from GN_SAVE_DEFAULTS.
typedef struct {
    size_t struct_size;
    gn_file_format format;
    const char *vertices;          // if not NULL, a second file to write, with the id of each row on a line
    gn_progress_callback progress; // in entries; not called for the serialized form
    void *progress_data;
} gn_save_options;

#define GN_SAVE_DEFAULTS \
    { sizeof(gn_save_options), GN_FILE_AUTO, NULL, NULL, NULL }

// Writes to `path`, or to standard output for "-". `options` may be NULL. GN_FILE_AUTO goes by the extension,
// and is Matrix Market for "-". A further extension such as .gz compresses. A failed or interrupted write
// leaves an earlier file whole. Matrix Market does not keep ids, and lists of edges do not keep the vertices
// that have no edge; the serialized form keeps everything.
// GrB_INVALID_VALUE if the file cannot be written, if its format is unknown or is only read, if `vertices` is
// the same file, or if the matrix has been resized and no longer fits the ids. GrB_DOMAIN_MISMATCH if the
// format cannot hold the values.
GN_API GrB_Info gn_graph_save(const char *path, const gn_graph *graph, const gn_save_options *options);
// The same, with ids that count from 1.
GN_API GrB_Info gn_matrix_save(const char *path, GrB_Matrix A, const gn_save_options *options);

#ifdef __cplusplus
}
#endif

#endif
