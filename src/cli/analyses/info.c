// This is the command info, whose sum of weights other commands report too.
#include "cli/analyses.h"

#include "cli/analyses/summaries.h"

// A 64-bit sum would overflow, so each weight is split into limbs: x = the sum over k of limb(k) * 2^(22k),
// where limb(k) = (x & mask(k)) / 2^(22k). The top limb keeps the sign. The sum is exact up to 2^41 entries.
enum { LIMB_BITS = 22 };

static bool sum_limb(int64_t *sum, GrB_Matrix limbs, GrB_Matrix A, bool is_signed, int shift) {
    GrB_BinaryOp bitwise_and = is_signed ? GrB_BAND_INT64 : GrB_BAND_UINT64;
    GrB_BinaryOp divide = is_signed ? GrB_DIV_INT64 : GrB_DIV_UINT64;
    uint64_t unit = UINT64_C(1) << shift;
    uint64_t mask = ((UINT64_C(1) << LIMB_BITS) - 1) << shift;
    return succeeds(GrB_Matrix_apply_BinaryOp2nd_UINT64(limbs, NULL, NULL, bitwise_and, A, mask, NULL)) &&
           succeeds(GrB_Matrix_apply_BinaryOp2nd_UINT64(limbs, NULL, NULL, divide, limbs, unit, NULL)) &&
           succeeds(GrB_Matrix_reduce_INT64(sum, NULL, GrB_PLUS_MONOID_INT64, limbs, NULL));
}

// No memory holds more entries than that, so such a matrix is a constant.
static bool report_constant_sum(const GraphJob *job, GrB_Matrix A, GrB_Type type, GrB_Index entries) {
    uint64_t bits = 0;
    __int128_t total = 0;
    if (!succeeds(GrB_Matrix_reduce_UINT64(&bits, NULL, GrB_MAX_MONOID_UINT64, A, NULL)))
        return false;
    if (__builtin_mul_overflow(type == GrB_INT64 ? (__int128_t)(int64_t)bits : (__int128_t)bits, entries,
                               &total))
        return complain("the sum of the weights does not fit 128 bits");
    report_integer(job->report, "weight_sum", total);
    return true;
}

static bool report_integer_sum(const GraphJob *job, GrB_Matrix A, GrB_Type type) {
    GrB_Index entries = 0;
    if (!succeeds(GrB_Matrix_nvals(&entries, A)))
        return false;
    if (entries > UINT64_C(1) << (63 - LIMB_BITS))
        return report_constant_sum(job, A, type, entries);
    GrB_Matrix limbs = NULL;
    __int128_t total = 0;
    bool done = succeeds(GrB_Matrix_new(&limbs, type, job->vertices, job->columns));
    for (int shift = 0; done && shift < 64; shift += LIMB_BITS) {
        int64_t sum = 0;
        done = sum_limb(&sum, limbs, A, type == GrB_INT64, shift);
        total += sum * ((__int128_t)1 << shift);
    }
    GrB_Matrix_free(&limbs);
    report_integer(job->report, "weight_sum", total);
    return done;
}

// If the weights are complex, this sums their real parts.
static bool report_real_sum(const GraphJob *job, GrB_Matrix A) {
    double sum = 0;
    bool done = succeeds(GrB_Matrix_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
    report_real(job->report, "weight_sum", sum);
    return done;
}

// An edge without a weight counts 1.
static bool report_pattern_sum(const GraphJob *job, GrB_Matrix A) {
    GrB_Index entries = 0;
    bool done = succeeds(GrB_Matrix_nvals(&entries, A));
    report_integer(job->report, "weight_sum", entries);
    return done;
}

bool report_weight_sum(const GraphJob *job, GrB_Matrix A) {
    GrB_Type type = NULL;
    if (!succeeds(GxB_Matrix_type(&type, A)))
        return false;
    if (type == GrB_BOOL)
        return report_pattern_sum(job, A);
    if (type == GrB_FP64 || type == GrB_FP32 || type == gn_FP16 || type == GxB_FC64 || type == GxB_FC32)
        return report_real_sum(job, A);
    return report_integer_sum(job, A, type == GrB_UINT64 ? GrB_UINT64 : GrB_INT64);
}

bool analyse_info(GraphJob *job) {
    enter_stage(&job->clock, COMPUTING);
    return report_weight_sum(job, job->matrix);
}
