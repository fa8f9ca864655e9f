// These are the public functions that load a graph.
#include "io/formats/generators.h"
#include "io/formats/readers.h"

static GrB_Info copy_options(gn_load_options *options, const gn_load_options *given, const char *argument) {
    if (given && given->struct_size != sizeof *given)
        return io_wrong_struct_size(argument, given->struct_size, sizeof *given, "GN_LOAD_DEFAULTS");
    *options = given ? *given : (gn_load_options)GN_LOAD_DEFAULTS;
    if (!gn_file_format_name(options->format) || options->format == GN_FILE_GENERATED ||
        (unsigned)options->repeats > GN_REPEATS_LENIENT || (unsigned)options->header > GN_HEADER_NO ||
        (unsigned)options->comments > GN_COMMENTS_NO)
        return IO_REFUSE(whole_input(argument),
                         "the option format, repeats, header or comments has no such value");
    if (options->separator && strchr("\"\n\r", options->separator))
        return IO_REFUSE(whole_input(argument), "a quote or a line end cannot be the separator");
    return GrB_SUCCESS;
}

static GrB_Info generate(gn_graph *graph, const char *argument, const gn_load_options *options) {
    graph->info.format = GN_FILE_GENERATED;
    IO_TRY(refuse_list_options(options, GN_FILE_GENERATED, argument));
    EntryList list;
    GrB_Info status = generator_run(&list, argument, options->seed);
    graph->ids.count = list.row_count;
    return entry_list_finish(graph, &list, status, options, argument);
}

static GrB_Info load(gn_graph *graph, const char *argument, const gn_load_options *given, bool any_shape) {
    // Nothing is read unless the library is running.
    IO_TRY(io_relay(GrB_Type_wait(GrB_BOOL, GrB_COMPLETE), argument));
    gn_load_options options;
    IO_TRY(copy_options(&options, given, argument));
    options.any_shape |= any_shape;
    IO_TRY(generator_is_named(argument) ? generate(graph, argument, &options)
                                        : read_file(graph, argument, &options));
    return graph->info.is_undirected ? io_relay(gn_matrix_declare_symmetric(graph->matrix), argument)
                                     : GrB_SUCCESS;
}

GrB_Info gn_matrix_load(GrB_Matrix *A, const char *argument, const gn_load_options *options) {
    if (A)
        *A = NULL;
    if (!A || !argument)
        return io_null_argument(__func__);
    gn_graph graph = {0};
    GrB_Info status = load(&graph, argument, options, true);
    if (status == GrB_SUCCESS) {
        *A = graph.matrix;
        graph.matrix = NULL;
    }
    graph_clear(&graph);
    return status;
}

GrB_Info gn_graph_load(gn_graph **graph, const char *argument, const gn_load_options *options) {
    if (graph)
        *graph = NULL;
    if (!graph || !argument)
        return io_null_argument(__func__);
    *graph = calloc(1, sizeof **graph);
    GrB_Info status = *graph ? load(*graph, argument, options, false) : io_out_of_memory(argument);
    if (status != GrB_SUCCESS)
        gn_graph_free(graph);
    return status;
}
