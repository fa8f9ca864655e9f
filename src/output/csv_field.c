#include "output/csv_field.h"

#include <string.h>

static bool is_among(char c, const char *set) {
    return c != '\0' && strchr(set, c) != NULL;
}

static bool is_plain_number(const char *text, const char *end) {
    size_t digits = 0;
    size_t points = 0;
    for (text += is_among(*text, "+-"); text < end; text++) {
        if (!is_among(*text, "0123456789."))
            return false;
        ++*(*text == '.' ? &points : &digits);
    }
    return digits > 0 && points <= 1;
}

bool csv_field_is_formula(const char *text, size_t length) {
    const char *end = text + length;
    while (text < end && is_among(*text, "' \t\r\n"))
        text++;
    return text < end && is_among(*text, "=+-@") && !is_plain_number(text, end);
}

// Any likely separator is quoted, since a reader must guess which one the file has; and so is any
// space that a reader would drop.
static bool needs_quotes(const char *text, size_t length, char separator) {
    return length == 0 || strchr(text, separator) || strpbrk(text, "\",;|\t\n\v\f\r") ||
           is_among(text[0], " #%") || text[length - 1] == ' ';
}

void csv_field_write(FILE *stream, const char *text, char separator) {
    size_t length = strlen(text);
    bool is_formula = csv_field_is_formula(text, length);
    if (!is_formula && !needs_quotes(text, length, separator)) {
        fputs(text, stream);
        return;
    }
    fputs(is_formula ? "\"'" : "\"", stream);
    for (; *text; text++) {
        if (*text == '"')
            putc('"', stream);
        putc(*text, stream);
    }
    putc('"', stream);
}
