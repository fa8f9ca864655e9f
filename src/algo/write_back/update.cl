// One work-item takes each position that update.h visits.
// Bound by the host: output_t, source_t, accum, from_source.
#include "algo/write_back/update.h"

// `values` is missing where C stays iso. The source or the mask may be C itself. `tally`, unless it is
// missing, has the number of entries.
KERNEL update_in_place(global output_t *values, global uchar *present, global uint *tally, PATTERN(source),
                       global const source_t *source_values, source_t source_iso, MASK(mask), ulong visit,
                       ulong source_is_mask, ulong accumulates, ulong replace, ulong count) {
    Update update = {.present = present,
                     .source = AS_PATTERN(source),
                     .mask = AS_MASK(mask),
                     .visit = (Visit)visit,
                     .source_is_mask = source_is_mask,
                     .accumulates = accumulates,
                     .replace = replace};
    FOR_EACH_ITEM (k, count) {
        ulong row = visit == VISIT_CELLS ? 0 : pattern_row(update_visited(update), k);
        Change change = update_presence(update, row, k);
        if (tally && change.growth != 0)
            atomic_add(tally, (uint)change.growth);
        if (values && change.action == CELL_STORE)
            values[change.cell] = from_source(VALUE_AT(source, change.in_source));
        if (values && change.action == CELL_ACCUMULATE)
            values[change.cell] = accum(values[change.cell], VALUE_AT(source, change.in_source), 0, 0);
    }
}
