// Grapnel among a program's own OpenCL commands: the program's kernel fills a buffer, Grapnel multiplies it
// into another, and the program reads that. All three are on one queue, and Grapnel copies nothing.
//
//     cc exchange.c $(pkg-config --cflags --libs grapnel) -lOpenCL -o exchange && ./exchange
#include <grapnel_cl.h>

enum { N = 32, CELLS = N * N };

static const char *source =
    "kernel void number_rows(global float *a) {"
    "    a[get_global_id(0) * get_global_size(1) + get_global_id(1)] = get_global_id(0);"
    "}";

static void check(GrB_Info status) {
    if (status != GrB_SUCCESS) {
        fprintf(stderr, "%s\n", gn_last_error());
        exit(EXIT_FAILURE);
    }
}

static void check_cl(cl_int code) {
    if (code != CL_SUCCESS) {
        fprintf(stderr, "OpenCL error %d\n", code);
        exit(EXIT_FAILURE);
    }
}

static cl_mem new_buffer(cl_context context) {
    cl_int code = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, CELLS * sizeof(float), NULL, &code);
    check_cl(code);
    return buffer;
}

// Enqueues a(i, j) = i.
static void number_rows(cl_context context, cl_command_queue queue, cl_mem a) {
    cl_int code = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &code);
    check_cl(code);
    check_cl(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "number_rows", &code);
    check_cl(code);
    check_cl(clSetKernelArg(kernel, 0, sizeof a, &a));
    check_cl(clEnqueueNDRangeKernel(queue, kernel, 2, NULL, (size_t[]){N, N}, NULL, 0, NULL, NULL));
    check_cl(clReleaseKernel(kernel));
    check_cl(clReleaseProgram(program));
}

int main(void) {
    check(GrB_init(GrB_NONBLOCKING));
    check(gn_device_select("opencl"));
    // With a context and a queue of your own, call gn_cl_use_context and gn_cl_use_queue instead.
    cl_context context = NULL;
    cl_command_queue queue = NULL;
    check(gn_cl_get_context(&context, NULL));
    check(gn_cl_get_queue(&queue));

    cl_mem a = new_buffer(context);
    cl_mem c = new_buffer(context);
    GrB_Matrix A = NULL;
    GrB_Matrix C = NULL;
    check(gn_cl_wrap_matrix(&A, GrB_FP32, N, N, a, NULL));
    check(gn_cl_wrap_matrix(&C, GrB_FP32, N, N, c, NULL));

    // C = A * A', so c(i, j) = N * i * j.
    float result[N][N];
    number_rows(context, queue, a);
    check(gn_cl_matrix_mark_changed(A, NULL));
    check(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, A, GrB_DESC_T1));
    check_cl(clEnqueueReadBuffer(queue, c, CL_TRUE, 0, sizeof result, result, 0, NULL, NULL));

    int right = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++)
            right += result[i][j] == (float)(N * i * j);
    printf("%d of %d entries are right\n", right, CELLS);

    check(GrB_free(&A));
    check(GrB_free(&C));
    check_cl(clReleaseMemObject(a));
    check_cl(clReleaseMemObject(c));
    check(GrB_finalize());
    return right == CELLS ? EXIT_SUCCESS : EXIT_FAILURE;
}
