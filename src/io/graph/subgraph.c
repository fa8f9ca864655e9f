// These are the public functions that take part of a graph, with its ids.
#include "grapnel_graph.h"
#include "io/formats/readers.h"

// ---- A list of vertices

static GrB_Info find_all(GrB_Vector members, const gn_graph *graph, const VertexIds *listed,
                         const char *path) {
    for (GrB_Index k = 0, vertex = 0; k < listed->count; k++) {
        char buffer[NUMBER_TEXT_BYTES];
        const char *id = vertex_id(buffer, listed, k);
        if (!vertex_ids_find(&vertex, &graph->ids, id))
            return IO_FAIL(GrB_INVALID_INDEX, whole_input(path), "the graph has no vertex '%s'",
                           text_name_of(text_of(id)).string);
        IO_TRY(io_relay(GrB_Vector_setElement_BOOL(members, true, vertex), path));
    }
    return GrB_SUCCESS;
}

GrB_Info gn_graph_load_members(GrB_Vector *members, const gn_graph *graph, const char *path) {
    if (members)
        *members = NULL;
    if (!members || !graph || !path)
        return io_null_argument(__func__);
    IO_TRY(io_relay(GrB_Vector_new(members, GrB_BOOL, graph->ids.count), path));
    VertexIds listed = {0};
    GrB_Info status = read_vertex_list(&listed, graph, path);
    if (status == GrB_SUCCESS)
        status = find_all(*members, graph, &listed, path);
    if (status != GrB_SUCCESS)
        GrB_Vector_free(members);
    vertex_ids_free(&listed);
    return status;
}

// ---- The subgraph

static const char subject[] = "gn_graph_subgraph";

static bool copy_ids(VertexIds *copy, const VertexIds *ids, const GrB_Index *vertices, GrB_Index count) {
    char buffer[NUMBER_TEXT_BYTES];
    size_t bytes = 0;
    for (GrB_Index k = 0; k < count; k++)
        bytes += strlen(vertex_id(buffer, ids, vertices[k])) + 1;
    if (!vertex_ids_reserve(copy, count, bytes))
        return false;
    for (GrB_Index k = 0; k < count; k++)
        vertex_ids_add(copy, text_of(vertex_id(buffer, ids, vertices[k])));
    return true;
}

typedef struct {
    const char *id;
    GrB_Index vertex;
} NamedVertex;

static int compare_by_value(const void *left, const void *right) {
    return id_compare(((const NamedVertex *)left)->id, ((const NamedVertex *)right)->id, true);
}

// Numbers that stood among names were in the order of their bytes. Alone, they go by value.
static GrB_Info order_by_value(gn_graph *part, GrB_Index *order) {
    VertexIds by_bytes = part->ids;
    GrB_Index count = by_bytes.count;
    NamedVertex *named = calloc(count, sizeof *named);
    if (!named)
        return io_out_of_memory(subject);
    for (GrB_Index k = 0; k < count; k++)
        named[k] = (NamedVertex){by_bytes.text + by_bytes.starts[k], k};
    qsort(named, count, sizeof *named, compare_by_value);
    for (GrB_Index k = 0; k < count; k++)
        order[k] = named[k].vertex;
    free(named);
    bool is_copied = copy_ids(&part->ids, &by_bytes, order, count);
    vertex_ids_free(&by_bytes);
    if (!is_copied)
        return io_out_of_memory(subject);
    return io_relay(
        GrB_Matrix_extract(part->matrix, NULL, NULL, part->matrix, order, count, order, count, NULL),
        subject);
}

static GrB_Info take_part(gn_graph *part, GrB_Index *vertices, GrB_Index count, const gn_graph *graph,
                          GrB_Vector members) {
    IO_TRY(io_relay(gn_subgraph(&part->matrix, graph->matrix, members), subject));
    IO_TRY(io_relay(GrB_Vector_extractTuples_BOOL(vertices, NULL, &count, members), subject));
    if (count > 0 && vertices[count - 1] >= graph->ids.count)
        return IO_REFUSE(whole_input(subject),
                         "the graph's matrix has been resized, and no longer fits its ids");
    if (!copy_ids(&part->ids, &graph->ids, vertices, count))
        return io_out_of_memory(subject);
    part->info = (gn_graph_info){.is_undirected = graph->info.is_undirected,
                                 .is_weighted = graph->info.is_weighted,
                                 .repeats = graph->info.repeats};
    if (count < 2 || ids_are_numbers(&part->ids) == ids_are_numbers(&graph->ids))
        return GrB_SUCCESS;
    IO_TRY(order_by_value(part, vertices));
    return part->info.is_undirected ? io_relay(gn_matrix_declare_symmetric(part->matrix), subject)
                                    : GrB_SUCCESS;
}

GrB_Info gn_graph_subgraph(gn_graph **part, const gn_graph *graph, GrB_Vector members) {
    GrB_Index count = 0;
    if (part)
        *part = NULL;
    if (!part || !graph || !members)
        return io_null_argument(__func__);
    IO_TRY(io_relay(GrB_Vector_nvals(&count, members), subject));
    GrB_Index *vertices = calloc(count + 1, sizeof *vertices);
    *part = calloc(1, sizeof **part);
    GrB_Info status =
        vertices && *part ? take_part(*part, vertices, count, graph, members) : io_out_of_memory(subject);
    if (status != GrB_SUCCESS)
        gn_graph_free(part);
    free(vertices);
    return status;
}
