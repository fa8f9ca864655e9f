// What C source expects and OpenCL C lacks. It comes before users' definitions, in programs that have any.

typedef ulong GrB_Index;
#define INT8_MAX CHAR_MAX
#define INT8_MIN CHAR_MIN
#define INT16_MAX SHRT_MAX
#define INT16_MIN SHRT_MIN
#define INT32_MAX INT_MAX
#define INT32_MIN INT_MIN
#define INT64_MAX LONG_MAX
#define INT64_MIN LONG_MIN
#define UINT8_MAX UCHAR_MAX
#define UINT16_MAX USHRT_MAX
#define UINT32_MAX UINT_MAX
#define UINT64_MAX ULONG_MAX

#define INT64_C(x) x##L
#define UINT64_C(x) x##UL

// OpenCL's abs is unsigned.
INLINE long magnitude_in_c(long x) {
    return x < 0 ? -x : x;
}
#undef abs
#define abs(x) ((int)magnitude_in_c((int)(x)))
#define labs magnitude_in_c
#define llabs magnitude_in_c

#define fabsf(x) fabs((float)(x))
#define sqrtf(x) sqrt((float)(x))
#define expf(x) exp((float)(x))
#define logf(x) log((float)(x))
#define sinf(x) sin((float)(x))
#define cosf(x) cos((float)(x))
#define tanhf(x) tanh((float)(x))
#define floorf(x) floor((float)(x))
#define ceilf(x) ceil((float)(x))
#define roundf(x) round((float)(x))
#define powf(x, y) pow((float)(x), (float)(y))
#define fminf(x, y) fmin((float)(x), (float)(y))
#define fmaxf(x, y) fmax((float)(x), (float)(y))

INLINE void *copy_bytes(void *to, const void *from, size_t size) {
    for (size_t k = 0; k < size; k++)
        ((uchar *)to)[k] = ((const uchar *)from)[k];
    return to;
}
#define memcpy copy_bytes
