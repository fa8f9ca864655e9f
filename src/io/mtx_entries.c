// The entries of a Matrix Market file. The list grows with what has been read, never by the declared count.
#include "io/mtx.h"

typedef struct {
    GrB_Index row;
    GrB_Index column;
    wide_weight weight; // of a complex number, |real| + |imaginary|
} mtx_entry;

static const weight_type type_of_field[] = {[MTX_PATTERN] = WEIGHT_NONE,
                                            [MTX_REAL] = WEIGHT_FP64,
                                            [MTX_INTEGER] = WEIGHT_INT64,
                                            [MTX_UNSIGNED] = WEIGHT_UINT64,
                                            [MTX_COMPLEX] = WEIGHT_NONE};

static GrB_Info take_index(GrB_Index *index, text_span *line, GrB_Index size, input_place place,
                           const char *what) {
    uint64_t from_one = 0;
    GrB_Info status = mtx_take_natural(&from_one, line, place, what);
    if (status != GrB_SUCCESS)
        return status;
    if (from_one == 0)
        return IO_REFUSE(place, "the %s is 0, but Matrix Market counts from 1", what);
    if (from_one > size)
        return IO_REFUSE(place, "the %s %" PRIu64 " is beyond the %" PRIu64 " declared", what, from_one,
                         size);
    *index = from_one - 1;
    return GrB_SUCCESS;
}

static GrB_Info take_complex(double *norm, text_span *line, input_place place) {
    double real = 0;
    double imaginary = 0;
    GrB_Info status = mtx_take_real(&real, line, place, "real part");
    if (status == GrB_SUCCESS)
        status = mtx_take_real(&imaginary, line, place, "imaginary part");
    *norm = fabs(real) + fabs(imaginary);
    return status;
}

static GrB_Info take_weight(wide_weight *weight, text_span *line, mtx_field field, input_place place) {
    switch (field) {
    case MTX_REAL: return mtx_take_real(&weight->fp64, line, place, "value");
    case MTX_INTEGER: return mtx_take_integer(&weight->int64, line, place, "value");
    case MTX_UNSIGNED: return mtx_take_natural(&weight->uint64, line, place, "value");
    case MTX_COMPLEX: return take_complex(&weight->fp64, line, place);
    default: return GrB_SUCCESS;
    }
}

// An array's line has no indices, so the entry keeps those that it came with.
static GrB_Info parse_entry(mtx_entry *entry, text_span line, const mtx_header *header, input_place place) {
    GrB_Info status = GrB_SUCCESS;
    if (header->format == MTX_COORDINATE) {
        status = take_index(&entry->row, &line, header->rows, place, "row index");
        if (status == GrB_SUCCESS)
            status = take_index(&entry->column, &line, header->columns, place, "column index");
    }
    if (status == GrB_SUCCESS)
        status = take_weight(&entry->weight, &line, header->field, place);
    if (status != GrB_SUCCESS)
        return status;
    text_span extra = text_take_word(&line);
    if (!text_is_empty(extra))
        return IO_REFUSE(place, "unexpected '%s' after the entry%s", text_excerpt_of(extra).string,
                         header->field == MTX_PATTERN ? "; the banner says pattern, which has no values"
                                                      : "");
    return GrB_SUCCESS;
}

static GrB_Info check_skew(const mtx_entry *entry, mtx_field field, input_place place) {
    bool is_zero =
        field == MTX_INTEGER ? entry->weight.int64 == 0 : field != MTX_PATTERN && entry->weight.fp64 == 0;
    if (entry->row == entry->column && !is_zero)
        return IO_REFUSE(place, "a skew-symmetric matrix must be zero on its diagonal");
    if (field == MTX_INTEGER && entry->weight.int64 == INT64_MIN)
        return IO_REFUSE(place, "the value's negative, which a skew-symmetric matrix holds, is out of range");
    return GrB_SUCCESS;
}

static wide_weight negated(wide_weight weight, weight_type type) {
    return type == WEIGHT_INT64 ? (wide_weight){.int64 = -weight.int64} : (wide_weight){.fp64 = -weight.fp64};
}

static bool store_edge(entry_list *list, GrB_Index from, GrB_Index to, wide_weight weight) {
    if (!entry_list_append(list, from, to, weight))
        return false;
    return !list->is_symmetric || from == to || entry_list_append(list, to, from, weight);
}

// The mirror of a skew entry is an edge in its own right, which a symmetric list mirrors again.
static GrB_Info store_entry(entry_list *list, const mtx_entry *entry, mtx_symmetry symmetry,
                            input_place place) {
    bool stored = store_edge(list, entry->row, entry->column, entry->weight);
    if (stored && symmetry == MTX_SKEW && list->type != WEIGHT_NONE && entry->row != entry->column)
        stored = store_edge(list, entry->column, entry->row, negated(entry->weight, list->type));
    return stored ? GrB_SUCCESS : IO_FAIL(GrB_OUT_OF_MEMORY, place, "out of memory");
}

// An array goes down each column in turn, from this row.
static GrB_Index top_of_column(GrB_Index column, mtx_symmetry symmetry) {
    if (symmetry == MTX_GENERAL)
        return 0;
    return symmetry == MTX_SKEW ? column + 1 : column;
}

static GrB_Info read_entry(entry_list *list, mtx_entry *entry, text_span line, const mtx_header *header,
                           input_place place) {
    GrB_Info status = parse_entry(entry, line, header, place);
    if (status == GrB_SUCCESS && header->symmetry == MTX_SKEW)
        status = check_skew(entry, header->field, place);
    if (status == GrB_SUCCESS)
        status = store_entry(list, entry, header->symmetry, place);
    if (header->format == MTX_ARRAY && ++entry->row == header->rows)
        entry->row = top_of_column(++entry->column, header->symmetry);
    return status;
}

// Complex values are dropped, so only a skew matrix with real or integer values differs from its transpose.
static bool is_own_transpose(const mtx_header *header) {
    if (header->symmetry == MTX_SKEW)
        return type_of_field[header->field] == WEIGHT_NONE;
    return header->symmetry != MTX_GENERAL;
}

GrB_Info mtx_read_entries(entry_list *list, line_reader *reader, const mtx_header *header, bool undirected) {
    *list = (entry_list){.row_count = header->rows,
                         .column_count = header->columns,
                         .type = type_of_field[header->field],
                         .is_symmetric = undirected || is_own_transpose(header)};
    mtx_entry entry = {.row = top_of_column(0, header->symmetry)};
    text_span line;
    for (uint64_t done = 0; done < header->entries; done++) {
        GrB_Info status = mtx_next_line(reader, &line);
        if (status == GrB_NO_VALUE)
            return IO_REFUSE(reader->place, "the file ends after %" PRIu64 " of %" PRIu64 " entries", done,
                             header->entries);
        if (status == GrB_SUCCESS)
            status = read_entry(list, &entry, line, header, reader->place);
        if (status != GrB_SUCCESS)
            return status;
    }
    GrB_Info status = mtx_next_line(reader, &line);
    if (status == GrB_SUCCESS)
        return IO_REFUSE(reader->place, "more entries than the %" PRIu64 " declared", header->entries);
    return status == GrB_NO_VALUE ? GrB_SUCCESS : status;
}
