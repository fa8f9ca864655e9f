// Buffers take a caller's arrays, and give theirs away, without a copy.
#include "api/both_devices.h"
#include "core/task/host.h"
#include "core/task/operand.h"

static int releases;

static void release_counted(void *array) {
    releases++;
    free(array);
}

static Buffer *adopted(Scope *scope, const void *elements, uint64_t count, size_t size) {
    Buffer *buffer = scope_buffer(scope, count, size);
    void *array = malloc(count * size);
    cr_assert(buffer && array);
    buffer_adopt(buffer,
                 (HostArray){memcpy(array, elements, count * size), release_counted, count * size, 0});
    return buffer;
}

static GrB_Vector adopted_vector(void) {
    GrB_Vector u = integers("_ _ _");
    Scope scope = {0};
    Storage row = storage_of_buffer(adopted(&scope, (int32_t[]){1, 2, 3}, 3, sizeof(int32_t)), GrB_INT32);
    matrix_replace((Matrix *)u, &row);
    OK(scope_close(&scope));
    return u;
}

// This is how an unpack takes the values of a full vector. The data is NULL if they would need a copy.
static HostArray take_values(GrB_Vector u) {
    Scope scope = {0};
    Buffer *values = operand_snapshot(&scope, (Matrix *)u).values;
    host_read(&scope, values);
    HostArray array = buffer_can_give_away(values) ? buffer_give_away(values) : (HostArray){0};
    OK(scope_close(&scope));
    if (array.data)
        OK(GrB_Vector_clear(u));
    return array;
}

WORKS_ON_BOTH(adoption, the_last_owner_releases_each_array_once) {
    GrB_Matrix A = sparse("_ _ _; _ _ _"), copy = NULL;
    Scope scope = {0};
    Storage csr = storage_empty(GrB_INT32, 2, 3);
    csr.offsets = adopted(&scope, (GrB_Index[]){0, 2, 3}, 3, sizeof(GrB_Index));
    csr.columns = adopted(&scope, (GrB_Index[]){0, 2, 1}, 3, sizeof(GrB_Index));
    csr.values = adopted(&scope, (int32_t[]){1, 2, 3}, 3, sizeof(int32_t));
    csr.entries = 3;
    matrix_replace((Matrix *)A, &csr);
    OK(scope_close(&scope));
    GrB_Vector w = integers("_ _");
    OK(GrB_mxv(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, A, integers("1 10 100"), NULL));
    HOLDS(w, "201 30");
    OK(GrB_Matrix_dup(&copy, A));
    OK(GrB_Matrix_clear(A));
    cr_expect_eq(releases, 0);
    OK(GrB_free(&copy));
    cr_expect_eq(releases, 3);
}

TEST_ON_BOTH(adoption, the_same_array_comes_back_with_its_updates) {
    GrB_Vector u = adopted_vector();
    const void *given = ((Matrix *)u)->storage.values->host;
    OK(GrB_Vector_setElement(u, 7, 1));
    HostArray array = take_values(u);
    cr_assert_eq(array.data, given);
    cr_expect(array.data && memcmp(array.data, (int32_t[]){1, 7, 3}, 3 * sizeof(int32_t)) == 0);
    cr_expect_eq(releases, 0);
    if (array.release)
        array.release(array.data);
    cr_expect_eq(releases, 1);
}

// Stopping the library checks that the array no longer counts as the library's.
WORKS_ON_BOTH(adoption, a_computed_array_is_given_away_unless_it_is_shared) {
    enum { LENGTH = 1000 }; // A short array is part of its buffer.
    GrB_Vector w = NULL, copy = NULL;
    OK(GrB_Vector_new(&w, GrB_INT32, LENGTH));
    OK(GrB_assign(w, NULL, NULL, 0, GrB_ALL, LENGTH, NULL));
    OK(GrB_apply(w, NULL, NULL, GrB_ROWINDEX_INT32, w, 1, NULL));
    OK(GrB_Vector_dup(&copy, w));
    cr_assert_null(take_values(w).data);
    OK(GrB_free(&copy));
    HostArray array = take_values(w);
    cr_assert_not_null(array.data);
    cr_expect_arr_eq(array.data, ((int32_t[]){1, 2, 3}), 3 * sizeof(int32_t));
    array.release(array.data);
    OK(GrB_free(&w));
}
