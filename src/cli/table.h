// A whole result, as CSV or JSON Lines.
#ifndef GN_CLI_TABLE_H
#define GN_CLI_TABLE_H

#include "grapnel_io.h"

typedef enum { TABLE_BY_NAME, TABLE_CSV, TABLE_JSON_LINES } table_format;

// Vertices and integers are int64_t, and both kinds of real are doubles. A single needs fewer digits.
typedef enum { CELL_VERTEX, CELL_INTEGER, CELL_DOUBLE, CELL_SINGLE } cell_kind;

typedef struct {
    const char *name;
    cell_kind kind;
    const void *cells;
} table_column;

enum { COLUMN_LIMIT = 3 };

typedef struct {
    size_t rows;
    table_column columns[COLUMN_LIMIT]; // those in use have a name
} result_table;

// The graph names the vertices. After a failure errno has the cause.
bool table_write(FILE *stream, table_format format, const result_table *table, const gn_graph *graph);

#endif
