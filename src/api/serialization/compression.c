// This file cuts arrays into blocks, and passes each block through liblz4 or libzstd.
#include "api/serialization/compression.h"

#include <lz4.h>
#include <lz4hc.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "base/threads.h"

// A method is the sum of a codec and a level.
enum { LEVELS_PER_CODEC = 1000, LZ4HC_LEVELS = 9, ZSTD_LEVELS = 19 };
// A byte of LZ4 lengthens a match by at most 255. Four bytes of Zstandard make at most 128 KiB.
enum { LZ4_EXPANSION = 255, ZSTD_EXPANSION = 1 << 15 };
// The size of a block is fixed, so that a blob does not depend on the number of threads.
enum { BLOCK_BYTES = 1 << 19, FEWEST_COMPRESSED_BYTES = 256 };

static uint64_t codec_of(uint64_t method) {
    return method - method % LEVELS_PER_CODEC;
}

// A blob does not state where its blocks start in the array, so this must round as SuiteSparse does.
static uint64_t expanded_start(const StoredArray *array, uint64_t block) {
    if (block == array->block_count)
        return array->length;
    return (uint64_t)((double)block * (double)array->length / (double)array->block_count);
}

static Range expanded_range(const StoredArray *array, uint64_t block) {
    return (Range){expanded_start(array, block), expanded_start(array, block + 1)};
}

static Range stored_range(const StoredArray *array, uint64_t block) {
    return (Range){block > 0 ? list_at(array->ends, block - 1) : 0, list_at(array->ends, block)};
}

static int threads_for_blocks(const StoredArray *array) {
    return array->block_count > 1 ? threads_for(array->length) : 1;
}

// ---- Reading

static bool block_is_plausible(const StoredArray *array, uint64_t block, uint64_t available) {
    Range from = stored_range(array, block), to = expanded_range(array, block);
    uint64_t size = from.end - from.begin, length = to.end - to.begin;
    if (from.begin >= from.end || from.end > available || greater(size, length) > INT32_MAX)
        return false;
    switch (codec_of(array->method)) {
    case GxB_COMPRESSION_LZ4:
    case GxB_COMPRESSION_LZ4HC: return length <= size * LZ4_EXPANSION;
    case GxB_COMPRESSION_ZSTD:
        return length <= size * ZSTD_EXPANSION &&
               ZSTD_getFrameContentSize(array->blocks + from.begin, size) == length;
    default: return false;
    }
}

bool stored_is_plausible(const StoredArray *array, uint64_t available) {
    if (array->block_count == 0)
        return array->length == 0;
    if (!stored_is_compressed(array))
        return array->block_count == 1 && stored_bytes(array) == array->length && array->length <= available;
    if (array->length > INT64_MAX)
        return false;
    for (uint64_t block = 0; block < array->block_count; block++)
        if (!block_is_plausible(array, block, available))
            return false;
    return true;
}

static GrB_Info expand_block(char *bytes, const StoredArray *array, uint64_t block) {
    Range from = stored_range(array, block), to = expanded_range(array, block);
    const char *source = array->blocks + from.begin;
    size_t size = from.end - from.begin, length = to.end - to.begin;
    size_t made = codec_of(array->method) == GxB_COMPRESSION_ZSTD
                      ? ZSTD_decompress(bytes + to.begin, length, source, size)
                      : (size_t)LZ4_decompress_safe(source, bytes + to.begin, (int)size, (int)length);
    if (made == length)
        return GrB_SUCCESS;
    bool lacks_memory = codec_of(array->method) == GxB_COMPRESSION_ZSTD &&
                        ZSTD_getErrorCode(made) == ZSTD_error_memory_allocation;
    return lacks_memory ? GrB_OUT_OF_MEMORY : GrB_INVALID_OBJECT;
}

void stored_expand(Scope *scope, void *to, const StoredArray *array) {
    if (scope_failed(scope) || array->length == 0)
        return;
    if (!stored_is_compressed(array)) {
        memory_copy(to, array->blocks, array->length);
        return;
    }
    int worst = GrB_SUCCESS;
#pragma omp parallel for schedule(dynamic) num_threads(threads_for_blocks(array)) reduction(min : worst)
    for (uint64_t block = 0; block < array->block_count; block++) {
        GrB_Info status = expand_block(to, array, block);
        worst = status < worst ? status : worst;
    }
    if (worst == GrB_OUT_OF_MEMORY)
        scope->status = FAIL(GrB_OUT_OF_MEMORY, "not enough memory to decompress the blob");
    else if (worst != GrB_SUCCESS)
        scope->status = FAIL(GrB_INVALID_OBJECT, "the blob is damaged: a block cannot be decompressed");
}

// ---- Writing

// An unknown codec, or a level that is out of range, stands for the default.
static uint64_t settled_method(uint64_t method) {
    uint64_t codec = codec_of(method), level = method - codec;
    switch (codec) {
    case GxB_COMPRESSION_LZ4: return codec;
    case GxB_COMPRESSION_LZ4HC: return codec + (level >= 1 && level <= LZ4HC_LEVELS ? level : LZ4HC_LEVELS);
    case GxB_COMPRESSION_ZSTD: return codec + (level >= 1 && level <= ZSTD_LEVELS ? level : 1);
    default: return GxB_COMPRESSION_ZSTD + 1;
    }
}

// The blob has no checksum of its own, so each frame gets one.
static size_t compress_with_zstd(char *to, size_t room, const char *from, size_t length, int level) {
    ZSTD_CCtx *context = ZSTD_createCCtx();
    if (!context)
        return 0;
    (void)ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, level);
    (void)ZSTD_CCtx_setParameter(context, ZSTD_c_checksumFlag, 1);
    size_t size = ZSTD_compress2(context, to, room, from, length);
    (void)ZSTD_freeCCtx(context);
    return ZSTD_isError(size) ? 0 : size;
}

// Returns the compressed size, or 0 if the codec has no memory.
static size_t compress_block(char *to, const char *bytes, const StoredArray *array, uint64_t block) {
    Range range = expanded_range(array, block);
    const char *from = bytes + range.begin;
    int length = (int)(range.end - range.begin), room = (int)array->spacing,
        level = (int)(array->method % LEVELS_PER_CODEC);
    switch (codec_of(array->method)) {
    case GxB_COMPRESSION_LZ4: return (size_t)LZ4_compress_default(from, to, length, room);
    case GxB_COMPRESSION_LZ4HC: return (size_t)LZ4_compress_HC(from, to, length, room, level);
    default: return compress_with_zstd(to, (size_t)room, from, (size_t)length, level);
    }
}

// Even an empty array gets a block, since SuiteSparse reads the end of the first without counting them.
static StoredArray stored_as_it_is(Scope *scope, const void *data, uint64_t length) {
    return (StoredArray){.length = length,
                         .block_count = 1,
                         .method = (uint32_t)GxB_COMPRESSION_NONE,
                         .ends = list_of_array(scope_copy(scope, &length, 1, sizeof length)),
                         .blocks = data};
}

StoredArray stored_compress(Scope *scope, const void *data, uint64_t length, int32_t method) {
    if (method < 0 || length < FEWEST_COMPRESSED_BYTES)
        return stored_as_it_is(scope, data, length);
    StoredArray array = {.length = length,
                         .block_count = divide_up(length, BLOCK_BYTES),
                         .method = settled_method((uint64_t)method)};
    uint64_t longest = divide_up(length, array.block_count) + 1;
    array.spacing = greater(ZSTD_compressBound(longest), (uint64_t)LZ4_compressBound((int)longest));
    uint64_t *ends = scope_array(scope, array.block_count, sizeof *ends);
    char *blocks = scope_array(scope, array.block_count, array.spacing);
    if (scope_failed(scope))
        return array;
#pragma omp parallel for schedule(dynamic) num_threads(threads_for_blocks(&array))
    for (uint64_t block = 0; block < array.block_count; block++)
        ends[block] = compress_block(blocks + block * array.spacing, data, &array, block);
    for (uint64_t block = 0; block < array.block_count; block++) {
        if (ends[block] == 0)
            scope->status = FAIL(GrB_OUT_OF_MEMORY, "not enough memory to compress the blob");
        ends[block] += block > 0 ? ends[block - 1] : 0;
    }
    array.ends = list_of_array(ends);
    array.blocks = blocks;
    return array;
}

void stored_copy(char *to, const StoredArray *array) {
    if (array->spacing == 0) {
        if (array->length > 0)
            memory_copy(to, array->blocks, stored_bytes(array));
        return;
    }
#pragma omp parallel for num_threads(threads_for_blocks(array))
    for (uint64_t block = 0; block < array->block_count; block++) {
        Range range = stored_range(array, block);
        memcpy(to + range.begin, array->blocks + block * array->spacing, range.end - range.begin);
    }
}
