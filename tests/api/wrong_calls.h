// Objects to make wrong calls with, and the check of such a call. Each file that includes this has its own.
#ifndef GRAPNEL_TESTS_WRONG_CALLS_H
#define GRAPNEL_TESTS_WRONG_CALLS_H

#include "support/literals.h"

static const char *const vector_before = "1 _ 3", *const matrix_before = "1 _ 3; _ 5 _";

// The outputs, which must stay as they were.
static GrB_Vector w;
static GrB_Matrix C;
static GrB_Scalar s;
// Inputs. The sizes occur nowhere else in a message.
static GrB_Vector u, long_vector, user_vector;
static GrB_Matrix square, wide, user_matrix;
static GrB_Scalar nothing;
static GrB_Type user_type;
static GrB_BinaryOp user_op;

static const GrB_Index indices[] = {0, 1};
static const int32_t values[] = {7, 8};

static void keep_first(void *z, const void *x, const void *y) {
    (void)y;
    memcpy(z, x, 16);
}

static void set_up(void) {
    library_start("cpu");
    w = literal_vector(GrB_INT32, vector_before);
    C = literal_matrix(GrB_INT32, matrix_before);
    s = literal_scalar(GrB_INT32, "9");
    u = literal_vector(GrB_FP32, "4 5 6");
    square = literal_matrix(GrB_FP32, "1 2 3; 4 5 6; 7 8 9");
    nothing = literal_scalar(GrB_INT32, "_");
    OK(GrB_Vector_new(&long_vector, GrB_INT32, 777));
    OK(GrB_Matrix_new(&wide, GrB_INT32, 3, 555));
    OK(GrB_Type_new(&user_type, 16));
    OK(GrB_BinaryOp_new(&user_op, keep_first, user_type, user_type, user_type));
    OK(GrB_Vector_new(&user_vector, user_type, 3));
    OK(GrB_Matrix_new(&user_matrix, user_type, 3, 3));
}

static void tear_down(void) {
    OK(GrB_free(&long_vector));
    OK(GrB_free(&wide));
    OK(GrB_free(&user_vector));
    OK(GrB_free(&user_matrix));
    OK(GrB_free(&user_op));
    OK(GrB_free(&user_type));
    literals_stop();
}

// A typed variant may be named without its type, which follows the third underscore.
static size_t function_name_length(const char *call) {
    size_t length = 0;
    for (unsigned underscores = 0; call[length] != '('; length++)
        if (call[length] == '_' && ++underscores == 3)
            break;
    return length;
}

// The message of w or C, if the call has that as its output.
static const char *message_of_output(const char *call) {
    const char *arguments = strchr(call, '('), *message = NULL;
    if (strncmp(arguments, "(w, ", 4) == 0)
        OK(GrB_error(&message, w));
    if (strncmp(arguments, "(C, ", 4) == 0)
        OK(GrB_error(&message, C));
    return message;
}

static void expect_refusal(const char *call, GrB_Info info, GrB_Info code, const char *const *words) {
    const char *kept = message_of_output(call), *message = kept ? kept : gn_last_error();
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)function_name_length(call), call);
    cr_expect_eq(info, code, "%s gave %d, not %d", call, info, code);
    cr_expect_not_null(strstr(message, name), "%s is not named in: %s", call, message);
    for (; *words; words++)
        cr_expect_not_null(strstr(message, *words), "%s: no \"%s\" in: %s", call, *words, message);
}

static void expect_outputs_unchanged(const char *call) {
    cr_expect_str_eq(vector_as_text(w), vector_before, "%s changed the vector", call);
    cr_expect_str_eq(matrix_as_text(C), matrix_before, "%s changed the matrix", call);
    cr_expect_str_eq(scalar_as_text(s), "9", "%s changed the scalar", call);
}

// After the call come the words that the message must contain.
#define REFUSED(code, call, ...) \
    (expect_refusal(#call, call, code, (const char *[]){__VA_ARGS__, NULL}), expect_outputs_unchanged(#call))

#endif
