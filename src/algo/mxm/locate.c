// An index-binary operator needs the indices of both its operands, which the kernels of a product do not
// keep. So one pass over each operand first attaches its indices to each value. The operator is then a plain
// binary one on these larger values, and every implementation of mxm, mxv and kronecker serves it. Theta
// travels behind each x, so that it is data to a kernel, and another theta needs no other program.
#include "algo/mxm/locate.h"

#include "core/task/host.h"

// clang-format off
#define ALSO_AS_TEXT(name, ...) static __VA_ARGS__ static const char name[] = #__VA_ARGS__;

// This index-unary operator makes a Located. Its scalar is a blank one, which has its own size in place of the
// row, and the size of x in place of the column.
ALSO_AS_TEXT(locate_text,
void locate(void *z, const void *x, GrB_Index row, GrB_Index column, const void *blank) {
    const GrB_Index *model = blank;
    GrB_Index *words = z;
    for (GrB_Index k = 2; k < model[0] / sizeof *words; k++)
        words[k] = model[k];
    for (GrB_Index k = 0; k < model[1]; k++)
        ((unsigned char *)(words + 2))[k] = ((const unsigned char *)x)[k];
    words[0] = row;
    words[1] = column;
})
// clang-format on

// What the rewritten request points to. It lasts as long as the scope.
typedef struct {
    Function index_binary;
    Type x, y;
} Rewriting;

// The operand is the function's x, or else its y. This fills in the type of the result.
static Storage located(Scope *scope, Type *type, const Storage *operand, bool is_transposed,
                       const Function *f, bool is_x) {
    Type *value = is_x ? f->x : f->y;
    size_t theta_size = is_x ? f->theta->size : 0, alignment = value->size % 16 == 0 ? 16 : 8;
    *type = type_opaque(divide_up(sizeof(Located) + value->size + theta_size, alignment) * alignment);
    type->name = "a value with its indices";
    Slot blank = {0};
    memcpy(blank.bytes, &(Located){type->size, value->size}, sizeof(Located));
    memcpy(blank.bytes + sizeof(Located) + value->size, f->theta->bytes, theta_size);

    Function attach = {.opcode = OP_USER, .z = type, .x = value, .y = type, .indexed = locate};
    attach.transposed = is_transposed != f->transposed;
    if (f->source)
        scope_check(scope, source_register(&attach.source, "locate", locate_text));
    return task_run(scope, (Request){.operation = OPERATION_APPLY,
                                     .a = *operand,
                                     .b = scope_constant(scope, type, 1, 1, &blank, type),
                                     .op = attach,
                                     .result_type = type});
}

void product_locate_operands(Scope *scope, Request *request, bool transposes_a, bool transposes_b) {
    Rewriting *kept = host_write(scope, scope_buffer(scope, 1, sizeof *kept));
    if (scope_failed(scope))
        return;
    kept->index_binary = request->op;
    const Function *f = &kept->index_binary;
    request->a = located(scope, f->flipped ? &kept->y : &kept->x, &request->a, transposes_a, f, !f->flipped);
    request->b = located(scope, f->flipped ? &kept->x : &kept->y, &request->b, transposes_b, f, f->flipped);
    request->op = (Function){.opcode = OP_USER,
                             .z = f->z,
                             .x = &kept->x,
                             .y = &kept->y,
                             .flipped = f->flipped,
                             .on_located = f,
                             .source = f->source};
}
