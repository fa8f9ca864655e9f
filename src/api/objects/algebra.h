// These are the objects behind the handles of operators, monoids, semirings and descriptors.
#ifndef GRAPNEL_API_OBJECTS_ALGEBRA_H
#define GRAPNEL_API_OBJECTS_ALGEBRA_H

#include "base/function.h"

// A positional binary operator's weights are those for one cell, as in an element-wise operation.
typedef struct {
    Object object;
    Function function;
    const char *name;
    // The operator is positional, and in a product it reads the second matrix's indices.
    bool indexes_second;
    Type *theta_type; // of an index-binary operator, and of a binary one made from it
} Operator;

struct GB_UnaryOp_opaque {
    Operator base;
};

struct GB_BinaryOp_opaque {
    Operator base;
};

struct GB_IndexUnaryOp_opaque {
    Operator base;
};

// Its function has no theta yet.
struct GB_IndexBinaryOp_opaque {
    Operator base;
};

// Its function has no types until it meets a matrix.
struct GB_SelectOp_opaque {
    Operator base;
    bool reads_thunk;
};

struct GB_Monoid_opaque {
    Object object;
    GrB_BinaryOp op;
    void *identity;           // This is NULL in predefined monoids, whose operator implies it.
    const Constant *terminal; // This is NULL unless the user gave one.
};

struct GB_Semiring_opaque {
    Object object;
    GrB_Monoid add;
    GrB_BinaryOp multiply;
};

struct GB_Descriptor_opaque {
    Object object;
    bool replace, structural, complement, transpose_first, transpose_second;
    bool secure_import;
    int32_t compression;                       // GxB_COMPRESSION_DEFAULT or another method, plus its level
    int32_t row_list, column_list, value_list; // GxB_USE_VALUES, GxB_USE_INDICES or GxB_IS_STRIDE
    int32_t product_method, sort;              // These are hints, which are only stored.
};

// Gives a user's type or operator its name in C, its definition, or both. With both, it can go to the device.
GrB_Info algebra_add_source(Object *object, const char *name, const char *definition);

void monoid_identity(GrB_Monoid monoid, void *identity);
// Returns false, and writes nothing, if the monoid has no terminal value.
bool monoid_terminal(GrB_Monoid monoid, void *terminal);
// Returns its operator, with the user's terminal value.
Function monoid_function(GrB_Monoid monoid);

#endif
