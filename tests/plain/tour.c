#include "tour.h"

#include "opencl/device_tuning.h"
#include "support/dice.h"

enum { N = 100, SIDE = 40, WIDE = 1 << 21 };

// ---- Products

static uint64_t mxv(Scene *s, GrB_Matrix A, GrB_Vector u) {
    GrB_Vector w = empty_vector(s, N);
    MUST(GrB_mxv(w, NULL, NULL, s->plus_times, A, u, NULL));
    return digest_of_vector(w);
}

static uint64_t mxv_by_full(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    return mxv(s, A, spaced_vector(s, N, 1));
}

static uint64_t mxv_by_sparse(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    return mxv(s, A, spaced_vector(s, N, 3));
}

static uint64_t mxv_of_full(Scene *s) {
    GrB_Matrix A = full_matrix(s, N, SIDE, GN_FORMAT_DENSE_BY_ROW);
    return mxv(s, A, spaced_vector(s, SIDE, 1));
}

static uint64_t mxm(Scene *s, GrB_Matrix mask, GrB_Matrix A, GrB_Matrix B, GrB_Index columns) {
    GrB_Matrix C = empty_matrix(s, N, columns, GN_FORMAT_AUTO);
    MUST(GrB_mxm(C, mask, NULL, s->plus_times, A, B, NULL));
    return digest_of_matrix(C);
}

static uint64_t mxm_wide(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    return mxm(s, NULL, A, skewed_matrix(s, N, WIDE), WIDE);
}

// Each row has more products than a tile holds.
static uint64_t mxm_long_rows(Scene *s) {
    GrB_Matrix A = full_matrix(s, N, N, GN_FORMAT_CSR);
    return mxm(s, NULL, A, A, N);
}

static uint64_t mxm_square(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    return mxm(s, NULL, A, A, N);
}

static uint64_t mxm_masked(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    return mxm(s, A, A, A, N);
}

static uint64_t mxm_by_full(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, SIDE);
    return mxm(s, NULL, A, full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_ROW), SIDE);
}

static uint64_t mxm_of_full(Scene *s) {
    GrB_Matrix A = full_matrix(s, N, SIDE, GN_FORMAT_DENSE_BY_ROW);
    return mxm(s, NULL, A, full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_COLUMN), SIDE);
}

static uint64_t mxm_of_full_masked(Scene *s) {
    GrB_Matrix mask = skewed_matrix(s, N, SIDE), A = full_matrix(s, N, SIDE, GN_FORMAT_DENSE_BY_ROW);
    return mxm(s, mask, A, full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_COLUMN), SIDE);
}

static uint64_t mxm_with_gaps(Scene *s) {
    GrB_Matrix A = full_matrix(s, N, SIDE, GN_FORMAT_DENSE_BY_ROW);
    for (GrB_Index column = 0; column < SIDE; column++)
        MUST(GrB_Matrix_removeElement(A, 1, column));
    return mxm(s, NULL, A, full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_ROW), SIDE);
}

static uint64_t mxm_by_diagonal(Scene *s) {
    GrB_Matrix *D = scene_matrix(s);
    MUST(GrB_Matrix_diag(D, spaced_vector(s, N, 2), 0));
    return mxm(s, NULL, *D, skewed_matrix(s, N, N), N);
}

static uint64_t kronecker_product(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, 5, 10), C = empty_matrix(s, 25, 100, GN_FORMAT_AUTO);
    MUST(GrB_kronecker(C, NULL, NULL, s->times, A, A, NULL));
    return digest_of_matrix(C);
}

// ---- Element by element

static uint64_t add_transpose(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    MUST(GrB_eWiseAdd(A, NULL, NULL, s->plus, A, A, GrB_DESC_T1));
    return digest_of_matrix(A);
}

static uint64_t intersect_with_full(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, SIDE, SIDE), B = full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_ROW);
    MUST(GrB_eWiseMult(A, NULL, NULL, s->times, A, B, NULL));
    return digest_of_matrix(A);
}

static uint64_t fuse_and_sum(Scene *s) {
    GrB_Vector u = spaced_vector(s, 2000, 1), w = empty_vector(s, 2000);
    float fused = 0, stored = 0;
    MUST(GrB_eWiseMult(w, NULL, NULL, s->times, u, u, NULL));
    MUST(GrB_reduce(&fused, NULL, s->sum, w, NULL));
    MUST(GrB_wait(w, GrB_MATERIALIZE));
    MUST(GrB_reduce(&stored, NULL, s->sum, w, NULL));
    return digest_of_vector(w) + (uint64_t)fused + (uint64_t)stored;
}

// The interpreter takes the first runs, and specialised kernels the last.
static uint64_t fuse_until_hot(Scene *s) {
    uint64_t digest = 0;
    for (uint32_t run = 0; run <= device_tuning()->hot_runs; run++) {
        Scene own = scene_new(s->type);
        digest += fuse_and_sum(&own);
        scene_free(&own);
    }
    return digest;
}

static uint64_t fuse_around_product(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, 1100, 1100);
    GrB_Vector u = spaced_vector(s, 1100, 1), w = empty_vector(s, 1100);
    MUST(GrB_mxv(w, NULL, NULL, s->plus_times, A, u, NULL));
    MUST(GrB_eWiseMult(w, NULL, NULL, s->times, u, u, NULL));
    MUST(GrB_eWiseMult(u, NULL, NULL, s->plus, u, u, NULL));
    MUST(GrB_mxv(w, NULL, s->plus, s->plus_times, A, u, NULL));
    return digest_of_vector(w);
}

static uint64_t add_to_full_vector(Scene *s) {
    GrB_Vector w = empty_vector(s, N), ones = empty_vector(s, N);
    MUST(GrB_assign(ones, NULL, NULL, 1.0F, GrB_ALL, N, NULL));
    MUST(GrB_eWiseAdd(w, NULL, NULL, s->plus, ones, spaced_vector(s, N, 20), NULL));
    return digest_of_vector(w);
}

static uint64_t select_from_vector(Scene *s) {
    GrB_Vector w = empty_vector(s, N);
    MUST(GrB_select(w, NULL, NULL, GrB_ROWGT, spaced_vector(s, N, 3), (int64_t)SIDE, NULL));
    return digest_of_vector(w);
}

static uint64_t update_full(Scene *s) {
    GrB_Matrix C = full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_ROW), A = skewed_matrix(s, SIDE, SIDE);
    MUST(GrB_assign(C, NULL, s->plus, A, GrB_ALL, SIDE, GrB_ALL, SIDE, NULL));
    return digest_of_matrix(C);
}

static uint64_t mask_by_column(Scene *s) {
    GrB_Matrix C = empty_matrix(s, SIDE, SIDE, GN_FORMAT_AUTO), mask = skewed_matrix(s, SIDE, SIDE);
    MUST(GrB_eWiseMult(C, NULL, NULL, s->times, mask, full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_COLUMN),
                       NULL));
    return digest_of_matrix(C);
}

static uint64_t select_triangle(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    MUST(GrB_select(A, NULL, NULL, GrB_TRIL, A, 0, NULL));
    return digest_of_matrix(A);
}

// ---- Moving

static uint64_t extract_from(Scene *s, GrB_Matrix A) {
    GrB_Index picks[SIDE];
    for (GrB_Index k = 0; k < SIDE; k++)
        picks[k] = k * 7 % SIDE;
    GrB_Matrix C = empty_matrix(s, SIDE, SIDE, GN_FORMAT_AUTO);
    MUST(GrB_extract(C, NULL, NULL, A, picks, SIDE, picks, SIDE, NULL));
    return digest_of_matrix(C);
}

static uint64_t extract_sparse(Scene *s) {
    return extract_from(s, skewed_matrix(s, N, N));
}

static uint64_t extract_subgraph(Scene *s) {
    const GrB_Index even[] = {[GxB_BEGIN] = 0, [GxB_END] = N - 1, [GxB_INC] = 2};
    GrB_Matrix A = skewed_matrix(s, N, N), C = empty_matrix(s, (N + 1) / 2, (N + 1) / 2, GN_FORMAT_AUTO);
    MUST(GrB_extract(C, NULL, NULL, A, even, GxB_STRIDE, even, GxB_STRIDE, NULL));
    return digest_of_matrix(C);
}

static uint64_t extract_full(Scene *s) {
    return extract_from(s, full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_ROW));
}

static uint64_t join_four(Scene *s, GrB_Matrix A, gn_format format) {
    GrB_Matrix C = empty_matrix(s, 2 * (GrB_Index)SIDE, 2 * (GrB_Index)SIDE, format), tiles[] = {A, A, A, A};
    MUST(GxB_Matrix_concat(C, tiles, 2, 2, NULL));
    return digest_of_matrix(C);
}

static uint64_t join_sparse(Scene *s) {
    return join_four(s, skewed_matrix(s, SIDE, SIDE), GN_FORMAT_CSR);
}

static uint64_t join_full(Scene *s) {
    return join_four(s, full_matrix(s, SIDE, SIDE, GN_FORMAT_DENSE_BY_ROW), GN_FORMAT_DENSE_BY_ROW);
}

static uint64_t convert_around(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, SIDE, SIDE), *block = scene_matrix(s);
    MUST(gn_matrix_convert(A, GN_FORMAT_DENSE_BY_COLUMN, NULL));
    MUST(gn_matrix_convert(A, GN_FORMAT_DENSE_BY_ROW, NULL));
    MUST(gn_matrix_view_block(block, A, 1, 2, SIDE / 2, SIDE / 2));
    return digest_of_matrix(*block);
}

static uint64_t serialize_and_back(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N), *copy = scene_matrix(s);
    GrB_Index size = 0;
    MUST(GrB_Matrix_serializeSize(&size, A));
    void *blob = test_allocate(size, 1);
    MUST(GrB_Matrix_serialize(blob, &size, A));
    MUST(GrB_Matrix_deserialize(copy, s->type, blob, size));
    free(blob);
    return digest_of_matrix(*copy);
}

static uint64_t sort_rows(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    MUST(GxB_sort(A, NULL, GrB_GT_FP32, A, NULL));
    return digest_of_matrix(A);
}

static uint64_t reshape_sparse(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    MUST(GxB_Matrix_reshape(A, false, N / 4, 4 * (GrB_Index)N, NULL));
    return digest_of_matrix(A);
}

static uint64_t extract_by_vector(Scene *s) {
    GrB_Vector u = spaced_vector(s, N, 1), *order = scene_vector(s);
    MUST(GrB_Vector_new(order, GrB_UINT64, N));
    MUST(GxB_sort(NULL, *order, GrB_LT_FP32, u, NULL));
    MUST(GrB_extract(u, NULL, NULL, u, *order, NULL));
    return digest_of_vector(u);
}

// ---- Graphs

// Its levels are too wide for one group to run as thin rounds, and are enough for it to count as deep.
static uint64_t deep_search(Scene *s) {
    GrB_Vector *levels = scene_vector(s);
    MUST(gn_bfs(levels, NULL, layered_graph(s, 300, 24), 0));
    return digest_of_vector(*levels);
}

// Only a search that has the in-edges can pull.
static uint64_t undirected_search(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    GrB_Vector *levels = scene_vector(s);
    MUST(GrB_eWiseAdd(A, NULL, NULL, GrB_MAX_FP32, A, A, GrB_DESC_T1));
    MUST(gn_matrix_declare_symmetric(A));
    MUST(gn_bfs(levels, NULL, A, 0));
    return digest_of_vector(*levels);
}

static uint64_t shortest_paths(Scene *s) {
    GrB_Vector *distances = scene_vector(s);
    MUST(gn_sssp(distances, skewed_matrix(s, N, N), 0));
    return digest_of_vector(*distances);
}

// On a path, the scores of betweenness are whole numbers, which no order of adding can change.
static uint64_t many_searches(Scene *s) {
    GrB_Matrix path = empty_matrix(s, N, N, GN_FORMAT_CSR);
    for (GrB_Index v = 1; v < 20; v++)
        MUST(GrB_Matrix_setElement(path, 1.0 + (double)(v % 2), v - 1, v));
    GrB_Vector *between = scene_vector(s), *by_length = scene_vector(s), *close = scene_vector(s);
    gn_betweenness_options lengths = {sizeof lengths, .weighted = true};
    gn_closeness_options harmonic = {sizeof harmonic, .harmonic = true};
    MUST(gn_betweenness(between, path, GrB_ALL, 0));
    MUST(gn_vertex_betweenness(by_length, path, GrB_ALL, 0, &lengths));
    MUST(gn_closeness(close, path, GrB_ALL, 0, &harmonic));
    return digest_of_vector(*between) + digest_of_vector(*by_length) + digest_of_vector(*close);
}

static uint64_t components(Scene *s) {
    GrB_Vector *labels = scene_vector(s);
    MUST(gn_components(labels, skewed_matrix(s, 5 * (GrB_Index)N, 5 * (GrB_Index)N)));
    return digest_of_vector(*labels);
}

static uint64_t triangles(Scene *s) {
    uint64_t count = 0;
    MUST(gn_triangle_count(&count, skewed_matrix(s, N, N)));
    return count;
}

static uint64_t communities(Scene *s) {
    GrB_Vector *labels = scene_vector(s);
    MUST(gn_communities(labels, skewed_matrix(s, N, N), NULL));
    return digest_of_vector(*labels);
}

static uint64_t strong_components(Scene *s) {
    GrB_Vector *labels = scene_vector(s);
    MUST(gn_strong_components(labels, skewed_matrix(s, N, N)));
    return digest_of_vector(*labels);
}

static uint64_t spanning_forest(Scene *s) {
    GrB_Matrix *forest = scene_matrix(s);
    MUST(gn_spanning_forest(forest, skewed_matrix(s, N, N), false));
    return digest_of_matrix(*forest);
}

static uint64_t truss(Scene *s) {
    GrB_Matrix *edges = scene_matrix(s);
    MUST(gn_ktruss(edges, skewed_matrix(s, N, N), 4));
    return digest_of_matrix(*edges);
}

static uint64_t similar_edges(Scene *s) {
    GrB_Matrix *scores = scene_matrix(s);
    MUST(gn_similarity(scores, skewed_matrix(s, N, N), NULL, NULL));
    return digest_of_matrix(*scores);
}

static uint64_t similar_strangers(Scene *s) {
    GrB_Matrix *scores = scene_matrix(s);
    gn_similarity_options options = {sizeof options, GN_ADAMIC_ADAR, GN_NEIGHBOURS_OUT};
    MUST(gn_most_similar(scores, skewed_matrix(s, N, N), 3, (GrB_Index[]){0, 5, N - 1}, 3, &options));
    return digest_of_matrix(*scores);
}

static uint64_t biased_walks(Scene *s) {
    GrB_Matrix *walks = scene_matrix(s);
    gn_walk_options options = {sizeof options, 3, 1, 1, false, 4, 0.5};
    MUST(gn_random_walks(walks, skewed_matrix(s, N, N), GrB_ALL, 0, &options));
    return digest_of_matrix(*walks);
}

static uint64_t claim_symmetry(Scene *s) {
    GrB_Matrix A = skewed_matrix(s, N, N);
    bool is_refused = gn_matrix_declare_symmetric(A) == GrB_INVALID_VALUE;
    MUST(GrB_eWiseAdd(A, NULL, NULL, GrB_MAX_FP32, A, A, GrB_DESC_T1));
    MUST(gn_matrix_declare_symmetric(A));
    return is_refused;
}

#define STOP(digest, pin) \
    { #digest, pin, digest }

const Stop tour[] = {
    STOP(mxv_by_full, "mxv_sweep"),
    STOP(mxv_by_sparse, "mxv_pull"),
    STOP(mxv_by_sparse, "mxv_push"),
    STOP(mxv_by_sparse, "mxv_expand"),
    STOP(mxv_of_full, "mxv_dense"),
    STOP(mxv_of_full, "mxv_lines"),
    STOP(mxm_wide, "mxm_hash"),
    STOP(mxm_long_rows, "mxm_hash"),
    STOP(mxm_square, "mxm_hash"),
    STOP(mxm_by_full, "mxm_hash"),
    STOP(mxm_masked, "mxm_hash"),
    STOP(mxm_masked, "mxm_dot"),
    STOP(mxm_masked, "mxm_tables"),
    STOP(mxm_by_full, "mxm_rows"),
    STOP(mxm_of_full, "mxm_blocks"),
    STOP(mxm_of_full, "mxm_tensor"),
    STOP(mxm_of_full_masked, "mxm_sampled"),
    STOP(mxm_with_gaps, "mxm_filled"),
    STOP(mxm_by_diagonal, "mxm_scale"),
    STOP(kronecker_product, "kronecker"),
    STOP(kronecker_product, "kronecker_rows"),
    STOP(add_transpose, NULL),
    STOP(add_transpose, "ewise_sparse"),
    STOP(add_transpose, "transpose_mirror"),
    STOP(intersect_with_full, "ewise_look_up"),
    STOP(fuse_and_sum, NULL),
    STOP(fuse_until_hot, NULL),
    STOP(fuse_around_product, "mxv_tiles"),
    STOP(update_full, NULL),
    STOP(mask_by_column, NULL),
    STOP(select_triangle, "select_sparse"),
    STOP(select_triangle, "select"),
    STOP(select_from_vector, "select_sift"),
    STOP(add_to_full_vector, "ewise_overlay"),
    STOP(extract_sparse, NULL),
    STOP(extract_sparse, "extract_rows"),
    STOP(extract_subgraph, "extract_mapped"),
    STOP(extract_full, NULL),
    STOP(join_sparse, NULL),
    STOP(join_full, NULL),
    STOP(convert_around, NULL),
    STOP(serialize_and_back, NULL),
    STOP(sort_rows, "sort_radix"),
    STOP(sort_rows, "sort_merge"),
    STOP(reshape_sparse, NULL),
    STOP(extract_by_vector, NULL),
    STOP(deep_search, NULL),
    STOP(undirected_search, NULL),
    STOP(shortest_paths, NULL),
    STOP(many_searches, NULL),
    STOP(components, NULL),
    STOP(triangles, NULL),
    STOP(strong_components, NULL),
    STOP(spanning_forest, NULL),
    STOP(truss, NULL),
    STOP(communities, NULL),
    STOP(similar_edges, NULL),
    STOP(similar_strangers, NULL),
    STOP(biased_walks, NULL),
    STOP(claim_symmetry, NULL),
};
const size_t tour_length = LENGTH_OF(tour);

static GrB_Info pin_on(const char *device, const char *stem) {
    char name[64];
    snprintf(name, sizeof name, "%s_%s", stem, device);
    return gn_implementation_pin(name);
}

void stop_pin(const Stop *stop, const char *device) {
    MUST(gn_implementation_pin(NULL));
    if (!stop->pin)
        return;
    const char *other = strcmp(device, "cpu") == 0 ? "opencl" : "cpu";
    if (pin_on(device, stop->pin) == GrB_SUCCESS || gn_device_count() == 0)
        return;
    MUST(pin_on(other, stop->pin)); // or else the name is out of date
    MUST(gn_implementation_pin(NULL));
}

uint64_t stop_visit(const Stop *stop, GrB_Type type) {
    Scene scene = scene_new(type);
    uint64_t digest = stop->digest(&scene);
    scene_free(&scene);
    return digest;
}
