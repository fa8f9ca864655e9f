// Under a small mask, an element-wise operation does not go through the whole of its inputs.
#include "api/both_devices.h"
#include "api/counted_memory.h"

#define SIZE (GrB_INDEX_MAX + 1)

// No memory could hold a whole result that is made from `threes`. The mask is false at 9.
static GrB_Vector threes, few, mask, w;

static GrB_Vector vector_of(const GrB_Index *indices, const int32_t *values, GrB_Index count) {
    GrB_Vector v = NULL;
    OK(GrB_Vector_new(&v, GrB_INT32, SIZE));
    OK(GrB_Vector_build(v, indices, values, count, NULL));
    return v;
}

static void begin(void) {
    OK(GrB_Vector_new(&threes, GrB_INT32, SIZE));
    OK(GrB_assign(threes, NULL, NULL, 3, GrB_ALL, SIZE, NULL));
    few = vector_of(LIST(2, 4, 9), (int32_t[]){20, 40, 90}, 3);
    mask = vector_of(LIST(2, 7, 9), (int32_t[]){1, 1, 0}, 3);
    w = vector_of(LIST(0, 7), (int32_t[]){-1, -1}, 2);
}

static void end(void) {
    OK(GrB_free(&threes));
    OK(GrB_free(&few));
    OK(GrB_free(&mask));
    OK(GrB_free(&w));
}

// The output's entries, each as "index:value".
static const char *listing(void) {
    enum { MOST_ENTRIES = 8 };
    static char text[256];
    GrB_Index indices[MOST_ENTRIES], count = MOST_ENTRIES;
    int32_t values[MOST_ENTRIES];
    OK(GrB_Vector_extractTuples(indices, values, &count, w));
    text[0] = '\0';
    for (size_t k = 0; k < count; k++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "%s%" PRIu64 ":%d", k ? " " : "",
                 indices[k], values[k]);
    return text;
}

#define LEAVES(call, text) (OK(call), expect_text(listing(), text, __FILE__, __LINE__))

WORKS_ON_BOTH(small_masks, in_unions) {
    begin();
    LEAVES(GrB_eWiseAdd(w, mask, NULL, GrB_PLUS_INT32, few, threes, NULL), "0:-1 2:23 7:3");
    LEAVES(GrB_eWiseAdd(w, mask, NULL, GrB_PLUS_INT32, threes, few, GrB_DESC_RS), "2:23 7:3 9:93");
    GrB_Scalar five = literal_scalar(GrB_INT32, "5");
    LEAVES(GxB_eWiseUnion(w, mask, NULL, GrB_PLUS_INT32, threes, five, few, five, NULL), "2:23 7:8 9:93");
    end();
}

WORKS_ON_BOTH(small_masks, in_intersections) {
    begin();
    LEAVES(GrB_eWiseMult(w, mask, NULL, GxB_FIRSTI_INT32, threes, threes, NULL), "0:-1 2:2 7:7");
    end();
}

WORKS_ON_BOTH(small_masks, in_select) {
    begin();
    LEAVES(GrB_select(w, mask, NULL, GrB_ROWLE, threes, 5, NULL), "0:-1 2:3");
    end();
}

WORKS_ON_BOTH(small_masks, in_apply) {
    begin();
    LEAVES(GrB_apply(w, mask, NULL, GrB_ROWINDEX_INT32, threes, 1, NULL), "0:-1 2:3 7:8");
    end();
}

// A pass over the input would need a flag for each of its entries.
Test(small_masks_in_memory, a_sparse_input_is_searched) {
    enum { ENTRIES = 100000 };
    static GrB_Index evens[ENTRIES];
    static int32_t halves[ENTRIES];
    for (size_t k = 0; k < ENTRIES; k++) {
        evens[k] = 2 * k;
        halves[k] = (int32_t)k;
    }
    counted_memory_start();
    begin();
    GrB_Vector u = vector_of(evens, halves, ENTRIES);
    long before = bytes_allocated;
    LEAVES(GrB_assign(w, mask, NULL, u, GrB_ALL, SIZE, NULL), "0:-1 2:1");
    LEAVES(GrB_apply(w, mask, NULL, GrB_AINV_INT32, u, NULL), "0:-1 2:-1");
    LEAVES(GrB_eWiseAdd(w, mask, NULL, GrB_PLUS_INT32, u, few, NULL), "0:-1 2:21");
    cr_expect_lt(bytes_allocated - before, ENTRIES, "%ld bytes", bytes_allocated - before);
    OK(GrB_free(&u));
    end();
    OK(GrB_finalize());
}

// Without its mask, this product of a column and a row would have a million entries.
Test(small_masks_in_memory, an_edited_mask_still_bounds_a_product) {
    enum { N = 1000, ENTRIES = 20 * N };
    counted_memory_start();
    GrB_Matrix M = NULL, U = NULL, C = NULL;
    OK(GrB_Matrix_new(&M, GrB_BOOL, N, N));
    OK(GrB_Matrix_new(&U, GrB_INT64, N, 1));
    OK(GrB_Matrix_new(&C, GrB_INT64, N, N));
    for (GrB_Index k = 0; k < ENTRIES; k++) {
        OK(GrB_Matrix_setElement(U, (int64_t)k, k % N, 0));
        OK(GrB_Matrix_setElement(M, true, k % N, 1 + k / N));
    }
    OK(GrB_wait(U, GrB_MATERIALIZE));
    OK(GrB_wait(M, GrB_MATERIALIZE));
    OK(GrB_Matrix_setElement(M, true, 0, 0));
    long before = bytes_allocated;
    OK(GrB_mxm(C, M, NULL, GrB_PLUS_TIMES_SEMIRING_INT64, U, U, GrB_DESC_RST1));
    GrB_Index entries = 0;
    OK(GrB_Matrix_nvals(&entries, C));
    cr_expect_eq(entries, ENTRIES + 1);
    cr_expect_lt(bytes_allocated - before, 4L * N * N, "%ld bytes", bytes_allocated - before);
    GrB_free(&M), GrB_free(&U), GrB_free(&C);
    OK(GrB_finalize());
}
