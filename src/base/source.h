// What users give with their types, operators and monoids: C source, and constants. Each distinct one is kept
// once, until GrB_finalize, so that a number or a pointer can stand for it in tasks and in the keys of
// compiled programs.
#ifndef GRAPNEL_BASE_SOURCE_H
#define GRAPNEL_BASE_SOURCE_H

#include <pthread.h>

#include "base/status.h"

// It guards all that is registered here. A fork takes it too.
extern pthread_mutex_t source_lock;

// The number 0 means no source. A text has a higher number than those registered before it.
typedef uint32_t Source;

typedef struct {
    const char *name, *definition;
    bool is_broken; // the device could not compile it
} SourceText;

// This is the length of the run of letters, digits and underscores with which the text begins.
size_t word_length(const char *text);

// The source is 0 unless there is a definition, and a name that is an identifier.
GrB_Info source_register(Source *source, const char *name, const char *definition);
SourceText source_text(Source source);
void source_mark_broken(Source source);

// A constant is an index-binary operator's theta, or a monoid's terminal value.
typedef struct Constant {
    struct Constant *next;
    Source type_source; // the definition of its type, if that is a user's
    size_t size;
    _Alignas(16) unsigned char bytes[];
} Constant;

// Both copy the value, and return NULL if there is no memory. The caller frees the first one's result. The
// second is for a value that is part of a program, and gives equal ones the same address.
Constant *constant_new(const void *value, size_t size, Source type_source);
const Constant *constant_register(const void *value, size_t size, Source type_source);

// This frees every text and every constant.
void sources_close(void);

#endif
