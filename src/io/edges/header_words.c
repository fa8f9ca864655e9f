#include "io/edges/header_words.h"

#include "io/text/numbers.h"

#include <stdio.h>

enum { MAX_HEADING = 64 };
typedef enum { FITS_NOT, FITS_IN_PART, FITS_LESSER_WORD, FITS_MAIN_WORD } HeadingFit;

// clang-format off
static const struct { const char *main, *lesser; } words_of_role[] = {
    [ROLE_SOURCE] = {" source src from origin sender ", " tail parent "},
    [ROLE_TARGET] = {" target tgt dst dest destination to receiver recipient ", " head child "},
    [ROLE_WEIGHT] = {" weight weights ", " w cost length distance rating strength amount value score capacity count paid bid "},
    [ROLE_VERTEX] = {" id ", " vertex node name "},
    [ROLE_ASIDE] = {" type label time timestamp datetime date at ", " index key ts timeset year month week day  hour since unnamed0  "}};
// clang-format on

static bool is_among(const char *words, const char *begin, const char *end) {
    char padded[MAX_HEADING + 3];
    snprintf(padded, sizeof padded, " %.*s ", (int)(end - begin), begin);
    return strstr(words, padded);
}

// Only letters and digits count, up to any unit in brackets. Words are parted as in to_date and in toDate.
static HeadingFit fit_of(TextSpan heading, ColumnRole role) {
    char letters[MAX_HEADING] = "", *end = letters, *first_end = letters, *last = letters, previous = 0;
    for (; !text_is_empty(heading) && !strchr("([", *heading.begin) && end < letters + MAX_HEADING;
         previous = *heading.begin++) {
        char c = text_lower_case(*heading.begin);
        if (!((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (signed char)c < 0))
            continue;
        if (strchr(" _-.:", previous) || (c != *heading.begin && previous >= 'a' && previous <= 'z'))
            last = end;
        *end++ = c;
        first_end = last == letters ? end : first_end;
    }
    if (is_among(words_of_role[role].main, letters, end))
        return FITS_MAIN_WORD;
    if (is_among(words_of_role[role].lesser, letters, end))
        return FITS_LESSER_WORD;
    if (end == letters || is_among(words_of_role[ROLE_ASIDE].main, last, end))
        return role == ROLE_ASIDE ? FITS_IN_PART : FITS_NOT;
    bool begins = role <= ROLE_TARGET && is_among(words_of_role[role].main, letters, first_end);
    return begins && !is_among(words_of_role[ROLE_ASIDE].lesser, last, end) ? FITS_IN_PART : FITS_NOT;
}

bool heading_has_role(TextSpan heading, ColumnRole role) {
    return fit_of(heading, role) != FITS_NOT;
}

size_t find_heading(const Record *header, ColumnRole role) {
    size_t column = NO_COLUMN;
    HeadingFit best = FITS_NOT;
    for (size_t k = 0; k < header->width && k < MAX_COLUMNS; k++) {
        HeadingFit fit = fit_of(field_of(header, k), role);
        if (fit >= best) {
            column = fit > best ? k : NO_COLUMN;
            best = fit;
        }
    }
    return column;
}

size_t find_column(const Record *header, const char *name) {
    uint64_t number = 0;
    if (text_to_natural(&number, text_of(name)) == NUMBER_OK && number >= 1 && number <= MAX_COLUMNS)
        return number - 1;
    for (size_t k = 0; k < header->width && k < MAX_COLUMNS; k++)
        if (text_equals_ignoring_case(field_of(header, k), name))
            return k;
    return NO_COLUMN;
}

bool marks_missing_value(TextSpan word) {
    static const char *const marks[] = {"na",   "n/a",   "nan",     "null",    "none",   "\\n",  "-",
                                        "#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!"};
    for (size_t k = 0; k < sizeof marks / sizeof *marks; k++)
        if (text_equals_ignoring_case(word, marks[k]))
            return true;
    return false;
}
