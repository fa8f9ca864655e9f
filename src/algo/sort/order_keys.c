#include "algo/sort/order_keys.h"

#include "algo/sort/order_key.h"
#include "base/threads.h"
#include "core/task/host.h"
#include "core/task/launch.h"

extern const KernelFile order_keys_cl;

INLINE void make_keys(Indices keys, const void *values, Range range, TypeCode type, bool descends) {
    size_t size = scalar_size(type);
    for (uint64_t k = range.begin; k < range.end; k++) {
        uint64_t bits = size == 1   ? ((const uint8_t *)values)[k]
                        : size == 2 ? ((const uint16_t *)values)[k]
                                    : index_at((Indices){(void *)values, size == 8}, k);
        index_set(keys, k, order_key(type, bits, descends));
    }
}

// The usual types have loops of their own.
static void make_keys_on_host(Indices keys, const void *values, Range range, TypeCode type, bool descends) {
    if (type == TYPE_FP32)
        make_keys(keys, values, range, TYPE_FP32, descends);
    else if (type == TYPE_FP64)
        make_keys(keys, values, range, TYPE_FP64, descends);
    else
        make_keys(keys, values, range, type, descends);
}

Buffer *order_keys(Scope *scope, const Storage *storage, bool descends) {
    const Type *type = storage->type;
    uint64_t count = storage->entries;
    Buffer *keys = scope_buffer(scope, count, greater(type->size, sizeof(uint32_t)));
    if (scope_on_device(scope)) {
        Recipe recipe = {.file = &order_keys_cl};
        recipe_type(&recipe, "bits_t", type_unsigned(type->size));
        LAUNCH(scope, &recipe, "make_keys", groups_for(count), writes_indices(keys), reads(storage->values),
               number(type->code), number(descends), number(count));
        return keys;
    }
    Indices written = host_write_indices(scope, keys);
    const void *values = host_read(scope, storage->values);
    int parts = threads_for(count);
    if (!scope_failed(scope))
        FOR_EACH_PART(
            part, parts,
            make_keys_on_host(written, values, range_part(count, parts, part), type->code, descends));
    return keys;
}
