// The banner and the size line of a Matrix Market file.
#include "io/mtx.h"

// A matrix takes memory for each row, used or not. So that a size line alone cannot claim much, a dimension
// above FREE_DIMENSION must be backed by entries, which are counted before the matrix is made.
enum { MAX_DIMENSION = INT32_MAX, FREE_DIMENSION = 1 << 26, MAX_ROWS_PER_ENTRY = 16 };

typedef struct {
    const char *what;
    const char *choices;
    struct {
        const char *word;
        int meaning;
    } words[7]; // ends with a NULL word
} banner_slot;

enum { OBJECT_SLOT, FORMAT_SLOT, FIELD_SLOT, SYMMETRY_SLOT, SLOT_COUNT };

// "double" and "unsigned-integer" are not in the standard, but SciPy and others write them.
static const banner_slot slots[SLOT_COUNT] = {
    {"object", "matrix", {{"matrix", 0}}},
    {"format", "coordinate or array", {{"coordinate", MTX_COORDINATE}, {"array", MTX_ARRAY}}},
    {"field",
     "real, integer, complex or pattern",
     {{"real", MTX_REAL},
      {"double", MTX_REAL},
      {"integer", MTX_INTEGER},
      {"unsigned-integer", MTX_UNSIGNED},
      {"complex", MTX_COMPLEX},
      {"pattern", MTX_PATTERN}}},
    {"symmetry",
     "general, symmetric, skew-symmetric or hermitian",
     {{"general", MTX_GENERAL},
      {"symmetric", MTX_SYMMETRIC},
      {"skew-symmetric", MTX_SKEW},
      {"hermitian", MTX_HERMITIAN}}},
};

static GrB_Info take_banner_word(int *meaning, text_span *line, const banner_slot *slot, input_place place) {
    text_span word = text_take_word(line);
    if (text_is_empty(word))
        return IO_REFUSE(place, "the banner lacks the %s (%s)", slot->what, slot->choices);
    for (size_t k = 0; slot->words[k].word; k++) {
        if (text_equals_ignoring_case(word, slot->words[k].word)) {
            *meaning = slot->words[k].meaning;
            return GrB_SUCCESS;
        }
    }
    return IO_REFUSE(place, "the banner's %s is '%s', not %s", slot->what, text_excerpt_of(word).string,
                     slot->choices);
}

// The rest of the first line that is not blank, behind "%%MatrixMarket".
static GrB_Info find_banner(line_reader *reader, text_span *line) {
    do {
        GrB_Info status = line_reader_next(reader, line);
        if (status == GrB_NO_VALUE)
            return IO_REFUSE(whole_input(reader->place.name), "the file is empty");
        if (status != GrB_SUCCESS)
            return status;
        text_skip_space(line);
    } while (text_is_empty(*line));

    // One % is a common slip: printf makes it of two.
    bool is_marked = text_take_prefix(line, "%%") || text_take_prefix(line, "%");
    if (!is_marked || !text_equals_ignoring_case(text_take_word(line), "matrixmarket"))
        return IO_REFUSE(reader->place, "not a Matrix Market file, which is ASCII or UTF-8 text that starts "
                                        "with a line like '%%%%MatrixMarket matrix coordinate real general'");
    return GrB_SUCCESS;
}

static GrB_Info read_banner(mtx_header *header, line_reader *reader) {
    text_span line;
    int meanings[SLOT_COUNT] = {0};
    GrB_Info status = find_banner(reader, &line);
    for (int slot = 0; slot < SLOT_COUNT && status == GrB_SUCCESS; slot++)
        status = take_banner_word(&meanings[slot], &line, &slots[slot], reader->place);
    if (status != GrB_SUCCESS)
        return status;
    *header = (mtx_header){.format = (mtx_format)meanings[FORMAT_SLOT],
                           .field = (mtx_field)meanings[FIELD_SLOT],
                           .symmetry = (mtx_symmetry)meanings[SYMMETRY_SLOT]};

    bool ends_in_return = !text_is_empty(line) && *line.begin == '\r';
    text_span extra = text_take_word(&line);
    if (!text_is_empty(extra) && ends_in_return)
        return IO_REFUSE(reader->place, "lines end in a lone carriage return; save the file with LF or CRLF");
    if (!text_is_empty(extra))
        return IO_REFUSE(reader->place, "unexpected '%s' after the banner", text_excerpt_of(extra).string);
    if (header->format == MTX_ARRAY && header->field == MTX_PATTERN)
        return IO_REFUSE(reader->place, "an array must have values, so its field cannot be pattern");
    if (header->field == MTX_UNSIGNED && header->symmetry == MTX_SKEW)
        return IO_REFUSE(reader->place, "a matrix of unsigned integers cannot be skew-symmetric");
    return GrB_SUCCESS;
}

static GrB_Info read_size_line(mtx_header *header, line_reader *reader) {
    text_span line;
    GrB_Info status = mtx_next_line(reader, &line);
    if (status == GrB_NO_VALUE)
        return IO_REFUSE(reader->place, "the file ends before the size line");
    if (status == GrB_SUCCESS)
        status = mtx_take_natural(&header->rows, &line, reader->place, "number of rows");
    if (status == GrB_SUCCESS)
        status = mtx_take_natural(&header->columns, &line, reader->place, "number of columns");
    if (status == GrB_SUCCESS && header->format == MTX_COORDINATE)
        status = mtx_take_natural(&header->entries, &line, reader->place, "number of entries");
    if (status != GrB_SUCCESS)
        return status;
    text_span extra = text_take_word(&line);
    if (!text_is_empty(extra))
        return IO_REFUSE(reader->place, "unexpected '%s' after the number of %s",
                         text_excerpt_of(extra).string,
                         header->format == MTX_ARRAY ? "columns of an array" : "entries");
    return GrB_SUCCESS;
}

// An array lists all of a general matrix, and else the lower triangle, less the diagonal if it is skew.
static uint64_t array_entries(const mtx_header *header) {
    if (header->symmetry == MTX_GENERAL)
        return header->rows * header->columns;
    uint64_t triangle = header->rows * (header->rows + 1) / 2;
    return header->symmetry == MTX_SKEW ? triangle - header->rows : triangle;
}

static GrB_Info check_size(const mtx_header *header, input_place place) {
    if (header->symmetry != MTX_GENERAL && header->rows != header->columns)
        return IO_REFUSE(place, "a matrix with a symmetry must be square, and this is %" PRIu64 " x %" PRIu64,
                         header->rows, header->columns);
    GrB_Index dimension = header->rows > header->columns ? header->rows : header->columns;
    if (dimension > MAX_DIMENSION)
        return IO_REFUSE(place, "%" PRIu64 " rows or columns are more than the limit of %d", dimension,
                         MAX_DIMENSION);
    if (dimension > FREE_DIMENSION && dimension / MAX_ROWS_PER_ENTRY > header->entries)
        return IO_REFUSE(place,
                         "%" PRIu64 " rows or columns are too many for %" PRIu64 " entries; the limit is %d, "
                         "or %d for each entry",
                         dimension, header->entries, FREE_DIMENSION, MAX_ROWS_PER_ENTRY);
    return GrB_SUCCESS;
}

GrB_Info mtx_read_header(mtx_header *header, line_reader *reader) {
    GrB_Info status = read_banner(header, reader);
    if (status == GrB_SUCCESS)
        status = read_size_line(header, reader);
    if (status != GrB_SUCCESS)
        return status;
    if (header->format == MTX_ARRAY)
        header->entries = array_entries(header);
    return check_size(header, reader->place);
}
