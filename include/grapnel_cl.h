// Sharing a context, queues, buffers and events with the caller's own OpenCL code. Link with OpenCL too.
//
// The rules at the top of grapnel.h hold, and also:
// - Ownership. Grapnel retains what it keeps, so the caller may release its own reference. Of the OpenCL
//   objects that Grapnel hands out, the caller releases only events.
// - Errors. GrB_INVALID_VALUE for a queue, buffer or event that is not of the context in use, and while a
//   schedule is being recorded; a callback may make these calls. Those that hand something out, and
//   gn_cl_wait_for, open the best device if none is open, and give GrB_INVALID_VALUE if there is none.
// - Threads. They share one context, and each has its own choice of queue. Handing out buffers, detaching and
//   telling of a change all change the object, so no other thread may be using it.
#ifndef GRAPNEL_CL_H
#define GRAPNEL_CL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>

#include "grapnel.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Context and queues

// Runs on that device of the caller's context from now on, as gn_device_select("opencl") would. Call it
// before anything opens a device. GrB_INVALID_VALUE if the device is not the context's, is a sub-device or is
// not usable, or if another context or device is open already.
GN_API GrB_Info gn_cl_use_context(cl_context context, cl_device_id device);
// The context in use and its device, valid until GrB_finalize. Either pointer may be NULL.
GN_API GrB_Info gn_cl_get_context(cl_context *context, cl_device_id *device);

// This thread's later calls go to that queue, in order with the caller's own commands on it; NULL returns to
// Grapnel's. Schedules have queues of their own. GrB_INVALID_VALUE for a queue of another context or device,
// for one that is out of order, and if threads are using 16 others. A thread should return to Grapnel's
// before it ends.
GN_API GrB_Info gn_cl_use_queue(cl_command_queue queue);
// The queue that this thread's calls go to. Grapnel's own is valid until GrB_finalize.
GN_API GrB_Info gn_cl_get_queue(cl_command_queue *queue);

// This thread's later commands on the device, and the schedules that it submits, wait for these events. Flush
// their queues first. `events` may be NULL if `count` is 0.
GN_API GrB_Info gn_cl_wait_for(cl_uint count, const cl_event *events);

// ---- Wrapping the caller's memory
// The new object *is* that memory, as it is after the commands now on this thread's queue. A dense or packed
// one can be an output, unless its buffer is read-only: the result lands there, or the call gives
// GrB_INVALID_VALUE and changes nothing, as when the result lacks an entry. GrB_INVALID_VALUE for a buffer
// that is too small, is write-only, is an image, or uses host memory that is not aligned to 16 bytes.

// The layout may be NULL, and is checked as for an upload. GrB_DOMAIN_MISMATCH unless its type is NULL or the
// same.
GN_API GrB_Info gn_cl_wrap_matrix(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns,
                                  cl_mem values, const gn_layout *layout);
GN_API GrB_Info gn_cl_wrap_vector(GrB_Vector *v, GrB_Type type, GrB_Index size, cl_mem values,
                                  const gn_layout *layout);

// A matrix's memory on the device.
typedef struct {
    size_t struct_size;
    cl_mem values;
    cl_mem offsets, columns; // CSR only: rows + 1 offsets from 0, and each row's columns in rising order
    GrB_Type offset_type, column_type; // GrB_UINT32 or GrB_UINT64, or their signed twins
    GrB_Index entries;
    gn_format format; // and, if dense or packed, the rest of the layout:
    gn_part part;
    GrB_Index leading_dimension, offset;
} gn_cl_buffers;

// clang-format off
#define GN_CL_BUFFERS_DEFAULTS \
    {sizeof(gn_cl_buffers), NULL, NULL, NULL, NULL, NULL, 0, GN_FORMAT_AUTO, GN_PART_WHOLE, 0, 0}
// clang-format on

// A read-only CSR matrix. It waits to check the offsets and columns, which must not change afterwards.
// GrB_INVALID_VALUE if they are out of order or range, or if their type is too narrow. GrB_DOMAIN_MISMATCH
// unless that type is an integer of 32 or 64 bits. The format and the layout in `buffers` are not read.
GN_API GrB_Info gn_cl_wrap_csr(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns,
                               const gn_cl_buffers *buffers);

// Hands out the object's memory, in a struct that starts from GN_CL_BUFFERS_DEFAULTS. Later commands on this
// thread's queue find the entries there. From then on it behaves as if wrapped, and the buffers are valid
// until it is freed or detached. GrB_EMPTY_OBJECT without entries, and GrB_INVALID_VALUE if it is dense and
// has gaps.
GN_API GrB_Info gn_cl_matrix_share(gn_cl_buffers *buffers, GrB_Matrix A);
GN_API GrB_Info gn_cl_vector_share(gn_cl_buffers *buffers, GrB_Vector v);
// Gives it a copy of its own, which can change freely again. It waits, so the caller may at once write a
// buffer that it had wrapped. An object that is neither wrapped nor handed out is left as it is.
GN_API GrB_Info gn_cl_matrix_detach(GrB_Matrix A);
GN_API GrB_Info gn_cl_vector_detach(GrB_Vector v);

// Call this whenever anything but this object changes its values. They are ready after the event or, if that
// is NULL, after the commands now on this thread's queue. GrB_INVALID_VALUE unless it is wrapped or handed
// out.
GN_API GrB_Info gn_cl_matrix_mark_changed(GrB_Matrix A, cl_event ready);
GN_API GrB_Info gn_cl_vector_mark_changed(GrB_Vector v, cl_event ready);

// A new event, NULL after a failure, that completes once the earlier calls have finished writing and reading
// the object on the device. The call first waits for submitted schedules that use the object to enqueue their
// work, and so for any events that hold them back.
GN_API GrB_Info gn_cl_matrix_event(cl_event *done, GrB_Matrix A);
GN_API GrB_Info gn_cl_vector_event(cl_event *done, GrB_Vector v);

#ifdef __cplusplus
}
#endif

#endif
