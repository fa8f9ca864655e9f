// Words and numbers in ASCII text. Nothing here depends on the locale.
#ifndef GN_IO_TEXT_H
#define GN_IO_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// Borrowed bytes, with no terminator.
typedef struct {
    const char *begin;
    const char *end;
} text_span;

typedef enum { NUMBER_OK, NUMBER_MALFORMED, NUMBER_NOT_WHOLE, NUMBER_OUT_OF_RANGE } number_status;

static inline text_span text_of(const char *string) {
    return (text_span){string, string + strlen(string)};
}

static inline bool text_is_empty(text_span text) {
    return text.begin == text.end;
}

static inline bool text_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline void text_skip_space(text_span *text) {
    while (!text_is_empty(*text) && text_is_space(*text->begin))
        text->begin++;
}

// Takes the next word off the front. It is empty where none is left.
static inline text_span text_take_word(text_span *text) {
    text_skip_space(text);
    text_span word = {text->begin, text->begin};
    while (word.end < text->end && !text_is_space(*word.end))
        word.end++;
    text->begin = word.end;
    return word;
}

// Takes the prefix off the front if it is there.
bool text_take_prefix(text_span *text, const char *prefix);
bool text_equals_ignoring_case(text_span text, const char *lower_case);

// Decimal digits and nothing else.
number_status text_to_natural(uint64_t *value, text_span word);
// Also with a sign, and as a real number that is whole: "-3", "3.0", "3e2".
number_status text_to_integer(bool *negative, uint64_t *magnitude, text_span word);
// Correctly rounded. Takes C's decimal forms, "inf", "infinity", "nan", and Fortran's exponents.
number_status text_to_real(double *value, text_span word);

// The start of a word, safe to print in a message.
typedef struct {
    char string[48];
} text_excerpt;
text_excerpt text_excerpt_of(text_span word);

#endif
