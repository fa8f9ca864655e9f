// A survey tells how well a matrix's rows share the vector's sectors as they are. It reads the columns of a
// few evenly spaced tiles, and counts the misses of a small cache that each of those starts afresh.
#include "algo/mxv/sweep_layout.h"

#include "base/hash.h"
#include "core/task/host.h"

enum { SAMPLES = 32, SAMPLE_LENGTH = 2048, CACHE_LINES = 1 << 13 };

static uint64_t count_misses(const uint32_t *columns, uint64_t length, uint64_t *cache) {
    uint64_t misses = 0;
    memset(cache, 0xff, CACHE_LINES * sizeof *cache);
    for (uint64_t k = 0; k < SAMPLES * length; k++) {
        uint64_t sector = columns[k] / (SECTOR_BYTES / sizeof(float)) * SAMPLES + k / length;
        uint64_t *line = &cache[hash_word(0, sector) % CACHE_LINES];
        misses += *line != sector;
        *line = sector;
    }
    return misses;
}

static Buffer *sample_columns(Scope *scope, const Storage *matrix, uint64_t length) {
    Buffer *buffer = scope_indices(scope, SAMPLES * length, matrix->entries);
    Indices positions = host_write_indices(scope, buffer);
    for (uint64_t k = 0; k < SAMPLES && !scope_failed(scope); k++) {
        uint64_t first = (matrix->entries - length) * (2 * k + 1) / 2 / SAMPLES;
        for (uint64_t step = 0; step < length; step++)
            index_set(positions, k * length + step, first + step);
    }
    return gather(scope, matrix->columns, buffer);
}

// A cache is a storage, so the two numbers are kept as the shape of an empty one.
static Storage survey(Scope *scope, const Storage *matrix) {
    uint64_t length = lesser(SAMPLE_LENGTH, matrix->entries);
    const uint32_t *columns = host_read(scope, sample_columns(scope, matrix, length));
    uint64_t *cache = scope_array(scope, CACHE_LINES, sizeof *cache);
    uint64_t misses = scope_failed(scope) ? 0 : count_misses(columns, length, cache);
    return storage_empty(BUILTIN(BOOL), longest_row(scope, matrix),
                         100 * misses / greater(SAMPLES * length, 1));
}

static Survey as_survey(Storage kept) {
    return (Survey){.miss_percent = storage_exists(&kept) ? (unsigned)kept.column_count : 100,
                    .has_long_rows = kept.row_count > device_tuning()->short_row};
}

Survey sweep_survey(Scope *scope, const Storage *matrix) {
    return as_survey(operand_derived(scope, matrix, survey));
}

Survey sweep_known_survey(const Storage *matrix) {
    Scope scope = {0};
    Survey known = as_survey(operand_known(&scope, matrix, survey));
    (void)scope_close(&scope);
    return known;
}
