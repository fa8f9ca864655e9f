// The options: one table gives their parsing and their help.
#ifndef GRAPNEL_CLI_OPTIONS_H
#define GRAPNEL_CLI_OPTIONS_H

#include "cli/request.h"

typedef struct {
    // False for a value that is not of this kind. A flag's value is NULL.
    bool (*parse)(void *field, const char *value);
    const char *expected;
} ValueKind;

typedef struct {
    unsigned group;
    const char *name;
    const char *placeholder; // NULL for a flag
    const ValueKind *kind;
    size_t field; // its offset in the request
    const char *help;
} CliOption;

// The option in those groups whose name is the first `length` characters, or NULL.
const CliOption *option_find(const char *name, size_t length, unsigned groups);
void options_print(unsigned groups);

#endif
