#include "api/objects/container_fields.h"

#include "api/objects/form.h"

// A vector is a column to a program, though it is stored as a row.
static bool is_by_column(const Matrix *matrix) {
    return matrix->object.kind != KIND_MATRIX || matrix->by_column;
}

static Answer setting_of(const Matrix *matrix, Kind kind, int field) {
    const Form *form = &matrix->form;
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
        return orientation_answer(is_by_column(matrix) || format_is_by_column(matrix->format));
    case GxB_FORMAT: return orientation_answer(is_by_column(matrix));
    case GxB_SPARSITY_CONTROL: return number_answer(form->control);
    case GxB_HYPER_SWITCH: return kind == KIND_MATRIX ? real_answer(form->hyper_switch) : NO_ANSWER;
    case GxB_BITMAP_SWITCH: return kind != KIND_SCALAR ? real_answer(form->bitmap_switch) : NO_ANSWER;
    case GxB_HYPER_HASH: return number_answer(!form->no_hyper_hash);
    case GxB_ROWINDEX_INTEGER_HINT:
    case GxB_COLINDEX_INTEGER_HINT:
    case GxB_OFFSET_INTEGER_HINT: return number_answer(form->width_hints[width_of_field(field)]);
    case GxB_ROWINDEX_INTEGER_BITS:
    case GxB_COLINDEX_INTEGER_BITS:
    case GxB_OFFSET_INTEGER_BITS:
        return number_answer(form_index_bits(matrix, width_of_field(field), matrix->storage.entries));
    case GxB_WILL_WAIT: return number_answer(matrix->log.count > 0 || matrix->deferred);
    case GxB_IS_READONLY: return number_answer(matrix->wraps_read_only || matrix->has_read_only_arrays);
    default: return element_field(matrix->type, field);
    }
}

GrB_Info container_field(Answer *answer, Matrix *matrix, Kind kind, int field) {
    if (field == GxB_SPARSITY_STATUS || field == GxB_ISO) {
        Scope scope = {0};
        *answer =
            number_answer(field == GxB_ISO ? form_is_iso(&scope, matrix) : form_sparsity(&scope, matrix));
        return scope_close(&scope);
    }
    pthread_mutex_lock(&matrix->lock);
    *answer = setting_of(matrix, kind, field);
    pthread_mutex_unlock(&matrix->lock);
    return GrB_SUCCESS;
}

// A form that is the only one allowed is taken at once, so that it counts even if nobody asks before the
// next change.
static void set_control(Form *form, int32_t allowed) {
    form->control = (uint8_t)(allowed & GxB_ANY_SPARSITY ? allowed & GxB_ANY_SPARSITY : GxB_AUTO_SPARSITY);
    if (form->control == GxB_HYPERSPARSE || form->control == GxB_SPARSE || form->control == GxB_BITMAP)
        form->sparsity = form->control;
}

static GrB_Info change_setting(Matrix *matrix, Kind kind, int field, double value) {
    Form *form = &matrix->form;
    if ((kind == KIND_SCALAR && field != GrB_STORAGE_ORIENTATION_HINT && field != GxB_FORMAT) ||
        (kind == KIND_VECTOR && field == GxB_HYPER_SWITCH))
        return refuse_setting(kind, field, "a number");
    switch (field) {
    case GrB_STORAGE_ORIENTATION_HINT:
    case GxB_FORMAT:
        TRY(check_orientation(field, value));
        matrix->by_column = matrix->object.kind == KIND_MATRIX && value == GxB_BY_COL;
        break;
    case GxB_SPARSITY_CONTROL: set_control(form, (int32_t)value); break;
    case GxB_HYPER_SWITCH: form->hyper_switch = (float)value; break;
    case GxB_BITMAP_SWITCH: form->bitmap_switch = (float)value; break;
    case GxB_HYPER_HASH: form->no_hyper_hash = value == 0; break;
    case GxB_ISO: form->iso = value != 0 ? ISO_IF_UNIFORM : ISO_NO; break;
    case GxB_ROWINDEX_INTEGER_HINT:
    case GxB_COLINDEX_INTEGER_HINT:
    case GxB_OFFSET_INTEGER_HINT:
        TRY(value == 0 ? GrB_SUCCESS : check_width(field, value));
        form->width_hints[width_of_field(field)] = (uint8_t)value;
        break;
    default: return refuse_setting(kind, field, "a number");
    }
    form->changes |= FORM_REPLACED;
    return GrB_SUCCESS;
}

GrB_Info container_set_number(Matrix *matrix, Kind kind, int field, double value) {
    pthread_mutex_lock(&matrix->lock);
    GrB_Info status = change_setting(matrix, kind, field, value);
    pthread_mutex_unlock(&matrix->lock);
    return status;
}
