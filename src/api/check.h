// These functions check a call's arguments. Each check sets the thread's message when it fails.
#ifndef GRAPNEL_API_CHECK_H
#define GRAPNEL_API_CHECK_H

#include "api/objects/algebra.h"
#include "core/task/task.h"

// Checks that the call comes between GrB_init and GrB_finalize.
GrB_Info check_running(void);

GrB_Info check_pointer(const void *pointer, const char *what);
// Sets a new handle to NULL, and checks that its address is given and that the library is running.
GrB_Info check_new_handle(void *handle);
// Checks the length of a list of indices or values.
GrB_Info check_length(GrB_Index length);
// Both also check that the library is running. A handle that may have been cast must go through handle_as or
// kind_behind first.
GrB_Info check_handle(const void *handle, Kind kind, const char *what);
GrB_Info check_optional(const void *handle, Kind kind, const char *what);

// A program may cast the handle of a scalar, vector or matrix to another of those kinds. This returns the
// object as the kind that the call takes, which is then an adapter (formats/adapter.h). It returns any other
// handle as it is, for check_handle to judge.
void *handle_as(const void *handle, Kind kind);
// A call that does not depend on the shape takes a cast object as what it is. This returns that object's own
// kind, and `kind` for any other handle.
Kind kind_behind(const void *handle, Kind kind);

// Checks that the handle is a scalar, vector or matrix that may be written.
GrB_Info check_output(const void *handle, Kind kind);
GrB_Info check_not_recording(void);

// Returns what the program has called an object: its GrB_NAME, or else its name in C.
const char *name_or(const void *object, const char *otherwise);
const char *name_of_type(const Type *type);

GrB_Info check_cast(const Type *from, const Type *to, const char *what);
// Checks that the function can take the operands that it reads.
GrB_Info check_operands(const Function *f, const Type *first, const Type *second);
// Checks that the operator can sum: it is not positional, and has one type.
GrB_Info check_summing(const Operator *op);

// This is the last step of a public function. A failure's message gets the function's name, and the object
// keeps it for GrB_error if it is a valid one of that kind, or is cast to that.
GrB_Info conclude(const char *function, const void *object, Kind kind, GrB_Info status);
// Does the same for a call that only reads the object, and so leaves an earlier message when it succeeds.
GrB_Info conclude_reading(const char *function, const void *object, Kind kind, GrB_Info status);

// This is a C value, or a GrB_Scalar, where a function takes either. A NULL type means "the user-defined one
// in use".
typedef struct {
    const void *value;
    Type *type;
    GrB_Scalar scalar;
    bool is_scalar;
} Given;

// These macros list the typed variants of a function that takes a value x: X(prefix, suffix, type of x, its
// Given).
// clang-format off
#define BUILTIN_VALUE(T, ctype, X, P) X(P, T, ctype, ((Given){.value = &x, .type = BUILTIN(T)}))
#define FOR_C_VALUES(X) GNI_TYPES(BUILTIN_VALUE, X, GrB) GNI_COMPLEX_TYPES(BUILTIN_VALUE, X, GxB) \
    X(GrB, UDT, const void *, ((Given){.value = x}))
#define FOR_ALL_VALUES(X) FOR_C_VALUES(X) X(GrB, Scalar, GrB_Scalar, ((Given){.scalar = x, .is_scalar = true}))

// These list the variants of one that takes a pointer to elements: X(prefix, suffix, type of an element, its
// Type or NULL).
#define BUILTIN_ELEMENT(T, ctype, X, P) X(P, T, ctype, BUILTIN(T))
#define FOR_ELEMENTS(X) GNI_TYPES(BUILTIN_ELEMENT, X, GrB) GNI_COMPLEX_TYPES(BUILTIN_ELEMENT, X, GxB) \
    X(GrB, UDT, void, NULL)
// clang-format on

// Replaces a NULL type, which comes from a function with the suffix UDT, by `in_use`.
GrB_Info resolve_type(Type **type, Type *in_use);
// Checks the value or scalar, and fills in its type.
GrB_Info check_given(Given *given, Type *in_use);
// Fills in the value, for which a scalar needs the scratch slot. An empty scalar's value is NULL.
GrB_Info read_given(Given *given, Slot *scratch);
// Returns a full operand of that value and type. A scalar is read when the task is performed.
Storage operand_given(Scope *scope, Given given, Type *type, uint64_t row_count, uint64_t column_count);

#endif
