// Fills a local array of WORDS words, and counts those that another item does not read back as written.
// Bound by the host: WORDS.

KERNEL try_local_array(global uint *wrong) {
    local uint array[WORDS];
    for (uint k = get_local_id(0); k < WORDS; k += GROUP_SIZE)
        array[k] = k;
    barrier(CLK_LOCAL_MEM_FENCE);
    uint count = 0;
    for (uint k = get_local_id(0); k < WORDS; k += GROUP_SIZE)
        count += array[WORDS - 1 - k] != WORDS - 1 - k;
    wrong[get_local_id(0)] = count;
}
