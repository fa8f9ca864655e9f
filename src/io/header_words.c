#include "io/header_words.h"

enum { MAX_WORD = 32 };

static const char *const words_of_role[] = {
    [ROLE_SOURCE] = " source src from origin start tail sender parent row node1 vertex1 id1 user1 ",
    [ROLE_TARGET] = " target tgt dst dest destination to end head receiver recipient child col column node2 "
                    "vertex2 id2 user2 ",
    [ROLE_WEIGHT] = " weight weights cost value length distance rating amount count score strength capacity ",
    [ROLE_VERTEX] = " id vertex node name ",
    [ROLE_ASIDE] = " index key time timestamp date year type label "};

// In lower case, with only its letters and digits, and without a unit in brackets. It has a space on each
// side.
static size_t simplify(char *word, text_span heading) {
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

column_role role_of_heading(text_span heading) {
    static const char *const endings[] = {"", "id", "node", "nodeid", "vertex", "name"};
    if (text_is_empty(heading))
        return ROLE_ASIDE;
    for (size_t k = 0; k < sizeof endings / sizeof *endings; k++) {
        char word[MAX_WORD + 2];
        size_t length = simplify(word, heading);
        if (!text_ends_with_ignoring_case((text_span){word, word + length}, endings[k]))
            continue;
        memcpy(word + length - strlen(endings[k]), " ", 2);
        for (column_role role = 0; role < ROLE_UNKNOWN; role++)
            if (strstr(words_of_role[role], word))
                return role;
    }
    return ROLE_UNKNOWN;
}

bool marks_missing_value(text_span word) {
    static const char *const marks[] = {"na",   "n/a",   "nan",     "null",    "none",   "\\n",  "-",
                                        "#n/a", "#ref!", "#value!", "#div/0!", "#name?", "#num!"};
    for (size_t k = 0; k < sizeof marks / sizeof *marks; k++)
        if (text_equals_ignoring_case(word, marks[k]))
            return true;
    return false;
}
