// A name from a file may hold control characters, which a terminal would obey. They are spelled \xNN.
#ifndef GRAPNEL_CLI_ESCAPE_H
#define GRAPNEL_CLI_ESCAPE_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

// As vfprintf. False where memory is short.
__attribute__((format(printf, 2, 0))) bool print_escaped(FILE *stream, const char *format, va_list arguments);

#endif
