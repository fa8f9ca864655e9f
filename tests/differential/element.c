#include "differential/element.h"

#define NAME_OF(T, ctype, unused) #T,
#define SIZE_OF(T, ctype, unused) sizeof(ctype),
static const char *const names[] = {GNI_TYPES(NAME_OF, ~) "USER"};
static const size_t sizes[] = {GNI_TYPES(SIZE_OF, ~) sizeof(Triple)};

const char *domain_name(Domain domain) {
    return names[domain];
}

size_t domain_bytes(Domain domain) {
    return sizes[domain];
}

bool domain_is_floating(Domain domain) {
    return domain == DOMAIN_FP32 || domain == DOMAIN_FP64;
}

bool domain_is_signed(Domain domain) {
    return names[domain][0] == 'I' || domain_is_floating(domain);
}

#define STORE_CASE(T, ctype, element, integer) \
    case DOMAIN_##T: (element).as_##T = (ctype)(integer); break;

Element element_from_integer(Domain domain, int64_t integer) {
    Element element = {0};
    uint32_t low = (uint32_t)integer;
    switch (domain) {
        GNI_TYPES(STORE_CASE, element, integer)
    default: element.triple = (Triple){low, 3 * low + 1, ~low};
    }
    return element;
}

Element element_from_real(Domain domain, double real) {
    Element element = {0};
    if (domain == DOMAIN_FP32)
        element.as_FP32 = (float)real;
    else if (domain == DOMAIN_FP64)
        element.as_FP64 = real;
    else
        element = element_from_integer(domain, (int64_t)real);
    return element;
}

#define LOAD_CASE(T, ctype, element) \
    case DOMAIN_##T: return (double)(element).as_##T;

double element_to_real(Domain domain, Element element) {
    switch (domain) {
        GNI_TYPES(LOAD_CASE, element)
    default: return 0;
    }
}

bool elements_match(Domain domain, Element left, Element right, bool zeros_have_signs) {
    if (memcmp(&left, &right, domain_bytes(domain)) == 0)
        return true;
    if (!domain_is_floating(domain))
        return false;
    double x = element_to_real(domain, left), y = element_to_real(domain, right);
    return (isnan(x) && isnan(y)) || (x == y && !zeros_have_signs);
}

ElementText element_text(Domain domain, Element element) {
    ElementText result;
    size_t capacity = sizeof result.text;
    if (domain == DOMAIN_USER)
        snprintf(result.text, capacity, "{%u %u %u}", element.triple.a, element.triple.b, element.triple.c);
    else if (domain == DOMAIN_BOOL)
        snprintf(result.text, capacity, "%u", element.as_UINT8);
    else if (domain == DOMAIN_INT64)
        snprintf(result.text, capacity, "%" PRId64, element.as_INT64);
    else if (domain == DOMAIN_UINT64)
        snprintf(result.text, capacity, "%" PRIu64, element.as_UINT64);
    else
        snprintf(result.text, capacity, "%.17g", element_to_real(domain, element));
    return result;
}
