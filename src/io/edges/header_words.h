// The words by which a header, or a missing value, is known. docs/files.md lists them.
#ifndef GRAPNEL_IO_EDGES_HEADER_WORDS_H
#define GRAPNEL_IO_EDGES_HEADER_WORDS_H

#include "io/text/fields.h"

// An aside, such as a time or a label, is never taken for an id or a weight.
typedef enum { ROLE_SOURCE, ROLE_TARGET, ROLE_WEIGHT, ROLE_VERTEX, ROLE_ASIDE } ColumnRole;
enum { EDGE_ROLES = ROLE_WEIGHT + 1 };

bool heading_has_role(TextSpan heading, ColumnRole role);
// The column whose heading fits the role best. It is NO_COLUMN if none fits, or if two fit equally well.
size_t find_heading(const Record *header, ColumnRole role);
// The column that the name gives by its number from 1 or by its heading, or NO_COLUMN.
size_t find_column(const Record *header, const char *name);
// Whether it is what spreadsheets and data frames write for a value that is missing, such as NA or #REF!.
bool marks_missing_value(TextSpan word);

#endif
