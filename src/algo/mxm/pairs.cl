// For each product, its entries of A and of B. Those of A's entry k begin at starts[k].
KERNEL list_pairs(INDICES(in_a), INDICES(in_b), INDICES(starts), INDICES(a_columns), INDICES(b_offsets),
                  ulong a_entries, ulong count) {
    FOR_EACH_ITEM (product, count) {
        ulong k = segment_of(AS_INDICES(starts), a_entries, product);
        ulong first = index_at(AS_INDICES(b_offsets), index_at(AS_INDICES(a_columns), k));
        index_set(AS_INDICES(in_a), product, k);
        index_set(AS_INDICES(in_b), product, first + product - index_at(AS_INDICES(starts), k));
    }
}
