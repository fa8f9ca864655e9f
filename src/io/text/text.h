// These functions find and compare words in text. None depends on the locale.
#ifndef GRAPNEL_IO_TEXT_TEXT_H
#define GRAPNEL_IO_TEXT_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// A span borrows its bytes, and has no terminator.
typedef struct {
    const char *begin;
    const char *end;
} TextSpan;

static inline TextSpan text_of(const char *string) {
    return (TextSpan){string, string + strlen(string)};
}

// Copies one pointer at a time, since loading both at once stalls behind a store to one.
static inline TextSpan text_copy(const volatile TextSpan *text) {
    return (TextSpan){text->begin, text->end};
}

static inline size_t text_length(TextSpan text) {
    return (size_t)(text.end - text.begin);
}

static inline bool text_is_empty(TextSpan text) {
    return text.begin == text.end;
}

static inline bool text_is_filled(TextSpan text) {
    return !text_is_empty(text);
}

static inline const char *text_find(TextSpan text, char c) {
    return memchr(text.begin, c, text_length(text));
}

// Counts the text's characters that are in the set.
static inline size_t text_count_among(TextSpan text, const char *set) {
    size_t count = 0;
    for (const char *c = text.begin; c < text.end; c++)
        count += *c && strchr(set, *c);
    return count;
}

static inline bool text_equals(TextSpan a, TextSpan b) {
    return text_length(a) == text_length(b) && memcmp(a.begin, b.begin, text_length(a)) == 0;
}

// Says whether the character is white space within a line.
static inline bool text_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r' && c != '\n');
}

static inline void text_skip_space(TextSpan *text) {
    while (!text_is_empty(*text) && text_is_space(*text->begin))
        text->begin++;
}

// Each of these takes something off the front. The first three say whether it was there.
static inline bool text_take_char(TextSpan *text, char c) {
    bool is_there = !text_is_empty(*text) && *text->begin == c;
    text->begin += is_there;
    return is_there;
}

static inline bool text_take_line_end(TextSpan *text) {
    text_skip_space(text);
    return text_take_char(text, '\n');
}

bool text_take_prefix(TextSpan *text, const char *prefix);

// Takes the next word of this line, which is empty if none is left.
static inline TextSpan text_take_word(TextSpan *text) {
    text_skip_space(text);
    TextSpan word = {text->begin, text->begin};
    while (word.end < text->end && !text_is_space(*word.end) && *word.end != '\n')
        word.end++;
    text->begin = word.end;
    return word;
}

// The line comes without its newline.
TextSpan text_take_line(TextSpan *text);

// Returns the text up to and including the last newline.
TextSpan text_whole_lines(TextSpan text);
size_t text_count_newlines(TextSpan text);

char text_lower_case(char c);
bool text_equals_ignoring_case(TextSpan text, const char *other);
// Says whether the texts differ only as user1 and user27 do, or are equal and not empty.
bool text_equals_but_for_digits(TextSpan a, TextSpan b);
bool text_starts_with_ignoring_case(TextSpan text, const char *prefix);
bool text_ends_with_ignoring_case(TextSpan text, const char *suffix);
// Says whether the text is well-formed UTF-8 without a NUL.
bool text_is_utf8(TextSpan text);

// An excerpt is the start of a word, made safe to print in a message.
typedef struct {
    char string[48];
} TextExcerpt;
TextExcerpt text_excerpt_of(TextSpan word);
// Makes an excerpt of a name, which keeps its letters beyond ASCII if it is UTF-8.
TextExcerpt text_name_of(TextSpan name);

#endif
