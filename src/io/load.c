// The public entry points: from an argument to a list of entries, and on to a matrix or a graph.
#include "grapnel.h"
#include "io/generators.h"
#include "io/mtx.h"

struct gn_graph {
    GrB_Matrix matrix;
    GrB_Index vertex_count;
    uint64_t first_id; // vertex v has the id first_id + v
};

// A caller built against another version passes another size; the fields that it lacks keep their defaults.
static GrB_Info copy_options(gn_load_options *options, const gn_load_options *given, input_place place) {
    const size_t oldest_size = offsetof(gn_load_options, seed) + sizeof options->seed;
    *options = (gn_load_options)GN_LOAD_DEFAULTS;
    if (!given)
        return GrB_SUCCESS;
    if (given->struct_size < oldest_size)
        return IO_REFUSE(place, "the options do not start from GN_LOAD_DEFAULTS");
    memcpy(options, given, given->struct_size < sizeof *options ? given->struct_size : sizeof *options);
    return GrB_SUCCESS;
}

static GrB_Info read_file(entry_list *list, const char *path, const gn_load_options *options, bool is_graph) {
    line_reader reader;
    mtx_header header;
    GrB_Info status = line_reader_open(&reader, path);
    if (status == GrB_SUCCESS)
        status = mtx_read_header(&header, &reader);
    if (status == GrB_SUCCESS && (is_graph || options->undirected) && header.rows != header.columns)
        status =
            IO_REFUSE(reader.place, "a graph's matrix must be square, and this is %" PRIu64 " x %" PRIu64,
                      header.rows, header.columns);
    if (status == GrB_SUCCESS)
        status = mtx_read_entries(list, &reader, &header, options->undirected);
    line_reader_close(&reader);
    return status;
}

static GrB_Info load(gn_graph *loaded, const char *argument, const gn_load_options *given, bool is_graph) {
    gn_load_options options;
    GrB_Info status = copy_options(&options, given, whole_input(argument));
    if (status != GrB_SUCCESS)
        return status;

    entry_list list = {0};
    bool is_generated = generator_is_named(argument);
    status = is_generated ? generator_run(&list, argument, options.seed)
                          : read_file(&list, argument, &options, is_graph);
    if (status == GrB_SUCCESS) {
        *loaded = (gn_graph){.vertex_count = list.row_count, .first_id = is_generated ? 0 : 1};
        status = entry_list_build(&loaded->matrix, &list);
        if (status != GrB_SUCCESS)
            io_record_failure(whole_input(argument), "cannot build the matrix: %s", gn_last_error());
    }
    entry_list_free(&list);
    return status;
}

static GrB_Info fail_on_null(const char *function) {
    return IO_FAIL(GrB_NULL_POINTER, whole_input(function), "a required argument is NULL");
}

GrB_Info gn_matrix_load(GrB_Matrix *A, const char *argument, const gn_load_options *options) {
    if (!A)
        return fail_on_null(__func__);
    gn_graph loaded = {0};
    GrB_Info status = argument ? load(&loaded, argument, options, false) : fail_on_null(__func__);
    *A = loaded.matrix;
    return status;
}

GrB_Info gn_graph_load(gn_graph **graph, const char *argument, const gn_load_options *options) {
    if (graph)
        *graph = NULL;
    if (!graph || !argument)
        return fail_on_null(__func__);
    *graph = calloc(1, sizeof **graph);
    if (!*graph)
        return IO_FAIL(GrB_OUT_OF_MEMORY, whole_input(argument), "out of memory");
    GrB_Info status = load(*graph, argument, options, true);
    if (status != GrB_SUCCESS)
        gn_graph_free(graph);
    return status;
}

void gn_graph_free(gn_graph **graph) {
    if (!graph || !*graph)
        return;
    GrB_Matrix_free(&(*graph)->matrix);
    free(*graph);
    *graph = NULL;
}

GrB_Matrix gn_graph_matrix(const gn_graph *graph) {
    return graph ? graph->matrix : NULL;
}

GrB_Info gn_graph_find_vertex(GrB_Index *vertex, const gn_graph *graph, const char *id) {
    if (!vertex || !graph || !id)
        return fail_on_null(__func__);
    uint64_t number = 0;
    if (text_to_natural(&number, text_of(id)) == NUMBER_OK && number >= graph->first_id &&
        number - graph->first_id < graph->vertex_count) {
        *vertex = number - graph->first_id;
        return GrB_SUCCESS;
    }
    if (graph->vertex_count == 0)
        return IO_FAIL(GrB_INVALID_INDEX, whole_input(id), "no such vertex; the graph has none");
    return IO_FAIL(GrB_INVALID_INDEX, whole_input(id),
                   "no such vertex; the ids run from %" PRIu64 " to %" PRIu64, graph->first_id,
                   graph->first_id + graph->vertex_count - 1);
}

size_t gn_graph_vertex_id(char *id, size_t capacity, const gn_graph *graph, GrB_Index vertex) {
    if (graph && vertex < graph->vertex_count)
        return (size_t)snprintf(id, capacity, "%" PRIu64, graph->first_id + vertex);
    if (capacity > 0)
        id[0] = '\0';
    return 0;
}
