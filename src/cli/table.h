// These functions write a whole result as CSV or JSON Lines.
#ifndef GRAPNEL_CLI_TABLE_H
#define GRAPNEL_CLI_TABLE_H

#include "grapnel_io.h"

typedef enum { TABLE_BY_NAME, TABLE_CSV, TABLE_JSON_LINES } TableFormat;

// Vertices and integers are int64_t, and both kinds of real are doubles. A single needs fewer digits.
typedef enum { CELL_VERTEX, CELL_INTEGER, CELL_DOUBLE, CELL_SINGLE } CellKind;

typedef struct {
    const char *name;
    CellKind kind;
    const void *cells;
} TableColumn;

enum { COLUMN_LIMIT = 7 };

typedef struct {
    size_t rows;
    TableColumn columns[COLUMN_LIMIT]; // The columns that are in use have a name.
} ResultTable;

// The graph names the vertices. After a failure errno has the cause.
bool table_write(FILE *stream, TableFormat format, const ResultTable *table, const gn_graph *graph);
// Writes further rows, without a heading.
bool table_append(FILE *stream, TableFormat format, const ResultTable *table, const gn_graph *graph);

// A buffer starts as all zeros. Its owner frees `text` at the end.
typedef struct {
    char *text;
    size_t capacity;
} NameBuffer;

// Returns the vertex's id, which is valid until the buffer is next used, or NULL if memory runs out.
const char *name_of(NameBuffer *buffer, const gn_graph *graph, GrB_Index vertex);

#endif
