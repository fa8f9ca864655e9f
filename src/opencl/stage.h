// A slot of pinned host memory, of tuning.staging_bytes. The bus is several times faster from it than from
// malloc's.
#ifndef GRAPNEL_OPENCL_STAGE_H
#define GRAPNEL_OPENCL_STAGE_H

#include "opencl/transfer.h"

typedef struct {
    cl_mem memory; // created at its first use
    char *bytes;
    size_t used;      // small uploads share a slot
    cl_event pending; // the latest transfer, which follows the earlier ones
} Stage;

// Makes the slot exist and be idle.
GrB_Info stage_claim(Stage *stage);
// These start a transfer on this thread's queue, of the slot's bytes from `first` on.
GrB_Info stage_upload(Stage *stage, size_t first, Address to, size_t bytes);
GrB_Info stage_download(Stage *stage, Address from, size_t bytes);
// Waits for it.
GrB_Info stage_drain(Stage *stage);
void stage_free(Stage *stage);

uint64_t stage_bytes_moved(void);

#endif
