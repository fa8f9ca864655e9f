// A target gives any bytes to one parser, and aborts if the library breaks a promise. It writes files in the
// working folder.
#ifndef GRAPNEL_TESTS_FUZZ_TARGETS_H
#define GRAPNEL_TESTS_FUZZ_TARGETS_H

#include "grapnel_core.h"

typedef struct {
    const uint8_t *begin;
    size_t size;
} FuzzInput;

// Each tells whether the library took the input.
typedef bool FuzzTarget(FuzzInput input);
FuzzTarget fuzz_mtx, fuzz_edges, fuzz_dimacs, fuzz_metis, fuzz_graph, fuzz_blob, fuzz_suitesparse,
    fuzz_import, fuzz_pack;

// By the word after "fuzz_", or NULL.
FuzzTarget *fuzz_target_named(const char *name);
// Starts the library on the CPU, with too little memory for what a short input can rightly ask for.
void fuzz_start(void);
// Also requires that the library holds no more memory than before.
bool fuzz_run(FuzzTarget *target, FuzzInput input);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
#define MUST(call) REQUIRE((call) == GrB_SUCCESS)
_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

// In memory of exactly that size, cut or filled up with zeros. The caller frees it.
void *fuzz_copy(FuzzInput input, size_t size);
// Such a copy of a blob, with the size that its header implies and the right checksum. (blobs.c)
FuzzInput fuzz_mended_blob(FuzzInput input);

#endif
