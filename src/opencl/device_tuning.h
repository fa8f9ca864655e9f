// A device's group sizes, tile sizes and other thresholds are data. Each has a value for each class of
// device, and takes the one for its class when the device opens. An "item" is an OpenCL work-item.
#ifndef GRAPNEL_OPENCL_DEVICE_TUNING_H
#define GRAPNEL_OPENCL_DEVICE_TUNING_H

#include "base/tuning.h"

typedef enum { CLASS_NVIDIA_GPU, CLASS_OTHER_GPU, CLASS_CPU_DEVICE } DeviceClass;

// X(name, NVIDIA GPU, other GPU, OpenCL on a CPU, shrunk for tests)
// clang-format off
#define DEVICE_SETTINGS(X) \
    X(group_size,      256, 256, 64, 32) /* items in a work-group: a power of two, 32 or more */ \
    X(groups_per_unit,  16,  16,  8,  2) /* the cap on strided launches, per compute unit */ \
    X(scan_items,        8,   8, 16,  2) /* elements per item in a tile of a scan */ \
    X(sort_group,      512, 256, 64, 32) /* items that order a tile of the radix sort, */ \
    X(sort_items,       16,   8, 16,  2) /* and the keys of each */ \
    X(merge_items,      16,  16, 16,  4) /* steps per item in a tile of a merge path: a power of two, 2 to 16 */ \
    X(tile_items,        8,   8, 16,  2) /* rows plus entries per item in a tile of mxv */ \
    X(tile_slack,      128, 128, 64,  8) /* a tile of mxv grows by up to this to keep a row whole */ \
    X(short_row,        32,  48, 64,  8) /* mxv sums a row of up to this length with one item */ \
    X(team_size,        16,  16,  8,  4) /* and a longer row with this many: at most 32 and short_row */ \
    X(sweep_group,    1024, 256, 64, 32) /* items that sweep a block of rows for mxv: at most 1024, */ \
    X(wide_sweep_group, 512, 256, 64, 32) /* or this many for sums of 8 bytes, whose gathers fill the L1 cache sooner, */ \
    X(sweep_groups,      1,   2,  1,  1) /* the groups that a compute unit runs at once, */ \
    X(sweep_bytes, 188 << 10, 30 << 10, 30 << 10, 1280) /* and the most local memory for the sums of each */ \
    X(sweep_fronts,    128,  32,  8,  2) /* a block is swept in so many parts at once, a power of two, */ \
    X(clustered_misses, 80,  80, 80, 80) /* if under this percentage of a tile's gathers need a new sector */ \
    X(sweep_gain,        5,   0,  0,  0) /* a sweep of short rows is worth this percentage of the gathers even if few do */ \
    X(sweep_entries, 4 << 20, 4 << 20, UINT32_MAX, UINT32_MAX) /* a smaller matrix is swept only under a pin */ \
    X(slot_entries,     15,  15, 15,  3) /* a sweep gives a row up to this length one sum */ \
    X(window_bits,      16,  16, 16,  5) /* and pads its entries to whole runs in each 2^this columns: at most 16 */ \
    X(cached_entries, 12 << 20, 0, 0, 64) /* the caches keep enough of a matrix up to this size to be worth using */ \
    X(pull_probes,       8,   8, 16,  2) /* entries that one item tries before a team takes the row */ \
    X(move_items,        8,   8, 16,  2) /* elements per item when a dense line is moved */ \
    X(transpose_side,   64,  64, 32,  8) /* the side of a tile of a dense transpose: a power of two */ \
    X(transpose_group, 512, 256, 64, 32) /* and the items that transpose it */ \
    X(slab_bytes,  4 << 20,   0,  0,  0) /* small blocks are parts of buffers of this size; 0 keeps them apart */ \
    X(batch_buffers,    16,  64, 16,  4) /* buffers from which one launch of a join reads: 4, 16 or 64 */ \
    X(reduce_items,      8,   8,  8,  2) /* terms that an item loads before it adds them */ \
    X(sum_groups,        8,   8,  4,  2) /* and the groups of a sum, per compute unit */ \
    X(expression_items,       4,   4,  4,  4) /* cells for which an item evaluates an expression at once */ \
    X(hot_runs,         32,  32, 32,  0) /* an expression gets its own program by this run; UINT32_MAX is never */ \
    X(steps_per_us, 200000, 30000, 100, 100) /* steps on one cell that the interpreter takes in a microsecond */ \
    X(product_side,      8,   4,  4,  4) /* an item of a dense mxm has a square of sums with this side: 1 to 8 */ \
    X(product_depth,     8,   8,  8,  4) /* its group holds this many of the inner indices at once, */ \
    X(product_group,   256, 256, 64, 32) /* and has this many items */ \
    X(chunk_entries,    64,  64, 256, 8) /* the most entries of a CSR matrix that a team multiplies by a dense one, */ \
    X(chunk_group,     128, 128, 64, 32) /* and the items in a group of such teams */ \
    X(merged_ways,       8,   8,  4,  3) /* one item merges a row of a sparse product if A's row has up to this many entries, */ \
    X(merged_group,    128, 128, 64, 32) /* in a group of this many, */ \
    X(merged_cells,     14,  14, 14,  2) /* which has this many cells of local memory for each */ \
    X(sorted_group,    256, 256, 64, 32) /* items that sort the products of a tile of longer rows, */ \
    X(sorted_items,     12,   8, 16,  4) /* and the products of each: a multiple of 4 */ \
    X(window_group,    256, 256, 64, 32) /* items that take a row beyond that, */ \
    X(window_items,      4,   4,  2,  2) /* the products that each has in flight, */ \
    X(window_room,   10240, 7168, 7168, 10) /* and their words of local memory, for a bitmap and for sums */ \
    X(masked_group,    256, 256, 64, 32) /* items that add products inside a mask */ \
    X(most_turns,     8192, 8192, 8192, 100) /* a row of A with more entries has its products added in any order */ \
    X(frontier_group,  256, 256, 64, 32) /* items in a group of a traversal: at most 1024 */ \
    X(frontier_items, 2048, 1024, 256, 64) /* and in all its groups, per compute unit */ \
    X(piece_edges,      64,  64, 64, 4) /* a frontier cuts rows into pieces of this many edges: under 1024 */ \
    X(item_edges,        2,   2,  4,  2) /* and an item has this many in flight */ \
    X(thin_edges,      512, 512, 4096, 8) /* a single group runs the rounds that have up to this many edges */ \
    X(queued_edges,   1024, 768, 1024, 12) /* in a deep graph, a group keeps this many edges to follow by itself, */ \
    X(queued_steps,     32,  32, 32,  3) /* and takes this many steps in a round */ \
    X(deep_levels,      16,  16, 16,  2) /* a search takes a graph for deep after this many levels */ \
    X(bucket_spread,   256, 256, 32,  8) /* buckets of distance widen below this mean degree */ \
    X(wedge_tiny_row,    4,   4,  4,  2) /* one item counts the wedges of a row up to this length */ \
    X(wedge_slots,       8,   8, 16,  4) /* a team hashes a longer one, into this many slots an item: a power of two */ \
    X(wedge_squad,       8,   8,  8,  4) /* and this many of 32 lanes read each row that a short one leads to */ \
    X(wedge_core,    16384, 8192, 4096, 6) /* the most hubs whose rows are kept as bits: up to 32768 */ \
    X(use_ptx,           1,   0,  0,  1) /* the PTX lane primitives, where the device has them */ \
    X(cache_binaries,    1,   1,  0,  1) /* OpenCL on a CPU keeps its own cache, and is slow to export */

typedef struct { DEVICE_SETTINGS(SETTING_FIELD) } DeviceTuning;
// clang-format on

// Returns the table that the device owns. Until the device is open, it has the values for other GPUs.
DeviceTuning *device_tuning(void);

// Gives each of the device's settings that has not been overridden its value for that class.
void tuning_adopt(DeviceClass device_class);

// Changes a setting of the device or of the host, and returns false if neither has that name. Tests and the
// benchmark may call this while no other thread is in the library.
bool tuning_override(const char *name, uint32_t value);
// Makes small inputs span many groups, tiles, threads and transfers. Call it before GrB_init.
void tuning_shrink(void);

#endif
