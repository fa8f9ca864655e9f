// SuiteSparse picks a form after each operation, from the forms allowed, the counts and the form before.
//   - A matrix with every entry is full.
//   - It becomes bitmap when its density passes the bitmap switch, and stays so down to half of that.
//   - It becomes hypersparse when the share of its lines in use falls to the hyper switch, and stays so up to
//     twice that. The lines are its rows, or its columns if it is by column.
// Here a change only sets a flag, and the same rules are applied once, when a program asks.
#include "api/objects/form.h"

#include "api/objects/container.h"
#include "core/schedule/access_order.h"
#include "core/task/host.h"
#include "core/task/operand.h"
#include "formats/adapter.h"

enum { COMPRESSED = GxB_HYPERSPARSE | GxB_SPARSE };

FormDefaults form_defaults = {
    .hyper_switch = 0.0625F, .bitmap_switches = DEFAULT_BITMAP_SWITCHES, .width_hints = {32, 32, 32}};

static uint64_t line_count(const Matrix *matrix) {
    return matrix->by_column ? matrix->column_count : matrix->row_count;
}

void form_start(Matrix *matrix) {
    uint64_t rows = matrix->row_count, columns = matrix->column_count;
    size_t size_class = 0;
    while (size_class + 1 < GxB_NBITMAP_SWITCH && lesser(rows, columns) > UINT64_C(1) << size_class)
        size_class++;
    if (matrix->object.kind == KIND_MATRIX)
        matrix->by_column = columns == 1 || (rows != 1 && form_defaults.by_column);
    float hyper_switch = form_defaults.hyper_switch;
    bool has_entries = !storage_is_empty(&matrix->storage);
    matrix->form =
        (Form){.sparsity = line_count(matrix) > 1 && hyper_switch >= 0 ? GxB_HYPERSPARSE : GxB_SPARSE,
               .changes = has_entries ? FORM_REPLACED : 0,
               .iso = has_entries ? ISO_IF_UNIFORM : ISO_NO,
               .control = GxB_AUTO_SPARSITY,
               .hyper_switch = hyper_switch,
               .bitmap_switch = form_defaults.bitmap_switches[size_class]};
}

void form_copy(Matrix *copy, Matrix *original) {
    bool is_cast = original->target != NULL;
    original = matrix_behind(original);
    pthread_mutex_lock(&original->lock);
    copy->form = original->form;
    copy->by_column = is_cast || original->by_column;
    pthread_mutex_unlock(&original->lock);
}

void form_record(Matrix *matrix, int sparsity, bool iso) {
    matrix = matrix_behind(matrix);
    pthread_mutex_lock(&matrix->lock);
    matrix->form.sparsity = (uint8_t)sparsity;
    matrix->form.iso = iso ? ISO_YES : ISO_NO;
    matrix->form.changes = 0;
    pthread_mutex_unlock(&matrix->lock);
}

// ---- Sparsity

static uint64_t count_lines_in_use(Scope *scope, const Matrix *matrix, const Storage *storage) {
    Storage lines = operand_sparse(scope, storage);
    if (matrix->by_column)
        lines = operand_transposed(scope, &lines);
    Indices offsets = host_read_indices(scope, lines.offsets);
    uint64_t count = 0;
    for (uint64_t k = 0; !scope_failed(scope) && k < storage_lines(&lines); k++)
        count += index_at(offsets, k + 1) > index_at(offsets, k);
    return count;
}

// The number of entries often bounds the lines in use well enough, and they need not be counted.
static bool uses_few_lines(Scope *scope, const Matrix *matrix, const Storage *storage, float share) {
    float limit = share * (float)line_count(matrix);
    if ((float)lesser(storage->entries, line_count(matrix)) <= limit)
        return true;
    uint64_t line_length = matrix->by_column ? matrix->row_count : matrix->column_count;
    uint64_t fewest_lines = storage->entries ? (storage->entries - 1) / line_length + 1 : 0;
    if (storage->entries == 0 || (float)fewest_lines > limit)
        return false;
    return (float)count_lines_in_use(scope, matrix, storage) <= limit;
}

static bool is_dense_enough(const Storage *storage, const Form *form) {
    float cells = (float)storage->row_count * (float)storage->column_count, entries = (float)storage->entries;
    if (form->sparsity == GxB_FULL)
        return true;
    if (form->sparsity == GxB_BITMAP)
        return entries > form->bitmap_switch / 2 * cells;
    return entries > form->bitmap_switch * cells && cells < (float)GrB_INDEX_MAX;
}

static int next_sparsity(Scope *scope, const Matrix *matrix, const Storage *storage, const Form *form) {
    int allowed = form->control;
    if (line_count(matrix) <= 1 && (allowed & GxB_HYPERSPARSE))
        allowed = (allowed & ~GxB_HYPERSPARSE) | GxB_SPARSE;
    bool has_every_entry =
        storage_exact_entries(storage) == (WideCount)storage->row_count * storage->column_count;
    if ((allowed & GxB_FULL) && has_every_entry)
        return GxB_FULL;
    if (!(allowed & COMPRESSED) || ((allowed & GxB_BITMAP) && is_dense_enough(storage, form)))
        return GxB_BITMAP;
    if ((allowed & COMPRESSED) != COMPRESSED)
        return allowed & COMPRESSED;
    float share = form->hyper_switch * (form->sparsity == GxB_HYPERSPARSE ? 2.0F : 1.0F);
    return uses_few_lines(scope, matrix, storage, share) ? GxB_HYPERSPARSE : GxB_SPARSE;
}

static Form form_of(Matrix *matrix) {
    pthread_mutex_lock(&matrix->lock);
    Form form = matrix->form;
    pthread_mutex_unlock(&matrix->lock);
    return form;
}

int form_sparsity(Scope *scope, Matrix *matrix) {
    matrix = matrix_behind(matrix);
    scope_check(scope, access_await(matrix, false));
    Form form = form_of(matrix);
    // Setting or removing an element leaves a bitmap as it is.
    bool is_current = !form.changes || (form.changes == FORM_EDITED && form.sparsity == GxB_BITMAP);
    if (is_current && !matrix->invalid)
        return form.sparsity;
    Storage storage = counted_snapshot(scope, matrix);
    if (scope_failed(scope))
        return form.sparsity;
    // What was full has lost entries to an operation, whose result is judged by its density.
    if (form.sparsity == GxB_FULL && (form.changes & FORM_REPLACED) && (form.control & GxB_FULL))
        form.sparsity = GxB_BITMAP;
    int sparsity = next_sparsity(scope, matrix, &storage, &form);
    pthread_mutex_lock(&matrix->lock);
    if (!scope_failed(scope)) {
        matrix->form.sparsity = (uint8_t)sparsity;
        matrix->form.changes = 0;
    }
    pthread_mutex_unlock(&matrix->lock);
    return sparsity;
}

// ---- Iso

static bool is_uniform(Scope *scope, const Storage *storage) {
    if (storage->iso)
        return true;
    Storage plain = operand_plain(scope, storage);
    const char *values = host_read(scope, plain.values);
    const uint8_t *present = host_read(scope, plain.present);
    return !scope_failed(scope) &&
           values_are_uniform(values, plain.type->size, present, storage_positions(&plain));
}

// The entries of a view or of a wrapped buffer can change behind the object's back.
bool form_is_iso(Scope *scope, Matrix *matrix) {
    matrix = matrix_behind(matrix);
    scope_check(scope, access_await(matrix, false));
    if ((matrix->form.iso == ISO_NO || matrix->is_view || matrix->is_fixed) && !matrix->invalid)
        return false;
    Storage storage = counted_snapshot(scope, matrix);
    if (scope_failed(scope) || storage_is_empty(&storage))
        return false;
    bool iso = matrix->form.iso == ISO_YES || is_uniform(scope, &storage);
    pthread_mutex_lock(&matrix->lock);
    if (!scope_failed(scope))
        matrix->form.iso = iso ? ISO_YES : ISO_NO;
    pthread_mutex_unlock(&matrix->lock);
    return iso;
}

// ---- Widths

int32_t form_index_bits(const Matrix *matrix, size_t width, uint64_t entries) {
    bool is_matrix = matrix->object.kind == KIND_MATRIX;
    uint64_t limits[] = {[WIDTH_OF_ROWS] = is_matrix ? matrix->row_count : matrix->column_count,
                         [WIDTH_OF_COLUMNS] = is_matrix ? matrix->column_count : 1,
                         [WIDTH_OF_OFFSETS] = entries};
    uint8_t hint = matrix->form.width_hints[width];
    return (hint ? hint : form_defaults.width_hints[width]) == 64 || limits[width] > INT32_MAX ? 64 : 32;
}
