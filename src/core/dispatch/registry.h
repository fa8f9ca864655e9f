// The registry holds every implementation of every operation, as constant data that GrB_init hands to the
// core.
#ifndef GRAPNEL_CORE_DISPATCH_REGISTRY_H
#define GRAPNEL_CORE_DISPATCH_REGISTRY_H

#include "core/task/task.h"
#include "opencl/profile.h"

// A cost estimates a run from bounds that the host knows. The dispatcher converts it to seconds for the
// implementation's backend, and adds the operands' transfers.
typedef struct {
    double bytes;          // read or written in order
    double gathers;        // random reads and writes
    double products;       // multiplications and additions on values that are at hand
    double launches;       // kernels, or parallel loops
    double waits;          // round trips between the device and the host
    double serial_steps;   // in the longest chain of reads that nothing overlaps
    double setup_bytes;    // moved only once, to make something that the operand then keeps
    double streamed_bytes; // of a, which cross the bus in every run
    const Storage *a;      // what is read instead of the request's a, or NULL
} Cost;

typedef struct Implementation {
    const char *name, *description;
    Operation operation;
    const char *format;
    Backend backend;
    bool streams;   // it serves operands too large for the device, and then no other OpenCL entry may
    bool evaluates; // it evaluates an operand's expression itself, which is stored first for other entries
    bool takes_scatter; // it takes a mask that lags, as in core/fusion/scatter.h
    // If `accepts` is NULL, the entry accepts every request. It need not check that the device supports the
    // types and operators, which the dispatcher does.
    bool (*accepts)(const Request *request);
    Cost (*cost)(const Request *request);
    Result (*run)(Scope *scope, const Request *request);
} Implementation;

// Defines NAME_cpu and NAME_opencl for an algorithm that is written in primitives, and so serves both.
#define ON_BOTH_DEVICES(stem, ...)                                                                 \
    const Implementation stem##_cpu = {.name = #stem "_cpu", .backend = BACKEND_CPU, __VA_ARGS__}; \
    const Implementation stem##_opencl = {.name = #stem "_opencl", .backend = BACKEND_OPENCL, __VA_ARGS__}

struct Fusion;

// This is sizeof, for a type that must fit PARAMETERS_LIMIT. A larger one gives an array of negative length.
#define PARAMETERS_SIZE(Type) sizeof(char[sizeof(Type) <= PARAMETERS_LIMIT ? (int)sizeof(Type) : -1])

// This entry is all that the core knows of an operation. Each of the functions but the plan may be NULL.
typedef struct OperationEntry {
    const char *name;
    size_t parameters_size; // given by PARAMETERS_SIZE

    // The plan is the part that needs no device. It answers the trivial cases, puts the rest in a canonical
    // form, and dispatches the request or splits it into sub-tasks.
    Result (*plan)(Scope *scope, Request *request);
    // This may rewrite the request as one for another operation, before the mask is looked at.
    void (*rewrite)(Scope *scope, Request *request);
    // This may do the same before the operands are bound, while they only name their objects.
    void (*rewrite_named)(Request *request);
    // Picks the rows, or else the columns, of the operand `partly_read` on which the result depends. The
    // other operands are bound. The picks may repeat, and may be more than is needed.
    Selection (*lines_read)(const Request *request, bool of_columns);
    // Tells whether the work is small if that input has few entries, whatever the mask. Only a product, or an
    // operation in which each cell depends on the same cell of the inputs, may have this function.
    bool (*is_driven_by)(const Request *request, size_t operand);
    // Tells whether the output's entries matter even without a mask or an accumulator.
    bool (*reads_output)(const Request *request);
    // Tells whether that operand may be bound to an expression that has yet to be computed. For the
    // mask that can only be a scatter, and the plan must leave a mask that no longer lags.
    bool (*takes_expression)(const Request *request, size_t operand);
    // The first tells whether each cell of the result depends only on the same cell of the operands. If so,
    // the second gives the result as a term of a fused expression.
    bool (*works_by_cell)(const Request *request);
    Term (*express)(struct Fusion *fusion, const Request *request);

    unsigned required_scalars; // a bit for each operand that is an error if it is an empty scalar
    unsigned transposable;     // a bit for a or b if its transpose flag may stand in for transposing it
    unsigned partly_read;      // a or b, if there is a function `lines_read`
    bool takes_layouts;        // or else strided operands are made plain for it
    bool only_moves;           // it applies no operator, so its values may have any size
    bool moves_bands;          // it transfers a band between host and device by itself
    bool writes_back;          // it applies the mask and the accumulator to the output itself
    bool has_own_mask;         // its mask has another shape than its output
} OperationEntry;

enum { IMPLEMENTATION_LIMIT = 256 };

typedef struct {
    const OperationEntry *operations[OPERATION_COUNT];
    const Implementation *const *implementations;
    size_t count;
} Catalog;

void registry_install(const Catalog *installed);

// Only registry_install changes it.
extern const Catalog *installed_catalog;

static inline const Catalog *registry_catalog(void) {
    return installed_catalog;
}

static inline const OperationEntry *operation_of(const Request *request) {
    return registry_catalog()->operations[request->operation];
}

// Returns the shortest range of the catalog that has all the operation's entries.
Range registry_entries_of(Operation operation);

// Returns the public description of an implementation, or NULL if the index is past the last.
const gn_implementation_info *registry_info(size_t index);
void registry_count_task(size_t index);
uint64_t registry_task_count(size_t index);
Account registry_account(size_t index);

// Makes the named implementation run every request that it accepts. A NULL name removes every pin.
GrB_Info registry_pin(const char *name);
// Returns the operation's pinned implementation, or NULL.
const Implementation *registry_pinned(Operation operation);
// Tells whether an operation with the trait `writes_back` has a pin. Fusion would take its tasks away.
bool registry_pins_write_back(void);

#endif
