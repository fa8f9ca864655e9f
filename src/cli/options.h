// The options: one table gives their parsing and their help.
#ifndef GN_CLI_OPTIONS_H
#define GN_CLI_OPTIONS_H

#include "cli/request.h"

typedef struct {
    // False for a value that is not of this kind. A flag's value is NULL.
    bool (*parse)(void *field, const char *value);
    const char *expected;
} value_kind;

typedef struct {
    unsigned group;
    const char *name;
    const char *placeholder; // NULL for a flag
    const value_kind *kind;
    size_t field; // its offset in the request
    const char *help;
} cli_option;

// The option in those groups whose name is the first `length` characters, or NULL.
const cli_option *option_find(const char *name, size_t length, unsigned groups);
void options_print(unsigned groups);

#endif
