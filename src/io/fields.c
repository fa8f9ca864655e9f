#include "io/fields.h"

static inline void skip_padding(TextSpan *text, char separator) {
    while (text_is_space(*text->begin) && (*text->begin != separator || separator == ' '))
        text->begin++;
}

static inline bool ends_field(char c, char separator) {
    return c == '\n' || (separator == ' ' ? text_is_space(c) : c == separator);
}

static bool take_quoted(TextSpan *inside, TextSpan *text) {
    inside->begin = text->begin;
    do {
        inside->end = text_find(*text, '"');
        if (!inside->end)
            return false;
        text->begin = inside->end + 1;
    } while (text_take_char(text, '"'));
    return true;
}

static inline TextSpan take_bare(TextSpan *text, char separator) {
    TextSpan bare = {text->begin, text->begin};
    while (!ends_field(*bare.end, separator))
        bare.end++;
    text->begin = bare.end;
    while (!text_is_empty(bare) && text_is_space(bare.end[-1]))
        bare.end--;
    return bare;
}

FieldEnd field_take(RecordField *field, TextSpan *text, char separator) {
    skip_padding(text, separator);
    field->is_quoted = text_take_char(text, '"');
    if (!field->is_quoted) {
        field->text = take_bare(text, separator);
    } else if (!take_quoted(&field->text, text)) {
        field->text.end = field->text.begin;
        return FIELD_UNCLOSED;
    }
    const char *behind = text->begin;
    skip_padding(text, separator);
    if (text_take_char(text, '\n'))
        return FIELD_LAST;
    bool is_separated = separator == ' ' ? text->begin > behind : text_take_char(text, separator);
    return is_separated ? FIELD_MORE : FIELD_AFTER_QUOTE;
}

FieldEnd record_take(RecordField *fields, size_t room, size_t *width, TextSpan *text, char separator) {
    FieldEnd end = FIELD_MORE;
    *width = 0;
    for (size_t k = 0; end == FIELD_MORE; k++) {
        RecordField spare;
        RecordField *field = k < room ? &fields[k] : &spare;
        end = field_take(field, text, separator);
        *width = text_is_empty(field->text) ? *width : k + 1;
    }
    return end;
}

bool starts_with_comment(TextSpan text) {
    while (text_take_char(&text, ' '))
        ;
    return text_take_char(&text, '#') || text_take_char(&text, '%');
}

TextSpan records_whole(TextSpan lines, char separator) {
    if (!text_find(lines, '"'))
        return lines;
    for (TextSpan rest = lines; !text_is_empty(rest);) {
        const char *start = rest.begin;
        FieldEnd end =
            starts_with_comment(rest) ? FIELD_MORE : record_take(NULL, 0, &(size_t){0}, &rest, separator);
        if (end == FIELD_UNCLOSED)
            return (TextSpan){lines.begin, start};
        if (end != FIELD_LAST)
            text_take_line(&rest);
    }
    return lines;
}
