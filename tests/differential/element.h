// The types that the tests use, and single values of them.
#ifndef GRAPNEL_TESTS_ELEMENT_H
#define GRAPNEL_TESTS_ELEMENT_H

#include "GraphBLAS.h"

// The user-defined type. Its size is no power of two.
typedef struct {
    uint32_t a, b, c;
} Triple;

// clang-format off
#define DOMAIN_CONSTANT(T, ctype, unused) DOMAIN_##T,
typedef enum { GNI_TYPES(DOMAIN_CONSTANT, ~) DOMAIN_USER, DOMAIN_COUNT } Domain;

#define ELEMENT_MEMBER(T, ctype, unused) ctype as_##T;
typedef union {
    Triple triple;
    GNI_TYPES(ELEMENT_MEMBER, ~)
} Element;
// clang-format on

typedef struct {
    char text[64];
} ElementText;

const char *domain_name(Domain domain);
size_t domain_bytes(Domain domain);
bool domain_is_floating(Domain domain);
bool domain_is_signed(Domain domain);

// Integers wrap to the width of the domain, and fractions are dropped where it cannot hold them.
Element element_from_integer(Domain domain, int64_t integer);
Element element_from_real(Domain domain, double real);
// 0 for the user-defined type.
double element_to_real(Domain domain, Element element);

// Any NaN equals any other.
bool elements_match(Domain domain, Element left, Element right, bool zeros_have_signs);
ElementText element_text(Domain domain, Element element);

#endif
