#include "opencl/recipe.h"

#include "opencl/device.h"

// A recipe that has passed its limit goes on counting, and `launch` refuses it.
static void bind(Recipe *recipe, Binding binding) {
    if (recipe->count < BINDING_LIMIT)
        recipe->bindings[recipe->count] = binding;
    recipe->count++;
}

static BoundType bound(const Type *type) {
    return (BoundType){(uint16_t)type->code, (uint16_t)type->size, 0};
}

// Only a user's function needs to know what is inside a type.
static BoundType bound_for(const Function *f, const Type *type) {
    BoundType result = bound(type);
    result.source = f->opcode == OP_USER ? type->source : 0;
    return result;
}

void recipe_number(Recipe *recipe, const char *name, uint32_t number) {
    bind(recipe, (Binding){.name = name, .kind = BIND_NUMBER, .number = number});
}

void recipe_type(Recipe *recipe, const char *name, const Type *type) {
    bind(recipe, (Binding){.name = name, .kind = BIND_TYPE, .result = bound(type)});
}

void recipe_element(Recipe *recipe, const char *name, size_t size) {
    Type element = type_opaque(size);
    recipe_type(recipe, name, &element);
}

static IndexUse index_use_of(const Function *f) {
    if (f->on_located)
        return TAKES_LOCATED;
    return f->index_binary ? TAKES_PAIR_TWICE : f->indexed ? TAKES_ONE_PAIR : TAKES_NO_INDICES;
}

void recipe_function(Recipe *recipe, const char *name, const Function *f, const Type *result,
                     const Type *first, const Type *second) {
    const Function *called = f->on_located ? f->on_located : f;
    BoundType theta = {0};
    if (called->theta)
        theta = (BoundType){TYPE_USER, (uint16_t)called->theta->size, called->theta->type_source};
    bind(recipe, (Binding){.name = name,
                           .terminal = f->terminal,
                           .number = f->source,
                           .kind = BIND_FUNCTION,
                           .opcode = (uint8_t)f->opcode,
                           .reads_x = function_reads_x(f),
                           .reads_y = function_reads_y(f),
                           .flipped = f->flipped,
                           .positional = f->positional,
                           .index_use = (uint8_t)index_use_of(f),
                           .transposed = (f->indexed || f->index_binary) && f->transposed,
                           .row_weight = f->row_weight,
                           .column_weight = f->column_weight,
                           .result = bound(result),
                           .first = bound(first),
                           .second = bound(second),
                           .z = bound_for(f, f->z),
                           .x = bound_for(f, called->x),
                           .y = bound_for(f, called->y),
                           .theta = theta});
}

void recipe_cast(Recipe *recipe, const char *name, const Type *to, const Type *from) {
    bind(recipe, (Binding){.name = name, .kind = BIND_CAST, .result = bound(to), .first = bound(from)});
}

uint32_t group_size_within_device(uint32_t size) {
    while (size > opencl_device()->max_group_size)
        size /= 2;
    return size;
}

uint32_t recipe_group_size(const Recipe *recipe) {
    return recipe->group_size ? recipe->group_size : device_tuning()->group_size;
}

bool recipe_has_user_source(const Recipe *recipe) {
    for (const Binding *binding = recipe->bindings; binding < recipe->bindings + recipe->count; binding++)
        if (binding->kind == BIND_FUNCTION && binding->opcode == OP_USER)
            return true;
    return false;
}
