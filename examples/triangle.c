// The lower triangle of a column-major array goes into a packed matrix, through a blob, and back to an array.
//
//     cc triangle.c $(pkg-config --cflags --libs grapnel) -o triangle && ./triangle
#include <grapnel.h>

// Each column of the arrays has an element of padding.
enum { N = 4, LD = N + 1, LENGTH = LD * N };

static void check(GrB_Info status) {
    if (status != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_last_error());
        exit(EXIT_FAILURE);
    }
}

static GrB_Matrix through_a_blob(GrB_Matrix A) {
    GrB_Index size = 0;
    GrB_Matrix B = NULL;
    check(GrB_Matrix_serializeSize(&size, A)); // exact
    void *blob = malloc(size);
    check(GrB_Matrix_serialize(blob, &size, A));
    check(GrB_Matrix_deserialize(&B, NULL, blob, size)); // only a user-defined type must be given
    free(blob);
    return B;
}

int main(void) {
    float in[LENGTH];
    float out[LENGTH];
    for (int k = 0; k < LENGTH; k++) {
        in[k] = (float)(k + 1);
        out[k] = -1;
    }
    check(GrB_init(GrB_NONBLOCKING));

    const gn_layout *lower =
        GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_COLUMN, .leading_dimension = LD, .part = GN_PART_LOWER);
    GrB_Matrix L = NULL;
    check(gn_matrix_new(&L, GrB_FP32, N, N, GN_FORMAT_PACKED_LOWER));
    check(gn_matrix_upload(L, in, LENGTH, lower, NULL));

    GrB_Matrix copy = through_a_blob(L);
    gn_event *event = NULL;
    check(gn_matrix_download(out, LENGTH, lower, copy, &event));
    // Other work may go here, if it leaves `out` alone.
    check(gn_event_wait(event));
    gn_event_free(&event);

    // The triangle is back, with zeros above it, and the padding is as it was.
    int right = 0;
    for (int j = 0; j < N; j++) {
        for (int i = 0; i < N; i++)
            right += out[j * LD + i] == (i >= j ? in[j * LD + i] : 0);
        right += out[j * LD + N] == -1;
    }
    printf("%d of %d elements are right\n", right, LENGTH);

    check(GrB_free(&L));
    check(GrB_free(&copy));
    check(GrB_finalize());
    return right == LENGTH ? EXIT_SUCCESS : EXIT_FAILURE;
}
