// Unpacking brings an object's entries into the wanted format, and then into buffers that can be given away.
// A buffer is copied only if something else shares it, or if its width or its arena is not the wanted one.
#include "api/pack/components.h"

#include "algo/primitives/primitives.h"
#include "api/objects/container.h"
#include "api/objects/form.h"
#include "api/operations/index_list.h"
#include "base/threads.h"
#include "core/task/operand.h"

// ---- The format

static int sparsity_of(const Storage *storage) {
    if (storage_has_cells(storage))
        return storage->present ? GxB_BITMAP : GxB_FULL;
    return storage->rows ? GxB_HYPERSPARSE : GxB_SPARSE;
}

// Returns the arrays that were packed if they are what is wanted, and makes them the object's storage again.
// Otherwise the result is missing.
static Storage lines_as_packed(Scope *scope, Matrix *object, Wanted wanted) {
    const Storage *packed = storage_as_packed(object);
    if (!packed)
        return (Storage){0};
    Storage lines =
        lines_are_stored_columns(object, wanted.by_column) ? transposed_with_buffers(*packed) : *packed;
    if (lines.is_csc || lines.format == FORMAT_STRIDED || sparsity_of(&lines) != wanted.sparsity ||
        (lines.unsorted && !wanted.allows_jumbled))
        return (Storage){0};
    scope_pin(scope, &lines);
    if (!scope_failed(scope) && packed != &object->storage)
        matrix_restate(object, packed);
    return lines;
}

static Storage stored_lines(Scope *scope, Matrix *object, bool by_column) {
    if (!lines_are_stored_columns(object, by_column))
        return counted_snapshot(scope, object);
    Storage lines = operand_stored_transpose(scope, object);
    if (storage_exists(&lines))
        return lines;
    Storage storage = counted_snapshot(scope, object);
    lines = operand_transposed(scope, &storage);
    operand_count(scope, &lines);
    return lines;
}

// Lists exactly the rows that have entries.
static Storage with_listed_rows(Scope *scope, Storage csr) {
    uint64_t lines = storage_lines(&csr);
    Buffer *flags = scope_buffer(scope, lines + 1, 1);
    uint8_t *is_kept = host_write(scope, flags);
    Indices offsets = host_read_indices(scope, csr.offsets);
    if (scope_failed(scope))
        return csr;
    PARALLEL_FOR(line, lines, threads_for(lines), schedule(static),
                 is_kept[line] = index_at(offsets, line) < index_at(offsets, line + 1));
    is_kept[lines] = true;
    Buffer *kept = compact(scope, flags);
    csr.offsets = gather(scope, csr.offsets, kept);
    if (scope_failed(scope))
        return csr;
    buffer_shorten(kept, kept->count - 1);
    csr.rows = csr.rows ? gather(scope, csr.rows, kept) : kept;
    return csr;
}

static Storage compressed(Scope *scope, const Storage *lines, Wanted wanted) {
    Storage csr = operand_sparse(scope, lines);
    operand_count(scope, &csr);
    csr.owner = NULL;
    if (!wanted.allows_jumbled)
        csr = operand_sorted(scope, &csr);
    if (scope_failed(scope))
        return csr;
    return wanted.sparsity == GxB_HYPERSPARSE ? with_listed_rows(scope, csr) : operand_unlisted(scope, &csr);
}

// The result lacks the buffers whose elements would all be the same.
static Storage converted_lines(Scope *scope, Matrix *object, Wanted wanted) {
    Storage lines = stored_lines(scope, object, wanted.by_column);
    if (!scope_failed(scope) && wanted.sparsity == GxB_FULL &&
        storage_exact_entries(&lines) != (WideCount)lines.row_count * lines.column_count)
        scope->status =
            FAIL(GrB_INVALID_VALUE, "only %" PRIu64 " cells have an entry, and a full format needs all",
                 lines.entries);
    if (scope_failed(scope) || storage_is_empty(&lines))
        return lines;
    if (sparsity_is_compressed(wanted.sparsity))
        return compressed(scope, &lines, wanted);
    lines.owner = NULL;
    Storage dense = operand_dense(scope, &lines);
    dense.entries = lines.entries;
    return dense;
}

// ---- The buffers

typedef struct {
    Scope *scope;
    const Matrix *object;
    Wanted wanted;
    Components components;
} Unpacking;

static bool is_among(const Buffer *buffer, Buffer *const *buffers, size_t count) {
    for (size_t k = 0; k < count; k++)
        if (buffers[k] == buffer)
            return true;
    return false;
}

static bool can_pass(const Unpacking *u, const Buffer *buffer, uint64_t length, size_t width) {
    unsigned own_uses = is_among(buffer, u->object->storage.buffers, STORAGE_BUFFERS);
    bool has_right_home = (buffer_is_adopted(buffer) && u->wanted.keeps_adopted) ||
                          (!buffer->is_read_only && buffer->arena == u->wanted.arena);
    return has_right_home && !buffer->is_inner && buffer->count == length && buffer->element_size == width &&
           buffer->owners == own_uses + buffer->is_read_only &&
           !is_among(buffer, u->components.buffers, ARRAY_COUNT);
}

static Buffer *new_array(const Unpacking *u, uint64_t length, size_t width) {
    Buffer *buffer = scope_buffer(u->scope, length, width);
    if (buffer && (u->wanted.arena != 0 || buffer->is_inner))
        scope_check(u->scope, buffer_allocate_in(buffer, u->wanted.arena));
    return host_write(u->scope, buffer) ? buffer : NULL;
}

static Buffer *repeated(const Unpacking *u, const void *element, uint64_t length, size_t width) {
    Buffer *buffer = new_array(u, length, width);
    if (buffer && length > 0)
        fill(u->scope, buffer, element);
    return buffer;
}

static Buffer *passed_or_copied(const Unpacking *u, Buffer *source, uint64_t length, size_t width) {
    void *from = (void *)host_read(u->scope, source);
    if (from && can_pass(u, source, length, width))
        return source;
    Buffer *copy = new_array(u, length, width);
    if (copy && width == source->element_size)
        memory_copy(copy->host, from, length * width);
    else if (copy)
        list_copy((IndexList){.data = copy->host, .width = width},
                  (IndexList){.data = from, .width = source->element_size}, length);
    return copy;
}

// SuiteSparse reads 32-bit indices as signed.
static size_t index_width(const Unpacking *u, const Buffer *source, ArrayRole role) {
    const Components *c = &u->components;
    uint64_t largest = role == ARRAY_OFFSETS                   ? c->entries
                       : (role == ARRAY_LINES) == c->by_column ? c->columns
                                                               : c->rows;
    if (u->wanted.allows_narrow && source && source->is_read_only)
        return source->element_size;
    if (!u->wanted.allows_narrow || largest > INT32_MAX)
        return sizeof(uint64_t);
    return source ? source->element_size : sizeof(uint32_t);
}

static Buffer *pattern_array(const Unpacking *u, Buffer *source, ArrayRole role) {
    uint64_t length = components_length(&u->components, role);
    size_t width = role == ARRAY_PRESENT ? 1 : index_width(u, source, role);
    if (source)
        return passed_or_copied(u, source, length, width);
    const void *element =
        role == ARRAY_PRESENT && u->components.entries > 0 ? (void *)&(uint8_t){1} : (void *)&(uint64_t){0};
    return repeated(u, element, length, width);
}

static Buffer *value_array(const Unpacking *u, const Storage *lines) {
    static const Slot zero;
    uint64_t length = components_length(&u->components, ARRAY_VALUES);
    size_t size = lines->type->size;
    if (lines->values && lines->iso == u->components.iso)
        return passed_or_copied(u, lines->values, length, size);
    // Every entry has the value of the first.
    const char *values = host_read(u->scope, lines->values);
    const uint8_t *present = lines->iso ? NULL : host_read(u->scope, lines->present);
    uint64_t first = 0;
    while (present && !present[first])
        first++;
    return repeated(u, values ? values + first * size : (const void *)&zero, length, size);
}

static void take_buffers(Unpacking *u, const Storage *lines) {
    Components *c = &u->components;
    c->entries = lines->entries;
    c->jumbled = lines->unsorted;
    c->listed_lines = lines->rows ? lines->rows->count : 0;
    Buffer *pattern[] = {[ARRAY_OFFSETS] = lines->offsets,
                         [ARRAY_LINES] = lines->rows,
                         [ARRAY_PRESENT] = lines->present,
                         [ARRAY_INDICES] = lines->columns};
    for (ArrayRole role = 0; role < ARRAY_VALUES; role++)
        if (sparsity_uses(c->sparsity, role))
            c->buffers[role] = pattern_array(u, pattern[role], role);
    c->buffers[ARRAY_VALUES] = value_array(u, lines);
}

Components components_unpack(Scope *scope, Matrix *object, Wanted wanted) {
    Unpacking u = {scope, object, wanted, components_shape_of(object, wanted.sparsity, wanted.by_column)};
    if (scope_failed(scope))
        return u.components;
    pthread_mutex_lock(&object->lock);
    Storage lines = lines_as_packed(scope, object, wanted);
    if (storage_exists(&lines)) {
        u.components.iso = wanted.allows_iso && lines.iso;
    } else {
        u.components.iso = wanted.allows_iso && form_is_iso(scope, object);
        lines = converted_lines(scope, object, wanted);
        u.components.iso &= !storage_is_empty(&lines);
    }
    if (!scope_failed(scope)) {
        // The caches may share buffers that could otherwise pass without a copy.
        matrix_forget_derived(object);
        take_buffers(&u, &lines);
    }
    pthread_mutex_unlock(&object->lock);
    if (!scope_failed(scope) && wanted.sparsity != GxB_FULL)
        round_trip_begin(&u.components);
    return u.components;
}
