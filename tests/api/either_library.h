// One piece of test code that runs in Grapnel and in the oracle, and writes down what it sees in each.
#ifndef GRAPNEL_TESTS_EITHER_LIBRARY_H
#define GRAPNEL_TESTS_EITHER_LIBRARY_H

#include "api/oracle_functions.h"
#include "support/dice.h"
#include "support/library.h"

enum { TRIAL_OBJECTS = 16 };

typedef struct {
    bool is_oracle;
    bool has_few_types; // since each type needs kernels of its own
    Dice dice;
    FILE *transcript;
    GrB_Matrix matrices[TRIAL_OBJECTS];
    GrB_Vector vectors[TRIAL_OBJECTS];
    size_t matrix_count, vector_count;
} Trial;

// These give a function or a predefined object of the library in which the trial `t` runs.
#define CALL(function) (t->is_oracle ? THEIR(function) : (function))
#define OBJECT(name) (t->is_oracle ? (__typeof__(name))oracle_object(#name) : (name))

// The trial frees these. Their values are whole numbers from `least` to `most`, and a tenth of them are iso.
typedef struct {
    GrB_Type type;
    int64_t least, most;
} Filling;

GrB_Matrix trial_matrix(Trial *t, Filling filling, GrB_Index rows, GrB_Index columns);
GrB_Vector trial_vector(Trial *t, Filling filling, GrB_Index size);
// This one has that many entries, and perhaps gaps between them.
GrB_Vector trial_list(Trial *t, Filling filling, GrB_Index entries);

// Writes the status down, and returns whether it is success.
bool note_status(Trial *t, GrB_Info status);
void note_matrix(Trial *t, GrB_Matrix A);
void note_vector(Trial *t, GrB_Vector v);

// Runs the body that many times in both libraries with the same dice, and expects equal transcripts.
void compare_trials(void (*body)(Trial *t), unsigned count, bool has_few_types);

#endif
