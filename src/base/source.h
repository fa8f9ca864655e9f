// The C source that users give with their types and operators. Each distinct text is kept once, until
// GrB_finalize, so that a number can stand for it in tasks and in the keys of compiled programs.
#ifndef GRAPNEL_BASE_SOURCE_H
#define GRAPNEL_BASE_SOURCE_H

#include "base/status.h"

// 0 is none. A text has a higher number than those registered before it.
typedef uint32_t Source;

typedef struct {
    const char *name, *definition;
    bool is_broken; // the device could not compile it
} SourceText;

// The length of the run of letters, digits and underscores with which the text begins.
size_t word_length(const char *text);

// Gives 0 unless there is a definition, and a name that is an identifier.
GrB_Info source_register(Source *source, const char *name, const char *definition);
SourceText source_text(Source source);
void source_mark_broken(Source source);
void sources_close(void);

#endif
