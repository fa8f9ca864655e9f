// The words by which a header, or a missing value, is known. docs/files.md lists them.
#ifndef GRAPNEL_IO_HEADER_WORDS_H
#define GRAPNEL_IO_HEADER_WORDS_H

#include "io/text.h"

// An aside, such as a time or a label, is never taken for a weight.
typedef enum { ROLE_SOURCE, ROLE_TARGET, ROLE_WEIGHT, ROLE_VERTEX, ROLE_ASIDE, ROLE_UNKNOWN } ColumnRole;
enum { EDGE_ROLES = ROLE_WEIGHT + 1 };

typedef struct {
    ColumnRole role;
    size_t doubt; // the less, the surer
} HeadingSense;

HeadingSense sense_of_heading(TextSpan heading);

// Whether it is what spreadsheets and data frames write for a value that is missing, such as NA or #REF!.
bool marks_missing_value(TextSpan word);

#endif
