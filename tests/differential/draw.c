// Random valid calls.
#include "differential/pool.h"

static bool chance(Pool *pool, unsigned percent) {
    return dice_percent(&pool->dice, percent);
}

static bool is_user(Domain domain) {
    return domain == DOMAIN_USER;
}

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

static Domain draw_castable(Pool *pool, Domain domain) {
    DomainList list = castable(pool, domain);
    return domain_list_pick(&list, &pool->dice);
}

static Domain draw_domain(Pool *pool) {
    return domain_list_pick(&pool->stock->domains, &pool->dice);
}

static const NamedOp *draw_op(Pool *pool, Arity arity) {
    return op_list_pick(&pool->stock->operators[arity], &pool->dice);
}

static const NamedOp *draw_accumulator(Pool *pool, Domain result) {
    const NamedOp *accum = op_list_pick(&pool->stock->accumulators, &pool->dice);
    return accum && is_user(accum->z) == is_user(result) ? accum : NULL;
}

// ---- Shapes and operands

static Extent transposed(Extent extent) {
    return matrix_extent(extent.columns, extent.rows);
}

static Extent draw_vector_extent(Pool *pool) {
    return vector_extent(pool->sizes[chance(pool, pool->plan->huge ? 90 : 50)]);
}

static Extent draw_matrix_extent(Pool *pool) {
    Extent extent = matrix_extent(pool->sizes[0], pool->sizes[1]);
    return !pool->plan->huge && chance(pool, 50) ? transposed(extent) : extent;
}

static Extent draw_extent(Pool *pool) {
    return chance(pool, pool->plan->formats ? 10 : 60) ? draw_vector_extent(pool) : draw_matrix_extent(pool);
}

static Extent draw_any_extent(Pool *pool) {
    return chance(pool, 10) ? scalar_extent() : draw_extent(pool);
}

static Sample *draw_operand(Pool *pool, Extent extent, Domain domain) {
    DomainList list = castable(pool, domain);
    return pool_take(pool, extent, &list);
}

// An input that has this extent once the descriptor's transpose, if it is set, has been applied.
static Sample *draw_input(Pool *pool, Call *call, unsigned transpose, Extent extent, Domain domain) {
    if (extent.columns == HUGE_SIZE)
        call->flags &= ~transpose;
    bool flips = extent.rank == RANK_MATRIX && (call->flags & transpose);
    return draw_operand(pool, flips ? transposed(extent) : extent, domain);
}

// A C value or a GrB_Scalar. False if that is empty.
static bool draw_scalar(Pool *pool, Call *call, Domain domain) {
    if (chance(pool, 35)) {
        call->operand[ROLE_SCALAR] = draw_operand(pool, scalar_extent(), domain);
        return call->operand[ROLE_SCALAR]->expected.count > 0;
    }
    call->domain = draw_castable(pool, domain);
    call->value = random_element(&pool->dice, call->domain);
    return true;
}

// The output, mask and accumulator for a result of this extent and domain.
static void draw_destination(Pool *pool, Call *call, Extent extent, Domain result) {
    call->operand[ROLE_OUTPUT] = draw_operand(pool, extent, result);
    call->accum = chance(pool, 40) ? draw_accumulator(pool, result) : NULL;
    call->own_descriptor = chance(pool, 20);
    call->flags |= (chance(pool, 40) ? WITH_REPLACE : 0) | (chance(pool, 50) ? WITH_STRUCTURE : 0);
    bool masked = chance(pool, 55);
    call->flags |= chance(pool, masked ? 45 : 6) ? WITH_COMPLEMENT : 0;
    const Stock *stock = pool->stock;
    if (masked)
        call->operand[ROLE_MASK] =
            pool_take(pool, extent, call->flags & WITH_STRUCTURE ? &stock->domains : &stock->mask_domains);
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

static void repeat_some(Pool *pool, Tuples *list) {
    size_t distinct = list->count, repeats = dice_below(&pool->dice, distinct ? distinct + 3 : 0);
    size_t among = chance(pool, 30) ? 2 : distinct; // long runs of one position, or short runs of many
    for (size_t k = 0; k < repeats; k++) {
        Tuple chosen = list->at[dice_below(&pool->dice, among) % distinct];
        tuples_append(list, chosen.row, chosen.column, chosen.value);
    }
}

static bool draw_build(Pool *pool, Call *call) {
    Extent extent = draw_extent(pool);
    Domain domain = draw_domain(pool);
    call->operand[ROLE_OUTPUT] = draw_operand(pool, extent, domain);
    if (call->verb == VERB_BUILD && chance(pool, 75))
        call->op = draw_accumulator(pool, domain);
    call->has_list = true;
    call->list = random_pattern(&pool->dice, extent, draw_castable(pool, domain), pool->scale);
    if ((call->op || call->verb == VERB_BUILD_SCALAR) && chance(pool, 80))
        repeat_some(pool, &call->list);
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
    static const Arity arities[] = {ARITY_BINARY, ARITY_BINARY, ARITY_BINARY, ARITY_MONOID, ARITY_SEMIRING};
    const NamedOp *op = call->op = draw_op(pool, DICE_PICK(&pool->dice, arities));
    if (call->verb == VERB_EWISE_ADD && is_user(op->x) != is_user(op->y))
        return false;
    Extent extent = draw_extent(pool);
    call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, extent, op->x);
    call->operand[ROLE_OTHER] = draw_input(pool, call, WITH_T1, extent, op->y);
    draw_destination(pool, call, extent, op->z);
    return true;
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
    bool may_use_operator = op->source != SOURCE_ASSEMBLED || strcmp(pool->plan->device, "cpu") == 0;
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

static void draw_index_list(Pool *pool, Call *call, GrB_Index size) {
    call->has_list = true;
    if (size && pool->sizes[0] <= size && chance(pool, 30)) { // as long as other vectors of the pool
        for (GrB_Index k = 0; k < pool->sizes[0]; k++)
            tuples_append(&call->list, size == HUGE_SIZE ? random_index(&pool->dice, size) : k, 0,
                          (Element){0});
    } else {
        call->list = random_pattern(&pool->dice, vector_extent(size), DOMAIN_UINT64, pool->scale);
        if (chance(pool, 50))
            repeat_some(pool, &call->list);
    }
    call->list.domain = DOMAIN_UINT64;
    if (chance(pool, 75))
        shuffle_tuples(&pool->dice, &call->list);
}

static bool draw_assignment(Pool *pool, Call *call) {
    Extent extent = draw_vector_extent(pool);
    Domain domain = draw_domain(pool);
    if (chance(pool, 50))
        draw_index_list(pool, call, extent.rows);
    draw_destination(pool, call, extent, domain);
    if (call->verb == VERB_ASSIGN) {
        call->operand[ROLE_INPUT] =
            draw_operand(pool, call->has_list ? vector_extent(call->list.count) : extent, domain);
        return true;
    }
    bool has_value = draw_scalar(pool, call, domain);
    bool within_mask = call->operand[ROLE_MASK] && !(call->flags & WITH_COMPLEMENT);
    return extent.rows != HUGE_SIZE || call->has_list || within_mask || !has_value; // else too many to list
}

static bool draw_transpose(Pool *pool, Call *call) {
    Extent extent = draw_matrix_extent(pool);
    Domain domain = draw_domain(pool);
    call->flags = (call->flags & WITH_T1) | (pool->plan->huge || chance(pool, 20) ? WITH_T0 : 0);
    call->operand[ROLE_INPUT] = draw_operand(pool, extent, domain);
    draw_destination(pool, call, call->flags & WITH_T0 ? extent : transposed(extent), domain);
    return true;
}

static bool draw_matrix_product(Pool *pool, Call *call) {
    const NamedOp *op = call->op = draw_op(pool, ARITY_SEMIRING);
    if (named_op_folds_with(op, "ANY") && !named_op_computes(op, "PAIR")) // else there is a choice
        return false;
    Extent left = draw_matrix_extent(pool),
           right = matrix_extent(left.columns, pool->sizes[chance(pool, 50)]);
    call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, left, op->x);
    call->operand[ROLE_OTHER] = draw_input(pool, call, WITH_T1, right, op->y);
    draw_destination(pool, call, matrix_extent(left.rows, right.columns), op->z);
    return true;
}

static bool draw_rearrangement(Pool *pool, Call *call) {
    Extent extent = draw_matrix_extent(pool);
    Domain domain = draw_domain(pool);
    if (call->verb != VERB_CONVERT)
        call->operand[ROLE_INPUT] = draw_operand(pool, extent, domain);
    if (call->verb == VERB_CONCAT) {
        call->operand[ROLE_OTHER] = draw_operand(pool, extent, domain);
        extent.rows *= call->row = 1 + dice_below(&pool->dice, 2);
        extent.columns *= call->column = 1 + dice_below(&pool->dice, 2);
    }
    if (call->verb == VERB_SPLIT) {
        call->row = dice_below(&pool->dice, extent.rows + 1);
        call->column = dice_below(&pool->dice, extent.columns + 1);
    }
    call->operand[ROLE_OUTPUT] = draw_operand(pool, extent, domain);
    if (call->verb == VERB_CONVERT)
        call->format = random_format(&pool->dice, call->operand[ROLE_OUTPUT]);
    return true;
}

bool draw_call(Pool *pool, Call *call) {
    unsigned verb = 1u << call->verb;
    if (verb & (ONLY(BUILD) | ONLY(BUILD_SCALAR)))
        return draw_build(pool, call);
    if (verb & ELEMENT_CALLS)
        return draw_element_call(pool, call);
    if (verb & (OBJECT_CALLS | ONLY(EXTRACT_TUPLES)))
        return draw_object_call(pool, call);
    if (verb & (ONLY(CONCAT) | ONLY(SPLIT) | ONLY(CONVERT)))
        return draw_rearrangement(pool, call);
    // Also where a transpose has no meaning and must be ignored.
    call->flags = (chance(pool, 40) ? WITH_T0 : 0) | (chance(pool, 40) ? WITH_T1 : 0);
    if (verb & ONLY(MXM))
        return draw_matrix_product(pool, call);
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
