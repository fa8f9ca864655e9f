#include "algo/mxv/semiring.h"

#include "core/task/operand.h"

#define DESCRIBE(add, multiply, type, a_type, ...) {OP_##add, OP_##multiply, TYPE_##type, TYPE_##a_type},
static const Semiring common[] = {COMMON_SEMIRINGS(DESCRIBE, common)};
enum { COMMON_COUNT = sizeof common / sizeof common[0] };

// The vector is always cast to the operator's type first.
static size_t find_binding(const Request *request, const Storage *matrix) {
    const Function *op = &request->op;
    const Type *type = request->add.z, *a_type = function_reads_first(op) ? matrix->type : type;
    bool is_inner_index = op->opcode == OP_FIRST && op->row_weight == 0 && op->column_weight == 1;
    if (op->flipped || op->x != type || (op->positional && !is_inner_index) ||
        (function_reads_second(op) && op->y != type) ||
        (matrix->columns && matrix->columns->element_size != sizeof(uint32_t)))
        return COMMON_COUNT;
    size_t k = 0;
    while (k < COMMON_COUNT && !(common[k].add == request->add.opcode && common[k].type == type->code &&
                                 common[k].a_type == a_type->code &&
                                 common[k].multiply == (op->positional ? OP_NONE : op->opcode)))
        k++;
    return k;
}

bool product_is_common(const Request *request, const Storage *matrix) {
    return find_binding(request, matrix) < COMMON_COUNT;
}

static Opcode projection_of(const Function *op, const Type *sum, const Type *first, const Type *second) {
    bool projects = (op->opcode == OP_FIRST || op->opcode == OP_SECOND) && !op->positional && op->x == sum &&
                    op->y == sum && op->z == sum;
    if (!projects || (function_reads_first(op) ? first : second) != sum)
        return OP_NONE;
    return function_reads_first(op) ? OP_FIRST : OP_SECOND;
}

Product product_on_host(Scope *scope, const Request *request, const Storage *matrix, const Storage *u,
                        const MaskOperand *mask) {
    // What is not read still needs an address.
    static const char unread[1];
    const Function *op = &request->op;
    Storage cast = function_reads_second(op) ? operand_cast(scope, u, op->flipped ? op->x : op->y) : *u;
    if (scope_failed(scope))
        return (Product){0};
    Type *sum = request->add.z;
    return (Product){.matrix = host_pattern(scope, matrix),
                     .u = host_pattern(scope, &cast),
                     .mask = host_mask(scope, mask),
                     .a_values = matrix->values ? host_read(scope, matrix->values) : unread,
                     .u_values = cast.values ? host_read(scope, cast.values) : unread,
                     .a_stride = matrix->iso ? 0 : matrix->type->size,
                     .u_stride = cast.iso ? 0 : cast.type->size,
                     .u_entries = cast.entries,
                     .size = sum->size,
                     .multiply = call_prepare(op, sum, matrix->type, cast.type),
                     .add = call_prepare(&request->add, sum, sum, sum),
                     .projection = projection_of(op, sum, matrix->type, cast.type),
                     .user_add = request->add.flipped ? NULL : request->add.binary,
                     .may_end_early =
                         request->add.opcode != OP_PLUS || sum->code == TYPE_BOOL || request->add.terminal,
                     .binding = find_binding(request, matrix)};
}

// This needs no call for the commonest sizes.
static bool have_same_bytes(const void *x, const void *y, size_t size) {
    switch (size) {
    case 4: return memcmp(x, y, 4) == 0;
    case 8: return memcmp(x, y, 8) == 0;
    default: return memcmp(x, y, size) == 0;
    }
}

bool product_is_final(const Product *p, const void *sum) {
    const Constant *terminal = p->add.f.terminal;
    if (terminal && have_same_bytes(sum, terminal->bytes, terminal->size))
        return true;
    TypeCode type = p->add.f.z->code;
    return p->add.loop && scalar_is_terminal(p->add.f.opcode, type, part_load(type, sum));
}
