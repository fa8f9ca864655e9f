// Load, unload and containers.
#include <sys/mman.h>

#include "api/both_devices.h"
#include "api/oracle_functions.h"
#include "api/parcel.h"
#include "api/refusal.h"

static GxB_Container container;

static void start(void) {
    literals_start_on_cpu();
    OK(GxB_Container_new(&container));
}

static void stop(void) {
    OK(GxB_Container_free(&container));
    literals_stop();
}

TestSuite(load, .init = start, .fini = stop);

typedef struct {
    void *data;
    GrB_Type type;
    uint64_t length, bytes;
    int handling;
} Unloaded;

static GrB_Info unload(Unloaded *u, GrB_Vector v) {
    return GxB_Vector_unload(v, &u->data, &u->type, &u->length, &u->bytes, &u->handling, NULL);
}

// A write to the copy would end the test.
static void *lend(GrB_Vector v, const int32_t *numbers, uint64_t count) {
    size_t bytes = count * sizeof *numbers;
    void *page = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    memcpy(page, numbers, bytes);
    cr_assert_eq(mprotect(page, bytes, PROT_READ), 0);
    OK(GxB_Vector_load(v, &page, GrB_INT32, count, bytes, GxB_IS_READONLY, NULL));
    return page;
}

Test(load, a_vector_takes_the_type_and_length_of_its_array) {
    GrB_Vector v = integers("1 _");
    Unloaded out = {0};
    REFUSES(GrB_INVALID_OBJECT, "only 1", unload(&out, v));
    void *array = parcel_copy((double[]){0.5, 1.5, 2.5, 0}, 32), *given = array;
    REFUSES(GrB_INVALID_VALUE, "needs 5", GxB_Vector_load(v, &array, GrB_FP64, 5, 32, GrB_DEFAULT, NULL));
    REFUSES(GrB_INVALID_VALUE, "handling", GxB_Vector_load(v, &array, GrB_FP64, 3, 32, 99, NULL));
    HOLDS(v, "1 _");
    OK(GxB_Vector_load(v, &array, GrB_FP64, 3, 32, GrB_DEFAULT, NULL));
    cr_expect_null(array);
    OK(GrB_Vector_setElement(v, 9.0, 1));
    HOLDS(v, "0.5 9 2.5");
    OK(unload(&out, v));
    cr_expect(out.data == given && out.type == GrB_FP64 && out.length == 3 && out.bytes == 32 &&
              out.handling == GrB_DEFAULT);
    HOLDS(v, "");
    free(out.data);
}

WORKS_ON_BOTH(load_on_devices, a_read_only_array_is_neither_written_nor_kept) {
    GrB_Vector v = integers("_"), copy = NULL, w = integers("_ _ _"), negated = integers("_ _ _");
    void *page = lend(v, (int32_t[]){1, 2, 3}, 3);
    REFUSES(GxB_OUTPUT_IS_READONLY, "read-only", GrB_Vector_setElement(v, 9, 0));
    OK(GrB_Vector_dup(&copy, v));
    OK(GrB_assign(w, NULL, NULL, v, GrB_ALL, 3, NULL));
    OK(GrB_apply(negated, NULL, NULL, GrB_AINV_INT32, v, NULL));
    Unloaded out = {0};
    OK(unload(&out, v));
    cr_expect(out.data == page && out.handling == GxB_IS_READONLY);
    munmap(page, 12);
    HOLDS(copy, "1 2 3");
    HOLDS(w, "1 2 3");
    HOLDS(negated, "-1 -2 -3");
    OK(GrB_free(&copy));
}

Test(load, read_only_arrays_pass_through_a_matrix) {
    void *pages[] = {lend(container->p, (int32_t[]){0, 2, 3}, 3), lend(container->i, (int32_t[]){2, 0, 1}, 3),
                     lend(container->x, (int32_t[]){7}, 1)};
    container->nrows = container->nvals = 3;
    container->ncols = 2;
    container->format = GxB_SPARSE;
    container->orientation = GrB_COLMAJOR;
    container->iso = container->jumbled = true;
    GrB_Matrix A = literal_matrix(GrB_FP32, "1"), copy = NULL;
    OK(GxB_load_Matrix_from_Container(A, container, NULL));
    OK(GrB_Matrix_dup(&copy, A));
    OK(GxB_unload_Matrix_into_Container(A, container, NULL));
    GrB_Vector vectors[] = {container->p, container->i, container->x};
    for (size_t k = 0; k < 3; k++) {
        Unloaded out = {0};
        OK(unload(&out, vectors[k]));
        cr_expect(out.data == pages[k] && out.handling == GxB_IS_READONLY);
        munmap(pages[k], 1);
    }
    HOLDS(copy, "7 _; _ 7; 7 _");
    OK(GrB_free(&copy));
}

Test(load, clearing_lets_go_of_a_read_only_array) {
    GrB_Vector v = integers("_");
    void *page = lend(v, (int32_t[]){1, 2}, 2);
    OK(GrB_Vector_clear(v));
    munmap(page, 1);
    OK(GrB_Vector_setElement(v, 5, 1));
    HOLDS(v, "_ 5");
}

Test(load, a_container_has_the_format_that_was_packed) {
    const int sparsities[] = {GxB_SPARSE, GxB_HYPERSPARSE, GxB_BITMAP, GxB_FULL};
    for (ParcelFormat format = 0; format < PARCEL_FORMATS; format++) {
        GrB_Matrix A = sparse("1 2 3; 4 5 6"), B = literal_matrix(GrB_BOOL, "1");
        Parcel parcel;
        OK(parcel_unpack(SIDE_GRAPNEL, A, &parcel, format, false));
        OK(parcel_pack(SIDE_GRAPNEL, A, &parcel, NULL));
        OK(GxB_unload_Matrix_into_Container(A, container, NULL));
        cr_expect(container->format == sparsities[format % 4] && container->nvals == 6 &&
                  container->nrows == 2);
        HOLDS(container->x, container->orientation == GrB_ROWMAJOR ? "1 2 3 4 5 6" : "1 4 2 5 3 6");
        OK(GrB_apply(container->x, NULL, NULL, GrB_AINV_INT32, container->x, NULL));
        OK(GxB_load_Matrix_from_Container(B, container, NULL));
        HOLDS(B, "-1 -2 -3; -4 -5 -6");
        HOLDS(container->x, "");
    }
}

Test(load, vectors_pass_as_columns) {
    const char *texts[] = {"_ _ _", "_ 4 _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _ _", "1 _ 2",
                           "1 2"};
    for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) {
        GrB_Vector v = integers(texts[k]);
        OK(GxB_unload_Vector_into_Container(v, container, NULL));
        cr_expect(container->ncols == 1 && container->orientation == GrB_COLMAJOR);
        HOLDS(v, "");
        OK(GxB_load_Vector_from_Container(v, container, NULL));
        HOLDS(v, texts[k]);
    }
}

Test(load, a_bad_container_keeps_its_arrays) {
    GrB_Matrix A = sparse("_ _ _; _ _ _"), B = sparse("8");
    Parcel parcel = {AS_CSR, WITH_OFFSETS(0, 1, 2), WITH_INDICES(2, 0), WITH_VALUES(1, 2)};
    OK(parcel_pack(SIDE_GRAPNEL, A, &parcel, NULL));
    OK(GxB_unload_Matrix_into_Container(A, container, NULL));
    struct GxB_Container_struct good = *container;
#define WITH_CHANGE(change, status, words)                                      \
    container->change;                                                          \
    REFUSES(status, words, GxB_load_Matrix_from_Container(B, container, NULL)); \
    *container = good
    WITH_CHANGE(nvals = 1, GrB_INVALID_VALUE, "last offset is 2");
    WITH_CHANGE(nrows = 3, GrB_INVALID_VALUE, "offsets has 3");
    WITH_CHANGE(ncols = 2, GrB_INVALID_OBJECT, "not below 2");
    WITH_CHANGE(format = 3, GrB_INVALID_VALUE, "format 3");
    WITH_CHANGE(format = GxB_BITMAP, GrB_INVALID_VALUE, "bitmap has 0");
    WITH_CHANGE(x = good.i, GrB_INVALID_VALUE, "twice");
    WITH_CHANGE(i = literal_vector(GrB_FP64, "2 0"), GrB_INVALID_VALUE, "cannot be of");
    WITH_CHANGE(p = NULL, GrB_NULL_POINTER, "offsets");
    REFUSES(GrB_INVALID_OBJECT, "one column", GxB_load_Vector_from_Container(integers("1"), container, NULL));
    HOLDS(B, "8");
    OK(GxB_load_Matrix_from_Container(B, container, NULL));
    HOLDS(B, "_ _ 1; 2 _ _");
}

// ---- Against SuiteSparse 10

static void expect_same_vector(GrB_Vector ours, GrB_Vector theirs) {
    Unloaded a = {0}, b = {0};
    OK(unload(&a, ours));
    OK(THEIR(GxB_Vector_unload)(theirs, &b.data, &b.type, &b.length, &b.bytes, &b.handling, NULL));
    cr_assert_eq(a.length, b.length);
    cr_expect(a.length == 0 || memcmp(a.data, b.data, a.bytes) == 0);
    free(a.data);
    free(b.data);
}

Test(load, containers_agree_with_the_oracle) {
    if (!THEIR(GxB_Container_new))
        cr_skip_test("the oracle has no containers");
    api_tables_open();
    for (GrB_Index size = 3; size <= 2048; size *= 4) {
        GrB_Matrix A[SIDE_COUNT] = {0};
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const ApiTable *api = api_table(side);
            OK(api->GrB_Matrix_new(&A[side], side == SIDE_ORACLE ? oracle_object("GrB_INT32") : GrB_INT32,
                                   size, size));
            for (int32_t k = 0; k < 4; k++)
                OK(api->GrB_Matrix_setElement_INT32(A[side], k, (GrB_Index)k / 2 * (size - 1),
                                                    (GrB_Index)k % 2));
            OK(api->GrB_Matrix_wait(A[side], GrB_MATERIALIZE));
        }
        GxB_Container theirs = NULL;
        OK(THEIR(GxB_Container_new)(&theirs));
        OK(THEIR(GxB_unload_Matrix_into_Container)(A[SIDE_ORACLE], theirs, NULL));
        OK(GxB_unload_Matrix_into_Container(A[SIDE_GRAPNEL], container, NULL));
        cr_assert(container->nrows == theirs->nrows && container->nvals == theirs->nvals &&
                      container->format == theirs->format && container->orientation == theirs->orientation &&
                      container->iso == theirs->iso,
                  "size %d: format %d, and theirs %d", (int)size, container->format, theirs->format);
        expect_same_vector(container->p, theirs->p);
        expect_same_vector(container->h, theirs->h);
        expect_same_vector(container->i, theirs->i);
        expect_same_vector(container->b, theirs->b);
        if (container->format != GxB_BITMAP)
            expect_same_vector(container->x, theirs->x);
        OK(THEIR(GxB_Container_free)(&theirs));
        for (Side side = 0; side < SIDE_COUNT; side++)
            OK(api_table(side)->GrB_Matrix_free(&A[side]));
    }
    api_tables_close();
}
