// What Grapnel adds to GraphBLAS: devices, the registry, halves, formats, schedules and graph algorithms.
//
// Unless a function says otherwise:
// - Ownership. The caller frees each new object, whose handle is NULL after a failure. Arrays, strings and
//   options are used only during the call. The library owns the structs and strings that it returns.
// - Errors. A negative status is a failure, and gn_last_error gives its cause. Any call may give
//   GrB_NULL_POINTER, GrB_UNINITIALIZED_OBJECT, GrB_INVALID_OBJECT for an input that a failure has left
//   invalid, GrB_OUT_OF_MEMORY, and GrB_PANIC if the device fails. Types that do not cast are
//   GrB_DOMAIN_MISMATCH. An unknown enum and a read-only output are GrB_INVALID_VALUE. A failure leaves an
//   output unchanged, or invalid if it was being written in place.
// - Threads. Any number may call at once, and may read the same objects. While a call changes or frees an
//   object, no other thread may use it.
// - Call these between GrB_init and GrB_finalize. Otherwise the status is GrB_PANIC. Objects may still be
//   freed afterwards. A child that is forked in between has only the CPU.
//
// Later versions may add fields at the end of a struct that the library returns, or that starts with
// struct_size. Start each of the second kind from its GN_..._DEFAULTS, which sets that size. When one of
// those grows, the library's soname rises and a program must be recompiled: any size but the library's own is
// GrB_INVALID_VALUE. gn_tuple_batch and gn_task_use never grow.
#ifndef GRAPNEL_H
#define GRAPNEL_H

#include "grapnel_core.h"
#include "grapnel_graph.h"

#endif
