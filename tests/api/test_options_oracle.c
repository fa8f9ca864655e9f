// Each option of each kind of object, read and written in both typed forms, here and in SuiteSparse.
#include "api/oracle_functions.h"
#include "support/arrays.h"
#include "support/library.h"

enum { LINE_SIZE = 1024 };

// The last is not an option.
static const int options[] = {GrB_OUTP,
                              GrB_MASK,
                              GrB_INP0,
                              GrB_INP1,
                              GxB_AxB_METHOD,
                              GxB_COMPRESSION,
                              GxB_IMPORT,
                              GxB_HYPER_SWITCH,
                              GxB_BITMAP_SWITCH,
                              GxB_FORMAT,
                              GxB_SPARSITY_CONTROL,
                              GxB_SPARSITY_STATUS,
                              GxB_API_VERSION,
                              GxB_LIBRARY_NAME,
                              GxB_LIBRARY_OPENMP,
                              GxB_PRINT_1BASED,
                              GxB_JIT_USE_CMAKE,
                              GxB_NTHREADS,
                              GxB_CHUNK,
                              6999};

typedef enum { GLOBAL, VECTOR, MATRIX, DESCRIPTOR, CONTEXT, HOLDER_COUNT } Holder;

typedef struct {
    Side side;
    GrB_Vector v;
    GrB_Matrix A;
    GrB_Descriptor desc;
    GxB_Context context;
} Objects;

// clang-format off
#define IN(o, function) ((o)->side == SIDE_ORACLE ? THEIR(function) : function)
#define OPTION(o, holder, form, ...) \
    ((holder) == GLOBAL ? IN(o, GxB_Global_Option_##form)(__VA_ARGS__) \
     : (holder) == VECTOR ? IN(o, GxB_Vector_Option_##form)((o)->v, __VA_ARGS__) \
     : (holder) == MATRIX ? IN(o, GxB_Matrix_Option_##form)((o)->A, __VA_ARGS__) \
     : (holder) == DESCRIPTOR ? IN(o, GxB_Desc_##form)((o)->desc, __VA_ARGS__) \
     : IN(o, GxB_Context_##form)((o)->context, __VA_ARGS__))
// clang-format on

static void read_option(FILE *out, const Objects *o, Holder holder, int option) {
    int32_t numbers[3] = {0};
    double reals[GxB_NBITMAP_SWITCH] = {0};
    fprintf(out, " %d", OPTION(o, holder, get_INT32, option, numbers));
    fprintf(out, " %d", OPTION(o, holder, get_FP64, option, reals));
    fprintf(out, "=%d,%d,%g,%g;", numbers[0], numbers[1], reals[0], reals[GxB_NBITMAP_SWITCH - 1]);
}

// The first values are not read, since the libraries need not start with the same number of threads.
static void transcribe(char *line, const Objects *o, Holder holder, int option) {
    static const int32_t numbers[] = {1, -1, 0, 2, 3, 6, 20, GxB_AxB_DOT, 1};
    static const double reals[] = {0.5, -1, 1000};
    FILE *out = fmemopen(line, LINE_SIZE, "w");
    for (size_t k = 0; k < LENGTH_OF(numbers); k++) {
        fprintf(out, " %d", OPTION(o, holder, set_INT32, option, numbers[k]));
        read_option(out, o, holder, option);
    }
    for (size_t k = 0; k < LENGTH_OF(reals); k++) {
        fprintf(out, " %d", OPTION(o, holder, set_FP64, option, reals[k]));
        read_option(out, o, holder, option);
    }
    fclose(out);
}

static Objects objects_new(Side side) {
    Objects o = {.side = side};
    GrB_Type type = side == SIDE_ORACLE ? oracle_object("GrB_BOOL") : GrB_BOOL;
    OK(IN(&o, GrB_Vector_new)(&o.v, type, 9));
    OK(IN(&o, GrB_Matrix_new)(&o.A, type, 9, 9));
    OK(IN(&o, GrB_Descriptor_new)(&o.desc));
    OK(IN(&o, GxB_Context_new)(&o.context));
    return o;
}

static void objects_free(Objects *o) {
    OK(IN(o, GrB_Vector_free)(&o->v));
    OK(IN(o, GrB_Matrix_free)(&o->A));
    OK(IN(o, GrB_Descriptor_free)(&o->desc));
    OK(IN(o, GxB_Context_free)(&o->context));
}

// SuiteSparse 9 refuses a vector's GxB_FORMAT, and 10 lets a vector or matrix mix up the two typed forms.
static bool is_comparable(Holder holder, int option) {
    if (oracle_address("GxB_Container_new"))
        return holder != VECTOR && holder != MATRIX;
    return holder != VECTOR || option != GxB_FORMAT;
}

Test(fields_oracle, options_give_the_same_statuses_and_values) {
    require_oracle_with_fields();
    library_start("cpu");
    api_tables_open();
    for (Holder holder = 0; holder < HOLDER_COUNT; holder++)
        for (size_t k = 0; k < LENGTH_OF(options); k++) {
            if (!is_comparable(holder, options[k]))
                continue;
            char lines[SIDE_COUNT][LINE_SIZE];
            for (Side side = 0; side < SIDE_COUNT; side++) {
                Objects objects = objects_new(side);
                transcribe(lines[side], &objects, holder, options[k]);
                objects_free(&objects);
            }
            cr_expect(strcmp(lines[SIDE_GRAPNEL], lines[SIDE_ORACLE]) == 0,
                      "holder %d, option %d: ours, then theirs:\n%s\n%s", holder, options[k],
                      lines[SIDE_GRAPNEL], lines[SIDE_ORACLE]);
        }
    api_tables_close();
    library_stop();
}
