// Cast handles in the calls that the random tests leave out, and in calls that take one object as two kinds.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "formats/matrix.h"
#include "grapnel_cl.h"

#define PRODUCT GrB_PLUS_TIMES_SEMIRING_INT32

WORKS_ON_BOTH(casts, give_inner_and_outer_products) {
    GrB_Vector v = integers("1 _ 3");
    GrB_Scalar s = literal_scalar(GrB_INT32, "5");
    GrB_Matrix C = sparse("_ _ _; _ _ _; _ _ _");
    OK(GrB_vxm((GrB_Vector)s, NULL, GrB_PLUS_INT32, PRODUCT, v, (GrB_Matrix)v, NULL));
    HOLDS(s, "15");
    OK(GrB_mxm(C, NULL, NULL, PRODUCT, (GrB_Matrix)v, (GrB_Matrix)v, GrB_DESC_T1));
    HOLDS(C, "1 _ 3; _ _ _; 3 _ 9");
    OK(GrB_mxv(v, v, GrB_PLUS_INT32, PRODUCT, (GrB_Matrix)v, (GrB_Vector)s, NULL));
    HOLDS(v, "16 _ 48");
}

Test(casts, share_a_dense_vectors_buffer, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Vector v = integers("_ _ _");
    GrB_Matrix copy = NULL;
    OK(gn_vector_upload(v, (int32_t[]){1, 2, 3}, 3, NULL, NULL));
    OK(GrB_Matrix_dup(&copy, (GrB_Matrix)v));
    cr_expect_eq(((Matrix *)copy)->storage.values, ((Matrix *)v)->storage.values);
    OK(GrB_apply((GrB_Matrix)v, NULL, GrB_PLUS_INT32, GrB_IDENTITY_INT32, copy, NULL));
    cr_expect(storage_is_full(&((Matrix *)v)->storage) && ((Matrix *)v)->storage.row_count == 1);
    HOLDS(v, "2 4 6");
    HOLDS(copy, "1; 2; 3");
    OK(GrB_Vector_free((GrB_Vector *)&copy));
    cr_expect_null(copy);
}

Test(casts, refuse_a_shape_that_the_kind_cannot_have, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Vector v = integers("1 _ 3");
    GrB_Index size = 0;
    const char *message = NULL;
    REFUSES(GrB_UNINITIALIZED_OBJECT, "a vector of size 3, and a scalar", GrB_Scalar_clear((GrB_Scalar)v));
    REFUSES(GrB_INVALID_INDEX, "3 x 1", GrB_Matrix_setElement((GrB_Matrix)v, 7, 0, 1));
    OK(GrB_error(&message, v));
    cr_expect_not_null(strstr(message, "3 x 1"));
    OK(GrB_Matrix_resize((GrB_Matrix)v, 3, 2));
    HOLDS((GrB_Matrix)v, "1 _; _ _; 3 _");
    REFUSES(GrB_UNINITIALIZED_OBJECT, "a 3 x 2 matrix, and a vector has one column",
            GrB_Vector_size(&size, v));
    OK(GrB_Matrix_resize((GrB_Matrix)v, 4, 1));
    HOLDS(v, "1 _ 3 _");
}

Test(casts, reach_the_same_fields, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Vector v = integers("1 _ 3");
    char name[GxB_MAX_NAME_LEN] = "";
    int32_t orientation = -1;
    OK(GrB_set((GrB_Matrix)v, "levels", GrB_NAME));
    OK(GrB_get(v, name, GrB_NAME));
    cr_expect_str_eq(name, "levels");
    OK(GrB_get((GrB_Matrix)v, &orientation, GrB_STORAGE_ORIENTATION_HINT));
    cr_expect_eq(orientation, GrB_COLMAJOR);
}

Test(casts, are_serialized_as_a_column, .init = literals_start_on_cpu, .fini = literals_stop) {
    char blob[512];
    GrB_Index size = sizeof blob;
    GrB_Matrix A = NULL;
    OK(GrB_Matrix_serialize(blob, &size, (GrB_Matrix)integers("1 _ 3")));
    OK(GrB_Matrix_deserialize(&A, NULL, blob, size));
    HOLDS(A, "1; _; 3");
    OK(GrB_free(&A));
}

Test(casts, are_sorted_and_reshaped, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Vector v = integers("_ 9 _ 4");
    GrB_Matrix column = sparse("_; _; _; _"), A = (GrB_Matrix)v;
    OK(GxB_Matrix_isStoredElement(A, 3, 0));
    OK(GxB_Vector_sort((GrB_Vector)column, NULL, GrB_LT_INT32, v, NULL));
    HOLDS(column, "4; 9; _; _");
    OK(GxB_Matrix_sort(A, NULL, GrB_GT_INT32, column, GrB_DESC_T0));
    HOLDS(v, "9 4 _ _");
    OK(GxB_Matrix_reshape(A, true, 2, 2, NULL));
    HOLDS(A, "9 _; 4 _");
}

Test(casts, exchange_arrays, .init = literals_start_on_cpu, .fini = literals_stop) {
    GrB_Matrix column = sparse("1; 2; 3");
    GrB_Vector v = integers("4 _ 6");
    GrB_Index *offsets = NULL, *rows = NULL, sizes[3], length = 0;
    GrB_Type type = NULL;
    void *values = NULL;
    bool is_iso = false;
    int handling = GrB_DEFAULT;
    OK(GxB_Matrix_unpack_CSC((GrB_Matrix)v, &offsets, &rows, &values, &sizes[0], &sizes[1], &sizes[2],
                             &is_iso, NULL, NULL));
    cr_expect(offsets[1] == 2 && rows[1] == 2);
    rows[1] = 1;
    OK(GxB_Matrix_pack_CSC((GrB_Matrix)v, &offsets, &rows, &values, sizes[0], sizes[1], sizes[2], is_iso,
                           false, NULL));
    HOLDS(v, "4 6 _");
    OK(GxB_Vector_unload((GrB_Vector)column, &values, &type, &length, &sizes[2], &handling, NULL));
    ARRAY_HOLDS(values, 1, 2, 3);
    OK(GxB_Vector_load((GrB_Vector)column, &values, type, 2, sizes[2], handling, NULL));
    HOLDS(column, "1; 2");
}

WORKS_ON_BOTH(casts, are_ordered_in_a_schedule) {
    GrB_Vector v = integers("1 _ 3"), w = integers("_ _ _");
    rig_begin();
    for (int k = 0; k < 4; k++) {
        OK(GrB_apply((GrB_Matrix)v, NULL, GrB_PLUS_INT32, GrB_IDENTITY_INT32, (GrB_Matrix)v, NULL));
        OK(GrB_Matrix_setElement((GrB_Matrix)v, k, 1, 0));
        OK(GrB_apply(w, NULL, GrB_PLUS_INT32, GrB_IDENTITY_INT32, v, NULL));
    }
    rig_submit();
    HOLDS((GrB_Matrix)w, "30; 6; 90");
}

TEST_ON(opencl, casts, write_the_callers_buffer) {
    GrB_Vector v = integers("1 2 3");
    gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
    cl_command_queue queue = NULL;
    int32_t seen[3] = {0};
    OK(gn_cl_vector_share(&buffers, v));
    OK(GrB_apply((GrB_Matrix)v, NULL, GrB_PLUS_INT32, GrB_IDENTITY_INT32, (GrB_Matrix)v, NULL));
    OK(GrB_Matrix_setElement((GrB_Matrix)v, 9, 2, 0));
    OK(gn_cl_get_queue(&queue));
    cr_assert_eq(clEnqueueReadBuffer(queue, buffers.values, CL_TRUE, 0, sizeof seen, seen, 0, NULL, NULL),
                 CL_SUCCESS);
    ARRAY_HOLDS(seen, 2, 4, 9);
    OK(gn_cl_vector_detach(v));
    OK(GrB_Matrix_removeElement((GrB_Matrix)v, 0, 0));
    HOLDS(v, "_ 4 9");
}
