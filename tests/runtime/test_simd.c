// The baseline's loops and the wide ones give the same numbers.
#include "base/loops.h"
#include "base/simd.h"
#include "base/type.h"
#include "support/dice.h"
#include "support/library.h"
#include "support/settings.h"

// Several vectors of any type, and a remainder.
enum { COUNT = 203, WIDEST = 16 };

typedef struct {
    _Alignas(WIDEST) char bytes[COUNT * WIDEST];
} Array;

static void start(void) {
    library_start("cpu");
    if (simd_level() == SIMD_BASELINE)
        cr_skip_test("the processor has no wide instructions");
    OperatorLoop wide = operator_loop(OP_PLUS, TYPE_FP32);
    simd_limit(SIMD_BASELINE);
    cr_assert_neq(operator_loop(OP_PLUS, TYPE_FP32), wide);
}

TestSuite(simd, .init = start, .fini = library_stop);

// Half are any bits, and half are values at which operators and casts go wrong.
static Array random_array(Dice *dice, TypeCode type) {
    static const double edges[] = {0, -0.0, 1, -1, 2, 0.5, NAN, INFINITY, -INFINITY, 0x1p31, 0x1p32, 0x1p63};
    Array array;
    for (size_t k = 0; k < sizeof array; k++)
        array.bytes[k] = (char)dice_bits(dice);
    for (size_t k = 0; k < COUNT; k++)
        if (type == TYPE_BOOL || dice_percent(dice, 50))
            scalar_store(type, array.bytes + k * scalar_size(type),
                         scalar_cast(type, TYPE_FP64, (Value){.fp64 = DICE_PICK(dice, edges)}));
    return array;
}

// Which of two NaNs an instruction passes on depends on the order that the compiler gave its operands.
static bool are_alike(TypeCode type, const Array *first, const Array *second) {
    TypeCode part = scalar_part_type(type);
    size_t size = scalar_size(part);
    for (size_t at = 0; at < (size_t)COUNT * scalar_size(type); at += size) {
        const char *x = first->bytes + at, *y = second->bytes + at;
        bool are_nans = scalar_is_real(part) && isnan(real_of(part, part_load(part, x))) &&
                        isnan(real_of(part, part_load(part, y)));
        if (!are_nans && memcmp(x, y, size) != 0)
            return false;
    }
    return true;
}

Test(simd, operators) {
    Dice dice = {1};
    for (TypeCode type = 0; type < TYPE_USER; type++)
        for (Opcode opcode = OP_FIRST; !opcode_is_mathematics(opcode); opcode++) {
            Array x = random_array(&dice, type), y = random_array(&dice, type), z[SIMD_LEVELS];
            for (SimdLevel level = 0; level < SIMD_LEVELS; level++) {
                simd_limit(level);
                operator_loop(opcode, type)(&z[level], &x, &y, COUNT);
                cr_expect(are_alike(scalar_result_type(opcode, type), z, &z[level]), "opcode %d on type %d",
                          opcode, type);
            }
        }
}

Test(simd, casts) {
    Dice dice = {2};
    for (TypeCode from = 0; from < TYPE_USER; from++)
        for (TypeCode to = 0; to < TYPE_USER; to++) {
            Array x = random_array(&dice, from), z[SIMD_LEVELS];
            for (SimdLevel level = 0; level < SIMD_LEVELS; level++) {
                simd_limit(level);
                cast_loop(to, from)(&z[level], &x, COUNT);
                cr_expect(are_alike(to, z, &z[level]), "type %d to type %d", from, to);
            }
        }
}

enum { SIDE = 100, CELLS = SIDE * SIDE };

// Returns the sum, in order, of the terms of one cell of the matrix's square.
static float cell_of_square(const float *cells, size_t cell, bool is_fused) {
    float sum = 0;
    for (size_t k = 0; k < SIDE; k++) {
        float a = cells[cell / SIDE * SIDE + k], b = cells[k * SIDE + cell % SIDE];
        volatile float product = a * b;
        sum = is_fused ? fmaf(a, b, sum) : sum + product;
    }
    return sum;
}

// The values are fractions of both signs, whose sums depend on their order and on any fused step.
Test(simd, sums_round_alike_and_dense_products_fuse_where_they_can) {
    static float cells[CELLS], product[CELLS];
    Dice dice = {3};
    for (size_t k = 0; k < CELLS; k++)
        cells[k] = (float)dice_below(&dice, 2001) / 1000 - 1;
    set_tuning("grain", CELLS);
    OK(gn_implementation_pin("mxm_blocks_cpu"));
    GrB_Matrix A = NULL, C = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP32, SIDE, SIDE));
    OK(GrB_Matrix_new(&C, GrB_FP32, SIDE, SIDE));
    OK(gn_matrix_upload(A, cells, CELLS, NULL, NULL));
    float sums[SIMD_LEVELS];
    for (SimdLevel level = 0; level < SIMD_LEVELS; level++) {
        simd_limit(level);
        OK(GrB_reduce(&sums[level], NULL, GrB_PLUS_MONOID_FP32, A, NULL));
        cr_expect_eq(sums[level], sums[SIMD_BASELINE]);
        OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP32, A, A, NULL));
        OK(gn_matrix_download(product, CELLS, NULL, C, NULL));
        for (size_t cell = 0; cell < CELLS; cell++)
            cr_assert_eq(product[cell], cell_of_square(cells, cell, level >= SIMD_FIRST_WITH_FMA), "level %d",
                         level);
    }
    cr_expect_eq(tasks_of("mxm_blocks_cpu"), SIMD_LEVELS);
    OK(GrB_free(&A));
    OK(GrB_free(&C));
}
