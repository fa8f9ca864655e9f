// The pool allocates device memory. Creating a buffer costs as much as twenty launches, so it keeps freed
// blocks for reuse.
#ifndef GRAPNEL_OPENCL_POOL_H
#define GRAPNEL_OPENCL_POOL_H

#include "opencl/queue.h"

// Reads the budget from GRAPNEL_DEVICE_MEMORY.
GrB_Info pool_configure(void);

// These need an open device.
uint64_t pool_budget(void);
// Returns the size of the block that a request for so many bytes gets.
uint64_t pool_capacity_for(uint64_t bytes);
// Tells whether a block of that size would fit if nothing else were held.
bool pool_could_hold(uint64_t bytes);

// A full pool calls the evictor, without its lock, to have blocks returned. It gives false if none were.
void pool_set_evictor(bool (*function)(uint64_t bytes));

// Returns GrB_OUT_OF_MEMORY past the budget or the device's largest buffer.
GrB_Info pool_take_block(Block **block, uint64_t bytes);
// Returns an idle block of exactly that size and filling, or NULL.
Block *pool_reuse_filled(uint64_t bytes, BlockFilling filling);
// Makes a block of the caller's memory, which is never reused. Returns NULL if there is no memory.
Block *pool_wrap_block(cl_mem memory);
// Moves the contents to a buffer of their own, if they are in a slab.
GrB_Info pool_leave_slab(Block **block);
// Hands a block, which must be in no slab, over to the caller.
void pool_disown_block(Block *block);
// Commands may still be using the block. Accepts NULL.
void pool_return_block(Block *block);

// Blocks that have been taken and not given back count, and so do the ones kept for reuse.
uint64_t pool_held_bytes(void);
// Returns the most that has been taken at once since the previous call.
uint64_t pool_restart_peak(void);

// Gives the driver every block that is kept for reuse.
void pool_shed_idle(void);

#endif
