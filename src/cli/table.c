// Converting numbers to text takes longer than writing them. So threads convert blocks of rows in memory, and
// write them to the file in order.
#include "cli/table.h"

#include <float.h>
#include <jansson.h>
#include <stdatomic.h>
#include <stdio_ext.h>

#include "cli/progress.h"
#include "output/csv_field.h"

const char *name_of(NameBuffer *buffer, const gn_graph *graph, GrB_Index vertex) {
    size_t length = gn_graph_get_vertex_id(buffer->text, buffer->capacity, graph, vertex);
    if (length < buffer->capacity)
        return buffer->text;
    free(buffer->text);
    buffer->text = calloc(2 * length + 1, 1);
    buffer->capacity = buffer->text ? 2 * length + 1 : 0;
    gn_graph_get_vertex_id(buffer->text, buffer->capacity, graph, vertex);
    return buffer->text;
}

enum { BLOCK_ROWS = 1 << 13 };

typedef struct {
    FILE *stream;
    TableFormat format;
    const gn_graph *graph;
    NameBuffer name;
    bool is_incomplete; // It is set when memory runs out.
} RowWriter;

static void write_text(RowWriter *writer, const char *text) {
    if (text && writer->format == TABLE_CSV) {
        csv_field_write(writer->stream, text, ',');
        return;
    }
    json_t *string = json_string(text);
    writer->is_incomplete |= json_dumpf(string, writer->stream, JSON_ENCODE_ANY) != 0;
    json_decref(string);
}

// Writes as many digits as always read back exactly. Where those look like a short number, as
// 0.82999999999999996 does, it writes the short one if that reads back too.
static void write_real(RowWriter *writer, double value, bool is_single) {
    char text[32], shorter[sizeof text];
    snprintf(text, sizeof text, "%.*g", is_single ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG, value);
    if (strstr(text, "000") || strstr(text, "999")) {
        snprintf(shorter, sizeof shorter, "%.*g", is_single ? FLT_DIG : DBL_DIG, value);
        if ((is_single ? strtof(shorter, NULL) : strtod(shorter, NULL)) == value)
            memcpy(text, shorter, sizeof text);
    }
    if (isfinite(value) || writer->format == TABLE_CSV)
        fputs(text, writer->stream);
    else
        write_text(writer, text);
}

static void write_cell(RowWriter *writer, const TableColumn *column, size_t row) {
    const int64_t *integers = column->cells;
    const double *reals = column->cells;
    if (column->kind == CELL_VERTEX)
        write_text(writer, name_of(&writer->name, writer->graph, (GrB_Index)integers[row]));
    else if (column->kind == CELL_INTEGER)
        fprintf(writer->stream, "%" PRId64, integers[row]);
    else
        write_real(writer, reals[row], column->kind == CELL_SINGLE);
}

static void write_row(RowWriter *writer, const ResultTable *table, size_t row) {
    bool is_json = writer->format == TABLE_JSON_LINES;
    for (size_t k = 0; k < COLUMN_LIMIT && table->columns[k].name; k++) {
        if (is_json)
            fprintf(writer->stream, k == 0 ? "{\"%s\": " : ", \"%s\": ", table->columns[k].name);
        else if (k > 0)
            fputc(',', writer->stream);
        write_cell(writer, &table->columns[k], row);
    }
    fputs(is_json ? "}\n" : "\n", writer->stream);
}

// The caller frees the text, even after a failure.
static bool format_block(char **text, size_t *length, RowWriter writer, const ResultTable *table,
                         size_t first) {
    writer.stream = open_memstream(text, length);
    if (!writer.stream)
        return false;
    __fsetlocking(writer.stream, FSETLOCKING_BYCALLER);
    for (size_t row = first; row < table->rows && row < first + BLOCK_ROWS; row++)
        write_row(&writer, table, row);
    free(writer.name.text);
    bool is_whole = !writer.is_incomplete && !ferror(writer.stream);
    return fclose(writer.stream) == 0 && is_whole;
}

static void write_heading(FILE *stream, const ResultTable *table) {
    for (size_t k = 0; k < COLUMN_LIMIT && table->columns[k].name; k++)
        fprintf(stream, "%s%s", k > 0 ? "," : "", table->columns[k].name);
    fputc('\n', stream);
}

bool table_write(FILE *stream, TableFormat format, const ResultTable *table, const gn_graph *graph) {
    if (format == TABLE_CSV)
        write_heading(stream, table);
    return table_append(stream, format, table, graph);
}

bool table_append(FILE *stream, TableFormat format, const ResultTable *table, const gn_graph *graph) {
    atomic_bool is_whole = true;
    atomic_int write_error = 0;
#pragma omp parallel for ordered schedule(static, 1) if (table->rows > BLOCK_ROWS)
    for (size_t first = 0; first < table->rows; first += BLOCK_ROWS) {
        char *text = NULL;
        size_t length = 0;
        if (is_whole && !write_error &&
            !format_block(&text, &length, (RowWriter){.format = format, .graph = graph}, table, first))
            is_whole = false;
#pragma omp ordered
        if (is_whole && !write_error) {
            write_error = fwrite(text, 1, length, stream) == length ? 0 : errno;
            progress_report(first, table->rows);
        }
        free(text);
    }
    errno = is_whole ? write_error : ENOMEM;
    return errno == 0;
}
