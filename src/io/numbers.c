// Decimal text to numbers.
#include "io/text.h"

#include <math.h>
#include <stdlib.h>

// The longest exact expansion of a double has 1,074 decimals.
enum { MAX_DIGITS = 1500, MAX_EXPONENT = 99999, DIGITS_THAT_FIT = 19 };
#define EXACT_IN_A_DOUBLE (UINT64_C(1) << 53)

// The number (whole digits, then fraction digits) * 10^exponent.
typedef struct {
    text_span whole;
    text_span fraction;
    uint64_t digits; // their value, modulo 2^64
    int exponent;
} decimal;

static size_t length_of(text_span text) {
    return (size_t)(text.end - text.begin);
}

// True for a minus.
static bool take_sign(text_span *text) {
    bool has_sign = !text_is_empty(*text) && (*text->begin == '-' || *text->begin == '+');
    return has_sign && *text->begin++ == '-';
}

// Appends the leading digits to *value, modulo 2^64.
static text_span take_digits(text_span *text, uint64_t *value) {
    text_span digits = {text->begin, text->begin};
    uint64_t sum = *value;
    for (; digits.end < text->end && *digits.end >= '0' && *digits.end <= '9'; digits.end++)
        sum = sum * 10 + (uint64_t)(*digits.end - '0');
    *value = sum;
    text->begin = digits.end;
    return digits;
}

static bool overflows(text_span digits) {
    uint64_t value = 0;
    for (const char *c = digits.begin; c < digits.end; c++)
        if (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, *c - '0', &value))
            return true;
    return false;
}

number_status text_to_natural(uint64_t *value, text_span word) {
    *value = 0;
    text_span digits = take_digits(&word, value);
    if (text_is_empty(digits) || !text_is_empty(word))
        return NUMBER_MALFORMED;
    return length_of(digits) > DIGITS_THAT_FIT && overflows(digits) ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
}

// Fortran writes D for E, and drops the letter to make room for a third digit: 0.25-100.
static bool parse_exponent(int *exponent, text_span text, bool follows_fraction) {
    char first = *text.begin;
    if (first == 'e' || first == 'E' || first == 'd' || first == 'D')
        text.begin++;
    else if (!follows_fraction || length_of(text) != strlen("-100"))
        return false;
    bool negative = take_sign(&text);
    uint64_t magnitude = 0;
    number_status status = text_to_natural(&magnitude, text);
    *exponent = status == NUMBER_OK && magnitude < MAX_EXPONENT ? (int)magnitude : MAX_EXPONENT;
    *exponent *= negative ? -1 : 1;
    return status != NUMBER_MALFORMED;
}

static bool parse_decimal(decimal *number, text_span text) {
    *number = (decimal){0};
    number->whole = take_digits(&text, &number->digits);
    if (!text_is_empty(text) && *text.begin == '.')
        text.begin++;
    number->fraction = take_digits(&text, &number->digits);
    size_t count = length_of(number->whole) + length_of(number->fraction);
    if (count == 0 || count > MAX_DIGITS)
        return false;
    if (!text_is_empty(text) && !parse_exponent(&number->exponent, text, !text_is_empty(number->fraction)))
        return false;
    number->exponent -= (int)length_of(number->fraction);
    return true;
}

// Spelled without a decimal point, a number reads the same in every locale.
static double round_by_strtod(const decimal *number) {
    char spelling[MAX_DIGITS + sizeof "e-000000"];
    size_t length = length_of(number->whole);
    memcpy(spelling, number->whole.begin, length);
    memcpy(spelling + length, number->fraction.begin, length_of(number->fraction));
    length += length_of(number->fraction);
    spelling[length++] = 'e';
    spelling[length++] = number->exponent < 0 ? '-' : '+';
    for (int place = 100000; place > 0; place /= 10)
        spelling[length++] = (char)('0' + abs(number->exponent) / place % 10);
    spelling[length] = '\0';
    return strtod(spelling, NULL);
}

// Where the digits and the power of ten are both exact, one operation rounds correctly (Clinger, 1990).
static double round_to_double(const decimal *number) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    size_t power = (size_t)abs(number->exponent);
    if (length_of(number->whole) + length_of(number->fraction) > DIGITS_THAT_FIT ||
        number->digits > EXACT_IN_A_DOUBLE || power >= sizeof powers / sizeof *powers)
        return round_by_strtod(number);
    double digits = (double)number->digits;
    return number->exponent < 0 ? digits / powers[power] : digits * powers[power];
}

number_status text_to_real(double *value, text_span word) {
    double sign = take_sign(&word) ? -1 : 1;
    decimal number;
    if (parse_decimal(&number, word)) {
        *value = sign * round_to_double(&number);
        return isinf(*value) ? NUMBER_OUT_OF_RANGE : NUMBER_OK;
    }
    if (text_equals_ignoring_case(word, "inf") || text_equals_ignoring_case(word, "infinity"))
        *value = sign * INFINITY;
    else if (text_equals_ignoring_case(word, "nan"))
        *value = NAN;
    else
        return NUMBER_MALFORMED;
    return NUMBER_OK;
}

number_status text_to_integer(bool *negative, uint64_t *magnitude, text_span word) {
    text_span digits = word;
    *negative = take_sign(&digits);
    number_status status = text_to_natural(magnitude, digits);
    if (status != NUMBER_MALFORMED)
        return status;
    double real = 0;
    status = text_to_real(&real, word);
    if (status != NUMBER_OK)
        return status;
    if (real != trunc(real))
        return NUMBER_NOT_WHOLE;
    // From 2^53 on, rounding may have changed the number.
    if (fabs(real) >= (double)EXACT_IN_A_DOUBLE)
        return NUMBER_OUT_OF_RANGE;
    *magnitude = (uint64_t)fabs(real);
    return NUMBER_OK;
}
