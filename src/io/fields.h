// Records of fields, as RFC 4180 has them but with any separator. ' ' stands for a run of spaces and tabs.
#ifndef GN_IO_FIELDS_H
#define GN_IO_FIELDS_H

#include "io/text.h"

typedef struct {
    text_span text; // without the space or the quotes around it; a quote inside quotes is still doubled
    bool is_quoted;
} record_field;

typedef enum { FIELD_MORE, FIELD_LAST, FIELD_UNCLOSED, FIELD_AFTER_QUOTE } field_end;

// Takes a field with the separator or the newline behind it. The text ends in a newline.
field_end field_take(record_field *field, text_span *text, char separator);
// Takes a whole record, and keeps its first fields. *width counts up to the last one that is not empty.
field_end record_take(record_field *fields, size_t room, size_t *width, text_span *text, char separator);

// Whether the text starts with a line that starts with # or %.
bool starts_with_comment(text_span text);
// The lines less a last record that goes on behind them.
text_span records_whole(text_span lines, char separator);

#endif
