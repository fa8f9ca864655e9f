// A group holds all the products of a tile in its registers, and sorts them by line, column and entry.
//
// The sort never moves a product. Each has a *class*, which is the rank of the part of its key that has been
// seen, and is at first its line. A step appends the key's next bits to the class, marks the result in a
// bitmap, and takes the number of marks before it as the new class. There are no more classes than products,
// so a bitmap with a word for each product takes at least five bits a step, whatever the keys are.
//
// After the columns, a class is a cell of C. After the entries, it is a place for the product's term, and
// one item adds each cell's terms in order.
// Bound by the host: ITEMS, which is a multiple of 4 up to 32.
#include "algo/mxm/product_batch.clh"

#define CAPACITY (GROUP_SIZE * ITEMS)

typedef struct {
    union {
        uint words[CAPACITY];
        uint4 quads[CAPACITY / 4];
        sum_t terms[CAPACITY];
    } first;
    union {
        ushort ranks[CAPACITY]; // of the first mark of each word
        ushort4 quads[CAPACITY / 4];
    } second;
} Bitmap;

typedef struct {
    uint count;         // of the classes
    uint live;          // Bit i says that the item has a product i, which the mask allows.
    uint of[ITEMS];     // each of those products
    uint starts[ITEMS]; // Class i * GROUP_SIZE + item from before the sort has split into those from here on.
} Classes;

INLINE bool is_live(const Classes *classes, uint i) {
    return classes->live >> i & 1;
}

INLINE uint rank_of(local const Bitmap *bitmap, uint bit) {
    return bitmap->second.ranks[bit / 32] + popcount(bitmap->first.words[bit / 32] & ((1u << bit % 32) - 1));
}

// Returns the number of marks.
INLINE uint rank_marks(local Bitmap *bitmap, uint quads, local uint *scratch) {
    uint first = get_local_id(0) * (ITEMS / 4), own = 0, total;
    uint4 before[ITEMS / 4];
#pragma unroll
    for (uint k = 0; k < ITEMS / 4; k++) {
        uint4 marks = first + k < quads ? popcount(bitmap->first.quads[first + k]) : (uint4)0;
        before[k] = own + (uint4)(0, marks.x, marks.x + marks.y, marks.x + marks.y + marks.z);
        own += marks.x + marks.y + marks.z + marks.w;
    }
    uint earlier = count_before(own, &total, scratch);
#pragma unroll
    for (uint k = 0; k < ITEMS / 4; k++)
        if (first + k < quads)
            bitmap->second.quads[first + k] = convert_ushort4(earlier + before[k]);
    barrier(CLK_LOCAL_MEM_FENCE);
    return total;
}

// Splits the classes by keys of that many bits. It leaves the start of each former class in the ranks. There
// are at most `rounds` of those for each item.
INLINE void split_classes(Classes *classes, uint rounds, const uint *keys, uint bits, local Bitmap *bitmap,
                          local uint *scratch) {
    uint item = get_local_id(0), former_count = classes->count;
    FOR_EACH_IN_FLIGHT (i)
        classes->starts[i] = i * GROUP_SIZE + item;
    while (bits > 0 && classes->count > 0) {
        uint width = min(bits, 31 - clz(32 * CAPACITY / classes->count)),
             quads = ((classes->count << width) + 127) / 128;
        bits -= width;
        for (uint k = item; k < quads; k += GROUP_SIZE)
            bitmap->first.quads[k] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        FOR_EACH_IN_FLIGHT (i) {
            uint bit = classes->of[i] << width | (keys[i] >> bits & ((1u << width) - 1));
            if (is_live(classes, i))
                atomic_or(&bitmap->first.words[bit / 32], 1u << bit % 32);
            // A product that is missing repeats the last one, but one that the mask forbids has no mark.
            classes->of[i] = !HAS_MASK || is_live(classes, i) ? bit : 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        uint count = rank_marks(bitmap, quads, scratch);
        FOR_EACH_IN_FLIGHT (i)
            classes->of[i] = rank_of(bitmap, classes->of[i]);
        FOR_EACH_IN_FLIGHT (i)
            if (i < rounds) {
                uint start = rank_of(bitmap, min(classes->starts[i], classes->count - 1) << width);
                classes->starts[i] = classes->starts[i] < classes->count ? start : count;
            }
        classes->count = count;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    FOR_EACH_IN_FLIGHT (i)
        if (i < rounds && i * GROUP_SIZE + item < former_count)
            bitmap->second.ranks[i * GROUP_SIZE + item] = classes->starts[i];
}

// Returns where a former class ends. The group has passed a barrier since the split.
INLINE uint end_of(local const Bitmap *bitmap, uint former, uint former_count, uint count) {
    return former + 1 < former_count ? bitmap->second.ranks[former + 1] : count;
}

INLINE uint bits_below(uint limit) {
    return 32 - clz(limit - 1);
}

typedef struct {
    Batch batch;
    ushort lines[GROUP_SIZE]; // Each entry is in this line of the tile,
    ushort turns[GROUP_SIZE]; // and has this number there.
    Range mask_rows[HAS_MASK ? GROUP_SIZE : 1];
} Tile;

// Returns the number of products.
INLINE uint start_tile(local Tile *tile, ulong first_line, uint lines, Pattern a, Pattern b, Mask mask) {
    uint item = get_local_id(0);
    ulong entry = index_at(a.offsets, first_line) + item;
    if (item < (HAS_MASK ? lines : 1))
        tile->mask_rows[item] = mask_row_of(mask, a, first_line + item);
    uint2 row = 0;
    if (entry < index_at(a.offsets, first_line + lines)) {
        row = scaled_row(a, b, entry);
        ulong line = lower_bound(a.offsets, first_line + 1, first_line + lines, entry + 1) - 1;
        tile->lines[item] = line - first_line;
        tile->turns[item] = entry - index_at(a.offsets, line);
    }
    return batch_start(&tile->batch, row);
}

INLINE void start_classes(Classes *classes, local const Tile *tile, uint lines, uint products,
                          const uint *entries, const uint *columns, Mask mask) {
    uint live = 0;
    FOR_EACH_IN_FLIGHT (i) {
        uint line = tile->lines[entries[i]];
        classes->of[i] = line;
        if (has_product(0, i, products) && is_allowed(mask, tile->mask_rows[HAS_MASK ? line : 0], columns[i]))
            live |= 1u << i;
    }
    classes->live = live;
    classes->count = lines;
}

// The classes are the places of the terms, and the former classes are the cells.
INLINE void sum_cells(global slot_t *slots, uint cells, const Classes *classes, const sum_t *terms,
                      local Bitmap *bitmap) {
    FOR_EACH_IN_FLIGHT (i)
        if (cells > 0 && is_live(classes, i))
            bitmap->first.terms[classes->of[i]] = terms[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_IN_FLIGHT (i) {
        uint cell = i * GROUP_SIZE + get_local_id(0);
        if (cell < cells) {
            uint first = classes->starts[i], end = end_of(bitmap, cell, cells, classes->count);
            sum_t sum = bitmap->first.terms[first];
#pragma unroll 1
            for (uint k = first + 1; k < end; k++)
                sum = add(sum, bitmap->first.terms[k], 0, 0);
            slots[cell] = slot_of(sum);
        }
    }
}

KERNEL sort_tiles(PRODUCT_PARAMETERS, global const Job *jobs) {
    local Tile tile;
    local Bitmap bitmap;
    Pattern a = AS_PATTERN(a);
    Job job = jobs[job_position(true, get_group_id(0), AS_PATTERN(a).line_count)];
    ulong first_entry = index_at(a.offsets, job.first_line),
          end_entry = index_at(a.offsets, (ulong)job.first_line + job.lines);
    uint item = get_local_id(0), entries[ITEMS], keys[ITEMS];
    uint products = start_tile(&tile, job.first_line, job.lines, a, AS_PATTERN(b), AS_MASK(mask));
    find_entries(entries, &tile.batch, end_entry - first_entry, 0, products);
    FOR_EACH_IN_FLIGHT (i)
        keys[i] = B_COLUMNS[tile.batch.shifts[entries[i]] + product_number(0, i, products)];
    Classes classes;
    start_classes(&classes, &tile, job.lines, products, entries, keys, AS_MASK(mask));
    // A line without products is a class that only a step removes, so there is at least one step.
    split_classes(&classes, 1, keys, max(bits_below(AS_PATTERN(b).column_count), 1u), &bitmap,
                  tile.batch.scratch);
    uint cells = classes.count;
    FOR_EACH_IN_FLIGHT (i)
        if (c_columns && is_live(&classes, i))
            bitmap.first.words[classes.of[i]] = keys[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (counts && item < job.lines)
        counts[job.first_line + item] = end_of(&bitmap, item, job.lines, cells) - classes.starts[0];
    if (counts)
        return;

    ulong first_cell = index_at(AS_INDICES(c_offsets), job.first_line);
    FOR_EACH_IN_FLIGHT (i) {
        if (i * GROUP_SIZE + item < cells)
            c_columns[first_cell + i * GROUP_SIZE + item] = bitmap.first.words[i * GROUP_SIZE + item];
        keys[i] = tile.turns[entries[i]];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    split_classes(&classes, ITEMS, keys, slots && cells < products ? bits_below(job.most_entries) : 0,
                  &bitmap, tile.batch.scratch);
    sum_t terms[ITEMS];
    FOR_EACH_IN_FLIGHT (i)
        terms[i] =
            multiply(VALUE_AT(a, first_entry + entries[i]),
                     VALUE_AT(b, tile.batch.shifts[entries[i]] + product_number(0, i, products)), 0, 0);
    sum_cells(slots + first_cell, slots ? cells : 0, &classes, terms, &bitmap);
}
