// A graph database's traffic, after FalkorDB: small updates between short queries. The number of operations
// does not grow with the graph.
#include "job.h"

enum { SOURCES = 4, DEGREE = 8, MOST_NEIGHBOURS = 256 };

static GrB_Index n, first_edges, *from, *to;
static GrB_Matrix A, Added, Deleted; // With deltas, the graph is A + Added - Deleted.
static GrB_Vector line;

static GrB_Matrix random_sources(void) {
    GrB_Matrix F = new_matrix(GrB_BOOL, SOURCES, n);
    for (GrB_Index s = 0; s < SOURCES; s++)
        OK(GrB_Matrix_setElement_BOOL(F, true, s, random_below(n)));
    return F;
}

// Counts the pairs of a source and a vertex that a walk of that many edges joins.
static double walk(int depth, GrB_Descriptor direction) {
    GrB_Matrix F = random_sources();
    for (int hop = 0; hop < depth; hop++)
        OK(GrB_mxm(F, NULL, NULL, GxB_ANY_PAIR_BOOL, F, A, direction));
    double count = matrix_count(F);
    GrB_free(&F);
    return count;
}

static double walk_with_deltas(int depth) {
    GrB_Matrix F = random_sources();
    for (int hop = 0; hop < depth; hop++) {
        GrB_Matrix Gone = new_matrix(GrB_BOOL, SOURCES, n), New = new_matrix(GrB_BOOL, SOURCES, n);
        OK(GrB_mxm(Gone, NULL, NULL, GxB_ANY_PAIR_BOOL, F, Deleted, NULL));
        OK(GrB_mxm(New, NULL, NULL, GxB_ANY_PAIR_BOOL, F, Added, NULL));
        OK(GrB_mxm(F, Gone, NULL, GxB_ANY_PAIR_BOOL, F, A, GrB_DESC_RSC));
        OK(GrB_eWiseAdd(F, NULL, NULL, GrB_LOR, F, New, NULL));
        GrB_free(&Gone), GrB_free(&New);
    }
    double count = matrix_count(F);
    GrB_free(&F);
    return count;
}

// Sums the ids of a vertex's neighbours: out-neighbours with GrB_DESC_T0, and in-neighbours with NULL.
static double neighbours(GrB_Descriptor direction) {
    GrB_Index found[MOST_NEIGHBOURS], count = MOST_NEIGHBOURS, sum = 0;
    bool values[MOST_NEIGHBOURS];
    OK(GrB_Col_extract(line, NULL, NULL, A, GrB_ALL, n, random_below(n), direction));
    OK(GrB_Vector_extractTuples_BOOL(found, values, &count, line));
    for (GrB_Index k = 0; k < count; k++)
        sum += found[k];
    return (double)sum;
}

static bool has_edge(GrB_Index i, GrB_Index j) {
    bool value;
    GrB_Info info = GrB_Matrix_extractElement_BOOL(&value, A, i, j);
    OK(info);
    return info == GrB_SUCCESS;
}

static void add_edge(GrB_Matrix M) {
    GrB_Index i = random_below(n), j = random_below(n);
    OK(GrB_Matrix_setElement_BOOL(M, true, i, j));
}

static void remove_edge(void) {
    GrB_Index e = random_below(first_edges);
    OK(GrB_Matrix_removeElement(A, from[e], to[e]));
}

// ---- The requests. Each returns its answer.

static double query(int round) {
    return walk(1 + round % 3, NULL);
}

static double read_row(int round) {
    (void)round;
    return neighbours(GrB_DESC_T0);
}

static double look_up(int round) {
    GrB_Index e = random_below(first_edges);
    return has_edge(from[e], to[e] ^ (GrB_Index)(round % 2));
}

static double query_backwards(int round) {
    return round % 3 ? neighbours(NULL) : walk(2, GrB_DESC_T1);
}

static double update_deltas(int round) {
    for (int k = 0; k < 4; k++)
        add_edge(Added);
    GrB_Index e = random_below(first_edges);
    OK(GrB_Matrix_setElement_BOOL(Deleted, true, from[e], to[e]));
    return walk_with_deltas(1 + round % 3);
}

static double flush_deltas(int round) {
    (void)round;
    OK(GrB_transpose(A, Deleted, NULL, A, GrB_DESC_RSCT0));
    OK(GrB_assign(A, Added, NULL, Added, GrB_ALL, n, GrB_ALL, n, GrB_DESC_S));
    return matrix_count(A);
}

static double insert_and_read(int round) {
    add_edge(A);
    return round % 2 ? query(round) : read_row(round);
}

static double remove_and_read(int round) {
    remove_edge();
    return round % 2 ? query(round) : matrix_count(A);
}

static double overwrite_and_query(int round) {
    OK(GrB_Matrix_setElement_BOOL(A, true, from[round], to[round]));
    return walk(1, NULL);
}

static double merge_edge(int round) {
    (void)round;
    GrB_Index i = random_below(n), j = random_below(n);
    if (has_edge(i, j))
        return 0;
    OK(GrB_Matrix_setElement_BOOL(A, true, i, j));
    return 1;
}

static double insert_in_bulk(int round) {
    (void)round;
    for (int k = 0; k < 100000 && (GrB_Index)k < n; k++)
        add_edge(A);
    return matrix_count(A);
}

static double grow_and_query(int round) {
    (void)round;
    n++;
    OK(GrB_Matrix_resize(A, n, n));
    return walk(1, NULL);
}

static const struct {
    const char *name;
    double (*request)(int round);
    int rounds;
} phases[] = {
    {"query", query, 6000},
    {"read_row", read_row, 20000},
    {"look_up", look_up, 200000},
    {"query_backwards", query_backwards, 30},
    {"update_deltas", update_deltas, 1000},
    {"flush_deltas", flush_deltas, 1},
    {"insert_and_read", insert_and_read, 100},
    {"remove_and_read", remove_and_read, 100},
    {"overwrite_and_query", overwrite_and_query, 50},
    {"merge_edge", merge_edge, 50},
    {"insert_in_bulk", insert_in_bulk, 1},
    {"grow_and_query", grow_and_query, 50},
};

static void load(void) {
    first_edges = DEGREE * n;
    from = allocate(first_edges, sizeof *from), to = allocate(first_edges, sizeof *to);
    for (GrB_Index e = 0; e < first_edges; e++)
        from[e] = random_below(n), to[e] = random_below(n);
    A = new_matrix(GrB_BOOL, n, n), Added = new_matrix(GrB_BOOL, n, n), Deleted = new_matrix(GrB_BOOL, n, n);
    line = new_vector(GrB_BOOL, n);
    GrB_Scalar yes;
    OK(GrB_Scalar_new(&yes, GrB_BOOL));
    OK(GrB_Scalar_setElement_BOOL(yes, true));
    OK(GxB_Matrix_build_Scalar(A, from, to, yes, first_edges));
    GrB_free(&yes);
}

int main(int argc, char **argv) {
    n = job_start_at_scale(argc, argv);
    load();
    report("build", matrix_count(A), EXACT);
    for (size_t p = 0; p < sizeof phases / sizeof *phases; p++) {
        double sum = 0;
        for (int round = 0; round < phases[p].rounds; round++)
            sum += phases[p].request(round);
        OK(GrB_wait(A, GrB_MATERIALIZE));
        report(phases[p].name, sum, EXACT);
    }
    GrB_free(&A), GrB_free(&Added), GrB_free(&Deleted), GrB_free(&line), free(from), free(to);
    return job_finish();
}
