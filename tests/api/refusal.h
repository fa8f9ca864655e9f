// A call that must fail with that code, and with those words in its message.
#ifndef GRAPNEL_TESTS_REFUSAL_H
#define GRAPNEL_TESTS_REFUSAL_H

#include "support/library.h"

#define REFUSES(code, words, call) expect_refusal((code), (words), (call), #call, __FILE__, __LINE__)

static inline void expect_refusal(GrB_Info code, const char *words, GrB_Info info, const char *call,
                                  const char *file, int line) {
    expect_code(code, info, call, file, line);
    cr_expect_not_null(strstr(gn_last_error(), words), "%s:%d: \"%s\" lacks \"%s\"", file, line,
                       gn_last_error(), words);
}

#endif
