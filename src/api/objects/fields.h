// A field is a property that GrB_get reads and GrB_set writes. An Answer is its value, in the field's own
// form.
#ifndef GRAPNEL_API_OBJECTS_FIELDS_H
#define GRAPNEL_API_OBJECTS_FIELDS_H

#include "api/check.h"

typedef enum {
    ANSWER_NONE,
    ANSWER_NUMBER,
    ANSWER_REAL,
    ANSWER_TEXT,
    ANSWER_SIZE,
    ANSWER_HANDLE, // an object or a function
    ANSWER_NUMBERS,
    ANSWER_REALS,
    ANSWER_IDENTITY,
    ANSWER_TERMINAL,
    ANSWER_THETA
} AnswerForm;

enum { GPU_ID_COUNT = 64 };

typedef struct {
    AnswerForm form;
    bool is_missing; // The field is the type of an operand that the operator lacks.
    size_t size;     // This is the answer, or the bytes of a text, a handle or an array.
    union {
        int32_t number, numbers[GPU_ID_COUNT];
        double real, reals[GxB_NBITMAP_SWITCH];
        const char *text;
        void *handle; // This is the answer, or the monoid or operator that has the value.
    };
} Answer;

#define NO_ANSWER ((Answer){.form = ANSWER_NONE})

static inline Answer number_answer(int32_t number) {
    return (Answer){ANSWER_NUMBER, .number = number};
}

static inline Answer real_answer(double real) {
    return (Answer){ANSWER_REAL, .real = real};
}

static inline Answer text_answer(const char *text) {
    return (Answer){ANSWER_TEXT, .text = text, .size = strlen(text) + 1};
}

static inline Answer handle_answer(void *handle) {
    return (Answer){ANSWER_HANDLE, .size = sizeof handle, .handle = handle};
}

// GrB_ROWMAJOR and GrB_COLMAJOR have the same numbers as these.
static inline Answer orientation_answer(bool by_column) {
    return number_answer(by_column ? GxB_BY_COL : GxB_BY_ROW);
}

// Returns the bytes of a handle or an array.
static inline const void *answer_bytes(const Answer *answer) {
    return answer->numbers;
}

// Checks the object, and that it has the field.
GrB_Info field_read(Answer *answer, void *object, Kind kind, int field);
// These check the object, the field and the value. Unless the field is real, the value must fit an int32_t.
GrB_Info field_write_number(void *object, Kind kind, int field, double value);
GrB_Info field_write_text(void *object, Kind kind, int field, const char *text);
GrB_Info field_write_bytes(void *object, Kind kind, int field, const void *bytes, size_t size);
bool field_is_real(Kind kind, int field);

// ---- What the kinds share

// Returns a field that describes the type of an object's elements.
Answer element_field(const Type *type, int field);
// Returns WIDTH_OF_ROWS or its kin, for a field of an index's hint or bits.
size_t width_of_field(int field);
GrB_Info check_width(int field, double bits);
GrB_Info check_orientation(int field, double value);
GrB_Info refuse_setting(Kind kind, int field, const char *what);
GrB_Info refuse_bytes(Kind kind, int field, size_t size);

// Returns the object itself, except that a NULL descriptor stands for the default one.
void *object_or_default(void *object, Kind kind);
// Returns a phrase for messages, such as "a semiring".
const char *kind_name(Kind kind);
// Returns the types of an operator, monoid or semiring. Those of operands that it lacks are NULL.
Function signature_of(const Object *object);

#endif
