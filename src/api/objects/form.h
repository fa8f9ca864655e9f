// SuiteSparse's clients ask whether an object is hypersparse, sparse, bitmap or full, and whether it is iso.
// The answers follow SuiteSparse's rules, and do not depend on the storage. They are worked out on demand.
#ifndef GRAPNEL_API_OBJECTS_FORM_H
#define GRAPNEL_API_OBJECTS_FORM_H

#include "api/check.h"

// A new object takes its form from these.
typedef struct {
    _Atomic bool by_column;
    _Atomic float hyper_switch, bitmap_switches[GxB_NBITMAP_SWITCH];
    _Atomic uint8_t width_hints[WIDTH_COUNT];
} FormDefaults;

#define DEFAULT_BITMAP_SWITCHES \
    { 0.04F, 0.05F, 0.06F, 0.08F, 0.1F, 0.2F, 0.3F, 0.4F }

extern FormDefaults form_defaults;

// Gives a new object the default settings and orientation. container_of calls this.
void form_start(Matrix *matrix);
// Gives a new object the settings, the orientation and the label of the one that it is a copy of.
void form_copy(Matrix *copy, Matrix *original);

// Returns GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP or GxB_FULL. This may merge the log and count the entries.
int form_sparsity(Scope *scope, Matrix *matrix);
// If this is true, all the entries are equal, though the storage may repeat the value. A storage may also be
// iso while this is false.
bool form_is_iso(Scope *scope, Matrix *matrix);

// Returns 32 or 64, the bits of that kind of index in the arrays that a program can ask for.
int32_t form_index_bits(const Matrix *matrix, size_t width, uint64_t entries);

// Makes the object report that form until it changes. Call it after storing the entries and setting
// `by_column`.
void form_record(Matrix *matrix, int sparsity, bool iso);

#endif
