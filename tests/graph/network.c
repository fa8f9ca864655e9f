#include "graph/network.h"

#include "differential/context.h"
#include "graph/shapes.h"

void *zeroed(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory)
        abort();
    return memory;
}

static int in_row_order(const void *left, const void *right) {
    const Link *a = left, *b = right;
    return a->from != b->from ? (a->from > b->from) - (a->from < b->from) : (a->to > b->to) - (a->to < b->to);
}

const Link *network_find(const Network *network, size_t from, size_t to) {
    return bsearch(&(Link){from, to, 0}, network->links + network->starts[from],
                   network_degree(network, from), sizeof(Link), in_row_order);
}

enum { FORWARDS = 1, BACKWARDS = 2, WITHOUT_LOOPS = 4 };

static Network gather(Blueprint blueprint, const Link *links, size_t count, unsigned ways) {
    size_t size = blueprint.size;
    Network network = {.size = size, .blueprint = blueprint};
    network.links = zeroed(2 * count, sizeof(Link));
    network.starts = zeroed(size + 1, sizeof(size_t));
    size_t listed = 0;
    for (const Link *link = links; link < links + count; link++) {
        if ((ways & WITHOUT_LOOPS) && link->from == link->to)
            continue;
        if (ways & FORWARDS)
            network.links[listed++] = *link;
        if (ways & BACKWARDS)
            network.links[listed++] = (Link){link->to, link->from, link->weight};
    }
    qsort(network.links, listed, sizeof(Link), in_row_order);
    for (size_t k = 0; k < listed; k++)
        if (k == 0 || in_row_order(&network.links[k], &network.links[network.link_count - 1]) != 0) {
            network.starts[network.links[k].from + 1]++;
            network.links[network.link_count++] = network.links[k];
        }
    for (size_t v = 0; v < size; v++)
        network.starts[v + 1] += network.starts[v];
    return network;
}

Network network_simple(const Network *network) {
    return gather((Blueprint){.size = network->size}, network->links, network->link_count,
                  FORWARDS | BACKWARDS | WITHOUT_LOOPS);
}

Network network_reversed(const Network *network) {
    return gather((Blueprint){.size = network->size}, network->links, network->link_count, BACKWARDS);
}

static void build_iso(GrB_Matrix A, const GrB_Index *rows, const GrB_Index *columns, double weight,
                      size_t count) {
    GrB_Scalar value = NULL;
    OK(GrB_Scalar_new(&value, GrB_FP64));
    OK(GrB_Scalar_setElement(value, weight));
    OK(GxB_Matrix_build_Scalar(A, rows, columns, value, count));
    GrB_free(&value);
}

static void build_entries(const Network *network) {
    size_t count = network->link_count;
    GrB_Index *rows = zeroed(count, sizeof(GrB_Index)), *columns = zeroed(count, sizeof(GrB_Index));
    double *weights = zeroed(count, sizeof(double));
    for (size_t k = 0; k < count; k++) {
        rows[k] = network->links[k].from * network->spacing;
        columns[k] = network->links[k].to * network->spacing;
        weights[k] = network->links[k].weight;
    }
    if (network->blueprint.weights == WEIGHTS_ISO)
        build_iso(network->matrix, rows, columns, weights[0], count);
    else
        OK(GrB_Matrix_build(network->matrix, rows, columns, weights, count, NULL));
    free(rows);
    free(columns);
    free(weights);
}

static void name_network(Network *network) {
    Blueprint blueprint = network->blueprint;
    char type_name[GxB_MAX_NAME_LEN];
    OK(GrB_get(blueprint.type, type_name, GrB_NAME));
    snprintf(network->name, sizeof network->name,
             "shape %d, size %zu%s, direction %d, weights %d of %.16s, format %d, seed %" PRIu64,
             blueprint.shape, blueprint.size, blueprint.is_huge ? " (huge)" : "", blueprint.direction,
             blueprint.weights, type_name, blueprint.format, context_seed());
}

static void make_matrix(Network *network) {
    const Blueprint *blueprint = &network->blueprint;
    network->side = blueprint->is_huge ? (GrB_Index)1 << 40 : network->size;
    network->spacing = blueprint->is_huge ? network->side / 32 - 1 : 1;
    OK(GrB_Matrix_new(&network->matrix, blueprint->type, network->side, network->side));
    build_entries(network);
    if (blueprint->format != GN_FORMAT_AUTO)
        OK(gn_matrix_convert(network->matrix, blueprint->format, NULL));
    if (blueprint->direction == DECLARED_SYMMETRIC)
        OK(gn_matrix_declare_symmetric(network->matrix));
}

Network network_of(Blueprint blueprint, const Link *links, size_t count) {
    unsigned ways = blueprint.direction == DIRECTED ? FORWARDS : FORWARDS | BACKWARDS;
    blueprint.type = blueprint.type ? blueprint.type : GrB_FP32;
    Network network = gather(blueprint, links, count, ways);
    name_network(&network);
    make_matrix(&network);
    return network;
}

Network network_new(Blueprint blueprint) {
    size_t count = 0;
    Link *links = shape_links(&count, blueprint);
    Network network = network_of(blueprint, links, count);
    free(links);
    return network;
}

void network_free(Network *network) {
    GrB_free(&network->matrix);
    free(network->links);
    free(network->starts);
}
