// A *merge path* passes through one or two CSR operands, A and B, in order of cell. Each of its *steps* is an
// entry of A, an entry of B, or the end of a line. Equal numbers of steps are equal work, whether they are
// part of one enormous row or many empty ones. So the path is cut into *tiles* of one size, and each
// work-group takes a *span* of consecutive tiles.
//
// An operation on the device is then two launches. The first *marks*: it walks the path, applies a test and a
// rule (rule.h) to each cell, and stores four bits for each step. The second writes the cells that were kept.
// It needs no merge, since those bits tell every position. Between them the host sums the spans' counts.
//
// Sources: Green, McColl and Bader, ICS 2012; Merrill and Garland, SC 2016.
#ifndef GRAPNEL_ALGO_MERGE_PATH_H
#define GRAPNEL_ALGO_MERGE_PATH_H

#include "algo/merge/rule.h"
#include "algo/primitives/combination.h"
#include "core/dispatch/registry.h"

typedef struct {
    Storage a, b; // with the same lines and the same width of columns; the second may be missing
    Rule rule;
    uint64_t steps, spans;
    uint32_t span_tiles, item_bits; // the second is the logarithm of an item's steps in a tile
    Buffer *records, *starts, *counts;
} Path;

// The operands are CSR and have entries. A path through two sorts their rows first.
Path path_through(Scope *scope, const Storage *a, const Storage *b, Rule rule);
// Estimates both passes. A look-up is a test that reads from anywhere in memory.
Cost path_cost(const Storage *a, const Storage *b, double look_ups);
// Estimates the look-ups that find each entry of A in the other operand.
double look_ups_in(const Storage *other, const Storage *a);
// Tells whether a path can move values of this type.
static inline bool path_can_move(const Type *type) {
    return type->size <= DEVICE_VALUE_LIMIT;
}

// ---- The first pass

// Marks with the test that the mask allows the cell. A missing mask allows all.
void path_mark_allowed(Scope *scope, const Path *path, MaskOperand mask);
// Marks with the test that the other operand has the cell, and that A's own value there is true if A is a
// valued mask.
void path_mark_found(Scope *scope, const Path *path, const Storage *other, bool is_valued);

// A kernel with another test includes path.clh, and takes this recipe and these arguments before its own.
Recipe path_recipe(const Path *path, const KernelFile *file, bool reads_columns);
#define PATH_ARGUMENTS(path)                                                                           \
    pattern_of(&(path)->a), pattern_of(&(path)->b), number((path)->steps), number((path)->span_tiles), \
        number((path)->item_bits)
#define MARKING_ARGUMENTS(path)                                                                    \
    writes((path)->records), writes((path)->starts), writes((path)->counts), PATH_ARGUMENTS(path), \
        number((path)->rule.first), number((path)->rule.second)

// ---- The second pass. Each of these waits for the device, to learn the number of cells.

// Returns the kept cells with the values that the combination gives them. `other` is missing unless an
// operand is looked up. `stand_ins` is NULL, or has two scalars of the operands' types that replace unused
// values.
Storage path_combine(Scope *scope, const Path *path, Combination how, Type *type, LookedUp looked_up,
                     const Storage *other, const Storage *stand_ins);
// Returns the kept entries of A. If `other` is given, their values are looked up in that.
Storage path_keep(Scope *scope, const Path *path, const Storage *other);

// A renumbering has a 32-bit number for each line and each column, or no map where the numbers stay.
typedef struct {
    Buffer *row_map, *column_map;
    uint64_t row_count, column_count;
} Renumbering;

// Returns the kept entries of A under new numbers. The lines that are picked must keep their order.
Storage path_keep_renumbered(Scope *scope, const Path *path, Renumbering numbers);

#endif
