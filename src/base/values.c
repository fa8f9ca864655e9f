#include "base/values.h"

#if __FINITE_MATH_ONLY__
#error "operators give NaNs and infinities a meaning, so compile without fast math"
#endif

static Run run_of(void *data, const Type *type) {
    return (Run){.data = data, .type = type};
}

static Run run_skip(Run run, uint64_t count) {
    return run.at ? run_at(run, run.at + count) : run_from(run, run.first + count);
}

static bool is_contiguous(const Run *run) {
    return !run->iso && !run->at;
}

INLINE void move_sized(Run z, Run x, size_t count, size_t size) {
    char *to = (char *)z.data + (z.at ? 0 : z.first * size);
    const char *from = (const char *)x.data + (x.at || x.iso ? 0 : x.first * size);
    if (x.iso && !z.at && size <= sizeof(uint64_t)) {
        // The value is read once, since the stores might overlap it for all that the compiler knows.
        uint64_t value;
        memcpy(&value, from, size);
        for (size_t k = 0; k < count; k++)
            memcpy(to + k * size, &value, size);
    } else if (x.at && !x.iso && !z.at) {
        for (size_t k = 0; k < count; k++)
            memmove(to + k * size, from + x.at[k] * size, size);
    } else {
        for (size_t k = 0; k < count; k++)
            memmove(to + (z.at ? z.at[k] : k) * size, from + (x.iso ? 0 : x.at ? x.at[k] : k) * size, size);
    }
}

// Both runs have one type.
static void move(Run z, Run x, size_t count) {
    size_t size = x.type->size;
    if (is_contiguous(&z) && is_contiguous(&x)) {
        memmove(run_element(&z, 0), run_element(&x, 0), count * size);
        return;
    }
    switch (size) {
    case 1: move_sized(z, x, count, 1); break;
    case 2: move_sized(z, x, count, 2); break;
    case 4: move_sized(z, x, count, 4); break;
    case 8: move_sized(z, x, count, 8); break;
    case 16: move_sized(z, x, count, 16); break;
    default: move_sized(z, x, count, size); break;
    }
}

// The count is at most BLOCK.
static void copy_block(Run z, Run x, size_t count) {
    if (z.type == x.type) {
        move(z, x, count);
        return;
    }
    Slot gathered, converted;
    if (!is_contiguous(&x))
        move(run_of(&gathered, x.type), x, count);
    cast_loop(z.type->code, x.type->code)(z.at ? &converted : run_element(&z, 0),
                                          is_contiguous(&x) ? run_element(&x, 0) : &gathered, count);
    if (z.at)
        move(z, run_of(&converted, z.type), count);
}

void values_copy(Run z, Run x, uint64_t count) {
    if (z.type == x.type && count > 0) {
        move(z, x, count);
        return;
    }
    for (uint64_t done = 0; done < count; done += BLOCK)
        copy_block(run_skip(z, done), run_skip(x, done), lesser(BLOCK, count - done));
}

void value_cast(void *z, const Type *z_type, const void *x, const Type *x_type) {
    if (z_type == x_type)
        element_copy(z, x, x_type->size);
    else
        cast_loop(z_type->code, x_type->code)(z, x, 1);
}

// This gives the run as an array of that type. It is copied into the slot unless it is such an array already.
static const void *as_array(Run run, const Type *type, Slot *slot, size_t count) {
    if (is_contiguous(&run) && run.type == type)
        return run_element(&run, 0);
    copy_block(run_of(slot, type), run, count);
    return slot;
}

static void store_position(const Function *f, void *x, uint64_t row, uint64_t column) {
    scalar_store(f->x->code, x, scalar_position(f->x->code, f->row_weight, f->column_weight, row, column));
}

static bool has_loop(const Function *f) {
    return f->opcode != OP_USER && f->x->code != TYPE_USER;
}

// This is the type of f's result before any cast.
static const Type *computed_type(const Function *f) {
    return has_loop(f) ? &builtin_types[scalar_result_type(f->opcode, f->x->code)] : f->z;
}

static void map_block(const Function *f, Run z, Run x, Run y, const uint64_t *rows, const uint64_t *columns,
                      size_t count) {
    Slot x_slot, y_slot, z_slot;
    const void *xs = function_reads_x(f) ? as_array(x, f->x, &x_slot, count) : &x_slot;
    const void *ys = function_reads_y(f) ? as_array(y, f->y, &y_slot, count) : &y_slot;
    for (size_t k = 0; f->positional && k < count; k++)
        store_position(f, x_slot.bytes + k * f->x->size, rows[k], columns[k]);
    bool in_place = is_contiguous(&z) && z.type == computed_type(f);
    operator_loop(f->opcode, f->x->code)(in_place ? run_element(&z, 0) : &z_slot, xs, ys, count);
    if (!in_place)
        copy_block(z, run_of(&z_slot, computed_type(f)), count);
}

void values_map(const Function *f, Run z, Run first, Run second, const uint64_t *rows,
                const uint64_t *columns, uint64_t count) {
    bool indexed = function_reads_indices(f);
    if (!has_loop(f)) {
        Call call = call_prepare(f, z.type, first.type, second.type);
        for (uint64_t k = 0; k < count; k++)
            call_run(&call, run_element(&z, k), function_reads_first(f) ? run_element(&first, k) : &call,
                     function_reads_second(f) ? run_element(&second, k) : &call, indexed ? rows[k] : 0,
                     indexed ? columns[k] : 0);
        return;
    }
    Run x = f->flipped ? second : first, y = f->flipped ? first : second;
    // A constant is spread over a block only once.
    Slot constants;
    bool spreads = y.iso && count > BLOCK && function_reads_y(f);
    if (spreads)
        copy_block(run_of(&constants, f->y), y, BLOCK);
    for (uint64_t done = 0; done < count; done += BLOCK)
        map_block(f, run_skip(z, done), run_skip(x, done),
                  spreads ? run_of(&constants, f->y) : run_skip(y, done), indexed ? rows + done : NULL,
                  indexed ? columns + done : NULL, lesser(BLOCK, count - done));
}

static CastLoop cast_between(const Type *to, const Type *from) {
    return to == from ? NULL : cast_loop(to->code, from->code);
}

Call call_prepare(const Function *f, const Type *result, const Type *first, const Type *second) {
    Call call = {.f = *f,
                 .loop = has_loop(f) ? operator_loop(f->opcode, f->x->code) : NULL,
                 .to_x = function_reads_x(f) ? cast_between(f->x, f->flipped ? second : first) : NULL,
                 .to_y = function_reads_y(f) ? cast_between(f->y, f->flipped ? first : second) : NULL,
                 .from_z = cast_between(result, computed_type(f))};
    call.is_direct = function_reads_x(f) && function_reads_y(f) && !call.to_x && !call.to_y && !call.from_z;
    return call;
}

// A vector is a column if it follows the matrix, and a row if it comes first.
static void call_with_indices(const Function *f, void *z, const void *x, const void *y, uint64_t row,
                              uint64_t column) {
    uint64_t i = f->transposed ? column : row, j = f->transposed ? row : column;
    if (f->indexed)
        f->indexed(z, x, i, j, y);
    else if (!f->meets_vector)
        f->index_binary(z, x, i, j, y, i, j, f->theta->bytes);
    else if (f->flipped)
        f->index_binary(z, x, 0, column, y, i, j, f->theta->bytes);
    else
        f->index_binary(z, x, i, j, y, column, 0, f->theta->bytes);
}

static void call_on_located(const Function *f, void *z, const Located *x, const Located *y) {
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): a function of located values is never positional.
    f->index_binary(z, x->value, x->row, x->column, y->value, y->row, y->column, f->theta->bytes);
}

void call_on_own_types(const Call *call, void *z, const void *x, const void *y, uint64_t row,
                       uint64_t column) {
    const Function *f = &call->f;
    if (call->loop)
        call->loop(z, x, y, 1);
    else if (f->unary)
        f->unary(z, x);
    else if (f->binary)
        f->binary(z, x, y);
    else if (f->indexed || f->index_binary)
        call_with_indices(f, z, x, y, row, column);
    else if (f->on_located)
        call_on_located(f->on_located, z, x, y);
    else
        memcpy(z, f->opcode == OP_FIRST ? x : y, f->z->size);
}

void call_through_slots(const Call *call, void *result, const void *first, const void *second, uint64_t row,
                        uint64_t column) {
    const Function *f = &call->f;
    static const Slot unread;
    Slot x_slot, y_slot, z_slot;
    const void *x = !function_reads_x(f) ? &unread : f->flipped ? second : first;
    const void *y = !function_reads_y(f) ? &unread : f->flipped ? first : second;
    if (f->positional) {
        store_position(f, &x_slot, row, column);
        x = &x_slot;
    }
    if (call->to_x) {
        call->to_x(&x_slot, x, 1);
        x = &x_slot;
    }
    if (call->to_y) {
        call->to_y(&y_slot, y, 1);
        y = &y_slot;
    }
    // A user's function need not cope with z being x.
    void *z = call->loop && !call->from_z ? result : &z_slot;
    call_on_own_types(call, z, x, y, row, column);
    if (call->from_z)
        call->from_z(result, z, 1);
    else if (z != result)
        element_copy(result, z, f->z->size);
}

void call_sum_copies(const Call *add, void *sum, const void *term, WideCount copies) {
    Slot power;
    element_copy(&power, term, add->f.z->size);
    element_copy(sum, &power, add->f.z->size);
    for (WideCount left = copies - 1; left > 0; left /= 2) {
        if (left % 2)
            call_run(add, sum, sum, &power, 0, 0);
        call_run(add, &power, &power, &power, 0, 0);
    }
}
