// An arena is a numbered allocator. The library works in arena 0, which is GxB_init's. The others matter
// where an array passes to or from the program, which must free it with the right function.
#ifndef GRAPNEL_API_RUNTIME_ARENAS_H
#define GRAPNEL_API_RUNTIME_ARENAS_H

#include "api/objects/fields.h"

// These are the settings of this thread's context. Arrays are packed from the first and unpacked into it, and
// new objects record both.
int arena_for_data(void);
int arena_for_headers(void);

GrB_Info check_arena(int arena);
// Gives a scalar, vector or matrix that data arena, and copies any array that it has from another.
GrB_Info arena_move_data(Matrix *object, int arena);

// These serve GrB_get and GrB_set, for the fields that field_is_of_arenas accepts.
bool field_is_of_arenas(int field);
Answer arena_field(const Object *object, int field);
GrB_Info arena_field_set(Object *object, int field, int arena);

#endif
