// A request says what to compute, output<mask> = accum(output, operation(a, b)), and a result is what comes
// of it. Both are plain values. An operation's plan may put its own copy of the request in a canonical form.
// From then on the request is constant: the dispatcher and the implementations only read it.
#ifndef GRAPNEL_CORE_TASK_REQUEST_H
#define GRAPNEL_CORE_TASK_REQUEST_H

#include "base/function.h"
#include "core/task/operations.h"
#include "core/task/region.h"
#include "formats/matrix.h"

typedef struct {
    Storage storage; // missing: everything is allowed, or nothing if complemented
    bool structural, complement;
} MaskOperand;

// These index a request's array of operands. The first two are written, and the others are read.
enum { OPERAND_OUTPUT, OPERAND_DESTINATION, OPERAND_A, OPERAND_B, OPERAND_MASK, OPERAND_MORE };

// A request may have to run on the device whatever that costs, because the host never writes the caller's
// device memory.
typedef enum { NEEDS_NOTHING, PREFERS_DEVICE, NEEDS_DEVICE } DeviceNeed;

// No operation's struct of parameters may have more bytes than this.
enum { PARAMETERS_LIMIT = 320 };

typedef struct Request {
    Operation operation;

    // An operand with an owner *names* that object, and is bound to its entries when the task is performed.
    // One that names a scalar is bound to a full iso storage of its value.
    union {
        struct {
            Storage output;      // missing in a sub-task that only wants the result
            Storage destination; // the caller's memory, in which the result is wanted
            Storage a, b;
            MaskOperand mask;
        };
        Storage operands[OPERAND_MORE];
    };
    Storage *more; // further inputs, such as the tiles of a join
    size_t more_count;
    Matrix *unread_output; // the output's object, if its entries matter. They are bound only on demand

    Function op, add, accum;
    Type *result_type; // where the operators do not tell it
    bool replace, transpose_a, transpose_b;
    void *parameters; // the operation's own struct, or NULL for one of zeros. Only a plan may change it

    // Only copy must give its result in this format, or in the destination. Others may, which saves a copy.
    gn_format format;
    bool sets_format; // the output takes `format` as its own

    // These guide the dispatcher. Of the shortlist, which ends in NULL, the first entry that accepts the
    // request on its parent's device gets it.
    const struct Implementation *const *shortlist;
    DeviceNeed device_need;
    uint64_t measured_work; // what an implementation found before it handed the request back, or 0
} Request;

_Static_assert(offsetof(Request, mask.storage) == offsetof(Request, operands[OPERAND_MASK]),
               "the named operands must be those of the array");

static inline size_t request_operand_count(const Request *request) {
    return OPERAND_MORE + request->more_count;
}

// The further inputs follow the named operands.
static inline const Storage *request_operand(const Request *request, size_t k) {
    return k < OPERAND_MORE ? &request->operands[k] : &request->more[k - OPERAND_MORE];
}

static inline bool request_has_mask(const Request *request) {
    return storage_exists(&request->mask.storage);
}

// ---- The parameters of the operations that the core asks for

typedef struct {
    Window window;   // the part of a that a download takes
    bool is_plain;   // the result is not strided
    bool moves_data; // the result shares no buffer with a
    bool unlists;    // the result has offsets for every row
} CopyParameters;

static inline const CopyParameters *copy_parameters(const Request *request) {
    return request->parameters;
}

// The parameters of extract, assign and diag are a region.
static inline const Region *request_region(const Request *request) {
    return request->parameters;
}

// ---- Results

// This says how much of the write-back a result has had. The last value means that the output's object has
// the result already.
typedef enum { APPLIED_NOTHING, APPLIED_MASK, APPLIED_ALL, APPLIED_TO_OBJECT } Applied;

typedef struct {
    Storage storage; // which means nothing after a failure
    Applied applied;
    Storage cover; // if it exists, the write-back changes these cells and no others, whatever the mask
} Result;

static inline Result result_of(Storage storage) {
    return (Result){.storage = storage};
}

// The result has no entry that the mask forbids.
static inline Result masked_result_of(Storage storage) {
    return (Result){.storage = storage, .applied = APPLIED_MASK};
}

#endif
