// The host's thresholds are data, so that tests and the benchmark can change them. A device has its own
// (opencl/device_tuning.h).
#ifndef GRAPNEL_BASE_TUNING_H
#define GRAPNEL_BASE_TUNING_H

#include <stdbool.h>
#include <stdint.h>

// X(name, value, shrunk for tests)
// clang-format off
#define HOST_SETTINGS(X) \
    X(grain,         16384,       16)          /* the least work that is worth a thread */ \
    X(narrow_limit,  0xff000000u, 0xff000000u) /* indices and offsets up to this take 32 bits */ \
    X(staging_bytes, 8u << 20,    1024)        /* one slot of pinned memory for transfers */ \
    X(small_piece,   1u << 16,    64)          /* a piece of a join with up to this many cells shares a launch */ \
    X(unlisted_rows, 1024,        4)           /* a CSR matrix with more rows than this, */ \
    X(rows_per_entry, 16,         2)           /* and with this many for each entry, lists those in use */ \
    X(entries_per_edit, 256,      2)           /* an update this much smaller than a sparse output goes to its log */ \
    X(least_fused,    1024,        2)           /* an output with this many positions may defer its task */ \
    X(fused_loads, 1 << 20,  1 << 20)           /* a product with up to so many entries evaluates its vector as it loads */ \
    X(fusion_seconds, 10,         UINT32_MAX)  /* that fusion may spend on compiling before it must repay that */ \
    X(pull_share,    40,          4)           /* a search pulls once its frontier is one part in this of what is left */ \
    X(ordered_row,   128,         2)           /* a reduction adds a row of up to this many entries from the left, */ \
    X(ordered_entries, 1 << 17,   32)          /* on every device if the matrix has no more than this many */ \
    X(round_blocks,  1,           1)           /* 0 gives device buffers their exact size, for checkers */ \
    X(opening_ms,    400,         400)         /* what opening a device is expected to take, */ \
    X(compile_ms,    250,         250)         /* and compiling a program */ \
    X(loss_to_open_ms, 300,       300)         /* "auto" first opens a GPU once it has lost this much, */ \
    X(age_to_open_ms, 4000,       0)           /* in a process that has run this long, */ \
    X(bytes_to_open, 512u << 20,  512u << 20)  /* or once it has seen so large an operand */ \
    X(works_ahead,   1,           0)           /* 0 has "auto" wait for every opening and compilation */ \
    X(learns,        1,           0)           /* 0 has it measure neither prices nor tasks */ \
    X(auto_needs_gpu, 1,          1)           /* 0 lets "auto" take any OpenCL device */ \
    X(use_fp64,      1,           1)           /* 0 treats the device as if it lacked fp64 */

// A device takes its settings while it opens in the background, so they are atomic.
#define SETTING_FIELD(name, ...) _Atomic uint32_t name;
typedef struct { HOST_SETTINGS(SETTING_FIELD) } Tuning;
// clang-format on

extern Tuning tuning;

#endif
