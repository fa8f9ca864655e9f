// Options are the interface that SuiteSparse had before GrB_get and GrB_set, and that programs still use.
// They reach the same fields.
#include "api/objects/fields.h"

enum { POOL_SIZES = 64 }; // the length of the array of GxB_MEMORY_POOL, which is always zero

const double GxB_ALWAYS_HYPER = 1, GxB_NEVER_HYPER = -1, GxB_HYPER_DEFAULT = 0.0625;
const int GxB_FORMAT_DEFAULT = GxB_BY_ROW;

// This names a field of an object that has yet to be checked.
typedef struct {
    void *object;
    Kind kind;
    int field;
} Option;

#define OF_LIBRARY(field) ((Option){GrB_GLOBAL, KIND_GLOBAL, field})

static GrB_Info finish(const char *function, Option option, GrB_Info status) {
    return conclude_reading(function, option.object, option.kind, status);
}

static bool is_memory_pool(Option option) {
    return option.kind == KIND_GLOBAL && option.field == GxB_MEMORY_POOL;
}

static GrB_Info refuse_type(Option option, const char *type) {
    return FAIL(GrB_INVALID_VALUE, "%s has no option %d of type %s", kind_name(option.kind), option.field,
                type);
}

// ---- Reading

static GrB_Info ask(Answer *answer, Option option, const void *destination) {
    TRY(field_read(answer, option.object, option.kind, option.field));
    return check_pointer(destination, "the pointer to the value");
}

static void write_answer(void *destination, const Answer *answer) {
    switch (answer->form) {
    case ANSWER_NUMBER: *(int32_t *)destination = answer->number; break;
    case ANSWER_REAL: *(double *)destination = answer->real; break;
    case ANSWER_TEXT: *(const char **)destination = answer->text; break;
    default: memcpy(destination, answer_bytes(answer), answer->size);
    }
}

// The type is that of a single value of one form, or of the elements of an array of the other.
static GrB_Info get_typed(Option option, void *destination, AnswerForm one, AnswerForm many,
                          const char *type) {
    Answer answer;
    TRY(ask(&answer, option, destination));
    if (answer.form != one && answer.form != many)
        return refuse_type(option, type);
    write_answer(destination, &answer);
    return GrB_SUCCESS;
}

static GrB_Info get_number(Option option, int32_t *number) {
    return get_typed(option, number, ANSWER_NUMBER, ANSWER_NUMBERS, "INT32");
}

static GrB_Info get_real(Option option, double *real) {
    return get_typed(option, real, ANSWER_REAL, ANSWER_REALS, "FP64");
}

static GrB_Info get_pool_sizes(Option option, int64_t *sizes) {
    TRY(check_running());
    TRY(check_pointer(sizes, "the pointer to the value"));
    if (!is_memory_pool(option))
        return refuse_type(option, "INT64");
    memset(sizes, 0, POOL_SIZES * sizeof *sizes);
    return GrB_SUCCESS;
}

static GrB_Info get_is_hypersparse(Option option, bool *is_hypersparse) {
    Answer answer;
    TRY(ask(&answer, (Option){option.object, option.kind, GxB_SPARSITY_STATUS}, is_hypersparse));
    *is_hypersparse = answer.number == GxB_HYPERSPARSE;
    return GrB_SUCCESS;
}

static GrB_Info get_any(Option option, va_list arguments) {
    void *destination = va_arg(arguments, void *);
    if (is_memory_pool(option))
        return get_pool_sizes(option, destination);
    if (option.field == GxB_IS_HYPER && (option.kind == KIND_MATRIX || option.kind == KIND_VECTOR))
        return get_is_hypersparse(option, destination);
    Answer answer;
    TRY(ask(&answer, option, destination));
    if (option.field == GxB_BURBLE || option.field == GxB_PRINT_1BASED ||
        option.field == GxB_LIBRARY_OPENMP || option.field == GxB_JIT_USE_CMAKE)
        *(bool *)destination = answer.number != 0;
    else
        write_answer(destination, &answer);
    return GrB_SUCCESS;
}

// ---- Writing

static GrB_Info set_typed(Option option, double value, bool is_real) {
    TRY(check_handle(option.object, kind_behind(option.object, option.kind), "the object"));
    if (is_real != field_is_real(option.kind, option.field))
        return refuse_type(option, is_real ? "FP64" : "INT32");
    return field_write_number(option.object, option.kind, option.field, value);
}

static GrB_Info set_reals(Option option, const double *reals) {
    TRY(check_running());
    if (option.field != GxB_BITMAP_SWITCH)
        return refuse_type(option, "FP64_ARRAY");
    return field_write_bytes(option.object, option.kind, option.field, reals,
                             GxB_NBITMAP_SWITCH * sizeof *reals);
}

static GrB_Info set_function(Option option, void *function) {
    TRY(check_running());
    if (option.field != GxB_PRINTF && option.field != GxB_FLUSH)
        return refuse_type(option, "FUNCTION");
    return field_write_bytes(option.object, option.kind, option.field, function, sizeof function);
}

static GrB_Info set_pool_sizes(Option option) {
    TRY(check_running());
    return is_memory_pool(option) ? GrB_SUCCESS : refuse_type(option, "INT64_ARRAY");
}

// Only GrB_GLOBAL has options that are not numbers, and an option's present value tells its type.
static GrB_Info set_any(Option option, va_list arguments) {
    if (is_memory_pool(option))
        return set_pool_sizes(option);
    Answer present = NO_ANSWER;
    if (option.kind == KIND_GLOBAL)
        TRY(field_read(&present, option.object, option.kind, option.field));
    if (present.form == ANSWER_TEXT)
        return field_write_text(option.object, option.kind, option.field, va_arg(arguments, const char *));
    if (present.form == ANSWER_REALS)
        return set_reals(option, va_arg(arguments, const double *));
    if (present.form == ANSWER_HANDLE)
        return set_function(option, va_arg(arguments, void *));
    if (field_is_real(option.kind, option.field))
        return set_typed(option, va_arg(arguments, double), true);
    return set_typed(option, va_arg(arguments, int), false);
}

// ---- Entry points

// clang-format off
#define UNTYPED(stem, verb, option, ...) \
    GrB_Info stem##_##verb(__VA_ARGS__, ...) { \
        va_list arguments; \
        va_start(arguments, field); \
        GrB_Info status = verb##_any(option, arguments); \
        va_end(arguments); \
        return finish(__func__, option, status); \
    }
#define OPTIONS(stem, option, ...) \
    UNTYPED(stem, get, option, __VA_ARGS__) \
    UNTYPED(stem, set, option, __VA_ARGS__) \
    GrB_Info stem##_get_INT32(__VA_ARGS__, int32_t *value) { return finish(__func__, option, get_number(option, value)); } \
    GrB_Info stem##_get_FP64(__VA_ARGS__, double *value) { return finish(__func__, option, get_real(option, value)); } \
    GrB_Info stem##_set_INT32(__VA_ARGS__, int32_t value) { return finish(__func__, option, set_typed(option, value, false)); } \
    GrB_Info stem##_set_FP64(__VA_ARGS__, double value) { return finish(__func__, option, set_typed(option, value, true)); }
OPTIONS(GxB_Global_Option, OF_LIBRARY(field), int field)
OPTIONS(GxB_Vector_Option, ((Option){v, KIND_VECTOR, field}), GrB_Vector v, int field)
OPTIONS(GxB_Matrix_Option, ((Option){A, KIND_MATRIX, field}), GrB_Matrix A, int field)
OPTIONS(GxB_Desc, ((Option){desc, KIND_DESCRIPTOR, field}), GrB_Descriptor desc, int field)
OPTIONS(GxB_Context, ((Option){context, KIND_CONTEXT, field}), GxB_Context context, int field)
// clang-format on

GrB_Info GxB_Global_Option_get_CHAR(int field, const char **value) {
    return status_in(__func__, get_typed(OF_LIBRARY(field), (void *)value, ANSWER_TEXT, ANSWER_TEXT, "CHAR"));
}

GrB_Info GxB_Global_Option_get_INT64(int field, int64_t *value) {
    return status_in(__func__, get_pool_sizes(OF_LIBRARY(field), value));
}

GrB_Info GxB_Global_Option_get_FUNCTION(int field, void **value) {
    return status_in(__func__,
                     get_typed(OF_LIBRARY(field), (void *)value, ANSWER_HANDLE, ANSWER_HANDLE, "FUNCTION"));
}

GrB_Info GxB_Global_Option_set_CHAR(int field, const char *value) {
    return status_in(__func__, field_write_text(GrB_GLOBAL, KIND_GLOBAL, field, value));
}

GrB_Info GxB_Global_Option_set_FP64_ARRAY(int field, const double *values) {
    return status_in(__func__, set_reals(OF_LIBRARY(field), values));
}

GrB_Info GxB_Global_Option_set_INT64_ARRAY(int field, const int64_t *values) {
    (void)values;
    return status_in(__func__, set_pool_sizes(OF_LIBRARY(field)));
}

GrB_Info GxB_Global_Option_set_FUNCTION(int field, void *value) {
    return status_in(__func__, set_function(OF_LIBRARY(field), value));
}

GrB_Info GxB_Descriptor_get(int32_t *value, GrB_Descriptor desc, int field) {
    Option option = {desc, KIND_DESCRIPTOR, field};
    return finish(__func__, option, get_number(option, value));
}

static GrB_Info get_iso(const char *function, bool *iso, void *object, Kind kind) {
    Option option = {object, kind, GxB_ISO};
    Answer answer;
    TRY(finish(function, option, ask(&answer, option, iso)));
    *iso = answer.number != 0;
    return GrB_SUCCESS;
}

GrB_Info GxB_Vector_iso(bool *iso, GrB_Vector v) {
    return get_iso(__func__, iso, v, KIND_VECTOR);
}

GrB_Info GxB_Matrix_iso(bool *iso, GrB_Matrix A) {
    return get_iso(__func__, iso, A, KIND_MATRIX);
}
