#include "io/text.h"

bool text_take_prefix(text_span *text, const char *prefix) {
    size_t length = strlen(prefix);
    if ((size_t)(text->end - text->begin) < length || memcmp(text->begin, prefix, length) != 0)
        return false;
    text->begin += length;
    return true;
}

// Not strncasecmp: in a Turkish locale, I is not the capital of i.
bool text_equals_ignoring_case(text_span text, const char *lower_case) {
    for (; !text_is_empty(text) && *lower_case; text.begin++, lower_case++) {
        char c = *text.begin;
        if ((c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c) != *lower_case)
            return false;
    }
    return text_is_empty(text) && !*lower_case;
}

text_excerpt text_excerpt_of(text_span word) {
    text_excerpt excerpt = {{0}};
    size_t length = 0;
    for (; !text_is_empty(word) && length < sizeof excerpt.string - sizeof "..."; word.begin++) {
        char c = *word.begin;
        excerpt.string[length++] = (char)(c >= ' ' && c <= '~' ? c : '?');
    }
    if (!text_is_empty(word))
        memcpy(excerpt.string + length, "...", sizeof "...");
    return excerpt;
}
