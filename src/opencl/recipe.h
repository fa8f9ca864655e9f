// A recipe names one program: a kernel file, and the constants, types and functions that the file leaves
// open. It is small and binary, so finding a compiled program costs a hash; text is made only to compile one.
#ifndef GRAPNEL_OPENCL_RECIPE_H
#define GRAPNEL_OPENCL_RECIPE_H

#include "base/function.h"
#include "opencl/platform.h"

// The build embeds each NAME.cl as `const KernelFile NAME_cl`.
typedef struct {
    const char *name;
    const char *text;
} KernelFile;

// Kernels that compute take values of up to this size as arguments, and keep a group's in local memory.
enum { DEVICE_VALUE_LIMIT = 128 };

typedef enum { BIND_NUMBER, BIND_TYPE, BIND_FUNCTION, BIND_CAST } BindingKind;

// To a kernel, a user-defined type is only so many bytes.
typedef struct {
    uint16_t code, size;
    Source source;
} BoundType;

// This says which indices a user's function takes, and from where.
typedef enum { TAKES_NO_INDICES, TAKES_ONE_PAIR, TAKES_PAIR_TWICE, TAKES_LOCATED } IndexUse;

// A binding has no padding, so that bindings compare as bytes.
typedef struct {
    const char *name;
    const Constant *terminal;
    uint32_t number; // the value of a number, or the source of a function
    uint8_t kind, opcode, reads_x, reads_y, flipped, positional, index_use, transposed;
    int16_t row_weight, column_weight;
    BoundType result, first, second, z, x, y, theta;
} Binding;

enum { BINDING_LIMIT = 22, LIST_LIMIT = 32 };

typedef struct {
    const KernelFile *file;
    uint32_t group_size; // 0 is the usual one
    size_t count;
    Binding bindings[BINDING_LIMIT];
    // The list has an expression's packed steps.
    uint32_t list_length, list[LIST_LIMIT]; // FOR_LIST(X) is X(0, list[0]) X(1, list[1]) ...
} Recipe;

// This writes `#define name number`.
void recipe_number(Recipe *recipe, const char *name, uint32_t number);
// This defines the type `name` and the constant name_SIZE. The type may be a struct.
void recipe_type(Recipe *recipe, const char *name, const Type *type);
// This does the same for a kernel that only moves elements of that size.
void recipe_element(Recipe *recipe, const char *name, size_t size);
// This defines `result name(first, second, row, column)`, and the constants name_OPCODE and name_TYPE. An
// index-binary function takes `global const uchar *theta` too. The bytes of a terminal value are
// name_TERMINAL.
void recipe_function(Recipe *recipe, const char *name, const Function *f, const Type *result,
                     const Type *first, const Type *second);
// This defines `to name(from)`.
void recipe_cast(Recipe *recipe, const char *name, const Type *to, const Type *from);

// This halves the size until the device allows it.
uint32_t group_size_within_device(uint32_t size);
uint32_t recipe_group_size(const Recipe *recipe);
bool recipe_has_user_source(const Recipe *recipe);

// This returns the whole program for that device, which the caller frees, or NULL if there is no memory.
// (recipe_text.c)
char *recipe_text(const Recipe *recipe, const DeviceDescription *device);

#endif
