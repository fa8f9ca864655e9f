// The sweep for cliffs. A case is an operation on a matrix of some format, with a mask and a second operand.
// All values are small whole numbers, so every library gives exactly the same sums.
#ifndef BENCH_CLIFFS_H
#define BENCH_CLIFFS_H

#include "../jobs/job.h"

enum { FEW = 3 };

typedef enum { NO_MASK, FEW_MASK, HALF_MASK, ALL_BUT_FEW_MASK, MASK_KINDS } MaskKind;
typedef enum { LARGE_OPERAND, FEW_OPERAND, OPERAND_KINDS } OperandKind;
typedef enum { SPARSE, HYPERSPARSE, FULL, TRIANGLE } Shape;

typedef struct {
    const char *name;
    Shape shape;
    bool is_iso;
    void (*prepare)(GrB_Matrix A); // It may be NULL.
} Format;

// The inputs of one format at one size. Of the n rows and columns, only the `side` listed in `ids` have
// entries.
typedef struct {
    GrB_Index n, side, *ids;
    double entries;
    GrB_Matrix large, few, half, diagonal;
    GrB_Vector large_vector, few_vector, half_vector;
} Inputs;

// What one call gets. A and v are its own copies of the large inputs, and C and w are empty outputs.
typedef struct {
    const Inputs *inputs;
    GrB_Matrix A, B, C, M;
    GrB_Vector v, u, w, m;
    GrB_Descriptor descriptor;
    GrB_Index count; // how many of the ids a list of indices has
} Operands;

// How a case's work grows: not at all, or as a row, the vector, the matrix or the product of two matrices.
typedef enum { CONSTANT, ROW, VECTOR, MATRIX, PRODUCT, UNUSED } Work;
typedef enum { IN_C, IN_W, IN_A, IN_V } Result;

typedef struct {
    const char *name;
    void (*call)(const Operands *operands);
    Result result;
    Work work;
    Work with_few_operand, with_few_mask; // UNUSED if the operation takes no such argument
} Operation;

// Both tables end with a NULL name.
extern const Format formats[];
extern const Operation operations[];

Inputs inputs_new(const Format *format, GrB_Index entries);
void inputs_free(Inputs *inputs);
Operands operands_new(const Inputs *inputs, const Format *format, MaskKind mask, OperandKind operand);
void operands_free(Operands *operands);

#endif
