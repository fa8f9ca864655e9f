// The graph algorithms, and files, which are written in the current folder.
#include "scenario.h"

static const GrB_Index sources[] = {3, 0};
static const gn_similarity_options adamic_adar = {sizeof adamic_adar, GN_ADAMIC_ADAR, GN_NEIGHBOURS_IN};
static const gn_walk_options node2vec = {sizeof node2vec, 3, 2, 1, true, 2, 0.5};
static const gn_pagerank_options two_rounds = {sizeof two_rounds, 0.85, 0, 2, NULL, NULL, false};
static const gn_spectral_options one_step = {sizeof one_step, .max_iterations = 1};

// clang-format off
#define ALGORITHMS(X) \
    X(bfs, gn_bfs(&w->made_vector, NULL, w->A, 3)) \
    X(sssp, gn_sssp(&w->made_vector, w->A, 3)) \
    X(pagerank, gn_pagerank(&w->made_vector, NULL, w->A, &two_rounds)) \
    X(components, gn_components(&w->made_vector, w->A)) \
    X(triangles, gn_triangle_count(&w->count, w->A)) \
    X(clustering, gn_clustering_coefficient(&w->made_vector, w->A)) \
    X(communities, gn_communities(&w->made_vector, w->A, NULL)) \
    X(label_propagation, gn_label_propagation(&w->made_vector, NULL, w->A, 1)) \
    X(betweenness, gn_betweenness(&w->made_vector, w->A, sources, 2)) \
    X(edge_betweenness, gn_edge_betweenness(&w->made, w->A, sources, 2, NULL)) \
    X(closeness, gn_closeness(&w->made_vector, w->A, sources, 2, NULL)) \
    X(hits, gn_hits(&w->made_vector, NULL, &(gn_convergence){0}, w->A, &one_step)) \
    X(similarity, gn_similarity(&w->made, w->A, NULL, NULL)) \
    X(most_similar, gn_most_similar(&w->made, w->A, 2, sources, 2, &adamic_adar)) \
    X(random_walks, gn_random_walks(&w->made, w->A, sources, 2, &node2vec)) \
    X(sample_neighbours, gn_sample_neighbours(&w->made, w->A, sources, 2, (uint64_t[]){2, 1}, 2, 1)) \
    X(ego_network, gn_ego_network(&w->made_vector, w->A, 3, NULL)) \
    X(largest_component, gn_largest_component(&w->made_vector, w->A)) \
    X(strong_components, gn_strong_components(&w->made_vector, w->A)) \
    X(spanning_forest, gn_spanning_forest(&w->made, w->A, false)) \
    X(degrees, gn_degrees(&w->made_vector, NULL, NULL, w->A, false)) \
    X(vertex_triangles, gn_triangles(&w->made_vector, NULL, NULL, w->A)) \
    X(kcore, gn_kcore(&w->made_vector, w->A)) \
    X(ktruss, gn_ktruss(&w->made, w->A, 3))
// clang-format on

ALGORITHMS(STEP)

// Any parent is as good as another, so only their number is compared.
static GrB_Info parents(World *w) {
    GrB_Vector parent = NULL;
    TRY(gn_bfs(NULL, &parent, w->A, 3));
    GrB_Info status = GrB_Vector_nvals(&w->count, parent);
    GrB_free(&parent);
    return status;
}

// Routes may tie too, so only the parents are counted.
static GrB_Info route(World *w) {
    gn_path_options options = GN_PATH_DEFAULTS;
    options.depth = 2;
    options.target = 0;
    options.reverse = true;
    GrB_Vector distance = NULL, parent = NULL;
    TRY(gn_sssp_from(&distance, &parent, w->A, sources, 2, &options));
    GrB_Info status = GrB_Vector_nvals(&w->count, parent);
    if (status == GrB_SUCCESS)
        status = gn_route(&w->made_vector, parent, 0);
    GrB_free(&distance);
    GrB_free(&parent);
    return status;
}

// A + A' is symmetric by construction, which the library does not know.
STEP(add_transpose, GrB_eWiseAdd(w->A, NULL, NULL, GrB_MAX_FP64, w->A, w->A, GrB_DESC_T1))
STEP(declare_symmetric, gn_matrix_declare_symmetric(w->A))

// ---- Files

static GrB_Info write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    return file && fputs(text, file) >= 0 && fclose(file) == 0 ? GrB_SUCCESS : GrB_PANIC;
}

static GrB_Info load_undirected(World *w, const char *path) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.undirected = true;
    options.repeats = GN_REPEATS_SUM;
    return gn_matrix_load(&w->made, path, &options);
}

static GrB_Info load_lengths(World *w, const char *path) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.repeats = GN_REPEATS_MIN;
    return gn_graph_load(&w->graph, path, &options);
}

static GrB_Info take_members(World *w) {
    GrB_Vector members = NULL;
    gn_graph *part = NULL;
    GrB_Info status = gn_graph_load_members(&members, w->graph, "b.txt");
    if (status == GrB_SUCCESS)
        status = gn_graph_subgraph(&part, w->graph, members);
    if (status == GrB_SUCCESS)
        status = GrB_Matrix_nvals(&w->count, gn_graph_get_matrix(part));
    gn_graph_free(&part);
    GrB_free(&members);
    return status;
}

STEP(write_members, write_text("b.txt", "bo\nann\n"))
STEP(save_mtx, gn_matrix_save("a.mtx", w->A, NULL))
STEP(load_mtx, gn_matrix_load(&w->made, "a.mtx", NULL))
STEP(save_compressed, gn_matrix_save("a.tsv.gz", w->A, NULL))
STEP(load_compressed, load_undirected(w, "a.tsv.gz"))
STEP(write_names, write_text("b.csv", "from,to,weight\nann,bo,1\n\"c, d\",ann,2.5\nbo,ann,4\nann,bo,3\n"))
STEP(load_names, load_lengths(w, "b.csv"))
STEP(save_graph, gn_graph_save("b.grb", w->graph, NULL))
STEP(load_graph, gn_matrix_load(&w->made, "b.grb", NULL))
STEP(write_arcs, write_text("c.gr", "p sp 3 2\na 1 2 7\na 3 1 2\n"))
STEP(load_arcs, gn_matrix_load(&w->made, "c.gr", NULL))
STEP(write_ids, write_text("d.txt", "10000000000 5\n5 7\n5 7\n"))
STEP(load_ids, load_undirected(w, "d.txt"))
STEP(generate, gn_matrix_load(&w->made, "gen:kron:4", NULL))

static const Setting sparse = {.name = "sparse"};

#define LONG(step, call) {.name = #step, .steps = {step}, .is_long = true},
#define FILES(title, suited, ...) \
    { .name = (title), .steps = {__VA_ARGS__}, .setting = (suited), .reads_files = true }

const Scenario graph_scenarios[] = {
    ALGORITHMS(LONG) //
    {.name = "bfs_parents", .steps = {parents}, .is_long = true},
    {.name = "route", .steps = {route}, .is_long = true},
    {.name = "declare_symmetric", .steps = {add_transpose, declare_symmetric}},
    FILES("matrix_market", NULL, save_mtx, load_mtx),
    FILES("compressed_edges", &sparse, save_compressed, load_compressed),
    FILES("named_vertices", &sparse, write_names, load_names, save_graph, load_graph),
    FILES("subgraph", &sparse, write_names, load_names, write_members, take_members),
    FILES("dimacs", &sparse, write_arcs, load_arcs),
    FILES("large_ids", &sparse, write_ids, load_ids),
    FILES("generator", &sparse, generate),
    {0}};
