// Forward passes of a two-layer graph convolutional network: Z = softmax(A relu(A X W1 + b) W2).
#include "job.h"

enum { INPUTS = 128, HIDDEN = 64, CLASSES = 16, DEGREE = 8 };

#define EXP_SOURCE "void my_exp(float *z, const float *x) { *z = expf(*x); }"
static void my_exp(void *z, const void *x) {
    *(float *)z = expf(*(const float *)x);
}

#define RSQRT_SOURCE "void my_rsqrt(float *z, const float *x) { *z = 1 / sqrtf(*x); }"
static void my_rsqrt(void *z, const void *x) {
    *(float *)z = 1 / sqrtf(*(const float *)x);
}

typedef struct {
    GrB_Matrix A, X, W1, W2, Bias;
    GrB_Matrix T, H, U, Z; // T = X W1, H is the hidden layer, and U = H W2
    GrB_Vector v;          // a value for each vertex
    GrB_UnaryOp exp, rsqrt;
} Network;

static GrB_Matrix skewed_graph(GrB_Index n) {
    Tuples tuples = new_tuples((2 * DEGREE + 1) * n);
    for (GrB_Index i = 0; i < n; i++) {
        add_tuple(&tuples, i, i, 1);
        for (int e = 0; e < DEGREE; e++) {
            GrB_Index j = skewed_below(n);
            add_tuple(&tuples, i, j, 1);
            add_tuple(&tuples, j, i, 1);
        }
    }
    return build_matrix(GrB_FP32, n, n, tuples, GrB_FIRST_FP32);
}

static Network new_network(GrB_Index n) {
    Network net = {.T = new_matrix(GrB_FP32, n, HIDDEN),
                   .H = new_matrix(GrB_FP32, n, HIDDEN),
                   .U = new_matrix(GrB_FP32, n, CLASSES),
                   .Z = new_matrix(GrB_FP32, n, CLASSES),
                   .Bias = new_matrix(GrB_FP32, HIDDEN, HIDDEN),
                   .v = new_vector(GrB_FP32, n)};
    net.A = skewed_graph(n);
    net.X = full_matrix(n, INPUTS);
    net.W1 = full_matrix(INPUTS, HIDDEN);
    net.W2 = full_matrix(HIDDEN, CLASSES);
    for (GrB_Index j = 0; j < HIDDEN; j++)
        OK(GrB_Matrix_setElement_FP64(net.Bias, uniform() - 0.5, j, j));
    OK(GxB_UnaryOp_new(&net.exp, my_exp, GrB_FP32, GrB_FP32, "my_exp", EXP_SOURCE));
    OK(GxB_UnaryOp_new(&net.rsqrt, my_rsqrt, GrB_FP32, GrB_FP32, "my_rsqrt", RSQRT_SOURCE));
    return net;
}

// A = D^-1/2 A D^-1/2, where D has the degrees.
static void normalise(const Network *net) {
    GrB_Matrix D;
    OK(GrB_reduce(net->v, NULL, NULL, GrB_PLUS_MONOID_FP32, net->A, NULL));
    OK(GrB_apply(net->v, NULL, NULL, net->rsqrt, net->v, NULL));
    OK(GrB_Matrix_diag(&D, net->v, 0));
    OK(GrB_mxm(net->A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, D, net->A, NULL));
    OK(GrB_mxm(net->A, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, net->A, D, NULL));
    GrB_free(&D);
}

static void softmax(GrB_Matrix Z, GrB_Vector v, GrB_UnaryOp exponential) {
    OK(GrB_reduce(v, NULL, NULL, GrB_MAX_MONOID_FP32, Z, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_FP32, v, NULL));
    scale_rows(Z, v, GrB_MIN_PLUS_SEMIRING_FP32);
    OK(GrB_apply(Z, NULL, NULL, exponential, Z, NULL));
    OK(GrB_reduce(v, NULL, NULL, GrB_PLUS_MONOID_FP32, Z, NULL));
    OK(GrB_apply(v, NULL, NULL, GrB_MINV_FP32, v, NULL));
    scale_rows(Z, v, GrB_PLUS_TIMES_SEMIRING_FP32);
}

// Returns the sum, over the vertices, of the likeliest class's probability.
static double forward(const Network *net) {
    GrB_Semiring times = GrB_PLUS_TIMES_SEMIRING_FP32;
    OK(GrB_mxm(net->T, NULL, NULL, times, net->X, net->W1, NULL));
    OK(GrB_mxm(net->H, NULL, NULL, times, net->A, net->T, NULL));
    OK(GrB_mxm(net->H, NULL, NULL, GrB_MIN_PLUS_SEMIRING_FP32, net->H, net->Bias, NULL));
    OK(GrB_apply(net->H, NULL, NULL, GrB_MAX_FP32, net->H, 0.0f, NULL));
    OK(GrB_mxm(net->U, NULL, NULL, times, net->H, net->W2, NULL));
    OK(GrB_mxm(net->Z, NULL, NULL, times, net->A, net->U, NULL));
    softmax(net->Z, net->v, net->exp);
    OK(GrB_reduce(net->v, NULL, NULL, GrB_MAX_MONOID_FP32, net->Z, NULL));
    return vector_sum(net->v);
}

int main(int argc, char **argv) {
    Network net = new_network(job_start_at_scale(argc, argv));
    report("build", matrix_count(net.A), EXACT);
    normalise(&net);
    report("normalise", matrix_sum(net.A), FP32_ROUNDING);
    report("first_pass", forward(&net), FP32_ROUNDING);
    double sum = 0;
    for (int pass = 0; pass < 3; pass++)
        sum += forward(&net);
    report("three_passes", sum, FP32_ROUNDING);

    GrB_free(&net.A), GrB_free(&net.X), GrB_free(&net.W1), GrB_free(&net.W2), GrB_free(&net.Bias);
    GrB_free(&net.T), GrB_free(&net.H), GrB_free(&net.U), GrB_free(&net.Z), GrB_free(&net.v);
    GrB_free(&net.exp), GrB_free(&net.rsqrt);
    return job_finish();
}
