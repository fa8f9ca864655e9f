#define _GNU_SOURCE // vasprintf
#include "cli/escape.h"

#include <stdlib.h>

bool print_escaped(FILE *stream, const char *format, va_list arguments) {
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0)
        return false;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        // U+0080 to U+009F are controls too.
        bool is_high_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
        at += is_high_control;
        if (is_high_control || *at < ' ' || *at == 0x7F)
            fprintf(stream, "\\x%02x", *at);
        else
            fputc(*at, stream);
    }
    free(text);
    return true;
}
