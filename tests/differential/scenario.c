#include "differential/pool.h"

enum { MOST_ATTEMPTS = 1000, FULL_SIZE_THINNING = 4 };

// The largest magnitude in an operand, in units of its finest fraction, and at least 1.
static double span_of(const Tuples *tuples) {
    double largest = 1, unit = 1;
    for (size_t k = 0; k < tuples->count; k++) {
        double real = fabs(element_to_real(tuples->domain, tuples->at[k].value));
        largest = fmax(largest, real + 1);
        while (fmod(real, unit) > 0)
            unit /= 2;
    }
    return largest / unit;
}

// Whether a floating-point sum in this call is the same in any order.
static bool sums_exactly(const Call *call) {
    const NamedOp *op = call->op;
    if (!op || !domain_is_floating(op->z))
        return true;
    double limit = op->z == DOMAIN_FP32 ? 0x1p24 : 0x1p53;
    if (call->verb == VERB_BUILD && named_op_computes(op, "PLUS"))
        return span_of(&call->list) * (double)call->list.count < limit;
    if (call->verb == VERB_BUILD)
        return !named_op_computes(op, "TIMES");
    if (!(verb_set(call->verb) & (PRODUCTS | ONLY(MXM) | REDUCTIONS)) || !named_op_folds_with(op, "PLUS"))
        return true;
    const Tuples *A = &call->operand[ROLE_INPUT]->expected;
    if (!call->operand[ROLE_OTHER])
        return span_of(A) * (double)A->count < limit;
    const Tuples *u = &call->operand[ROLE_OTHER]->expected;
    Extent extent = call->operand[ROLE_INPUT]->extent;
    double longest_line = fmax((double)extent.rows, (double)extent.columns);
    return span_of(A) * span_of(u) * fmin(longest_line, fmin((double)A->count, (double)u->count)) < limit;
}

// Such values would soon breed infinities and NaNs, which the sweep covers.
static bool has_extreme_real(const Tuples *tuples) {
    for (size_t k = 0; domain_is_floating(tuples->domain) && k < tuples->count; k++)
        if (!(fabs(element_to_real(tuples->domain, tuples->at[k].value)) < 1e30))
            return true;
    return false;
}

static Verb draw_verb(Pool *pool) {
    VerbSet verbs = pool->scenario->formats ? pool->scenario->verbs : pool->scenario->verbs & ~ONLY(CONVERT);
    Verb verb = 0;
    do
        verb = (Verb)dice_below(&pool->dice, VERB_COUNT);
    while (!(verbs & verb_set(verb)) || (verb == VERB_CLEAR && dice_percent(&pool->dice, 70)));
    return verb;
}

static Call draw_comparable_call(Pool *pool) {
    for (unsigned attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        pool_trim(pool, POOL_KEEPS);
        Call call = {.verb = draw_verb(pool)};
        if (draw_call(pool, &call) && sums_exactly(&call))
            return call;
        call_release(&call);
    }
    context_fail("the palette allows no call");
}

static void run_call(Pool *pool) {
    pool_cast(pool);
    pool_change_device(pool);
    Call call = draw_comparable_call(pool);
    pool_change_device(pool);
    call_compare(&call, false);
    call_release(&call);
    Sample *output = call.operand[ROLE_OUTPUT];
    if (!output)
        return;
    // Reading an object sorts and moves it, so half of the results are left as they are for later calls.
    pool_change_device(pool);
    if (has_extreme_real(&output->expected) || !pool_has_room(pool, (double)output->expected.count))
        pool_drop(pool, output);
    else if (dice_percent(&pool->dice, pool->scenario->is_fusible ? 10 : 50) || context_verbosity() > 1)
        sample_verify(output, false);
}

static Scale scale_of(const Scenario *scenario) {
    if (scenario->formats)
        return scenario->small       ? (Scale){12, 40}
               : testing_full_size() ? (Scale){200, 8000}
                                     : (Scale){36, 300};
    if (scenario->small)
        return (Scale){80, 150};
    return testing_full_size() ? (Scale){30000, 60000} : (Scale){300, 1000};
}

static void run_episode(const Scenario *scenario, const Stock *stock, unsigned episode) {
    static const GrB_Index huge_sizes[] = {HUGE_SIZE, HUGE_SIZE, HUGE_SIZE / 2, (1ull << 32) + 1, 1 << 30};
    Pool pool = {
        .scenario = scenario, .stock = stock, .scale = scale_of(scenario), .device = scenario->device};
    Dice seeder = {context_seed() << 32 | episode};
    pool.dice.state = dice_bits(&seeder) + scenario->verbs;
    context_set_episode(episode, scenario->pin);
    pool.sizes[0] = random_size(&pool.dice, pool.scale);
    pool.sizes[1] = dice_percent(&pool.dice, 40) ? pool.sizes[0] : random_size(&pool.dice, pool.scale);
    if (scenario->huge)
        pool.sizes[1] = DICE_PICK(&pool.dice, huge_sizes);
    if (scenario->casts)
        pool.sizes[!scenario->huge && dice_percent(&pool.dice, 50)] = 1;
    pool_restore_pin(&pool);
    for (unsigned k = 0; k < (scenario->calls ? scenario->calls : 2); k++)
        run_call(&pool);
    pool_trim(&pool, 0);
}

void scenario_run(Scenario scenario) {
    Stock *stock = stock_from(scenario.palette);
    uint64_t episodes = scenario.episodes * context_rounds();
    if (testing_full_size() && !scenario.small)
        episodes = (episodes + FULL_SIZE_THINNING - 1) / FULL_SIZE_THINNING;
    for (unsigned k = 0; k < episodes; k++)
        run_episode(&scenario, stock, scenario.first_episode + k);
    OK(gn_implementation_pin(NULL));
    free(stock);
}
