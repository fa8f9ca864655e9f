// Starting and stopping Grapnel inside a Criterion test.
#ifndef GRAPNEL_TESTS_LIBRARY_H
#define GRAPNEL_TESTS_LIBRARY_H

#include <criterion/criterion.h>

#include "grapnel_core.h"
#include "support/tasks.h"

// Asserts that a call gives GrB_SUCCESS. It reports to Criterion only on failure, so it is cheap in loops.
#define OK(call) require_success((call), #call, __FILE__, __LINE__)
void require_success(GrB_Info info, const char *call, const char *file, int line);
// Expects that code of a call, and goes on either way.
#define GIVES(code, call) expect_code((code), (call), #call, __FILE__, __LINE__)
void expect_code(GrB_Info code, GrB_Info info, const char *call, const char *file, int line);

// GRAPNEL_TEST_FULL_SIZE=1: keep the production tile sizes, and use larger inputs.
bool testing_full_size(void);

// Before library_start. Oclgrind forgets all that it knew of a buffer when the host writes a part of it, so
// this makes every upload a whole buffer.
void library_suit_oclgrind(void);

// Shrinks the tile sizes, starts the library, and selects the device: "cpu", "opencl" or "auto".
void library_start(const char *device);
// At least three, so that some thread's part has a neighbour on each side.
void library_use_several_threads(void);
// Finalizes the library, and asserts that it holds no memory and no OpenCL object.
void library_stop(void);

#endif
