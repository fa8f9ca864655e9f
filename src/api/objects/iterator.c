// Attaching an iterator points it to host arrays that have the object's lines in order, as sorted CSR or as
// dense rows. The steps that follow are inline, in GraphBLAS_iterators.h.
//
// The object keeps those arrays as a cache, which usually just shares its buffers. So they last until its
// entries change, even if a reader gives the object another storage, and attaching again finds them at once.
// A buffer never loses its host copy to eviction.
#include "api/objects/form.h"
#include "base/memory.h"
#include "core/task/host.h"
#include "core/task/operand.h"

typedef enum { WALK_ROWS, WALK_COLUMNS, WALK_ENTRIES, WALK_VECTOR } Walk;

// ---- The arrays

static Storage counted(Scope *scope, Storage storage) {
    operand_count(scope, &storage);
    return storage;
}

static Storage as_csr(Scope *scope, const Storage *storage) {
    Storage sparse = operand_sparse(scope, storage);
    return counted(scope, operand_sorted(scope, &sparse));
}

static Storage as_dense(Scope *scope, const Storage *storage) {
    return counted(scope, operand_dense(scope, storage));
}

// A triangle or a band becomes CSR, since the rest of its cells may be far more than its entries.
static Storage rows_in_order(Scope *scope, const Storage *storage) {
    bool has_all_cells =
        storage_has_cells(storage) && band_covers(storage_layout(storage).band, band_of_part(GN_PART_WHOLE),
                                                  storage->row_count, storage->column_count);
    return has_all_cells ? as_dense(scope, storage) : as_csr(scope, storage);
}

static Storage columns_in_order(Scope *scope, const Storage *storage) {
    Storage transpose = operand_transposed(scope, storage);
    return rows_in_order(scope, &transpose);
}

// Returns a storage whose rows are those of the object as it is stored, or its columns.
static Storage lines_of(Scope *scope, Matrix *matrix, bool of_columns) {
    Storage transpose = of_columns ? operand_stored_transpose(scope, matrix) : (Storage){0};
    if (storage_exists(&transpose))
        return operand_derived(scope, &transpose, rows_in_order);
    Storage storage = counted(scope, operand_snapshot(scope, matrix));
    if (storage_is_empty(&storage))
        return of_columns ? storage_flipped(storage) : storage;
    return operand_derived(scope, &storage, of_columns ? columns_in_order : rows_in_order);
}

// Programs count on a position for each cell in a bitmap object, and for each entry in any other.
static Storage with_reported_positions(Scope *scope, Matrix *matrix, const Storage *lines) {
    if (storage_is_empty(lines) || storage_is_full(lines))
        return *lines;
    bool is_bitmap = form_sparsity(scope, matrix) == GxB_BITMAP;
    if (is_bitmap == storage_is_dense(lines))
        return *lines;
    return operand_derived(scope, lines, is_bitmap ? as_dense : as_csr);
}

// They also count on finding every line in an object that is not hypersparse.
static bool skips_lines(Scope *scope, Matrix *matrix, const Storage *lines) {
    return (lines->rows || storage_is_empty(lines)) && form_sparsity(scope, matrix) == GxB_HYPERSPARSE;
}

// ---- Attaching

static struct GB_Iterator_opaque iterator_over(Scope *scope, const Storage *lines) {
    // A task can do without a cache for which there was no memory. Here the arrays would end with the scope.
    if (!lines->owner && !storage_is_empty(lines) && !scope_failed(scope))
        scope->status = FAIL(GrB_OUT_OF_MEMORY, "not enough memory to keep the iterator's arrays");
    Indices offsets = host_read_indices(scope, lines->offsets),
            indices = host_read_indices(scope, lines->columns),
            listed = host_read_indices(scope, lines->rows);
    uint64_t length = storage_is_dense(lines) ? lines->column_count : 0;
    return (struct GB_Iterator_opaque){.offsets = offsets.data,
                                       .indices = indices.data,
                                       .listed = listed.data,
                                       .present = host_read(scope, lines->present),
                                       .values = host_read(scope, lines->values),
                                       .value_mask = lines->iso ? 0 : UINT64_MAX,
                                       .value_size = lines->type->size,
                                       .position_count = lesser(storage_positions(lines), INT64_MAX),
                                       .held_lines = storage_lines(lines),
                                       .line_count = lines->row_count,
                                       .line_length = length,
                                       .line_step = length,
                                       .has_wide_offsets = offsets.wide,
                                       .has_wide_indices = indices.wide,
                                       .has_wide_listed = listed.wide};
}

static struct GB_Iterator_opaque entry_iterator(Scope *scope, Matrix *matrix, const Storage *lines) {
    Storage walked = with_reported_positions(scope, matrix, lines);
    return iterator_over(scope, &walked);
}

static struct GB_Iterator_opaque line_iterator(Scope *scope, Matrix *matrix, const Storage *lines) {
    bool skips = skips_lines(scope, matrix, lines);
    Storage walked = skips ? *lines : operand_unlisted(scope, lines);
    struct GB_Iterator_opaque iterator = iterator_over(scope, &walked);
    if (skips && storage_is_empty(lines))
        iterator.held_lines = 0;
    // The positions of a huge constant would overflow, and they lead to no array. So all its lines start at
    // 0.
    if (iterator.position_count == INT64_MAX)
        iterator.line_step = 0;
    return iterator;
}

static GrB_Info attach(GxB_Iterator iterator, Walk walk, void *object, Kind kind, GrB_Descriptor desc) {
    TRY(check_pointer(iterator, "the iterator"));
    TRY(check_handle(object, kind_behind(object, kind), "the object"));
    TRY(check_optional(desc, KIND_DESCRIPTOR, "the descriptor"));
    Matrix *matrix = object;
    // A vector is one column, which is stored as a row.
    bool is_matrix = matrix->object.kind == KIND_MATRIX;
    bool by_column = !is_matrix || walk == WALK_VECTOR || matrix->by_column;
    if (walk == (by_column ? WALK_ROWS : WALK_COLUMNS))
        return FAIL(GrB_NOT_IMPLEMENTED,
                    "the matrix is held by %s; set its GrB_STORAGE_ORIENTATION_HINT first",
                    by_column ? "column" : "row");
    Scope scope = {0};
    Storage lines = lines_of(&scope, matrix, is_matrix && by_column);
    if (scope_failed(&scope))
        return scope_close(&scope);
    struct GB_Iterator_opaque attached = walk == WALK_ROWS || walk == WALK_COLUMNS
                                             ? line_iterator(&scope, matrix, &lines)
                                             : entry_iterator(&scope, matrix, &lines);
    attached.by_column = by_column;
    if (!scope_failed(&scope))
        *iterator = attached;
    return scope_close(&scope);
}

GrB_Info GxB_Iterator_new(GxB_Iterator *iterator) {
    TRY(status_in(__func__, check_new_handle(iterator)));
    *iterator = memory_allocate_zeroed(1, sizeof **iterator);
    return status_in(__func__, *iterator ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
}

GrB_Info GxB_Iterator_free(GxB_Iterator *iterator) {
    if (iterator) {
        memory_free(*iterator);
        *iterator = NULL;
    }
    return GrB_SUCCESS;
}

// clang-format off
#define ATTACH(prefix, walk, Handle, KIND) \
    GrB_Info prefix##_attach(GxB_Iterator iterator, Handle object, GrB_Descriptor desc) { \
        return conclude_reading(__func__, object, KIND, attach(iterator, walk, object, KIND, desc)); \
    }
ATTACH(GxB_rowIterator, WALK_ROWS, GrB_Matrix, KIND_MATRIX)
ATTACH(GxB_colIterator, WALK_COLUMNS, GrB_Matrix, KIND_MATRIX)
ATTACH(GxB_Matrix_Iterator, WALK_ENTRIES, GrB_Matrix, KIND_MATRIX)
ATTACH(GxB_Vector_Iterator, WALK_VECTOR, GrB_Vector, KIND_VECTOR)

// ---- Bindings cannot use macros, so each is a function too. A name in parentheses is not expanded.

#define STEP(Result, name) Result (name)(GxB_Iterator iterator) { return name(iterator); }
#define SEEK(name) GrB_Info (name)(GxB_Iterator iterator, GrB_Index to) { return name(iterator, to); }
#define BY_LINE(prefix, seek) \
    SEEK(prefix##_##seek) SEEK(prefix##_kseek) STEP(GrB_Index, prefix##_kount) \
    STEP(GrB_Info, prefix##_nextRow) STEP(GrB_Info, prefix##_nextCol) \
    STEP(GrB_Index, prefix##_getRowIndex) STEP(GrB_Index, prefix##_getColIndex)
#define BY_ENTRY(prefix) \
    SEEK(prefix##_seek) STEP(GrB_Info, prefix##_next) STEP(GrB_Index, prefix##_getp) STEP(GrB_Index, prefix##_getpmax)
#define VALUE(T, ctype, P) STEP(ctype, P##_Iterator_get_##T)
BY_LINE(GxB_rowIterator, seekRow)
BY_LINE(GxB_colIterator, seekCol)
BY_ENTRY(GxB_Matrix_Iterator)
BY_ENTRY(GxB_Vector_Iterator)
STEP(GrB_Index, GxB_Vector_Iterator_getIndex)
GNI_TYPES(VALUE, GxB)
GNI_COMPLEX_TYPES(VALUE, GxB)

void (GxB_Matrix_Iterator_getIndex)(GxB_Iterator iterator, GrB_Index *row, GrB_Index *column) {
    GxB_Matrix_Iterator_getIndex(iterator, row, column);
}

void (GxB_Iterator_get_UDT)(GxB_Iterator iterator, void *value) {
    GxB_Iterator_get_UDT(iterator, value);
}
// clang-format on
