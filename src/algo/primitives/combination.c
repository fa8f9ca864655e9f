#include "algo/primitives/combination.h"

#include "core/task/host.h"

void bind_combination(Recipe *recipe, const Function *op, const Type *result, const Type *first,
                      const Type *second) {
    recipe_type(recipe, "first_t", first);
    recipe_type(recipe, "second_t", second);
    recipe_type(recipe, "result_t", result);
    recipe_function(recipe, "combine", op, result, first, second);
    recipe_cast(recipe, "from_first", result, first);
    recipe_cast(recipe, "from_second", result, second);
    recipe_number(recipe, "READS_INDICES", function_reads_indices(op));
    recipe_number(recipe, "HAS_THETA", op->theta != NULL);
}

Argument theta_argument(Scope *scope, const Constant *theta) {
    if (!theta)
        return ARGUMENTS_END;
    Buffer *buffer = scope_buffer(scope, theta->size, 1);
    void *bytes = host_write(scope, buffer);
    if (!scope_failed(scope))
        memcpy(bytes, theta->bytes, theta->size);
    return reads(buffer);
}

void drop_unread_values(Combination how, Storage *first, Storage *second) {
    if (!how.is_union && !function_reads_first(how.op))
        *first = storage_pattern_only(*first);
    if (!how.is_union && !function_reads_second(how.op))
        *second = storage_pattern_only(*second);
}
