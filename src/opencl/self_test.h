// A device and its driver take a known-answer test before their first use.
#ifndef GRAPNEL_OPENCL_SELF_TEST_H
#define GRAPNEL_OPENCL_SELF_TEST_H

#include "opencl/platform.h"

// Returns what an earlier process left in the disk cache, or VERDICT_UNKNOWN.
Verdict self_test_recall(const DeviceDescription *device);
// Compiles and runs one kernel, and leaves the verdict in the disk cache. The device need not be open.
// A failure, such as a lack of memory, gives no verdict.
GrB_Info self_test_run(Verdict *verdict, const DeviceDescription *device, cl_context context);

// These do the same with the lane primitives on sub-groups. A driver that cannot build those is wrong, which
// only keeps it to the portable ones.
Verdict self_test_recall_sub_groups(const DeviceDescription *device);
Verdict self_test_run_on_sub_groups(const DeviceDescription *device, cl_context context);

#endif
