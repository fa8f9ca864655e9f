#include "support/literals.h"

enum { MOST_OBJECTS = 64, MOST_ENTRIES = 64 };

static GrB_Scalar scalars[MOST_OBJECTS];
static GrB_Vector vectors[MOST_OBJECTS];
static GrB_Matrix matrices[MOST_OBJECTS];
static size_t object_count;
static char printed[1024];

typedef struct {
    GrB_Index rows, columns, count;
    GrB_Index row[MOST_ENTRIES], column[MOST_ENTRIES];
    double value[MOST_ENTRIES];
} Parsed;

static Parsed parse(const char *text) {
    Parsed parsed = {.rows = 1};
    for (const char *at = text; *at; at += strspn(at, " ")) {
        if (*at == ';') {
            parsed.rows++;
            parsed.columns = 0;
            at++;
            continue;
        }
        if (*at != '_') {
            if (parsed.count == MOST_ENTRIES)
                cr_assert_fail("too many entries in %s", text);
            parsed.row[parsed.count] = parsed.rows - 1;
            parsed.column[parsed.count] = parsed.columns;
            parsed.value[parsed.count++] = strtod(at, NULL);
        }
        parsed.columns++;
        at += strcspn(at, " ;");
    }
    return parsed;
}

static size_t next_slot(void) {
    if (object_count == MOST_OBJECTS)
        cr_assert_fail("too many literals");
    return object_count++;
}

GrB_Scalar literal_scalar(GrB_Type type, const char *text) {
    Parsed parsed = parse(text);
    GrB_Scalar *s = &scalars[next_slot()];
    OK(GrB_Scalar_new(s, type));
    if (parsed.count)
        OK(GrB_Scalar_setElement_FP64(*s, parsed.value[0]));
    return *s;
}

GrB_Vector literal_vector(GrB_Type type, const char *text) {
    Parsed parsed = parse(text);
    GrB_Vector *v = &vectors[next_slot()];
    OK(GrB_Vector_new(v, type, parsed.columns));
    for (size_t k = 0; k < parsed.count; k++)
        OK(GrB_Vector_setElement_FP64(*v, parsed.value[k], parsed.column[k]));
    return *v;
}

GrB_Matrix literal_matrix(GrB_Type type, const char *text) {
    Parsed parsed = parse(text);
    GrB_Matrix *A = &matrices[next_slot()];
    OK(GrB_Matrix_new(A, type, parsed.rows, parsed.columns));
    for (size_t k = 0; k < parsed.count; k++)
        OK(GrB_Matrix_setElement_FP64(*A, parsed.value[k], parsed.row[k], parsed.column[k]));
    return *A;
}

void literals_free(void) {
    while (object_count > 0) {
        object_count--;
        OK(GrB_Scalar_free(&scalars[object_count]));
        OK(GrB_Vector_free(&vectors[object_count]));
        OK(GrB_Matrix_free(&matrices[object_count]));
    }
}

static void print_entry(const char *separator, GrB_Info info, double value) {
    char *end = printed + strlen(printed);
    size_t capacity = sizeof printed - strlen(printed);
    if (info == GrB_NO_VALUE)
        snprintf(end, capacity, "%s_", separator);
    else if (info != GrB_SUCCESS)
        snprintf(end, capacity, "%s(error %d)", separator, info);
    else
        snprintf(end, capacity, "%s%.10g", separator, isnan(value) ? NAN : value);
}

const char *scalar_as_text(GrB_Scalar s) {
    double value = 0;
    GrB_Info info = GrB_Scalar_extractElement_FP64(&value, s);
    printed[0] = '\0';
    print_entry("", info, value);
    return printed;
}

const char *vector_as_text(GrB_Vector v) {
    GrB_Index size = 0;
    OK(GrB_Vector_size(&size, v));
    printed[0] = '\0';
    for (GrB_Index i = 0; i < size; i++) {
        double value = 0;
        GrB_Info info = GrB_Vector_extractElement_FP64(&value, v, i);
        print_entry(i ? " " : "", info, value);
    }
    return printed;
}

const char *matrix_as_text(GrB_Matrix A) {
    GrB_Index rows = 0, columns = 0;
    OK(GrB_Matrix_nrows(&rows, A));
    OK(GrB_Matrix_ncols(&columns, A));
    printed[0] = '\0';
    for (GrB_Index i = 0; i < rows; i++)
        for (GrB_Index j = 0; j < columns; j++) {
            double value = 0;
            GrB_Info info = GrB_Matrix_extractElement_FP64(&value, A, i, j);
            print_entry(j ? " " : i ? "; " : "", info, value);
        }
    return printed;
}

void expect_text(const char *actual, const char *expected, const char *file, int line) {
    cr_expect_str_eq(actual, expected, "%s:%d: holds [%s], not [%s]", file, line, actual, expected);
}

void literals_start_on_cpu(void) {
    library_start("cpu");
}

void literals_stop(void) {
    literals_free();
    library_stop();
}
