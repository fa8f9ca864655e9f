// While a list of edges is read, a 32-bit *token* stands for each id. A small number in its usual spelling is
// its own token. Any other id goes into a table, which all threads share.
#ifndef GN_IO_ID_TABLE_H
#define GN_IO_ID_TABLE_H

#include "io/entry_list.h"
#include "io/vertex_ids.h"

// The tokens from here on count through the table, in no particular order.
#define FIRST_TABLE_TOKEN (UINT32_C(1) << 31)

typedef struct id_table id_table;

// NULL where memory is short.
id_table *id_table_new(void);
void id_table_free(id_table *table);

// Adds the id unless it is there already. Refuses one that is not UTF-8.
GrB_Info id_table_token(uint32_t *token, id_table *table, text_span id, input_place place);
size_t id_table_count(const id_table *table);
// The id of each token, from FIRST_TABLE_TOKEN on, in a new array; or NULL. The table keeps the text.
const char **id_table_list(const id_table *table);

// Takes an id that is its own token off the front. After `false`, the text is not to be used.
static inline bool text_take_small_id(text_span *text, uint32_t *token) {
    const char *first = text->begin;
    uint64_t value = 0;
    if (!text_take_natural(text, &value) || value >= FIRST_TABLE_TOKEN)
        return false;
    *token = (uint32_t)value;
    return *first != '0' || text->begin == first + 1;
}

// Numbers the ids in rising order, puts those numbers in place of the edges' tokens, and sets their shape.
// The ends of `extra` are vertices too. Free the ids even after a failure. (numbering.c)
GrB_Info number_vertices(vertex_ids *ids, entry_list *edges, entry_list *extra, id_table *table,
                         const char *name);

#endif
