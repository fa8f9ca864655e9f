// The table of type x form of the input x format of the result.
#ifndef GRAPNEL_TESTS_TABLE_H
#define GRAPNEL_TESTS_TABLE_H

#include "formats/specimen.h"

typedef struct {
    const Form *form;
    gn_format format; // of the result
    Species from, to;
} Case;

// Each form to each format in INT32. Other types take the formats in turn, unless there is more than one
// round. The device must run the operation.
void table_run(const char *operation, void (*try_case)(Case), Species from, Species to);
void table_run_every_type(const char *operation, void (*try_case)(Case));
// Each pair of built-in types with a few random forms; on OpenCL, unless it is thorough, a few pairs.
void table_run_casts(const char *operation, void (*try_case)(Case));

#endif
