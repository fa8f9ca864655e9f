// Random valid calls that move entries to other positions.
#include "differential/draw.h"

static Picks draw_picks(Pool *pool, GrB_Index size) {
    return random_picks(&pool->dice, size, draw_size(pool), pool->scale);
}

// Returns the extent of what they pick.
static Extent draw_region(Pool *pool, Call *call, Extent extent) {
    call->rows = draw_picks(pool, extent.rows);
    if (extent.rank == RANK_VECTOR)
        return vector_extent(call->rows.count);
    call->columns = draw_picks(pool, extent.columns);
    return matrix_extent(call->rows.count, call->columns.count);
}

// Often one that has an entry.
static GrB_Index draw_line(Pool *pool, const Sample *sample, bool is_column) {
    if (!sample->expected.count || chance(pool, 30))
        return random_index(&pool->dice, is_column ? sample->extent.columns : sample->extent.rows);
    const Tuple *entry = &sample->expected.at[dice_below(&pool->dice, sample->expected.count)];
    return is_column ? entry->column : entry->row;
}

bool draw_extraction(Pool *pool, Call *call) {
    bool is_line = call->verb == VERB_EXTRACT_COLUMN;
    Extent extent = is_line || chance(pool, 40) ? draw_matrix_extent(pool) : draw_extent(pool);
    Domain domain = draw_domain(pool);
    Sample *input = call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, extent, domain);
    if (is_line)
        call->column = draw_line(pool, input, !(call->flags & WITH_T0));
    draw_destination(pool, call, draw_region(pool, call, is_line ? vector_extent(extent.rows) : extent),
                     domain);
    return !is_line || extent.columns;
}

static bool draw_line_assignment(Pool *pool, Call *call) {
    bool is_column = call->verb == VERB_ASSIGN_COLUMN;
    Extent extent = draw_matrix_extent(pool), line = vector_extent(is_column ? extent.rows : extent.columns);
    Domain domain = draw_domain(pool);
    Picks picks = *(is_column ? &call->rows : &call->columns) = draw_picks(pool, line.rows);
    Extent region = vector_extent(picks.count);
    draw_destination_masking(pool, call, extent, call->is_subassign ? region : line, domain);
    call->operand[ROLE_INPUT] = draw_operand(pool, region, domain);
    *(is_column ? &call->column : &call->row) = draw_line(pool, call->operand[ROLE_OUTPUT], is_column);
    return is_column ? extent.columns : extent.rows;
}

bool draw_assignment(Pool *pool, Call *call) {
    call->is_subassign = chance(pool, 35);
    if (call->verb == VERB_ASSIGN_ROW || call->verb == VERB_ASSIGN_COLUMN)
        return draw_line_assignment(pool, call);
    Extent extent = draw_extent(pool), region = extent;
    Domain domain = draw_domain(pool);
    if (chance(pool, 75))
        region = draw_region(pool, call, extent);
    draw_destination_masking(pool, call, extent, call->is_subassign ? region : extent, domain);
    if (call->verb == VERB_ASSIGN) {
        call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, region, domain);
        return true;
    }
    bool has_value = draw_scalar(pool, call, domain);
    bool within_mask = call->operand[ROLE_MASK] && !(call->flags & WITH_COMPLEMENT);
    return within_mask || !has_value || pool_has_room(pool, (double)region.rows * (double)region.columns);
}

bool draw_kronecker(Pool *pool, Call *call) {
    const NamedOp *op = call->op = draw_pairing_op(pool);
    Extent factors[2] = {draw_matrix_extent(pool), draw_matrix_extent(pool)};
    if (!pool->scenario->huge || chance(pool, 50)) {
        static const GrB_Index sides[] = {1, 1, 2, 2, 3, 4, 5};
        Extent *small = &factors[chance(pool, 50)];
        small->rows = DICE_PICK(&pool->dice, sides);
        small->columns = DICE_PICK(&pool->dice, sides);
    }
    // SuiteSparse 9 refuses a product with a side of exactly 2^60.
    Extent extent = matrix_extent(0, 0);
    if (__builtin_mul_overflow(factors[0].rows, factors[1].rows, &extent.rows) ||
        __builtin_mul_overflow(factors[0].columns, factors[1].columns, &extent.columns) ||
        extent.rows >= HUGE_SIZE || extent.columns >= HUGE_SIZE)
        return false;
    const Sample *A = call->operand[ROLE_INPUT] = draw_input(pool, call, WITH_T0, factors[0], op->x);
    const Sample *B = call->operand[ROLE_OTHER] = draw_input(pool, call, WITH_T1, factors[1], op->y);
    if (!pool_has_room(pool, (double)A->expected.count * (double)B->expected.count))
        return false;
    draw_destination(pool, call, extent, op->z);
    return true;
}

// Either the vector or the matrix has one of the pool's sizes.
bool draw_diagonal(Pool *pool, Call *call) {
    GrB_Index side = draw_size(pool), distance = chance(pool, 35) ? 0 : random_index(&pool->dice, side);
    if (side + distance <= HUGE_SIZE && chance(pool, 50))
        side += distance;
    call->diagonal = chance(pool, 50) ? (int64_t)distance : -(int64_t)distance;
    Sample *v = call->operand[ROLE_INPUT] =
        draw_operand(pool, vector_extent(side - distance), draw_domain(pool));
    call->operand[ROLE_OUTPUT] =
        pool_take(pool, matrix_extent(side, side), &(DomainList){1, {v->expected.domain}});
    return true;
}

static GrB_Index draw_new_size(Pool *pool, GrB_Index old) {
    GrB_Index sizes[] = {old, old + (old < HUGE_SIZE), pool->sizes[0], pool->sizes[1],
                         random_index(&pool->dice, old)};
    return DICE_PICK(&pool->dice, sizes);
}

bool draw_resize(Pool *pool, Call *call) {
    Extent extent = draw_extent(pool);
    call->operand[ROLE_OUTPUT] = draw_operand(pool, extent, draw_domain(pool));
    call->row = draw_new_size(pool, extent.rows);
    call->column = extent.rank == RANK_VECTOR ? 1 : draw_new_size(pool, extent.columns);
    return true;
}

bool draw_rearrangement(Pool *pool, Call *call) {
    Extent extent = draw_matrix_extent(pool);
    Domain domain = draw_domain(pool);
    if (call->verb != VERB_CONVERT)
        call->operand[ROLE_INPUT] = draw_operand(pool, extent, domain);
    if (call->verb == VERB_CONCAT) {
        call->operand[ROLE_OTHER] = draw_operand(pool, extent, domain);
        extent.rows *= call->row = 1 + (extent.rows < HUGE_SIZE && chance(pool, 50));
        extent.columns *= call->column = 1 + (extent.columns < HUGE_SIZE && chance(pool, 50));
    }
    if (call->verb == VERB_SPLIT) {
        call->row = random_index(&pool->dice, extent.rows + 1);
        call->column = random_index(&pool->dice, extent.columns + 1);
    }
    call->operand[ROLE_OUTPUT] = draw_operand(pool, extent, domain);
    if (call->verb == VERB_CONVERT)
        call->format = random_format(&pool->dice, call->operand[ROLE_OUTPUT]);
    return true;
}
