#include "schedule/caller.h"

enum { MOST = 512, MOST_BYTES = 1 << 14 };

static cl_context contexts[MOST];
static cl_command_queue queues[MOST], private_queue;
static cl_mem buffers[MOST];
static cl_event events[MOST];
static GrB_Matrix matrices[MOST];
static GrB_Vector vectors[MOST];
static size_t slot_count;

static size_t next_slot(void) {
    if (slot_count == MOST)
        cr_assert_fail("too many OpenCL objects");
    return slot_count++;
}

void caller_require(cl_int code, const char *call, const char *file, int line) {
    if (code != CL_SUCCESS)
        cr_assert_fail("%s:%d: %s gave %d", file, line, call, code);
}

static cl_device_id device_named(const char *name) {
    cl_platform_id platforms[MOST];
    cl_uint platform_count = 0;
    CL_OK(clGetPlatformIDs(MOST, platforms, &platform_count));
    for (cl_uint p = 0; p < platform_count; p++) {
        cl_device_id devices[MOST];
        cl_uint count = 0;
        (void)clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST, devices, &count);
        for (cl_uint d = 0; d < count; d++) {
            char text[1024] = "";
            CL_OK(clGetDeviceInfo(devices[d], CL_DEVICE_NAME, sizeof text, text, NULL));
            if (strstr(text, name))
                return devices[d];
        }
    }
    cr_assert_fail("OpenCL does not list %s", name);
    return NULL;
}

cl_context caller_new_context(cl_device_id *device) {
    cr_assert_not_null(gn_device_best(0), "there is no OpenCL device");
    cl_device_id id = device_named(gn_device_best(0)->name);
    cl_int code = CL_SUCCESS;
    cl_context context = contexts[next_slot()] = clCreateContext(NULL, 1, &id, NULL, NULL, &code);
    CL_OK(code);
    if (device)
        *device = id;
    return context;
}

cl_command_queue caller_new_queue(cl_context context, cl_command_queue_properties properties) {
    cl_device_id device = NULL;
    CL_OK(clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof device, &device, NULL));
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = queues[next_slot()] = clCreateCommandQueue(context, device, properties, &code);
    CL_OK(code);
    return queue;
}

cl_mem caller_buffer_in(cl_context context, cl_mem_flags flags, const void *data, size_t bytes) {
    cl_int code = CL_SUCCESS;
    cl_mem memory = buffers[next_slot()] =
        clCreateBuffer(context, flags | CL_MEM_COPY_HOST_PTR, bytes, (void *)data, &code);
    CL_OK(code);
    return memory;
}

cl_context caller_context(void) {
    cl_context context = NULL;
    OK(gn_cl_get_context(&context, NULL));
    return context;
}

cl_mem caller_buffer(const void *data, size_t bytes) {
    return caller_buffer_in(caller_context(), CL_MEM_READ_WRITE, data, bytes);
}

GrB_Matrix caller_matrix(GrB_Index rows, GrB_Index columns) {
    GrB_Matrix *A = &matrices[next_slot()];
    OK(GrB_Matrix_new(A, GrB_INT32, rows, columns));
    return *A;
}

GrB_Matrix caller_wrap(GrB_Index rows, GrB_Index columns, cl_mem values, const gn_layout *layout) {
    GrB_Matrix *A = &matrices[next_slot()];
    OK(gn_cl_wrap_matrix(A, GrB_INT32, rows, columns, values, layout));
    return *A;
}

GrB_Vector caller_wrap_vector(GrB_Index size, cl_mem values, const gn_layout *layout) {
    GrB_Vector *v = &vectors[next_slot()];
    OK(gn_cl_wrap_vector(v, GrB_INT32, size, values, layout));
    return *v;
}

static cl_command_queue own_queue(void) {
    if (!private_queue)
        private_queue = caller_new_queue(caller_context(), 0);
    return private_queue;
}

void caller_write(cl_mem memory, const void *data, size_t bytes) {
    CL_OK(clEnqueueWriteBuffer(own_queue(), memory, CL_TRUE, 0, bytes, data, 0, NULL, NULL));
    CL_OK(clFinish(own_queue()));
}

// Releases the event, which may be NULL.
static const void *read_after(cl_mem memory, cl_event ready) {
    static int64_t contents[MOST_BYTES / sizeof(int64_t)];
    size_t bytes = 0;
    CL_OK(clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, NULL));
    CL_OK(clEnqueueReadBuffer(own_queue(), memory, CL_TRUE, 0, bytes < MOST_BYTES ? bytes : MOST_BYTES,
                              contents, ready != NULL, ready ? &ready : NULL, NULL));
    if (ready)
        CL_OK(clReleaseEvent(ready));
    return contents;
}

const void *caller_read(cl_mem memory) {
    return read_after(memory, NULL);
}

const void *caller_read_matrix(cl_mem memory, GrB_Matrix A) {
    cl_event done = NULL;
    OK(gn_cl_matrix_event(&done, A));
    return read_after(memory, done);
}

const void *caller_read_vector(cl_mem memory, GrB_Vector v) {
    cl_event done = NULL;
    OK(gn_cl_vector_event(&done, v));
    return read_after(memory, done);
}

cl_event caller_user_event(void) {
    cl_int code = CL_SUCCESS;
    cl_event event = events[next_slot()] = clCreateUserEvent(caller_context(), &code);
    CL_OK(code);
    return event;
}

void caller_complete(cl_event user_event) {
    CL_OK(clSetUserEventStatus(user_event, CL_COMPLETE));
}

bool caller_is_complete(cl_event event) {
    cl_int state = CL_QUEUED;
    CL_OK(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
    return state == CL_COMPLETE;
}

void caller_free_objects(void) {
    for (size_t k = 0; k < slot_count; k++) {
        OK(GrB_Matrix_free(&matrices[k]));
        OK(GrB_Vector_free(&vectors[k]));
    }
}

void caller_close(void) {
    while (slot_count > 0) {
        size_t k = --slot_count;
        CL_OK(events[k] ? clReleaseEvent(events[k]) : CL_SUCCESS);
        CL_OK(buffers[k] ? clReleaseMemObject(buffers[k]) : CL_SUCCESS);
        CL_OK(queues[k] ? clReleaseCommandQueue(queues[k]) : CL_SUCCESS);
        CL_OK(contexts[k] ? clReleaseContext(contexts[k]) : CL_SUCCESS);
    }
}
