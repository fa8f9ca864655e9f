#include "formats/user_types.h"

#include "formats/species.h"
#include "support/library.h"

// clang-format off
static WITH_SOURCE(compose_maps,
    void compose_maps(Affine *z, const Affine *x, const Affine *y) {
        Affine both = {x->scale * y->scale, x->shift * y->scale + y->shift, x->count + y->count};
        *z = both;
    })

static WITH_SOURCE(add_maps,
    void add_maps(Affine *z, const Affine *x, const Affine *y) {
        z->scale = x->scale + y->scale;
        z->shift = x->shift ^ y->shift;
        z->count = x->count + y->count;
    })

static WITH_SOURCE(add_three,
    void add_three(ThreeBytes *z, const ThreeBytes *x, const ThreeBytes *y) {
        for (int k = 0; k < 3; k++)
            z->at[k] = (uint8_t)(x->at[k] + y->at[k]);
    })

static WITH_SOURCE(add_quads,
    void add_quads(Quad *z, const Quad *x, const Quad *y) {
        for (int k = 0; k < 4; k++)
            z->at[k] = x->at[k] + y->at[k];
    })

static void add_large(void *z, const void *x, const void *y) {
    for (size_t k = 0; k < LARGE_BYTES; k++)
        ((uint8_t *)z)[k] = (uint8_t)(((const uint8_t *)x)[k] + ((const uint8_t *)y)[k]);
}
// clang-format on

const UserOperator affine_composition = {(GxB_binary_function)compose_maps, "compose_maps",
                                         compose_maps_source};
const UserOperator affine_sum = {(GxB_binary_function)add_maps, "add_maps", add_maps_source};
const UserOperator three_bytes_sum = {(GxB_binary_function)add_three, "add_three", add_three_source};
const UserOperator quad_sum = {(GxB_binary_function)add_quads, "add_quads", add_quads_source};
const UserOperator large_sum = {add_large, NULL, NULL};

GrB_BinaryOp user_operator_new(const UserOperator *op, GrB_Type type) {
    GrB_BinaryOp handle = NULL;
    OK(GxB_BinaryOp_new(&handle, op->function, type, type, type, op->name, op->source));
    return handle;
}
