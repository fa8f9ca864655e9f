#include "io/sample.h"

#include "io/numbers.h"

void sample_take(TextSample *sample, TextSpan lines, char separator) {
    sample->separator = separator;
    sample->count = 0;
    while (!text_is_empty(lines) && sample->count < SAMPLE_RECORDS) {
        TextSpan start = lines;
        size_t width = 0;
        if (starts_with_comment(lines)) {
            text_take_line(&lines);
        } else if (record_take(NULL, 0, &width, &lines, separator) != FIELD_LAST) {
            lines = start;
            text_take_line(&lines);
            width = 1;
        }
        if (width > 0)
            sample->records[sample->count++] = (SampleRecord){{start.begin, lines.begin}, width};
    }
}

TextSpan sample_field(const TextSample *sample, size_t record, size_t column) {
    TextSpan rest = sample->records[record].text;
    RecordField field = {{rest.begin, rest.begin}, false};
    for (size_t k = 0; column < sample->records[record].width && k <= column; k++)
        if (field_take(&field, &rest, sample->separator) > FIELD_LAST)
            return (TextSpan){rest.begin, rest.begin};
    return field.text;
}

bool sample_has_number(const TextSample *sample, size_t record, size_t column) {
    return text_to_real(&(double){0}, sample_field(sample, record, column)) == NUMBER_OK;
}

size_t sample_find_role(const TextSample *sample, size_t record, ColumnRole role) {
    TextSpan rest = sample->records[record].text;
    size_t best = NO_COLUMN, least_doubt = SIZE_MAX;
    for (size_t column = 0; column < sample->records[record].width && column < MAX_COLUMNS; column++) {
        RecordField field;
        field_take(&field, &rest, sample->separator);
        HeadingSense sense = sense_of_heading(field.text);
        if (sense.role == role && sense.doubt < least_doubt) {
            best = column;
            least_doubt = sense.doubt;
        }
    }
    return best;
}

// Whether the id is the heading, or differs from it only by a number at the end, as user7 does from user1.
static bool is_of_a_kind(TextSpan id, TextSpan heading) {
    size_t length = text_length(heading);
    while (!text_is_empty(heading) && heading.end[-1] >= '0' && heading.end[-1] <= '9')
        heading.end--;
    while (length > text_length(heading) && !text_is_empty(id) && id.end[-1] >= '0' && id.end[-1] <= '9')
        id.end--;
    return text_equals(id, heading);
}

static bool has_id_like(const TextSample *sample, size_t record, const size_t ends[2], TextSpan heading) {
    return is_of_a_kind(sample_field(sample, record, ends[0]), heading) ||
           is_of_a_kind(sample_field(sample, record, ends[1]), heading);
}

// A number, or the same words in other edges, shows an edge between vertices that are so named.
bool sample_is_known_header(const TextSample *sample, size_t record) {
    size_t ends[] = {sample_find_role(sample, record, ROLE_SOURCE),
                     sample_find_role(sample, record, ROLE_TARGET)};
    if (ends[0] == NO_COLUMN || ends[1] == NO_COLUMN || sample_has_number(sample, record, 2))
        return false;
    TextSpan source = sample_field(sample, record, ends[0]), target = sample_field(sample, record, ends[1]);
    if (record == 0 && text_equals_ignoring_case(source, "source") &&
        text_equals_ignoring_case(target, "target"))
        return true;
    for (size_t k = 0; k < sample->count; k++) {
        bool is_repeat = text_equals(sample->records[k].text, sample->records[record].text);
        if (!is_repeat && (has_id_like(sample, k, ends, source) || has_id_like(sample, k, ends, target)))
            return false;
    }
    return true;
}

bool sample_has_only_numbers(const TextSample *sample, size_t first, size_t column) {
    size_t numbers = 0;
    for (size_t k = first; k < sample->count; k++) {
        bool is_repeat = first > 0 && text_equals(sample->records[k].text, sample->records[first - 1].text);
        if (sample_has_number(sample, k, column))
            numbers++;
        else if (!is_repeat && !marks_missing_value(sample_field(sample, k, column)))
            return false;
    }
    return numbers > 0;
}
