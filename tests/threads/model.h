// The objects that the threads share, as formulas. An element of 0 stands for no entry.
#ifndef THREADS_MODEL_H
#define THREADS_MODEL_H

#include <pthread.h>

#include "grapnel.h"

enum { SIZE = 300 };

typedef enum { SPARSE, DENSE } Density;

typedef struct {
    GrB_Matrix A;
    GrB_Vector u[2]; // by Density
} Shared;

// A directed graph with one full row, some empty ones, and several levels from most vertices.
int32_t model_matrix(GrB_Index row, GrB_Index column);
int32_t model_vector(Density density, GrB_Index index);
GrB_Index model_entries(void);

// The objects are complete, and nothing has read them yet.
Shared shared_new(void);
void shared_free(Shared *shared);

// Ends the program unless the call succeeds.
#define MUST(call) must_succeed(call, #call)
void must_succeed(GrB_Info info, const char *call);
// Ends it if no thread can be started.
void start_thread(pthread_t *thread, void *(*function)(void *), void *argument);

#endif
