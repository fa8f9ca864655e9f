// Buffers that cannot be wrapped.
#include "schedule/caller.h"

static const int32_t zeros[64];

static cl_mem buffer_for(size_t elements) {
    return caller_buffer(zeros, elements * sizeof(int32_t));
}

static GrB_Info try_wrapping(GrB_Index rows, GrB_Index columns, cl_mem memory, const gn_layout *layout) {
    GrB_Matrix A = NULL;
    GrB_Info status = gn_cl_wrap_matrix(&A, GrB_INT32, rows, columns, memory, layout);
    cr_expect_eq(A != NULL, status == GrB_SUCCESS);
    GrB_free(&A);
    return status;
}

TEST_ON(opencl, exchange, a_buffer_that_is_too_small_is_refused_with_both_sizes) {
    GIVES(GrB_INVALID_VALUE, try_wrapping(3, 5, buffer_for(14), NULL));
    MESSAGE_HAS("56", "60");
    const gn_layout *padded =
        GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_COLUMN, .leading_dimension = 4, .offset = 2);
    OK(try_wrapping(3, 5, buffer_for(21), padded));
    GIVES(GrB_INVALID_VALUE, try_wrapping(3, 5, buffer_for(20), padded));
    MESSAGE_HAS("80", "84");
    GIVES(GrB_INVALID_VALUE, try_wrapping(4, 4, buffer_for(9), GN_LAYOUT(.format = GN_FORMAT_PACKED_UPPER)));
    MESSAGE_HAS("36", "40");
    GrB_Vector v = NULL;
    GIVES(GrB_INVALID_VALUE, gn_cl_wrap_vector(&v, GrB_INT32, 7, buffer_for(6), NULL));
    MESSAGE_HAS("24", "28");
    cr_expect_null(v);

    // Sizes that wrap round to something small.
    GIVES(GrB_INVALID_VALUE, try_wrapping(1ULL << 32, 1ULL << 32, buffer_for(4), NULL));
    GIVES(GrB_INVALID_VALUE, try_wrapping(2, 2, buffer_for(4), GN_LAYOUT(.offset = UINT64_MAX - 1)));
    GIVES(GrB_INVALID_VALUE, try_wrapping(2, 2, buffer_for(4), GN_LAYOUT(.leading_dimension = 1ULL << 62)));
    OK(try_wrapping(0, 5, buffer_for(1), NULL));
    OK(try_wrapping(0, 0, buffer_for(1), GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER)));
}

TEST_ON(opencl, exchange, unsuitable_buffers_and_layouts_are_refused) {
    cl_mem memory = buffer_for(64);
    GIVES(GrB_INVALID_VALUE,
          try_wrapping(2, 2, caller_buffer_in(caller_new_context(NULL), CL_MEM_READ_WRITE, zeros, 16), NULL));
    MESSAGE_HAS("context");
    GIVES(GrB_INVALID_VALUE,
          try_wrapping(2, 2, caller_buffer_in(caller_context(), CL_MEM_WRITE_ONLY, zeros, 16), NULL));
    GIVES(GrB_NULL_POINTER, try_wrapping(2, 2, NULL, NULL));
    GIVES(GrB_INVALID_VALUE, try_wrapping(3, 5, memory, GN_LAYOUT(.leading_dimension = 4)));
    MESSAGE_HAS("4", "5");
    GIVES(GrB_DIMENSION_MISMATCH, try_wrapping(3, 5, memory, GN_LAYOUT(.format = GN_FORMAT_PACKED_LOWER)));
    MESSAGE_HAS("3", "5");
    GIVES(GrB_INVALID_VALUE, try_wrapping(2, 2, memory, GN_LAYOUT(.format = GN_FORMAT_CSR)));
    cr_expect_lt(try_wrapping(2, 2, memory, GN_LAYOUT(.type = GrB_FP32)), GrB_SUCCESS);
    GIVES(GrB_NULL_POINTER, gn_cl_wrap_matrix(NULL, GrB_INT32, 2, 2, memory, NULL));
    GIVES(GrB_INVALID_VALUE, gn_cl_matrix_share(&(gn_cl_buffers){0}, caller_wrap(2, 2, memory, NULL)));
}

TEST_ON(opencl, exchange, host_memory_must_be_aligned) {
    _Alignas(16) static int32_t host[8];
    for (size_t first = 0; first <= 4; first++) {
        cl_mem memory = clCreateBuffer(caller_context(), CL_MEM_USE_HOST_PTR, 16, host + first, NULL);
        GIVES(first % 4 ? GrB_INVALID_VALUE : GrB_SUCCESS, try_wrapping(2, 2, memory, NULL));
        CL_OK(clReleaseMemObject(memory));
    }
    MESSAGE_HAS("aligned", "16");
}

TEST_ON(opencl, exchange, a_read_only_buffer_is_no_output) {
    cl_mem memory = caller_buffer_in(caller_context(), CL_MEM_READ_ONLY, (int32_t[]){1, 2, 3, 4}, 16);
    GrB_Matrix A = caller_wrap(2, 2, memory, NULL), C = square_blank();
    square_multiply(C, A, A);
    HOLDS(C, "7 10; 15 22");
    GIVES(GrB_INVALID_VALUE, gn_matrix_copy(A, C, NULL, NULL));
    GIVES(GrB_INVALID_VALUE, GrB_Matrix_setElement(A, 9, 0, 0));
    ARRAY_HOLDS(caller_read_matrix(memory, A), 1, 2, 3, 4);
}

// Of a 3 x 6 matrix with 4 entries.
static GrB_Info try_csr(cl_mem offsets, cl_mem columns, cl_mem values, GrB_Type index_type) {
    gn_cl_buffers buffers = {sizeof buffers, values, offsets, columns, index_type, index_type, .entries = 4};
    GrB_Matrix A = NULL;
    GrB_Info status = gn_cl_wrap_csr(&A, GrB_INT32, 3, 6, &buffers);
    cr_expect_eq(A != NULL, status == GrB_SUCCESS);
    GrB_free(&A);
    return status;
}

TEST_ON(opencl, exchange, broken_csr_is_refused) {
    cl_mem offsets = BUFFER_OF(0, 2, 2, 4), columns = BUFFER_OF(1, 5, 0, 3), values = buffer_for(4);
    OK(try_csr(offsets, columns, values, GrB_INT32));
    GIVES(GrB_INVALID_VALUE, try_csr(BUFFER_OF(1, 2, 2, 4), columns, values, GrB_INT32));
    GIVES(GrB_INVALID_VALUE, try_csr(BUFFER_OF(0, 2, 1, 4), columns, values, GrB_INT32));
    GIVES(GrB_INVALID_VALUE, try_csr(BUFFER_OF(0, 2000000000, 2, 4), columns, values, GrB_INT32));
    GIVES(GrB_INVALID_VALUE, try_csr(BUFFER_OF(0, 2, 2, 9), columns, values, GrB_INT32));
    MESSAGE_HAS("9", "4");
    GIVES(GrB_INVALID_VALUE, try_csr(BUFFER_OF(0, 2, 2, 3), columns, values, GrB_INT32));
    GIVES(GrB_INVALID_VALUE, try_csr(offsets, BUFFER_OF(1, 8, 0, 3), values, GrB_INT32));
    MESSAGE_HAS("8", "6");
    GIVES(GrB_INVALID_VALUE, try_csr(offsets, BUFFER_OF(1, 5, -1, 3), values, GrB_INT32));
    GIVES(GrB_INVALID_VALUE, try_csr(offsets, BUFFER_OF(5, 1, 0, 3), values, GrB_INT32));
    GIVES(GrB_INVALID_VALUE, try_csr(offsets, BUFFER_OF(1, 5, 3, 3), values, GrB_INT32));

    GIVES(GrB_INVALID_VALUE, try_csr(BUFFER_OF(0, 2, 2), columns, values, GrB_INT32));
    MESSAGE_HAS("offsets", "12", "16");
    GIVES(GrB_INVALID_VALUE, try_csr(offsets, BUFFER_OF(1, 5), values, GrB_INT32));
    MESSAGE_HAS("columns", "8", "16");
    GIVES(GrB_INVALID_VALUE, try_csr(offsets, columns, buffer_for(3), GrB_INT32));
    MESSAGE_HAS("values", "12", "16");
    GIVES(GrB_INVALID_VALUE,
          try_csr(offsets, columns, caller_buffer_in(caller_new_context(NULL), CL_MEM_READ_WRITE, zeros, 16),
                  GrB_INT32));
    GIVES(GrB_NULL_POINTER, try_csr(offsets, NULL, values, GrB_INT32));
    cr_expect_lt(try_csr(offsets, columns, values, GrB_FP32), GrB_SUCCESS);
}
