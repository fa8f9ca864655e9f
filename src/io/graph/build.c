// From a list of entries to the graph: what the options change, and by which rule repeated edges merge.
#include "io/graph/repeats.h"
#include "io/graph/wide_tuples.h"

static void drop_weights(EntryList *list) {
    for (size_t b = 0; b < list->batch_count; b++) {
        free(list->batches[b].values);
        list->batches[b].values = NULL;
    }
    list->type = WEIGHT_NONE;
    list->mirror = list->mirror == MIRROR_NONE ? MIRROR_NONE : MIRROR_SAME;
}

static bool weigh_one_each(EntryList *list) {
    list->type = WEIGHT_INT64;
    for (size_t b = 0; b < list->batch_count; b++) {
        int64_t *ones = list->batches[b].values = reallocarray(NULL, list->batches[b].count, sizeof *ones);
        if (!ones)
            return false;
        for (size_t k = 0; k < list->batches[b].count; k++)
            ones[k] = 1;
    }
    return true;
}

static void change_as_mirror(WideWeight *weight, WeightType type, MirrorRule mirror) {
    if (type == WEIGHT_INT64)
        weight->int64 = -weight->int64;
    else if (mirror == MIRROR_NEGATED)
        weight->fp64 = -weight->fp64;
    if (type == WEIGHT_FC64)
        weight[1].fp64 = -weight[1].fp64;
}

// The mirror of a skew or Hermitian entry is an edge in its own right, which `undirected` mirrors again.
static bool list_mirrors(EntryList *list) {
    size_t size = weight_size(list->type);
    for (size_t b = 0, count = list->batch_count; b < count; b++) {
        gn_tuple_batch from = list->batches[b];
        gn_tuple_batch to;
        bool is_allocated = batch_allocate(&to, from.count, list->type);
        for (size_t k = 0; is_allocated && k < from.count; k++) {
            to.rows[to.count] = from.columns[k];
            to.columns[to.count] = from.rows[k];
            void *weight = (char *)to.values + to.count * size;
            memcpy(weight, (char *)from.values + k * size, size);
            change_as_mirror(weight, list->type, list->mirror);
            to.count += from.rows[k] != from.columns[k]; // the diagonal has no mirror
        }
        if (!is_allocated || !entry_list_append(list, &to)) {
            batch_free(&to);
            return false;
        }
    }
    return true;
}

// ---- The cells of a Matrix Market file

static bool has_both_triangles(const EntryList *list) {
    bool has_lower = false, has_upper = false;
#pragma omp parallel for schedule(dynamic) reduction(|| : has_lower, has_upper) if (list->batch_count > 2)
    for (size_t b = 0; b < list->batch_count; b++) {
        const gn_tuple_batch *batch = &list->batches[b];
        unsigned lower = 0, upper = 0;
        for (size_t k = 0; k < batch->count; k++) {
            lower |= batch->rows[k] > batch->columns[k];
            upper |= batch->rows[k] < batch->columns[k];
        }
        has_lower = has_lower || lower;
        has_upper = has_upper || upper;
    }
    return has_lower && has_upper;
}

// The tuples are in order, row by row. So are the cells that ask for their mirrors, which therefore pass
// through each row once, from left to right.
typedef struct {
    WideTuples tuples;
    MirrorRule mirror;
    GrB_Index *next; // for each row, the first of its tuples that has not been passed
} SummedCells;

// The value in that cell, or NULL.
static const void *advance_to(const SummedCells *cells, uint32_t row, uint32_t column) {
    const WideTuples *tuples = &cells->tuples;
    for (GrB_Index *k = &cells->next[row]; *k < tuples->count && tuples->rows[*k] == row; ++*k)
        if (tuples->columns[*k] >= column)
            return tuples->columns[*k] == column ? (char *)tuples->values + *k * weight_size(tuples->type)
                                                 : NULL;
    return NULL;
}

// False for a cell above the diagonal that only restates the one below it.
static bool is_new_cell(uint32_t row, uint32_t column, const void *value, const void *data) {
    const SummedCells *cells = data;
    const void *other = row < column ? advance_to(cells, column, row) : NULL;
    WideWeight mirrored[2];
    size_t size = weight_size(cells->tuples.type);
    memcpy(mirrored, value, size);
    if (cells->mirror > MIRROR_SAME)
        change_as_mirror(mirrored, cells->tuples.type, cells->mirror);
    // Negating gives -0, which is the same weight as 0.
    bool is_real = cells->tuples.type == WEIGHT_FP64 || cells->tuples.type == WEIGHT_FC64;
    for (size_t part = 0; other && part < size / sizeof *mirrored; part++) {
        WideWeight stated = ((const WideWeight *)other)[part];
        if (stated.uint64 != mirrored[part].uint64 && !(is_real && stated.fp64 == mirrored[part].fp64))
            return true;
    }
    return !other;
}

static GrB_Info drop_restated_cells(gn_graph *graph, EntryList *list, SummedCells *cells, const char *name) {
    cells->next = calloc(list->row_count + 1, sizeof *cells->next);
    if (!cells->next)
        return io_out_of_memory(name);
    for (GrB_Index k = cells->tuples.count; k-- > 0;)
        cells->next[cells->tuples.rows[k]] = k;
    entry_list_filter(list, is_new_cell, cells);
    graph->info.merged_edges += cells->tuples.count - list->count;
    free(cells->next);
    return GrB_SUCCESS;
}

// Leaves each cell in the list once, with its sum, before any is mirrored.
static GrB_Info sum_cells(gn_graph *graph, EntryList *list, const char *name) {
    SummedCells cells = {.mirror = list->mirror};
    list->mirror = MIRROR_NONE;
    GrB_Info status = merge_repeats(graph, list, GN_REPEATS_SUM, name);
    list->mirror = cells.mirror;
    if (status == GrB_SUCCESS)
        status = wide_tuples_describe(&cells.tuples, graph->matrix, name);
    if (status == GrB_SUCCESS)
        status = wide_tuples_extract(&cells.tuples, graph->matrix, name);
    GrB_Matrix_free(&graph->matrix);
    if (status == GrB_SUCCESS)
        status = wide_tuples_list(list, &cells.tuples, name);
    if (status == GrB_SUCCESS && list->mirror != MIRROR_NONE)
        status = drop_restated_cells(graph, list, &cells, name);
    wide_tuples_free(&cells.tuples);
    return status;
}

// ---- The whole build

// Returns the position of the batch's first negative weight, or its count.
static size_t first_negative(const gn_tuple_batch *batch, WeightType type) {
    const WideWeight *weights = batch->values;
    size_t k = 0;
    while (k < batch->count && !(type == WEIGHT_INT64 ? weights[k].int64 < 0 : weights[k].fp64 < 0))
        k++;
    return k;
}

// The sum of an edge's repeats would hide a negative weight.
static GrB_Info check_strengths(const gn_graph *graph, const EntryList *list, const char *name) {
    if (list->type != WEIGHT_INT64 && list->type != WEIGHT_FP64)
        return GrB_SUCCESS;
    size_t first = list->batch_count;
#pragma omp parallel for schedule(dynamic) reduction(min : first) if (list->batch_count > 2)
    for (size_t b = 0; b < list->batch_count; b++)
        if (b < first && first_negative(&list->batches[b], list->type) < list->batches[b].count)
            first = b;
    if (first == list->batch_count)
        return GrB_SUCCESS;
    const gn_tuple_batch *batch = &list->batches[first];
    size_t k = first_negative(batch, list->type);
    char source[NUMBER_TEXT_BYTES], target[NUMBER_TEXT_BYTES];
    return IO_REFUSE(whole_input(name),
                     "the edge from %.200s to %.200s has a negative weight, so the weights are no strengths; "
                     "--ignore-weights lets each edge weigh 1",
                     vertex_id(source, &graph->ids, batch->rows[k]),
                     vertex_id(target, &graph->ids, batch->columns[k]));
}

// Turns one of the last four rules into one that merge_repeats takes. Where cells are summed, what
// the option `undirected` adds is no cell of the file, and merges as an edge of any other format does.
static GrB_Info settle_rule(gn_repeats_rule *rule, gn_graph *graph, EntryList *list,
                            const gn_load_options *options, const char *name) {
    if (*rule < GN_REPEATS_AUTO)
        return GrB_SUCCESS;
    if (list->type == WEIGHT_NONE || graph->info.format == GN_FILE_GENERATED) {
        *rule = GN_REPEATS_MIN;
        return GrB_SUCCESS;
    }
    if (*rule == GN_REPEATS_STRENGTHS)
        IO_TRY(check_strengths(graph, list, name));
    bool sums_cells =
        graph->info.format == GN_FILE_MATRIX_MARKET && (*rule != GN_REPEATS_AUTO || options->any_shape);
    bool adds_edges = options->undirected && list->mirror != MIRROR_SAME && *rule != GN_REPEATS_STRENGTHS;
    if (*rule == GN_REPEATS_STRENGTHS || (sums_cells && !adds_edges))
        *rule = GN_REPEATS_SUM;
    else if (*rule == GN_REPEATS_LENIENT ||
             (*rule == GN_REPEATS_AUTO && graph->info.format == GN_FILE_DIMACS))
        *rule = GN_REPEATS_MIN;
    else
        *rule = GN_REPEATS_LOSSLESS;
    bool takes_two_steps =
        sums_cells && (adds_edges || (list->mirror != MIRROR_NONE && has_both_triangles(list)));
    return takes_two_steps ? sum_cells(graph, list, name) : GrB_SUCCESS;
}

static GrB_Info build(gn_graph *graph, EntryList *list, const gn_load_options *options, const char *name) {
    gn_repeats_rule rule = options->repeats;
    if (options->ignore_weights)
        drop_weights(list);
    IO_TRY(settle_rule(&rule, graph, list, options, name));
    if (options->undirected && list->mirror > MIRROR_SAME && !list_mirrors(list))
        return io_out_of_memory(name);
    if (options->undirected)
        list->mirror = MIRROR_SAME;
    if (list->type == WEIGHT_NONE && rule == GN_REPEATS_SUM && !weigh_one_each(list))
        return io_out_of_memory(name);
    graph->info.is_weighted = list->type != WEIGHT_NONE;
    graph->info.is_undirected = list->mirror == MIRROR_SAME;
    graph->info.repeats = rule;
    bool must_be_distinct =
        options->repeats == GN_REPEATS_AUTO && rule == GN_REPEATS_LOSSLESS && list->mirror == MIRROR_NONE;
    IO_TRY(merge_repeats(graph, list, rule, name));
    if (must_be_distinct && graph->info.merged_edges > 0)
        return IO_REFUSE(whole_input(name), "an edge is repeated, and one of its weights would be lost; "
                                            "choose with --repeats sum, min, max, first or last");
    return GrB_SUCCESS;
}

GrB_Info entry_list_finish(gn_graph *graph, EntryList *list, GrB_Info status, const gn_load_options *options,
                           const char *name) {
    if (status == GrB_SUCCESS)
        status = build(graph, list, options, name);
    entry_list_free(list);
    return status;
}
