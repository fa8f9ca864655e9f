#include "io/header_words.h"

enum { MAX_WORD = 32 };

// Of two columns with one role, that of the earlier word wins.
// clang-format off
static const char *const words_of_role[] = {
    [ROLE_SOURCE] = " source src from origin sender tail parent node1 vertex1 v1 id1 user1 start row ",
    [ROLE_TARGET] = " target tgt dst dest destination to receiver recipient head child node2 vertex2 v2 id2 user2 end col column ",
    [ROLE_WEIGHT] = " weight weights cost length distance rating strength amount value score capacity count ",
    [ROLE_VERTEX] = " id vertex node name ",
    [ROLE_ASIDE] = " index key unnamed0 edgeid year type label timeset "};
// clang-format on

// A space, and then the heading's letters and digits in lower case, up to any unit in brackets.
static size_t simplify(char *word, TextSpan heading) {
    size_t length = 0;
    word[length++] = ' ';
    for (; !text_is_empty(heading) && *heading.begin != '(' && *heading.begin != '[' && length < MAX_WORD;
         heading.begin++) {
        char c = text_lower_case(*heading.begin);
        if ((c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || (signed char)c < 0)
            word[length++] = c;
    }
    return length;
}

static HeadingSense by_word(TextSpan heading) {
    static const char *const endings[] = {"", "id", "node", "nodeid", "vertex", "name"};
    for (size_t k = 0; k < sizeof endings / sizeof *endings; k++) {
        char word[MAX_WORD + 2];
        size_t length = simplify(word, heading);
        if (!text_ends_with_ignoring_case((TextSpan){word, word + length}, endings[k]))
            continue;
        memcpy(word + length - strlen(endings[k]), " ", 2);
        for (ColumnRole role = 0; role < ROLE_UNKNOWN; role++) {
            const char *found = strstr(words_of_role[role], word);
            if (found)
                return (HeadingSense){role, (size_t)(found - words_of_role[role])};
        }
    }
    return (HeadingSense){ROLE_UNKNOWN, 0};
}

// As in date, start_date and startDate, but not in candidate.
static bool ends_with_word(TextSpan heading, const char *word) {
    if (!text_ends_with_ignoring_case(heading, word))
        return false;
    const char *start = heading.end - strlen(word);
    return start == heading.begin || start[-1] == '_' || start[-1] == ' ' ||
           (*start != *word && start[-1] == text_lower_case(start[-1]));
}

HeadingSense sense_of_heading(TextSpan heading) {
    enum { BEHIND_ALL_WORDS = 1000 };
    static const char *const times[] = {"time", "timestamp", "date", "at"};
    static const char *const starts[][3] = {
        [ROLE_SOURCE] = {"source_", "src_", "from_"}, [ROLE_TARGET] = {"target_", "dst_", "to_"}};
    HeadingSense sense = text_is_empty(heading) ? (HeadingSense){ROLE_ASIDE, 0} : by_word(heading);
    for (size_t k = 0; sense.role == ROLE_UNKNOWN && k < sizeof times / sizeof *times; k++)
        if (ends_with_word(heading, times[k]))
            sense.role = ROLE_ASIDE;
    for (ColumnRole role = ROLE_SOURCE; role <= ROLE_TARGET; role++)
        for (size_t k = 0; sense.role == ROLE_UNKNOWN && k < sizeof *starts / sizeof **starts; k++)
            if (text_starts_with_ignoring_case(heading, starts[role][k]))
                sense = (HeadingSense){role, BEHIND_ALL_WORDS};
    return sense;
}

bool marks_missing_value(TextSpan word) {
    static const char *const marks[] = {"na",   "n/a",   "nan",     "null",    "none",   "\\n",  "-",
                                        "#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!"};
    for (size_t k = 0; k < sizeof marks / sizeof *marks; k++)
        if (text_equals_ignoring_case(word, marks[k]))
            return true;
    return false;
}
