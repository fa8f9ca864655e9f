// Inference in a sparse deep network, as in the Graph Challenge. Each layer makes
// Y = min(relu(Y W + bias), 32).
#include "job.h"

enum { NEURONS = 1024, LINKS = 32, LAYERS = 12 };

// Each neuron has LINKS links in and as many out, since an odd stride meets no neuron twice.
static GrB_Matrix random_layer(void) {
    Tuples tuples = new_tuples((GrB_Index)NEURONS * LINKS);
    GrB_Index stride = random_below(NEURONS) | 1;
    for (GrB_Index i = 0; i < NEURONS; i++)
        for (GrB_Index k = 0; k < LINKS; k++)
            add_tuple(&tuples, i, (i + k * stride) % NEURONS, (0.5 + uniform()) / 16);
    return build_matrix(GrB_FP32, NEURONS, NEURONS, tuples, GrB_PLUS_FP32);
}

// The images differ in brightness. The dim ones die out within a few layers, and the others fill up.
static GrB_Matrix random_images(GrB_Index count) {
    Tuples tuples = new_tuples(count * NEURONS / 2);
    for (GrB_Index image = 0; image < count; image++) {
        GrB_Index longest_gap = 1 + random_below(8);
        for (GrB_Index pixel = 1; pixel < NEURONS; pixel += 2 + random_below(longest_gap))
            add_tuple(&tuples, image, pixel, 1);
    }
    return build_matrix(GrB_FP32, count, NEURONS, tuples, GrB_PLUS_FP32);
}

int main(int argc, char **argv) {
    GrB_Matrix Y = random_images(job_start(argc, argv, "the number of images", 1, 1000000));
    report("build", matrix_count(Y), EXACT);
    for (int layer = 0; layer < LAYERS; layer++) {
        GrB_Matrix W = random_layer();
        OK(GrB_mxm(Y, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, Y, W, NULL));
        OK(GrB_apply(Y, NULL, NULL, GrB_PLUS_FP32, Y, -0.3f, NULL));
        OK(GrB_select(Y, NULL, NULL, GrB_VALUEGT_FP32, Y, 0.0f, NULL));
        OK(GrB_apply(Y, NULL, NULL, GrB_MIN_FP32, Y, 32.0f, NULL));
        GrB_free(&W);
    }
    report("infer", matrix_sum(Y), FP32_ROUNDING);
    GrB_free(&Y);
    return job_finish();
}
