// These kernels find the pattern of a product of dense matrices with gaps. The host binds nothing.
#include "algo/mxm/presence_bits.h"

KERNEL pack_presence(global ulong *restrict bits, global const uchar *restrict present, ulong line_step,
                     ulong inner_step, ulong lines, ulong inner, ulong count) {
    FOR_EACH_ITEM (k, count)
        bits[k] = presence_word(present, line_step, inner_step, lines, inner, k);
}

KERNEL meet_lines(global uchar *restrict present, global const ulong *restrict a_bits,
                  global const ulong *restrict b_bits, ulong rows, ulong columns, ulong words) {
    FOR_EACH_ITEM (cell, rows * columns)
        present[cell] = lines_meet(a_bits + cell / columns, rows, b_bits + cell % columns, columns, words);
}
