// Zero fills for plus-times and or-and, but for reals only while the other operand is finite. NaN fills for a
// real minimum or maximum, which ignores it. An integer min-plus has no such value, since sums wrap. But if
// every value is within an eighth of the type's range, then half the range makes a term that exceeds every
// true one, and does not wrap when it is doubled.
#include "algo/mxm/filler.h"

#include "algo/operations.h"
#include "core/task/host.h"

typedef enum { FILLER_NONE, FILLER_ZERO, FILLER_ZERO_IF_FINITE, FILLER_NAN, FILLER_HALF_RANGE } FillerKind;

static FillerKind kind_of_filler(const Request *request) {
    const Function *op = &request->op;
    const Type *type = request->add.z;
    Opcode add = request->add.opcode;
    if (op->x != type || op->y != type || type->code > TYPE_FP64)
        return FILLER_NONE;
    if (type->code == TYPE_BOOL)
        return add == OP_MAX && op->opcode == OP_MIN ? FILLER_ZERO : FILLER_NONE;
    bool is_real = type->code == TYPE_FP32 || type->code == TYPE_FP64;
    if (add == OP_PLUS && op->opcode == OP_TIMES)
        return is_real ? FILLER_ZERO_IF_FINITE : FILLER_ZERO;
    if (is_real && (add == OP_MIN || add == OP_MAX) && (op->opcode == OP_PLUS || op->opcode == OP_TIMES))
        return FILLER_NAN;
    return add == OP_MIN && op->opcode == OP_PLUS ? FILLER_HALF_RANGE : FILLER_NONE;
}

bool semiring_has_filler(const Request *request) {
    return kind_of_filler(request) != FILLER_NONE;
}

static double reduced(Scope *scope, const Storage *operand, Opcode add) {
    Storage sum = task_run(scope, (Request){.operation = OPERATION_M_REDUCE,
                                            .a = *operand,
                                            .add = function_builtin(add, operand->type)});
    if (storage_is_empty(&sum))
        return 0;
    Slot stored = {0};
    double value = 0;
    host_peek(scope, sum.values, 0, &stored);
    value_cast(&value, BUILTIN(FP64), &stored, sum.type);
    return value;
}

// A sum is finite only if all its terms are.
static bool is_finite(Scope *scope, const Storage *operand) {
    return isfinite(reduced(scope, operand, OP_PLUS));
}

static bool is_within(Scope *scope, const Storage *operand, double bound) {
    return reduced(scope, operand, OP_MAX) <= bound && reduced(scope, operand, OP_MIN) >= -bound;
}

Storage filler_for(Scope *scope, const Request *request, const Storage *a, const Storage *b) {
    FillerKind kind = kind_of_filler(request);
    Type *type = request->add.z;
    if (kind == FILLER_HALF_RANGE) {
        uint64_t half = integer_max(type->code) / 2;
        bool is_safe = is_within(scope, a, (double)half / 4) && is_within(scope, b, (double)half / 4);
        return is_safe ? scope_constant(scope, type, 1, 1, &half, BUILTIN(UINT64)) : (Storage){0};
    }
    if (kind == FILLER_ZERO_IF_FINITE &&
        ((a->present && !is_finite(scope, b)) || (b->present && !is_finite(scope, a))))
        return (Storage){0};
    double value = kind == FILLER_NAN ? NAN : 0;
    return scope_constant(scope, type, 1, 1, &value, BUILTIN(FP64));
}
