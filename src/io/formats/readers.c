// This file decides which member of an archive is the graph, and which reader it needs.
#include "io/formats/readers.h"

#include "io/files/file_names.h"
#include "io/formats/dimacs.h"
#include "io/formats/matrix_market.h"
#include "io/formats/metis.h"
#include "io/formats/serialized.h"

// NetworkX writes the program's name, the time in GMT and the graph's name above an adjacency list.
static bool is_networkx_adjlist(TextSpan start) {
    TextSpan program = text_take_line(&start);
    return text_take_char(&program, '#') && text_take_prefix(&start, "# GMT ");
}

// The lines of these formats could pass for edges between names.
static GrB_Info refuse_foreign(TextSpan start, const char *path, const char *name) {
    static const char *const foreign[][2] = {{"<?xml", "XML"},
                                             {"<graphml", "XML"},
                                             {"<!doctype", "a web page"},
                                             {"<html", "a web page"},
                                             {"{\"", "JSON"},
                                             {"[{", "JSON"},
                                             {"*vertices", "a Pajek file"},
                                             {"graph [", "GML"},
                                             {"creator \"", "GML"},
                                             {"digraph ", "DOT"},
                                             {"graph {", "DOT"},
                                             {"nodedef>", "GDF"},
                                             {"adjacencygraph", "an adjacency list"},
                                             {"version https://git-lfs", "a Git LFS pointer"}};
    while (text_take_line_end(&start))
        ;
    if (text_is_empty(start))
        return IO_REFUSE(whole_input(name), "the file is empty");
    if (path_has_extension(path, ".adjlist") || path_has_extension(path, ".adj") ||
        path_has_extension(path, ".lgl") || is_networkx_adjlist(start))
        return IO_REFUSE(whole_input(name),
                         "this is an adjacency list, which is not read; export a list of edges");
    if (path_has_extension(path, ".tgf"))
        return IO_REFUSE(whole_input(name),
                         "this is Trivial Graph Format, which is not read; export a list of edges");
    for (size_t k = 0; k < sizeof foreign / sizeof *foreign; k++)
        if (text_starts_with_ignoring_case(start, foreign[k][0]))
            return IO_REFUSE(whole_input(name), "this is %s, which is not read; export a list of edges",
                             foreign[k][1]);
    return GrB_SUCCESS;
}

// A file that is named for a format with a header is never a list of edges, whose first edge that would be.
static gn_file_format text_format_of(TextSpan start, const char *path) {
    if (looks_like_matrix_market(start))
        return GN_FILE_MATRIX_MARKET;
    if (looks_like_dimacs(start))
        return GN_FILE_DIMACS;
    gn_file_format named = gn_file_format_of_path(path);
    return named == GN_FILE_MATRIX_MARKET || named == GN_FILE_DIMACS || named == GN_FILE_METIS
               ? named
               : GN_FILE_EDGE_LIST;
}

GrB_Info refuse_list_options(const gn_load_options *options, gn_file_format format, const char *name) {
    if (options->vertices || options->source_column || options->target_column || options->weight_column ||
        options->header != GN_HEADER_AUTO || options->separator || options->comments != GN_COMMENTS_AUTO)
        return IO_REFUSE(whole_input(name),
                         "columns, a header, a separator, comments and a file of vertices are for lists of "
                         "edges, and this is '%s'",
                         gn_file_format_name(format));
    return GrB_SUCCESS;
}

static GrB_Info read_opened(gn_graph *graph, LineReader *reader, const char *path,
                            const gn_load_options *options) {
    const char *name = reader->position.name;
    gn_file_format *format = &graph->info.format;
    *format = options->format;
    if (*format == GN_FILE_AUTO &&
        (looks_serialized(reader->unread) || gn_file_format_of_path(path) == GN_FILE_SERIALIZED))
        *format = GN_FILE_SERIALIZED;
    if (*format != GN_FILE_SERIALIZED)
        IO_TRY(line_reader_begin_text(reader));
    if (*format == GN_FILE_AUTO) {
        // With its vertices listed, a graph may have no edges.
        IO_TRY(options->vertices ? GrB_SUCCESS : refuse_foreign(reader->unread, path, name));
        *format = text_format_of(reader->unread, path);
    }
    if (*format == GN_FILE_EDGE_LIST || *format == GN_FILE_CSV || *format == GN_FILE_TSV)
        return read_edges(graph, reader, options, path_has_extension(path, ".csv"));
    IO_TRY(refuse_list_options(options, *format, name));
    if (*format == GN_FILE_SERIALIZED)
        return read_serialized(graph, reader, options);
    if (*format == GN_FILE_METIS)
        return read_metis(graph, reader, options);
    return *format == GN_FILE_DIMACS ? read_dimacs(graph, reader, options)
                                     : read_matrix_market(graph, reader, options);
}

static GrB_Info read_member(gn_graph *graph, InputFile *input, const char *path,
                            const gn_load_options *options) {
    LineReader reader;
    graph_clear(graph);
    GrB_Info status = line_reader_open(&reader, input);
    if (status == GrB_SUCCESS)
        status = read_opened(graph, &reader, path, options);
    line_reader_close(&reader);
    return input_confirm(input, status);
}

// An archive may be a stream, so a member is read as it comes, and given up if a better one follows.
static GrB_Info read_best_member(gn_graph *graph, InputFile *input, const gn_load_options *options) {
    MemberRank best = MEMBER_ASIDE;
    GrB_Info outcome = GrB_NO_VALUE, status = GrB_SUCCESS;
    TextExcerpt first = {{0}};
    for (const char *path = NULL; (status = input_next_member(input, &path)) == GrB_SUCCESS;) {
        if (!input->is_archive)
            return read_member(graph, input, path, options);
        MemberRank rank = rank_of_member(path);
        if (rank > best) {
            best = rank;
            first = text_excerpt_of(text_of(path));
            outcome = read_member(graph, input, path, options);
        } else if (rank == best && rank != MEMBER_ASIDE) {
            outcome = IO_REFUSE(
                whole_input(input->name),
                "the archive holds several files, such as '%s' and '%s'; unpack the one that is the graph",
                first.string, text_excerpt_of(text_of(path)).string);
        }
    }
    if (status < 0)
        return status;
    return outcome == GrB_NO_VALUE ? IO_REFUSE(whole_input(input->name), "the archive holds no graph")
                                   : outcome;
}

GrB_Info read_file(gn_graph *graph, const char *path, const gn_load_options *options) {
    InputFile input;
    GrB_Info status = input_open(&input, path);
    input.progress = options->progress;
    input.progress_data = options->progress_data;
    if (status == GrB_SUCCESS)
        status = read_best_member(graph, &input, options);
    input_close(&input);
    return status;
}
