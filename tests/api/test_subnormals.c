// Sums that go through atomics keep subnormal floats, which NVIDIA's own instruction flushes to zero.
#include "api/both_devices.h"
#include "grapnel_cl.h"

enum { TERMS = 3, SUMS = 5 };

// Each column has the same sum in any order.
static const float terms[TERMS][SUMS] = {{0x1p-149F, 0x1p-140F, 0x1.8p-126F, 0x1.000002p-104F, 0x1p-130F},
                                         {0x1p-149F, 0.0F, -0x1p-126F, -0x1p-104F, 1.0F},
                                         {0x1p-148F, 0.0F, 0.0F, 0.0F, 0x1p-101F}};
static const float sums[SUMS] = {0x1p-147F, 0x1p-140F, 0x1p-127F, 0x1p-127F, 1.0F};

static void sum_columns_by(const char *implementation) {
    cl_device_fp_config abilities = 0;
    cl_device_id device = NULL;
    OK(gn_cl_get_context(NULL, &device));
    clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof abilities, &abilities, NULL);
    if (!(abilities & CL_FP_DENORM))
        cr_skip_test("the device has no subnormal floats at all");
    // The last row and column stay empty, so that the operands are sparse.
    GrB_Vector ones = literal_vector(GrB_FP32, "1 1 1 _"), w = literal_vector(GrB_FP32, "_ _ _ _ _ _");
    GrB_Matrix row = literal_matrix(GrB_FP32, "1 1 1 _; _ _ _ _"),
               C = literal_matrix(GrB_FP32, "_ _ _ _ _ _; _ _ _ _ _ _"), A = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP32, TERMS + 1, SUMS + 1));
    for (GrB_Index k = 0; k < (GrB_Index)TERMS * SUMS; k++)
        OK(GrB_Matrix_setElement_FP32(A, terms[k / SUMS][k % SUMS], k / SUMS, k % SUMS));
    OK(gn_matrix_convert(A, GN_FORMAT_CSR, NULL));
    OK(gn_matrix_convert(row, GN_FORMAT_CSR, NULL));
    OK(gn_implementation_pin(implementation));
    OK(GrB_vxm(w, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, ones, A, NULL));
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, row, A, NULL));
    for (GrB_Index k = 0; k < SUMS; k++) {
        float in_vector = 0, in_matrix = 0;
        OK(GrB_Vector_extractElement_FP32(&in_vector, w, k));
        OK(GrB_Matrix_extractElement_FP32(&in_matrix, C, 0, k));
        cr_expect(in_vector == sums[k] && in_matrix == sums[k], "%a and %a are not %a", in_vector, in_matrix,
                  sums[k]);
    }
    cr_expect_gt(tasks_of(implementation), 0);
    OK(GrB_free(&A));
}

TEST_ON(opencl, subnormals, survive_a_push) {
    sum_columns_by("mxv_push_opencl");
}

TEST_ON(opencl, subnormals, survive_a_sparse_product) {
    sum_columns_by("mxm_hash_opencl");
}
