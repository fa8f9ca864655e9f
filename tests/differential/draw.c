// Random valid calls.
#include "differential/draw.h"

// ---- Types and operators

// The domains that can be cast to or from this one; often just itself.
static DomainList castable(Pool *pool, Domain domain) {
    const DomainList *all = &pool->stock->domains;
    if (is_user(domain) || (domain_list_has(all, domain) && chance(pool, 50)))
        return (DomainList){1, {domain}};
    DomainList list = *all;
    list.count -= domain_list_has(all, DOMAIN_USER); // which comes last
    return list;
}

Domain draw_castable(Pool *pool, Domain domain) {
    DomainList list = castable(pool, domain);
    return domain_list_pick(&list, &pool->dice);
}

Domain draw_domain(Pool *pool) {
    return domain_list_pick(&pool->stock->domains, &pool->dice);
}

const NamedOp *draw_op(Pool *pool, Arity arity) {
    return op_list_pick(&pool->stock->operators[arity], &pool->dice);
}

const NamedOp *draw_pairing_op(Pool *pool) {
    static const Arity arities[] = {ARITY_BINARY, ARITY_BINARY, ARITY_BINARY, ARITY_MONOID, ARITY_SEMIRING};
    return draw_op(pool, DICE_PICK(&pool->dice, arities));
}

const NamedOp *draw_accumulator(Pool *pool, Domain result) {
    const NamedOp *accum = op_list_pick(&pool->stock->accumulators, &pool->dice);
    return accum && is_user(accum->z) == is_user(result) ? accum : NULL;
}

// ---- Shapes and operands

GrB_Index draw_size(Pool *pool) {
    return pool->sizes[chance(pool, pool->scenario->huge ? 75 : 50)];
}

Extent draw_matrix_extent(Pool *pool) {
    Extent extent = matrix_extent(pool->sizes[pool->scenario->huge && chance(pool, 50)], pool->sizes[1]);
    return chance(pool, 50) ? transposed_extent(extent) : extent;
}

Extent draw_extent(Pool *pool) {
    return chance(pool, pool->scenario->formats ? 10 : 60) ? vector_extent(draw_size(pool))
                                                           : draw_matrix_extent(pool);
}

static Extent draw_any_extent(Pool *pool) {
    return chance(pool, 10) ? scalar_extent() : draw_extent(pool);
}

Sample *draw_operand(Pool *pool, Extent extent, Domain domain) {
    DomainList list = castable(pool, domain);
    return pool_take(pool, extent, &list);
}

Sample *draw_input(Pool *pool, const Call *call, unsigned transpose, Extent extent, Domain domain) {
    bool flips = extent.rank == RANK_MATRIX && (call->flags & transpose);
    return draw_operand(pool, flips ? transposed_extent(extent) : extent, domain);
}

bool draw_scalar(Pool *pool, Call *call, Domain domain) {
    if (chance(pool, 35)) {
        call->operand[ROLE_SCALAR] = draw_operand(pool, scalar_extent(), domain);
        return call->operand[ROLE_SCALAR]->expected.count > 0;
    }
    call->domain = draw_castable(pool, domain);
    call->value = random_element(&pool->dice, call->domain);
    return true;
}

void draw_destination(Pool *pool, Call *call, Extent extent, Domain result) {
    draw_destination_masking(pool, call, extent, extent, result);
}

void draw_destination_masking(Pool *pool, Call *call, Extent extent, Extent of_mask, Domain result) {
    call->operand[ROLE_OUTPUT] = draw_operand(pool, extent, result);
    call->accum = chance(pool, 40) ? draw_accumulator(pool, result) : NULL;
    call->own_descriptor = chance(pool, 20);
    call->flags |= (chance(pool, 40) ? WITH_REPLACE : 0) | (chance(pool, 50) ? WITH_STRUCTURE : 0);
    bool masked = chance(pool, 55);
    call->flags |= chance(pool, masked ? 45 : 6) ? WITH_COMPLEMENT : 0;
    const Stock *stock = pool->stock;
    if (masked)
        call->operand[ROLE_MASK] =
            pool_take(pool, of_mask, call->flags & WITH_STRUCTURE ? &stock->domains : &stock->mask_domains);
}

// Half of the time where there is an entry. False if the object has no room for one.
static bool draw_position(Pool *pool, Call *call, const Sample *sample) {
    call->row = random_index(&pool->dice, sample->extent.rows);
    call->column = random_index(&pool->dice, sample->extent.columns);
    if (sample->expected.count && chance(pool, 50)) {
        const Tuple *entry = &sample->expected.at[dice_below(&pool->dice, sample->expected.count)];
        call->row = entry->row;
        call->column = entry->column;
    }
    return sample->extent.rows && sample->extent.columns;
}

// ---- The verbs

static bool draw_build(Pool *pool, Call *call) {
    Extent extent = draw_extent(pool);
    Domain domain = draw_domain(pool);
    call->operand[ROLE_OUTPUT] = draw_operand(pool, extent, domain);
    if (call->verb == VERB_BUILD && chance(pool, 75))
        call->op = draw_accumulator(pool, domain);
    call->list = random_pattern(&pool->dice, extent, draw_castable(pool, domain), pool->scale);
    if ((call->op || call->verb == VERB_BUILD_SCALAR) && chance(pool, 80))
        repeat_some(&pool->dice, &call->list);
    if (chance(pool, 75))
        shuffle_tuples(&pool->dice, &call->list);
    else
        tuples_sort(&call->list);
    randomise_values(&pool->dice, &call->list, chance(pool, 15));
    if (call->verb == VERB_BUILD)
        return !call->op || (call->op->z == call->op->x && call->op->z == call->op->y);
    call->operand[ROLE_SCALAR] = draw_operand(pool, scalar_extent(), domain);
    return call->operand[ROLE_SCALAR]->expected.count > 0;
}

static bool draw_element_call(Pool *pool, Call *call) {
    Domain domain = draw_domain(pool);
    Sample *sample = draw_operand(
        pool, call->verb == VERB_REMOVE_ELEMENT ? draw_extent(pool) : draw_any_extent(pool), domain);
    bool is_scalar = sample->extent.rank == RANK_SCALAR;
    call->operand[call->verb == VERB_EXTRACT_ELEMENT ? ROLE_INPUT : ROLE_OUTPUT] = sample;
    call->domain = draw_castable(pool, domain);
    call->value = random_element(&pool->dice, call->domain);
    if (call->verb != VERB_REMOVE_ELEMENT && !is_scalar && chance(pool, 30))
        call->operand[call->verb == VERB_SET_ELEMENT ? ROLE_SCALAR : ROLE_OUTPUT] =
            draw_operand(pool, scalar_extent(), domain);
    return draw_position(pool, call, sample);
}

static bool draw_object_call(Pool *pool, Call *call) {
    Sample *sample = draw_operand(pool, draw_any_extent(pool), draw_domain(pool));
    Domain domain = sample->expected.domain;
    call->operand[call->verb == VERB_CLEAR || call->verb == VERB_WAIT ? ROLE_OUTPUT : ROLE_INPUT] = sample;
    if (call->verb == VERB_DUP)
        call->operand[ROLE_OUTPUT] = pool_take(pool, sample->extent, &(DomainList){1, {domain}});
    if (call->verb == VERB_WAIT)
        call->row = chance(pool, 50); // the mode
    if (call->verb == VERB_NVALS)
        call->domain = DOMAIN_UINT64;
    if (call->verb == VERB_EXTRACT_TUPLES)
        call->domain = draw_castable(pool, domain);
    return true;
}

static bool draw_product(Pool *pool, Call *call) {
    const NamedOp *op = call->op = draw_op(pool, ARITY_SEMIRING);
    Extent extent = draw_matrix_extent(pool);
    bool by_columns = call_folds_columns(call), matrix_first = call->verb == VERB_MXV;
    call->operand[ROLE_INPUT] = draw_operand(pool, extent, matrix_first ? op->x : op->y);
    call->operand[ROLE_OTHER] = draw_operand(pool, vector_extent(by_columns ? extent.rows : extent.columns),
                                             matrix_first ? op->y : op->x);
    draw_destination(pool, call, vector_extent(by_columns ? extent.columns : extent.rows), op->z);
    return true;
}

static bool draw_element_wise(Pool *pool, Call *call) {
    bool is_union = call->verb == VERB_EWISE_UNION;
    const NamedOp *op = call->op = is_union ? draw_op(pool, ARITY_BINARY) : draw_pairing_op(pool);
    if (call->verb == VERB_EWISE_ADD && is_user(op->x) != is_user(op->y))
        return false;
    Extent extent = draw_extent(pool);
    call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, extent, op->x);
    call->operand[ROLE_OTHER] = draw_input(pool, call, WITH_T1, extent, op->y);
    draw_destination(pool, call, extent, op->z);
    if (!is_union)
        return true;
    const Sample *alpha = call->operand[ROLE_SCALAR] = draw_operand(pool, scalar_extent(), op->x);
    const Sample *beta = call->operand[ROLE_OTHER_SCALAR] = draw_operand(pool, scalar_extent(), op->y);
    return alpha->expected.count && beta->expected.count;
}

static bool draw_selection(Pool *pool, Call *call) {
    const NamedOp *op = call->op = op_list_pick(&pool->stock->selectors, &pool->dice);
    Extent extent = draw_extent(pool);
    const Sample *A = call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, extent, op->x);
    draw_destination(pool, call, extent, A->expected.domain);
    return draw_scalar(pool, call, op->y) && !is_user(op->z);
}

static bool draw_apply(Pool *pool, Call *call) {
    Verb verb = call->verb;
    const NamedOp *op = call->op = draw_op(pool, verb == VERB_APPLY         ? ARITY_UNARY
                                                 : verb == VERB_APPLY_INDEX ? ARITY_INDEX
                                                                            : ARITY_BINARY);
    bool bound_first = verb == VERB_APPLY_FIRST;
    Extent extent = draw_extent(pool);
    call->operand[ROLE_INPUT] =
        draw_input(pool, call, bound_first ? WITH_T1 : WITH_T0, extent, bound_first ? op->y : op->x);
    draw_destination(pool, call, extent, op->z);
    return verb == VERB_APPLY || draw_scalar(pool, call, bound_first ? op->x : op->y);
}

static bool draw_reduction(Pool *pool, Call *call) {
    const NamedOp *op = call->op = draw_op(pool, ARITY_MONOID);
    // An operator that belongs to no predefined monoid is sent to the CPU.
    bool may_use_operator = op->source != SOURCE_ASSEMBLED || strcmp(pool->scenario->device, "cpu") == 0;
    if (call->verb == VERB_REDUCE_ROWS) {
        Extent extent = draw_matrix_extent(pool);
        call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, extent, op->z);
        draw_destination(pool, call, vector_extent(extent.rows), op->z);
    } else {
        call->operand[ROLE_INPUT] = draw_operand(pool, draw_extent(pool), op->z);
        call->accum = chance(pool, 40) ? draw_accumulator(pool, op->z) : NULL;
        call->domain = draw_castable(pool, op->z);
        call->value = random_element(&pool->dice, call->domain);
        if (chance(pool, 50))
            call->operand[ROLE_OUTPUT] = draw_operand(pool, scalar_extent(), op->z);
    }
    call->by_operator = may_use_operator && call->operand[ROLE_OUTPUT] && chance(pool, 35);
    // ANY has no identity that could be compared.
    return call->operand[ROLE_OUTPUT] || call->operand[ROLE_INPUT]->expected.count ||
           !named_op_folds_with(op, "ANY");
}

static bool draw_transpose(Pool *pool, Call *call) {
    Extent extent = draw_matrix_extent(pool);
    Domain domain = draw_domain(pool);
    call->flags = (call->flags & WITH_T1) | (chance(pool, 20) ? WITH_T0 : 0);
    call->operand[ROLE_INPUT] = draw_operand(pool, extent, domain);
    draw_destination(pool, call, call->flags & WITH_T0 ? extent : transposed_extent(extent), domain);
    return true;
}

static bool draw_matrix_product(Pool *pool, Call *call) {
    const NamedOp *op = call->op = draw_op(pool, ARITY_SEMIRING);
    Extent left = draw_matrix_extent(pool), right = matrix_extent(left.columns, draw_size(pool));
    call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, left, op->x);
    call->operand[ROLE_OTHER] = draw_input(pool, call, WITH_T1, right, op->y);
    draw_destination(pool, call, matrix_extent(left.rows, right.columns), op->z);
    return true;
}

bool draw_call(Pool *pool, Call *call) {
    VerbSet verb = verb_set(call->verb);
    if (verb & (ONLY(BUILD) | ONLY(BUILD_SCALAR)))
        return draw_build(pool, call);
    if (verb & ELEMENT_CALLS)
        return draw_element_call(pool, call);
    if (verb & (OBJECT_CALLS | ONLY(EXTRACT_TUPLES)))
        return draw_object_call(pool, call);
    if (verb & (ONLY(CONCAT) | ONLY(SPLIT) | ONLY(CONVERT)))
        return draw_rearrangement(pool, call);
    if (verb & ONLY(DIAG))
        return draw_diagonal(pool, call);
    if (verb & ONLY(RESIZE))
        return draw_resize(pool, call);
    // Also where a transpose has no meaning and must be ignored.
    call->flags = (chance(pool, 40) ? WITH_T0 : 0) | (chance(pool, 40) ? WITH_T1 : 0);
    if (verb & ONLY(MXM))
        return draw_matrix_product(pool, call);
    if (verb & ONLY(KRONECKER))
        return draw_kronecker(pool, call);
    if (verb & ONLY(SELECT))
        return draw_selection(pool, call);
    if (verb & EXTRACTIONS)
        return draw_extraction(pool, call);
    if (verb & PRODUCTS)
        return draw_product(pool, call);
    if (verb & ELEMENT_WISE_CALLS)
        return draw_element_wise(pool, call);
    if (verb & APPLIES)
        return draw_apply(pool, call);
    if (verb & REDUCTIONS)
        return draw_reduction(pool, call);
    return verb & ASSIGNMENTS ? draw_assignment(pool, call) : draw_transpose(pool, call);
}
