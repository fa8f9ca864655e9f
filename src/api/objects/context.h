// A context holds the settings that a thread's calls follow.
#ifndef GRAPNEL_API_OBJECTS_CONTEXT_H
#define GRAPNEL_API_OBJECTS_CONTEXT_H

#include "api/objects/fields.h"
#include "base/threads.h"

struct GB_Context_opaque {
    Object object;
    ThreadSettings *threads; // These are its own, except in GxB_CONTEXT_WORLD.
    ThreadSettings own_threads;
    _Atomic int32_t gpu_id, gpu_ids[GPU_ID_COUNT]; // These are only stored.
    _Atomic uint8_t data_arena, header_arena; // These are the settings, and not those of the context itself.
};

// These serve GrB_GLOBAL too, which has the fields of GxB_CONTEXT_WORLD.
Answer context_field(GxB_Context context, int field);
GrB_Info context_set_number(GxB_Context context, Kind kind, int field, double value);
GrB_Info context_set_bytes(GxB_Context context, Kind kind, int field, const void *bytes, size_t size);

// Returns the context that this thread has engaged, or else GxB_CONTEXT_WORLD.
GxB_Context context_current(void);
// Disengages the context if this thread has engaged it. NULL stands for any context.
void context_leave(GxB_Context context);

#endif
