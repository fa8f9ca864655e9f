#include "differential/edge_values.h"

#include <float.h>

#include "support/dice.h"

static void add_integers(EdgeValues *values, Domain domain, const int64_t *integers, size_t count) {
    for (size_t k = 0; k < count; k++)
        values->at[values->count++] = element_from_integer(domain, integers[k]);
}

static void add_reals(EdgeValues *values, Domain domain, const double *reals, size_t count) {
    for (size_t k = 0; k < count; k++)
        values->at[values->count++] = element_from_real(domain, reals[k]);
}

EdgeValues edge_values(Domain domain) {
    EdgeValues values = {0};
    if (domain_is_floating(domain)) {
        double largest = domain == DOMAIN_FP32 ? FLT_MAX : DBL_MAX;
        double reals[] = {0.0, -0.0, 1, -1, 0.5, -2.7, 3, 1e-10, largest, -largest, INFINITY, -INFINITY, NAN};
        add_reals(&values, domain, reals, LENGTH_OF(reals));
        return values;
    }
    // The largest signed value of the width, which with its neighbours covers the unsigned limits too.
    int64_t top = INT64_MAX >> (64 - 8 * domain_bytes(domain));
    int64_t integers[] = {0, 1, -1, 2, -2, 7, -7, 100, top - 1, top, -top - 1, -top};
    add_integers(&values, domain, integers, domain == DOMAIN_BOOL ? 2 : LENGTH_OF(integers));
    return values;
}

EdgeValues cast_edge_values(Domain domain) {
    static const double reals[] = {-0.9,       127.5,   128,           -128.5,      -129,          255.9,
                                   256,        300,     32768,         -32769,      65535,         65536,
                                   0x1p31 - 1, 0x1p31,  -0x1p31,       -0x1p31 - 1, 0x1p32 - 1,    0x1p32,
                                   0x1p63,     -0x1p63, 0x1.fffffep62, 0x1p64,      0x1.fffffep63, -1e19};
    // The last two round to another float if they pass through a double.
    // clang-format off
    static const int64_t integers[] = {128, -129, 256, 300, 32768, 65536, 0x1000001, 0x80000000, 0x100000000,
                                       -0x80000001LL, 0x20000000000001, 0x1000001000000001, -0x1000001000000001};
    // clang-format on
    EdgeValues values = edge_values(domain);
    if (domain_is_floating(domain))
        add_reals(&values, domain, reals, LENGTH_OF(reals));
    else if (domain != DOMAIN_BOOL)
        add_integers(&values, domain, integers, LENGTH_OF(integers));
    return values;
}
