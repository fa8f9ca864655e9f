// The lines and numbers of a Matrix Market file, and what to say when they are wrong.
#include "io/mtx.h"

GrB_Info mtx_next_line(line_reader *reader, text_span *line) {
    do {
        GrB_Info status = line_reader_next(reader, line);
        if (status != GrB_SUCCESS)
            return status;
        const char *comment = memchr(line->begin, '%', (size_t)(line->end - line->begin));
        // "50%" is a bad number, not 50 and a comment.
        if (comment && (comment == line->begin || text_is_space(comment[-1])))
            line->end = comment;
        text_skip_space(line);
    } while (text_is_empty(*line));
    return GrB_SUCCESS;
}

static const char *fault_of(number_status status, text_span word) {
    if (status == NUMBER_OUT_OF_RANGE)
        return "is out of range";
    if (status == NUMBER_NOT_WHOLE)
        return "is not a whole number";
    if (memchr(word.begin, ',', (size_t)(word.end - word.begin)))
        return "is not a number; Matrix Market puts spaces between numbers, and a point before decimals";
    return "is not a number";
}

static GrB_Info refuse_number(number_status status, text_span word, input_place place, const char *what) {
    if (text_is_empty(word))
        return IO_REFUSE(place, "the %s is missing", what);
    return IO_REFUSE(place, "the %s '%s' %s", what, text_excerpt_of(word).string, fault_of(status, word));
}

GrB_Info mtx_take_natural(uint64_t *value, text_span *line, input_place place, const char *what) {
    text_span word = text_take_word(line);
    bool negative = false;
    number_status status = text_to_integer(&negative, value, word);
    if (status != NUMBER_OK)
        return refuse_number(status, word, place, what);
    if (negative && *value > 0)
        return IO_REFUSE(place, "the %s '%s' is negative", what, text_excerpt_of(word).string);
    return GrB_SUCCESS;
}

GrB_Info mtx_take_integer(int64_t *value, text_span *line, input_place place, const char *what) {
    text_span word = text_take_word(line);
    bool negative = false;
    uint64_t magnitude = 0;
    number_status status = text_to_integer(&negative, &magnitude, word);
    if (status == NUMBER_OK && __builtin_mul_overflow(magnitude, negative ? -1 : 1, value))
        status = NUMBER_OUT_OF_RANGE;
    return status == NUMBER_OK ? GrB_SUCCESS : refuse_number(status, word, place, what);
}

GrB_Info mtx_take_real(double *value, text_span *line, input_place place, const char *what) {
    text_span word = text_take_word(line);
    number_status status = text_to_real(value, word);
    return status == NUMBER_OK ? GrB_SUCCESS : refuse_number(status, word, place, what);
}
