#include "base/function.h"

Function function_transposed(Function f) {
    Function g = f;
    g.row_weight = f.column_weight;
    g.column_weight = f.row_weight;
    g.transposed = !f.transposed;
    return g;
}

bool function_commutes(const Function *f) {
    switch (f->opcode) {
    case OP_ANY:
    case OP_MIN:
    case OP_MAX:
    case OP_PLUS:
    case OP_TIMES:
    case OP_BOR:
    case OP_BAND:
    case OP_BXOR:
    case OP_BXNOR: return true;
    case OP_EQ:
    case OP_NE:
    case OP_MINUS: return f->x->code == TYPE_BOOL;
    default: return false;
    }
}

bool function_is_idempotent(const Function *f) {
    switch (f->opcode) {
    case OP_FIRST:
    case OP_SECOND:
    case OP_ANY:
    case OP_MIN:
    case OP_MAX:
    case OP_BOR:
    case OP_BAND: return !f->positional;
    case OP_PLUS:
    case OP_TIMES: return f->x->code == TYPE_BOOL;
    default: return false;
    }
}
