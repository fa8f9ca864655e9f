// The rows of the benchmark. A new one is a file in operations/ and a line here.
#ifndef BENCH_CATALOG_H
#define BENCH_CATALOG_H

#include "contest.h"

// X(name, description), where bench_NAME sets up the problem and calls `compare`.
#define GRAPH_ROWS(X)                                                        \
    X(mxv, "y = A x on plus-times, x full")                                  \
    X(mxv_min_plus, "the same on min-plus")                                  \
    X(mxv_iso, "the same on plus-times, with one value for all entries")     \
    X(mxv_fp64, "the same on plus-times in fp64")                            \
    X(mxv_indexed, "the same in fp32, by a user's index-binary operator")    \
    X(mxv_terminal, "the same on a user's monoid that ends most sums early") \
    X(spmm, "A times a dense matrix of 64 columns")                          \
    X(spmm_8, "the same with 8 columns")                                     \
    X(spmm_256, "the same with 256 columns")                                 \
    X(sddmm, "C<A> = X Y', where X and Y are full and have 64 columns")      \
    X(mxm, "A A on plus-times, rows sorted; skipped above 2^30 products")    \
    X(mxm_masked, "C<L> = L L' on plus-pair; skipped above 2^33 steps")      \
    X(mxm_frontiers, "4 frontiers times A, under a complemented mask")       \
    X(transpose, "a matrix's first transpose, rows sorted")                  \
    X(build, "from shuffled host tuples")                                    \
    X(iterate, "every entry by a row iterator, through function calls")      \
    X(reduce, "the sum of a matrix, on the host")                            \
    X(ewise_add, "A + B, each a random three quarters of the graph")         \
    X(ewise_mult, "A .* B, likewise")                                        \
    X(ewise_union, "A - B with defaults, each half of the graph")            \
    X(apply, "-A")                                                           \
    X(select, "the entries below the diagonal")                              \
    X(select_value, "those with the greater half of the values")             \
    X(select_thunk, "the same by the older GxB_select")                      \
    X(apply_atan, "the arctangent of each entry")                            \
    X(extract, "A(I, I), I a random half of the vertices")                   \
    X(extract_vector, "u(I), u full and I a random list as long")            \
    X(extract_listed, "the same with a vector as the list")                  \
    X(assign, "A(I, I) += B, I a random half of the vertices")               \
    X(assign_scalar, "C<M> = x, C and M each half of the graph")             \
    X(assign_masked, "C<M> = A, C and M each half of the graph")             \
    X(kronecker, "a block of half the graph's size by a full 2 x 2")         \
    X(serialize, "to a blob, with the default compression")                  \
    X(deserialize, "from that blob")                                         \
    X(diag, "a matrix from a full vector")                                   \
    X(unpack_pack, "the CSR arrays, to the program and back")                \
    X(unload_load, "the same through a container")                           \
    X(take_diagonal, "the diagonal above the main one, as a vector")         \
    X(reshape, "to half as many rows, each twice as long")                   \
    X(sort, "the values of each row")                                        \
    X(sort_vector, "the permutation that sorts a full vector")               \
    X(resize, "to three quarters of the rows and columns")

#define ALGORITHM_ROWS(X)                                                           \
    X(bfs, "levels; the median and the worst of the sources")                       \
    X(bfs_parents, "levels and parents, likewise")                                  \
    X(sssp, "distances in fp32, likewise; skipped unless all weights are positive") \
    X(sssp_parents, "distances and parents, likewise")                              \
    X(sssp_spread, "distances by random weights from 1e-6 to 1e6")                  \
    X(pagerank, "one of 20 iterations in fp32, with its share of the set-up")       \
    X(pagerank_fp64, "the same in fp64")                                            \
    X(standard_bfs, "levels in standard calls, as LAGraph finds them")              \
    X(standard_pagerank, "one of 20 iterations in fp32, likewise")                  \
    X(components, "the least vertex of each one's component")                       \
    X(strong_components, "the same; an undirected graph keeps half of its entries") \
    X(spanning_forest, "of least weight")                                           \
    X(degrees, "every vertex's edges, in and out together")                         \
    X(triangles, "their number, orientation included")                              \
    X(clustering, "every vertex's coefficient; skipped above 2^34 steps")           \
    X(communities, "Leiden, without the weights")                                   \
    X(weighted_communities, "Leiden, with them")                                    \
    X(label_propagation, "one of 10 iterations, with its share of the set-up")      \
    X(betweenness, "from a batch of 4 sources")                                     \
    X(betweenness_64, "from a sample of 64 sources")                                \
    X(closeness, "harmonic, from a sample of 64 sources")                           \
    X(eigenvector, "one of 4 iterations, with its share of the set-up")             \
    X(katz, "the same")                                                             \
    X(hits, "the same")                                                             \
    X(similarity, "Jaccard's measure of each edge; skipped above 2^34 steps")       \
    X(most_similar, "the best candidate of every 64th vertex, likewise")            \
    X(walks, "16 uniform steps from each vertex")                                   \
    X(node2vec, "the same with p = 2 and q = 1/2")                                  \
    X(sample, "10 neighbours of each vertex")                                       \
    X(subgraph, "the ego network of the greatest hub")                              \
    X(kcore, "every vertex's core number")                                          \
    X(ktruss, "the 4-truss; skipped above 2^32 steps in the first round")

// Their matrices are N x N and fp32, unless the line says otherwise.
#define DENSE_ROWS(X)                                                             \
    X(dense_transpose, "between two matrices in row order")                       \
    X(reorder, "from row to column order")                                        \
    X(join_halves, "two halves, side by side in row order")                       \
    X(join_tiles, "25 x 40 tiles of 64 x 64, or smaller where N is under 2048")   \
    X(pack, "the lower triangle, from column order")                              \
    X(unpack, "and back, without a fill")                                         \
    X(dense_reduce, "the sum of a matrix, on the host")                           \
    X(reduce_rows, "the sum of each row, in row order")                           \
    X(reduce_columns, "the sum of each column, in row order")                     \
    X(upload, "the square, from malloc's memory")                                 \
    X(upload_packed, "the lower triangle, from a packed array")                   \
    X(upload_lower, "the lower triangle, from a full array")                      \
    X(download, "the square, to malloc's memory")                                 \
    X(download_packed, "the lower triangle, to a packed array")                   \
    X(download_lower, "the lower triangle, to a full array with zeros elsewhere") \
    X(gemm, "C = A B on plus-times, N/4 x N/4")                                   \
    X(gemm_fp64, "the same in fp64")                                              \
    X(gemm_fp16, "the same in half precision, beside OpenBLAS in fp32")           \
    X(gemm_fc32, "the same in single-precision complex")                          \
    X(gemm_fc64, "the same in double-precision complex")                          \
    X(gemm_min_plus, "the same in fp32 on min-plus")                              \
    X(gemm_tall, "N^2/256 x 128 times 128 x 64, as in a layer of a network")      \
    X(gemm_tall_16, "N^2/256 x 64 times 64 x 16")                                 \
    X(gemm_gradient, "A' B, where A is N^2/256 x 128 and B is N^2/256 x 64")      \
    X(gemv_by_row, "y = A x on plus-times, A in row order")                       \
    X(gemv_by_column, "the same in column order")                                 \
    X(schedule, "8 chains of upload, multiply and download")

#define DECLARE_ROW(name, description) void bench_##name(const Arena *arena);
GRAPH_ROWS(DECLARE_ROW)
ALGORITHM_ROWS(DECLARE_ROW)
DENSE_ROWS(DECLARE_ROW)

typedef struct {
    const char *name;
    const char *description;
    void (*run)(const Arena *arena);
} Row;

// Each ends with a row of NULLs.
extern const Row graph_rows[], algorithm_rows[], dense_rows[];

#endif
