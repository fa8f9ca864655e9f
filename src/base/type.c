#include "base/type.h"

// clang-format off
#define DESCRIBE_TYPE(T, ctype, unused) [TYPE_##T] = {{.kind = KIND_TYPE}, TYPE_##T, sizeof(ctype), "GrB_" #T},
Type builtin_types[TYPE_USER] = {GN_TYPES(DESCRIBE_TYPE, ~)};

#define DEFINE_TYPE_HANDLE(T, ctype, unused) GrB_Type GrB_##T = BUILTIN(T);
GN_TYPES(DEFINE_TYPE_HANDLE, ~)
// clang-format on
