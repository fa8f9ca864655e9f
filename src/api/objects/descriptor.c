#include "api/objects/descriptor.h"

bool descriptor_get(int32_t *value, GrB_Descriptor desc, int field) {
    switch (field) {
    case GrB_OUTP: *value = desc->replace ? GrB_REPLACE : GrB_DEFAULT; break;
    case GrB_MASK: *value = (desc->complement ? GrB_COMP : 0) | (desc->structural ? GrB_STRUCTURE : 0); break;
    case GrB_INP0: *value = desc->transpose_first ? GrB_TRAN : GrB_DEFAULT; break;
    case GrB_INP1: *value = desc->transpose_second ? GrB_TRAN : GrB_DEFAULT; break;
    case GxB_AxB_METHOD: *value = desc->product_method; break;
    case GxB_SORT: *value = desc->sort; break;
    case GxB_COMPRESSION: *value = desc->compression; break;
    case GxB_IMPORT: *value = desc->secure_import ? GxB_SECURE_IMPORT : GxB_FAST_IMPORT; break;
    case GxB_ROWINDEX_LIST: *value = desc->row_list; break;
    case GxB_COLINDEX_LIST: *value = desc->column_list; break;
    case GxB_VALUE_LIST: *value = desc->value_list; break;
    default: return false;
    }
    return true;
}

static bool field_takes(int field, int32_t value) {
    bool resets = value == GrB_DEFAULT;
    switch (field) {
    case GrB_OUTP: return resets || value == GrB_REPLACE;
    case GrB_MASK: return (value & ~GrB_COMP_STRUCTURE) == 0;
    case GrB_INP0:
    case GrB_INP1: return resets || value == GrB_TRAN;
    case GxB_AxB_METHOD:
        return resets || value == GxB_AxB_GUSTAVSON || value == GxB_AxB_DOT || value == GxB_AxB_HASH ||
               value == GxB_AxB_SAXPY;
    case GxB_ROWINDEX_LIST:
    case GxB_COLINDEX_LIST: return resets || value == GxB_USE_INDICES || value == GxB_IS_STRIDE;
    case GxB_VALUE_LIST: return resets || value == GxB_USE_INDICES;
    default: return field == GxB_SORT || field == GxB_COMPRESSION || field == GxB_IMPORT;
    }
}

GrB_Info descriptor_set(GrB_Descriptor desc, int field, int32_t value) {
    TRY(check_handle(desc, KIND_DESCRIPTOR, "the descriptor"));
    if (object_is_predefined(desc))
        return FAIL(GrB_INVALID_VALUE, "a predefined descriptor cannot be changed");
    if (!field_takes(field, value))
        return FAIL(GrB_INVALID_VALUE, "field %d cannot take the value %" PRId32, field, value);
    bool is_on = value != GrB_DEFAULT;
    switch (field) {
    case GrB_OUTP: desc->replace = is_on; break;
    case GrB_MASK:
        desc->complement = is_on && (desc->complement || (value & GrB_COMP));
        desc->structural = is_on && (desc->structural || (value & GrB_STRUCTURE));
        break;
    case GrB_INP0: desc->transpose_first = is_on; break;
    case GrB_INP1: desc->transpose_second = is_on; break;
    case GxB_AxB_METHOD: desc->product_method = value; break;
    case GxB_SORT: desc->sort = is_on; break;
    case GxB_COMPRESSION: desc->compression = value; break;
    case GxB_IMPORT: desc->secure_import = is_on; break;
    case GxB_ROWINDEX_LIST: desc->row_list = value; break;
    case GxB_COLINDEX_LIST: desc->column_list = value; break;
    default: desc->value_list = value;
    }
    return GrB_SUCCESS;
}

GrB_Info GrB_Descriptor_new(GrB_Descriptor *desc) {
    TRY(status_in(__func__, check_new_handle(desc)));
    *desc = object_new(KIND_DESCRIPTOR, sizeof **desc, NULL);
    return status_in(__func__, *desc ? GrB_SUCCESS : GrB_OUT_OF_MEMORY);
}

GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, int field, int value) {
    return conclude(__func__, desc, KIND_DESCRIPTOR, descriptor_set(desc, field, value));
}
