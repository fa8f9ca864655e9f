// The first records of a list of edges or vertices, from which its layout is told.
#ifndef GRAPNEL_IO_SAMPLE_H
#define GRAPNEL_IO_SAMPLE_H

#include "io/fields.h"
#include "io/header_words.h"

enum { SAMPLE_RECORDS = 64, MAX_COLUMNS = 256 };
#define NO_COLUMN SIZE_MAX

typedef struct {
    TextSpan text; // with its newline
    size_t width;  // up to its last field that is not empty
} SampleRecord;

// Without comments and empty records.
typedef struct {
    char separator;
    size_t count;
    SampleRecord records[SAMPLE_RECORDS];
} TextSample;

void sample_take(TextSample *sample, TextSpan lines, char separator);

// Empty where the record has no such field, or a malformed one.
TextSpan sample_field(const TextSample *sample, size_t record, size_t column);
bool sample_has_number(const TextSample *sample, size_t record, size_t column);
// From the record `first` on. Missing values, and repeats of the record above it, do not count.
bool sample_has_only_numbers(const TextSample *sample, size_t first, size_t column);
// The column whose field, taken for a heading, most surely has that role; or NO_COLUMN.
size_t sample_find_role(const TextSample *sample, size_t record, ColumnRole role);
// Whether the record names a source and a target.
bool sample_is_known_header(const TextSample *sample, size_t record);

#endif
