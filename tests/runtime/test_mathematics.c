// Every opcode of base/mathematics.h gives the host's numbers on OpenCL. One kernel takes the opcode and the
// type as arguments, so that there is only one to compile.
#include "core/task/host.h"
#include "core/task/launch.h"
#include "schedule/rig.h"
#include "support/awkward.h"

static const KernelFile any_opcode_cl = {
    "any_opcode",
    "KERNEL any_opcode(global ulong2 *z, global const ulong2 *x, global const ulong2 *y,\n"
    "                  ulong op, ulong type, ulong count) {\n"
    "    FOR_EACH_ITEM (k, count) {\n"
    "        ulong2 left = x[k], right = y[k], result = 0;\n"
    "        scalar_store(scalar_result_type(op, type), &result,\n"
    "                     mathematics_apply(op, type, scalar_load(type, &left),\n"
    "                                       scalar_load(scalar_second_type(op, type), &right)));\n"
    "        z[k] = result;\n"
    "    }\n"
    "}"};

static GxB_FC64_t widened(const void *value, const Type *type) {
    GxB_FC64_t wide = 0;
    value_cast(&wide, BUILTIN(FC64), value, type);
    return wide;
}

// The error of a complex power grows with the exponent.
static bool is_comparable(Opcode op, const Type *type, GxB_FC64_t x, GxB_FC64_t y) {
    if (!scalar_is_complex(type->code) || scalar_result_type(op, type->code) == TYPE_BOOL)
        return true;
    GxB_FC64_t exponent = op == OP_POW ? y : op == OP_EXP2 ? x : 0;
    return awkward_is_finite(x) && fabs(__real__ exponent) + fabs(__imag__ exponent) < 8;
}

static Buffer *operands(Scope *scope, GxB_FC64_t *slots, const Type *type, int side) {
    Buffer *buffer = scope_buffer(scope, AWKWARD_PAIRS, sizeof *slots);
    for (size_t k = 0; k < AWKWARD_PAIRS; k++)
        awkward_operand(&slots[k], type, k, side);
    memcpy(host_write(scope, buffer), slots, AWKWARD_PAIRS * sizeof *slots);
    return buffer;
}

static void compare_with_host(Opcode op, Type *type) {
    const Type *result = &builtin_types[scalar_result_type(op, type->code)];
    GxB_FC64_t x[AWKWARD_PAIRS] = {0}, y[AWKWARD_PAIRS] = {0};
    Scope scope = scope_for_device();
    Recipe recipe = {.file = &any_opcode_cl};
    Function power = function_builtin(OP_POW, BUILTIN(FC32));
    recipe_function(&recipe, "brings_in_the_mathematics", &power, power.z, power.z, power.z);
    Buffer *results = scope_buffer(&scope, AWKWARD_PAIRS, sizeof *x);
    LAUNCH(&scope, &recipe, "any_opcode", 1, writes(results), reads(operands(&scope, x, type, 0)),
           reads(operands(&scope, y, &builtin_types[scalar_second_type(op, type->code)], 1)), number(op),
           number(type->code), number(AWKWARD_PAIRS));
    const GxB_FC64_t *z = host_read(&scope, results);
    OK(scope.status);
    bool is_complex = scalar_is_complex(type->code), agrees = true;
    for (size_t k = 0; k < AWKWARD_PAIRS && agrees; k++) {
        GxB_FC64_t expected = 0, left = widened(&x[k], type), right = widened(&y[k], type);
        mathematics_loop(op, type->code)(&expected, &x[k], &y[k], 1);
        GxB_FC64_t ours = widened(&z[k], result), hosts = widened(&expected, result);
        // The host's pow may round either way where an integer lies halfway between two doubles.
        if (op == OP_POW && scalar_is_integer(type->code) && fabs(__real__ hosts) > 0x1p53)
            agrees = awkward_are_close(ours, hosts, BUILTIN(FP64), 1, 0);
        else
            agrees = scalar_is_integer(result->code)
                         ? memcmp(&expected, &z[k], result->size) == 0
                         : !is_comparable(op, type, left, right) ||
                               awkward_are_close(ours, hosts, result, is_complex && op == OP_POW ? 1024 : 16,
                                                 op == OP_LGAMMA || (is_complex && op == OP_EXPM1));
        if (!agrees)
            cr_expect_fail(
                "opcode %d on %s, of %g%+gi and %g%+gi: %.17g%+.17gi, and on the host %.17g%+.17gi", op,
                type->name, __real__ left, __imag__ left, __real__ right, __imag__ right, __real__ ours,
                __imag__ ours, __real__ hosts, __imag__ hosts);
    }
    OK(scope_close(&scope));
}

TEST_ON(opencl, mathematics, every_opcode_agrees_with_the_host) {
    for (Opcode op = OP_SQRT; op < OP_USER; op++) {
        size_t types = 0;
        for (Type *type = builtin_types; type < builtin_types + TYPE_USER; type++)
            if (mathematics_loop(op, type->code)) {
                compare_with_host(op, type);
                types++;
            }
        cr_assert_geq(types, 2);
    }
}
