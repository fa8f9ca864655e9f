// This is the part of base/mathematics.h for complex numbers. They are computed in the widest real type, by
// the functions of C's <complex.h>, which opencl/complex.clh provides on a device.
#ifndef GRAPNEL_BASE_MATHEMATICS_COMPLEX_H
#define GRAPNEL_BASE_MATHEMATICS_COMPLEX_H

#include "base/scalar.h"

#ifndef __OPENCL_C_VERSION__
#include <complex.h>

typedef double _Complex Complex;

INLINE Complex complex_of(Real real, Real imaginary) {
    return __builtin_complex(real, imaginary);
}
#endif

INLINE Complex complex_over(Complex z, Real divisor) {
    return complex_of(creal(z) / divisor, cimag(z) / divisor);
}

// A power of reals is exactly real wherever the real power exists.
INLINE Complex complex_power(Complex x, Complex y) {
    Real a = creal(x), b = cimag(x), c = creal(y), d = cimag(y);
    if (b == 0 && d == 0 && (a >= 0 || isnan(c) || c == trunc(c)))
        return complex_of(isnan(a) || isnan(c) ? NAN : pow(a, c), 0);
    if (isnan(a) || isnan(b) || isnan(c) || isnan(d))
        return complex_of(NAN, NAN);
    return c == 0 && d == 0 ? complex_of(1, 0) : cpow(x, y);
}

INLINE Complex complex_function(Opcode op, Complex x, Complex y) {
    Real a = creal(x), b = cimag(x);
    switch (op) {
    case OP_SQRT: return csqrt(x);
    case OP_EXP: return cexp(x);
    case OP_EXP2: return b == 0 ? complex_of(exp2(a), 0) : complex_power(complex_of(2, 0), x);
    case OP_EXPM1: x = cexp(x); return complex_of(creal(x) - 1, cimag(x));
    case OP_LOG: return clog(x);
    case OP_LOG2: return complex_over(clog(x), log((Real)2));
    case OP_LOG10: return complex_over(clog(x), log((Real)10));
    case OP_LOG1P: return clog(complex_of(a + 1, b));
    case OP_SIN: return csin(x);
    case OP_COS: return ccos(x);
    case OP_TAN: return ctan(x);
    case OP_ASIN: return casin(x);
    case OP_ACOS: return cacos(x);
    case OP_ATAN: return catan(x);
    case OP_SINH: return csinh(x);
    case OP_COSH: return ccosh(x);
    case OP_TANH: return ctanh(x);
    case OP_ASINH: return casinh(x);
    case OP_ACOSH: return cacosh(x);
    case OP_ATANH: return catanh(x);
    case OP_SIGNUM: return a == 0 && b == 0 ? complex_of(0, 0) : complex_over(x, hypot(a, b));
    case OP_CEIL: return complex_of(ceil(a), ceil(b));
    case OP_FLOOR: return complex_of(floor(a), floor(b));
    case OP_ROUND: return complex_of(round(a), round(b));
    case OP_TRUNC: return complex_of(trunc(a), trunc(b));
    case OP_CARG: return complex_of(atan2(b, a), 0);
    default: return complex_power(x, y);
    }
}

INLINE Value complex_mathematics(Opcode op, TypeCode part, Value x, Value y) {
    Real a = real_of(part, x), b = real_of(part, imaginary_part(x));
    if (op == OP_ISINF || op == OP_ISNAN)
        return value_of_integer(op == OP_ISINF ? isinf(a) || isinf(b) : isnan(a) || isnan(b));
    if (op == OP_ISFINITE)
        return value_of_integer(isfinite(a) && isfinite(b));
    Complex z = complex_function(op, complex_of(a, b),
                                 complex_of(real_of(part, y), real_of(part, imaginary_part(y))));
    return complex_value(part_value(part, creal(z)), part_value(part, cimag(z)));
}

#endif
