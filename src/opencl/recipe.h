// A recipe names one program: a kernel file, and the constants, types and functions that the file leaves
// open. It is small and binary, so finding a compiled program costs a hash; text is made only to compile one.
#ifndef GRAPNEL_OPENCL_RECIPE_H
#define GRAPNEL_OPENCL_RECIPE_H

#include "base/function.h"

// The build embeds each NAME.cl as `const KernelFile NAME_cl`.
typedef struct {
    const char *name;
    const char *text;
} KernelFile;

typedef enum { BIND_NUMBER, BIND_TYPE, BIND_FUNCTION, BIND_CAST } BindingKind;

// Without padding, so that bindings compare as bytes.
typedef struct {
    const char *name;
    uint32_t number;
    uint8_t kind, opcode, operand_type, result_type, first_type, second_type;
    uint8_t reads_x, reads_y, flipped, positional;
    int8_t row_weight, column_weight;
} Binding;

enum { BINDING_LIMIT = 16 };

typedef struct {
    const KernelFile *file;
    size_t count;
    Binding bindings[BINDING_LIMIT];
} Recipe;

// #define name number
void recipe_number(Recipe *recipe, const char *name, uint32_t number);
// typedef ... name;
void recipe_type(Recipe *recipe, const char *name, const Type *type);
// result name(first, second, ulong row, ulong column), and the constants name_OPCODE and name_TYPE.
void recipe_function(Recipe *recipe, const char *name, const Function *f, const Type *result,
                     const Type *first, const Type *second);
// to name(from)
void recipe_cast(Recipe *recipe, const char *name, const Type *to, const Type *from);

// The whole program for the open device, to be freed by the caller. NULL if there is no memory.
char *recipe_source(const Recipe *recipe);

#endif
