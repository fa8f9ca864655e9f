// Bellman-Ford from several sources, with some negative weights. It repeats d = min(d, d min.+ A) until d
// stays the same.
#include "job.h"

enum { DEGREE = 12, SOURCES = 8 };

static double potential(GrB_Index vertex) {
    return (double)(vertex * 37 % 64);
}

// The potentials cancel around a cycle, so none is negative.
static GrB_Matrix random_graph(GrB_Index n) {
    Tuples tuples = new_tuples(DEGREE * n);
    for (GrB_Index i = 0; i < n; i++)
        for (int e = 0; e < DEGREE; e++) {
            GrB_Index j = skewed_below(n);
            add_tuple(&tuples, i, j, (double)(1 + random_below(255)) + potential(i) - potential(j));
        }
    return build_matrix(GrB_INT32, n, n, tuples, GrB_MIN_INT32);
}

static double sum_of_distances(GrB_Matrix A, GrB_Index n, GrB_Index source) {
    GrB_Vector d = new_vector(GrB_INT32, n), same = new_vector(GrB_BOOL, n), before;
    OK(GrB_Vector_setElement_INT32(d, 0, source));
    for (bool is_settled = false; !is_settled;) {
        OK(GrB_Vector_dup(&before, d));
        OK(GrB_vxm(d, NULL, GrB_MIN_INT32, GrB_MIN_PLUS_SEMIRING_INT32, d, A, NULL));
        if (vector_count(d) == vector_count(before)) {
            OK(GrB_eWiseMult(same, NULL, NULL, GrB_EQ_INT32, d, before, NULL));
            OK(GrB_Vector_reduce_BOOL(&is_settled, NULL, GrB_LAND_MONOID_BOOL, same, NULL));
        }
        GrB_free(&before);
    }
    double sum = vector_sum(d);
    GrB_free(&d), GrB_free(&same);
    return sum;
}

int main(int argc, char **argv) {
    GrB_Index n = job_start_at_scale(argc, argv);
    GrB_Matrix A = random_graph(n);
    report("build", matrix_count(A), EXACT);
    double sum = 0;
    for (int k = 0; k < SOURCES; k++)
        sum += sum_of_distances(A, n, random_below(n));
    report("search", sum, EXACT);
    GrB_free(&A);
    return job_finish();
}
