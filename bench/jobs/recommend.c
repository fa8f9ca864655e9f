// Collaborative filtering: gradient descent fits U V' to the known ratings R. The errors are E<R> = R - U V'.
// Each user moves by the mean of E(user, item) V(item, :) over its ratings, and each item likewise.
#include "job.h"

enum { RANK = 32, RATINGS_PER_USER = 16, USERS_PER_ITEM = 8, EPOCHS = 10 };

typedef struct {
    GrB_Matrix factors, gradient;
    GrB_Vector steps; // the learning rate over the number of ratings
    GrB_Descriptor orientation;
} Side;

static GrB_Matrix random_ratings(GrB_Index users, GrB_Index items) {
    Tuples tuples = new_tuples(RATINGS_PER_USER * users);
    for (GrB_Index user = 0; user < users; user++)
        for (int k = 0; k < RATINGS_PER_USER; k++) {
            GrB_Index item = skewed_below(items);
            add_tuple(&tuples, user, item, (double)(1 + random_below(5)));
        }
    return build_matrix(GrB_FP32, users, items, tuples, GrB_MAX_FP32);
}

static Side new_side(GrB_Matrix Ones, GrB_Index count, GrB_Descriptor orientation) {
    Side side = {full_matrix(count, RANK), new_matrix(GrB_FP32, count, RANK), new_vector(GrB_FP32, count),
                 orientation};
    OK(GrB_reduce(side.steps, NULL, NULL, GrB_PLUS_MONOID_FP32, Ones, orientation));
    OK(GrB_apply(side.steps, NULL, NULL, GrB_DIV_FP32, 0.2f, side.steps, NULL));
    return side;
}

static void descend(const Side *side, GrB_Matrix E, const Side *other) {
    OK(GrB_mxm(side->gradient, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, E, other->factors,
               side->orientation));
    scale_rows(side->gradient, side->steps, GrB_PLUS_TIMES_SEMIRING_FP32);
    OK(GrB_eWiseAdd(side->factors, NULL, NULL, GrB_PLUS_FP32, side->factors, side->gradient, NULL));
}

static void free_side(Side *side) {
    GrB_free(&side->factors), GrB_free(&side->gradient), GrB_free(&side->steps);
}

int main(int argc, char **argv) {
    GrB_Index n = job_start_at_scale(argc, argv), m = n / USERS_PER_ITEM;
    GrB_Matrix R = random_ratings(n, m), E = new_matrix(GrB_FP32, n, m);
    OK(GrB_apply(E, NULL, NULL, GrB_SECOND_FP32, R, 1.0f, NULL));
    Side users = new_side(E, n, NULL), items = new_side(E, m, GrB_DESC_T0);
    report("build", matrix_count(R), EXACT);

    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        OK(GrB_mxm(E, R, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, users.factors, items.factors, GrB_DESC_RST1));
        OK(GrB_eWiseMult(E, NULL, NULL, GrB_MINUS_FP32, R, E, NULL));
        descend(&users, E, &items);
        descend(&items, E, &users);
    }
    OK(GrB_eWiseMult(E, NULL, NULL, GrB_TIMES_FP32, E, E, NULL));
    report("train", matrix_sum(E), FP32_ROUNDING);
    free_side(&users), free_side(&items), GrB_free(&R), GrB_free(&E);
    return job_finish();
}
