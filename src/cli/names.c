#include "cli/names.h"

const char *name_of(NameBuffer *buffer, const gn_graph *graph, GrB_Index vertex) {
    size_t length = gn_graph_get_vertex_id(buffer->text, buffer->capacity, graph, vertex);
    if (length < buffer->capacity)
        return buffer->text;
    free(buffer->text);
    buffer->text = calloc(2 * length + 1, 1);
    buffer->capacity = buffer->text ? 2 * length + 1 : 0;
    gn_graph_get_vertex_id(buffer->text, buffer->capacity, graph, vertex);
    return buffer->text;
}
