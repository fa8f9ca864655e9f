// Random matrices in dense and packed formats, and views of them.
#include "differential/pool.h"
#include "support/parts.h"

static Tuples whole_part(Extent extent, Domain domain, gn_part part) {
    Tuples tuples = {.domain = domain};
    for (GrB_Index i = 0; i < extent.rows; i++)
        for (GrB_Index j = 0; j < extent.columns; j++)
            if (part_has_cell(part, i, j))
                tuples_append(&tuples, i, j, (Element){0});
    return tuples;
}

static bool can_hold(gn_format packed, const Sample *sample) {
    Tuples triangle = whole_part(sample->extent, sample->expected.domain, part_held_by(packed));
    bool fits =
        sample->extent.rows == sample->extent.columns && tuples_same_pattern(&triangle, &sample->expected);
    tuples_release(&triangle);
    return fits;
}

gn_format random_format(Dice *dice, const Sample *sample) {
    for (gn_format packed = GN_FORMAT_PACKED_LOWER; packed <= GN_FORMAT_PACKED_UPPER; packed++)
        if (can_hold(packed, sample) && dice_percent(dice, 70))
            return packed;
    static const gn_format others[] = {GN_FORMAT_AUTO,
                                       GN_FORMAT_CSR,
                                       GN_FORMAT_DENSE_BY_ROW,
                                       GN_FORMAT_DENSE_BY_ROW,
                                       GN_FORMAT_DENSE_BY_COLUMN,
                                       GN_FORMAT_DENSE_BY_COLUMN};
    return DICE_PICK(dice, others);
}

// Puts the entries amid a larger matrix, and takes the view that shows only them. If they are a whole part,
// that matrix has a value in each cell.
static void turn_into_view(Dice *dice, Sample *sample, gn_format format, const gn_part *part) {
    Extent extent = sample->extent;
    GrB_Index top = dice_below(dice, 4), left = is_packed_format(format) ? top : dice_below(dice, 4);
    GrB_Index beyond = dice_below(dice, 3);
    Tuples moved = tuples_clone(&sample->expected);
    for (size_t k = 0; k < moved.count; k++) {
        moved.at[k].row += top;
        moved.at[k].column += left;
    }
    Extent larger = matrix_extent(top + extent.rows + beyond, left + extent.columns + beyond);
    Container A = container_holding(SIDE_GRAPNEL, larger, &moved), block = A;
    Container fill = container_new(SIDE_GRAPNEL, scalar_extent(), moved.domain);
    OK_IN(A,
          typed_set(fill, (Argument){.domain = moved.domain, .value = element_from_integer(moved.domain, 1)},
                    0, 0));
    bool fills = part || is_packed_format(format);
    OK_IN(A, gn_matrix_convert(A.handle, format, fills ? fill.handle : NULL));
    OK_IN(A, gn_matrix_view_block((GrB_Matrix *)&block.handle, A.handle, top, left, extent.rows,
                                  extent.columns));
    container_free(sample->container);
    OK_IN(A, gn_matrix_view_part((GrB_Matrix *)&sample->container.handle, block.handle,
                                 part ? *part : GN_PART_WHOLE));
    sample->is_view = true;
    container_free(A);
    container_free(block);
    container_free(fill);
    tuples_release(&moved);
}

Sample *random_formatted_matrix(Pool *pool, Extent extent, Domain domain, Making making) {
    static const gn_part parts[] = {GN_PART_WHOLE, GN_PART_WHOLE,   GN_PART_WHOLE, GN_PART_WHOLE,
                                    GN_PART_WHOLE, GN_PART_LOWER,   GN_PART_LOWER, GN_PART_UPPER,
                                    GN_PART_UPPER, GN_PART_DIAGONAL};
    Dice *dice = &pool->dice;
    const gn_part *part = making != MADE_SYMMETRIC && dice_percent(dice, 65) ? &DICE_PICK(dice, parts) : NULL;
    Tuples tuples =
        part ? whole_part(extent, domain, *part) : random_pattern(dice, extent, domain, pool->scale);
    randomise_values(dice, &tuples, making == MADE_BY_BUILD_SCALAR);
    if (making == MADE_SYMMETRIC)
        make_symmetric(&tuples);
    Sample *sample = sample_new(extent, tuples, making);
    sample->format = random_format(dice, sample);
    if (making == MADE_BY_BUILD && dice_percent(dice, 40))
        turn_into_view(dice, sample, sample->format, part);
    else
        OK_IN(sample->container, gn_matrix_convert(sample->container.handle, sample->format, NULL));
    if (making == MADE_SYMMETRIC)
        OK_IN(sample->container, gn_matrix_declare_symmetric(sample->container.handle));
    return sample;
}
