// GxB_init, and what calls do when the caller's allocator fails.
#include "api/assorted.h"
#include "api/counted_memory.h"
#include "support/literals.h"

Test(allocator, all_host_memory_is_the_callers) {
    GIVES(GrB_NULL_POINTER, GxB_init(GrB_BLOCKING, NULL, calloc, realloc, free));
    GIVES(GrB_NULL_POINTER, GxB_init(GrB_BLOCKING, malloc, calloc, realloc, NULL));
    counted_memory_start();
    GrB_Vector v = literal_vector(GrB_INT32, "1 _ 3");
    GIVES(GrB_INVALID_VALUE, GxB_init(GrB_BLOCKING, malloc, calloc, realloc, free));
    OK(gn_device_select("opencl"));
    OK(GrB_apply(v, NULL, NULL, GrB_AINV_INT32, v, NULL));
    HOLDS(v, "-1 _ -3");
    cr_expect_gt(allocations_live, 0);
    literals_stop();
    cr_expect_eq(allocations_live, 0);
}

static GrB_Info through_arrays(GrB_Matrix *copy, GrB_Matrix A, GrB_Format format) {
    enum { CAPACITY = 5000 };
    static GrB_Index starts[CAPACITY], indices[CAPACITY];
    static float values[CAPACITY];
    GrB_Index rows = 0, columns = 0, n[] = {CAPACITY, CAPACITY, CAPACITY};
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    GrB_Info info = GrB_Matrix_export(starts, indices, values, &n[0], &n[1], &n[2], format, A);
    return info ? info
                : GrB_Matrix_import(copy, GrB_FP32, rows, columns, starts, indices, values, n[0], n[1], n[2],
                                    format);
}

static GrB_Info through_blob(GrB_Matrix *copy, GrB_Matrix A) {
    static char blob[1 << 16];
    GrB_Index size = sizeof blob;
    GrB_Info info = GrB_set(A, "named", GrB_NAME);
    info = info ? info : GrB_Matrix_serialize(blob, &size, A);
    return info ? info : GrB_Matrix_deserialize(copy, NULL, blob, size);
}

Test(allocator, each_allocation_of_a_round_trip_may_fail) {
    counted_memory_start();
    Dice dice = {3};
    for (int k = 0; k < 200; k++) {
        GrB_Matrix A = assorted_matrix(&dice, GrB_FP32), copy = NULL;
        for (long failing = 0; !copy; failing++) {
            failing_allocation = allocations_made + failing;
            GrB_Info info = k % 2 ? through_blob(&copy, A) : through_arrays(&copy, A, k % 3);
            failing_allocation = -1;
            if (info != (copy ? GrB_SUCCESS : GrB_OUT_OF_MEMORY))
                cr_assert_fail("matrix %d, allocation %ld: %d, %s", k, failing, info, gn_last_error());
        }
        expect_same_matrix(copy, A);
        OK(GrB_free(&A));
        OK(GrB_free(&copy));
    }
    library_stop();
}

Test(allocator, each_allocation_of_a_type_with_source_may_fail) {
    counted_memory_start();
    GrB_Type type = NULL;
    for (long failing = 0; !type; failing++) {
        failing_allocation = allocations_made + failing;
        GrB_Info info = GxB_Type_new(&type, 4, "whole", "typedef int whole;");
        cr_assert_eq(info, type ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
    }
    OK(GrB_free(&type));
    library_stop();
}
