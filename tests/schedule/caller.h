// The part of a program that has OpenCL code of its own. rig_stop releases all that these make.
#ifndef GRAPNEL_TESTS_SCHEDULE_CALLER_H
#define GRAPNEL_TESTS_SCHEDULE_CALLER_H

#include "grapnel_cl.h"
#include "schedule/rig.h"

#define CL_OK(call) caller_require((call), #call, __FILE__, __LINE__)
void caller_require(cl_int code, const char *call, const char *file, int line);

// A context that Grapnel has not seen, on the device that it would choose.
cl_context caller_new_context(cl_device_id *device);
cl_command_queue caller_new_queue(cl_context context, cl_command_queue_properties properties);
cl_mem caller_buffer_in(cl_context context, cl_mem_flags flags, const void *data, size_t bytes);

// The rest are in Grapnel's context.
cl_context caller_context(void);
cl_mem caller_buffer(const void *data, size_t bytes);
#define BUFFER_OF(...) caller_buffer((int32_t[]){__VA_ARGS__}, sizeof((int32_t[]){__VA_ARGS__}))
GrB_Matrix caller_matrix(GrB_Index rows, GrB_Index columns);
GrB_Matrix caller_wrap(GrB_Index rows, GrB_Index columns, cl_mem values, const gn_layout *layout);
GrB_Vector caller_wrap_vector(GrB_Index size, cl_mem values, const gn_layout *layout);

// Blocking, on a queue that Grapnel does not know. What was read lasts until the next read.
void caller_write(cl_mem memory, const void *data, size_t bytes);
const void *caller_read(cl_mem memory);
// The same after the object's event.
const void *caller_read_matrix(cl_mem memory, GrB_Matrix A);
const void *caller_read_vector(cl_mem memory, GrB_Vector v);

cl_event caller_user_event(void);
void caller_complete(cl_event user_event);
bool caller_is_complete(cl_event event);

// Before and after GrB_finalize.
void caller_free_objects(void);
void caller_close(void);

#endif
