#include "io/edges/layout.h"

static void take_records(TextSample *sample, bool skips_comments) {
    TextSpan lines = text_whole_lines(sample->reader->unread);
    for (lines.begin = text_behind_remarks(lines); !text_is_empty(lines) && sample->count < SAMPLE_RECORDS;)
        if (skips_comments && starts_with_comment(lines))
            text_take_line(&lines);
        else
            sample->count += record_split(&sample->records[sample->count], &lines, sample->separator) > 0;
}

// Where every line starts like a comment, the layout shows whether they could be edges.
void sample_take(TextSample *sample, char separator) {
    sample->separator = separator;
    sample->count = sample->first = sample->header.width = sample->records->width = 0;
    take_records(sample, sample->options->comments != GN_COMMENTS_NO);
    if (sample->count == 0 && sample->options->comments == GN_COMMENTS_AUTO)
        take_records(sample, false);
}

InputPosition position_of_record(const TextSample *sample, const Record *record) {
    size_t above = text_count_newlines((TextSpan){sample->reader->unread.begin, record->text.begin});
    return (InputPosition){sample->reader->position.name, sample->reader->position.line + above + 1};
}

GrB_Info sample_refuse(const TextSample *sample, const char *cause) {
    enum { MOST_SHOWN = 32 };
    const Record *shown = sample->header.width > 0 ? &sample->header : &sample->records[sample->first];
    char list[MOST_SHOWN * (sizeof(TextExcerpt) + sizeof ", 99 ''")] = " none", *end = list;
    for (size_t k = 0; k < shown->width && k < MOST_SHOWN; k++)
        end += sprintf(end, "%s %zu '%s'", k > 0 ? "," : "", k + 1, text_name_of(field_of(shown, k)).string);
    return IO_REFUSE(sample->count > 0 ? position_of_record(sample, shown) : sample->reader->position,
                     "%s. The columns are%s%s", cause, list, shown->width > MOST_SHOWN ? ", and more" : "");
}

bool column_has(const TextSample *sample, size_t column, bool test(TextSpan)) {
    for (size_t k = sample->first; k < sample->count; k++)
        if (test(field_of(&sample->records[k], column)))
            return true;
    return false;
}

bool column_has_only(const TextSample *sample, size_t column, bool test(TextSpan)) {
    for (size_t k = sample->first; k < sample->count; k++) {
        TextSpan field = field_of(&sample->records[k], column);
        bool is_repeat = sample->first > 0 &&
                         text_equals(sample->records[k].text, sample->records[sample->first - 1].text);
        if (!test(field) && !is_repeat && !text_is_empty(field) && !marks_missing_value(field))
            return false;
    }
    return column_has(sample, column, test);
}
