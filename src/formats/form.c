// These functions keep a form's flags as the entries change. They look at a few values at most, and only at
// those that the host has, which settles most matrices as not iso without a pass over them.
#include "formats/matrix.h"

enum { SAMPLE_SIZE = 32 };

static void set_iso(Form *form, bool may_be_iso) {
    atomic_store_explicit(&form->iso, may_be_iso ? ISO_IF_UNIFORM : ISO_NO, memory_order_relaxed);
}

// Returns the array if it can be read without waiting, and otherwise NULL.
static const void *array_at_hand(const Buffer *buffer) {
    return buffer && buffer->on_host && !buffer->on_device ? buffer->host : NULL;
}

bool values_are_uniform(const char *values, size_t size, const uint8_t *present, uint64_t count) {
    const char *first = NULL;
    for (uint64_t k = 0; k < count; k++) {
        if (present && !present[k])
            continue;
        if (first && memcmp(first, values + k * size, size) != 0)
            return false;
        first = first ? first : values + k * size;
    }
    return true;
}

// A user's type is not sampled, since its padding may never have been written.
static bool sample_is_uniform(const Storage *storage) {
    const char *values = array_at_hand(storage->values);
    const uint8_t *present = array_at_hand(storage->present);
    bool is_readable = values && (present || !storage->present) && storage->type->code != TYPE_USER &&
                       (storage_is_dense(storage) || (storage->format == FORMAT_CSR && !storage->uncounted));
    return !is_readable || storage->iso ||
           values_are_uniform(values, storage->type->size, present,
                              lesser(storage_positions(storage), SAMPLE_SIZE));
}

// Returns the value of some entry, or NULL if none is at hand.
static const void *some_value(const Matrix *matrix) {
    const Log *log = &matrix->log;
    if (log->count > 0 && !log->edits[0].removed)
        return log_value(log, log->edits, matrix->type->size);
    const Storage *storage = &matrix->storage;
    bool starts_with_entry =
        storage->iso || storage_is_full(storage) || (storage->format == FORMAT_CSR && !storage->uncounted);
    return starts_with_entry && !storage_is_empty(storage) ? array_at_hand(storage->values) : NULL;
}

void form_note_edit(Matrix *matrix, const void *value) {
    Form *form = &matrix->form;
    form->changes |= FORM_EDITED;
    if (!value)
        return;
    if (form->iso == ISO_NO) {
        if (matrix_is_blank(matrix))
            set_iso(form, true);
        return;
    }
    const void *other = matrix->type->code == TYPE_USER ? NULL : some_value(matrix);
    set_iso(form, !other || memcmp(other, value, matrix->type->size) == 0);
}

void form_note_replacement(Matrix *matrix, bool may_be_iso) {
    const Storage *storage = &matrix->storage;
    matrix->form.changes |= FORM_REPLACED;
    set_iso(&matrix->form,
            (storage->iso && matrix->log.count == 0) || (may_be_iso && sample_is_uniform(storage)));
}
