// Posts a few bytes of a block to the mailbox. Each item has one word of the letter.
#include "opencl/mailbox.clh"

KERNEL post_bytes(LETTER(letter), global const uchar *block, ulong offset, ulong count) {
    uint first = get_local_id(0) * sizeof(uint), word = 0;
    for (uint k = 0; k < sizeof(uint) && first + k < count; k++)
        word |= (uint)block[offset + first + k] << 8 * k;
    if (first < count)
        post_word(AS_LETTER(letter), get_local_id(0), word);
}
