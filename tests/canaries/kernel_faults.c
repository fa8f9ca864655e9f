// Faults for Oclgrind to catch. It exits with 0 whatever it finds, so each of these tests passes.
#include <CL/cl.h>
#include <criterion/criterion.h>

enum { ITEMS = 32 };

// Runs `source`, whose kernel `faulty` takes one uninitialised int for each item.
static void run_kernel(const char *source) {
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    cr_assert_eq(clGetPlatformIDs(1, &platform, NULL), CL_SUCCESS);
    cr_assert_eq(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL), CL_SUCCESS);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    cr_assert_eq(clBuildProgram(program, 1, &device, "", NULL, NULL), CL_SUCCESS);
    cl_kernel kernel = clCreateKernel(program, "faulty", NULL);
    cl_mem data = clCreateBuffer(context, CL_MEM_READ_WRITE, ITEMS * sizeof(cl_int), NULL, NULL);

    const size_t items = ITEMS;
    cr_assert_eq(clSetKernelArg(kernel, 0, sizeof data, &data), CL_SUCCESS);
    cr_assert_eq(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &items, 0, NULL, NULL), CL_SUCCESS);
    cr_assert_eq(clFinish(queue), CL_SUCCESS);

    clReleaseMemObject(data);
    clReleaseKernel(kernel);
    clReleaseProgram(program);
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}

Test(kernel, race) {
    run_kernel("kernel void faulty(global int *data) { data[0] = get_global_id(0); }");
}

Test(kernel, out_of_bounds) {
    run_kernel("kernel void faulty(global int *data) { data[get_global_id(0) + 1] = 1; }");
}

Test(kernel, uninitialised) {
    run_kernel("kernel void faulty(global int *data) { data[get_global_id(0)] += 1; }");
}
