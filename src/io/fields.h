// Records of fields, as RFC 4180 has them but with any separator. ' ' stands for a run of spaces and tabs.
#ifndef GRAPNEL_IO_FIELDS_H
#define GRAPNEL_IO_FIELDS_H

#include "io/text.h"

typedef struct {
    TextSpan text; // without the space or the quotes around it; a quote inside quotes is still doubled
    bool is_quoted;
} RecordField;

typedef enum { FIELD_MORE, FIELD_LAST, FIELD_UNCLOSED, FIELD_AFTER_QUOTE } FieldEnd;

// Takes a field with the separator or the newline behind it. The text ends in a newline.
FieldEnd field_take(RecordField *field, TextSpan *text, char separator);
// Takes a whole record, and keeps its first fields. *width counts up to the last one that is not empty.
FieldEnd record_take(RecordField *fields, size_t room, size_t *width, TextSpan *text, char separator);

// Whether the text starts with a line that starts with # or %.
bool starts_with_comment(TextSpan text);
// The lines less a last record that goes on behind them.
TextSpan records_whole(TextSpan lines, char separator);

#endif
