// Each thread sums one range of the values, and the ranges' sums are then added in order.
//
// An operator that commutes is summed a block at a time into a block of partial sums, by the same vectorised
// loops as element-wise work. The commonest operators keep their partial sums in registers. An operator that
// does not commute is summed from the left.
#include "algo/m_reduce/m_reduce.h"

#include "base/cache_line.h"
#include "base/simd.h"
#include "base/threads.h"
#include "core/dispatch/placement.h"
#include "core/schedule/access_order.h"
#include "core/task/host.h"

enum { LANES = 32, CHUNK = 64 * LANES, PREFETCH_BYTES = 2048 };

// sums[lane] = the sum of terms[lane], terms[lane + LANES], ... within one chunk.
typedef void (*ChunkSum)(char *restrict sums, const char *restrict terms);

INLINE void sum_chunk(Opcode add, TypeCode type, TypeCode term_type, char *restrict sums,
                      const char *restrict terms) {
    size_t size = scalar_size(type), term_size = scalar_size(term_type);
    for (size_t lane = 0; lane < LANES; lane++)
        part_store(type, sums + lane * size, part_load(term_type, terms + lane * term_size));
    for (size_t first = LANES; first < CHUNK; first += LANES) {
        for (size_t byte = 0; byte < LANES * term_size; byte += CACHE_LINE)
            __builtin_prefetch(terms + first * term_size + byte + PREFETCH_BYTES);
        for (size_t lane = 0; lane < LANES; lane++) {
            Value term = part_load(term_type, terms + (first + lane) * term_size);
            part_store(type, sums + lane * size,
                       scalar_apply(add, type, part_load(type, sums + lane * size), term));
        }
    }
}

// X(add, type, type of the terms). The last counts the entries of a dense storage.
// clang-format off
#define OF_COMMON_TYPES(X, add) X(add, INT32, INT32) X(add, INT64, INT64) X(add, FP32, FP32) X(add, FP64, FP64)
#define MONOIDS(X) OF_COMMON_TYPES(X, PLUS) OF_COMMON_TYPES(X, MIN) OF_COMMON_TYPES(X, MAX) X(PLUS, UINT64, BOOL)
#define BIND(add, type, term) \
    SIMD_DEFINE(chunk_##add##_##type, (char *restrict sums, const char *restrict terms), \
                sum_chunk(OP_##add, TYPE_##type, TYPE_##term, sums, terms))
#define LIST(add, type, term) {OP_##add, TYPE_##type, TYPE_##term, SIMD_TABLE(chunk_##add##_##type)},
MONOIDS(BIND)
static const struct { Opcode add; TypeCode type, term_type; ChunkSum by_level[SIMD_LEVELS]; } kernels[] = {MONOIDS(LIST)};
// clang-format on

static ChunkSum kernel_for(const Function *add, const Storage *a) {
    for (size_t k = 0; !a->present && !a->iso && k < sizeof kernels / sizeof kernels[0]; k++)
        if (kernels[k].add == add->opcode && kernels[k].type == add->z->code &&
            kernels[k].term_type == a->type->code)
            return kernels[k].by_level[simd_level()];
    return NULL;
}

typedef struct {
    ChunkSum sum_chunk; // It is NULL if the monoid has no kernel of its own.
    Call add;
    Run terms;
    const uint8_t *present;
} Reduction;

static void add_term(const Call *add, void *sum, uint8_t *exists, const void *term) {
    if (*exists)
        call_run(add, sum, sum, term, 0, 0);
    else
        memcpy(sum, term, add->f.z->size);
    *exists = true;
}

static void sum_in_order(const Reduction *r, Range range, void *sum, uint8_t *exists) {
    Slot term;
    for (uint64_t k = range.begin; k < range.end; k++)
        if (!r->present || r->present[k]) {
            value_cast(&term, r->add.f.z, run_element(&r->terms, k), r->terms.type);
            add_term(&r->add, sum, exists, &term);
        }
}

// Returns the range that is left: less than a chunk.
static Range sum_in_chunks(const Reduction *r, Range range, void *sum, uint8_t *exists) {
    Slot totals, sums;
    size_t chunks = 0;
    for (; range.begin + CHUNK <= range.end; range.begin += CHUNK, chunks++) {
        r->sum_chunk((char *)(chunks ? &sums : &totals), run_element(&r->terms, range.begin));
        if (chunks)
            r->add.loop(&totals, &totals, &sums, LANES);
    }
    for (size_t lane = 0; chunks && lane < LANES; lane++)
        add_term(&r->add, sum, exists, totals.bytes + lane * r->add.f.z->size);
    return range;
}

static void sum_in_blocks(const Reduction *r, Range range, void *sum, uint8_t *exists) {
    if (r->sum_chunk)
        range = sum_in_chunks(r, range, sum, exists);
    const Function *add = &r->add.f;
    Slot block;
    Run partials = {.data = &block, .type = add->z};
    uint64_t used = 0, positions[BLOCK];
    bool is_plain = !r->present && !r->terms.iso && r->terms.type == add->z && r->add.loop && !r->add.to_x &&
                    !r->add.to_y;
    for (uint64_t begin = range.begin; begin < range.end; begin += BLOCK) {
        uint64_t length = lesser(BLOCK, range.end - begin), count = r->present ? 0 : length;
        if (is_plain && used == BLOCK) {
            r->add.loop(&block, &block, run_element(&r->terms, begin), length);
            continue;
        }
        for (uint64_t k = begin; r->present && k < begin + length; k++) {
            positions[count] = k;
            count += r->present[k];
        }
        // Partial sums that are in use take a term each, and the terms left over start new ones.
        uint64_t added = lesser(used, count);
        Run terms = r->present ? run_at(r->terms, positions) : run_from(r->terms, begin);
        Run rest = r->present ? run_at(r->terms, positions + added) : run_from(r->terms, begin + added);
        values_map(add, partials, partials, terms, NULL, NULL, added);
        values_copy(run_from(partials, added), rest, count - added);
        used = greater(used, count);
    }
    for (uint64_t k = 0; k < used; k++)
        add_term(&r->add, sum, exists, run_element(&partials, k));
}

static Result run(Scope *scope, const Request *request) {
    Type *type = request->add.z;
    bool in_blocks = function_commutes(&request->add) && type->code != TYPE_USER;
    Storage a = in_blocks ? request->a : operand_sorted(scope, &request->a);
    uint64_t count = storage_positions(&a);
    int parts = parts_for(count / 4, THREAD_LIMIT);
    Reduction reduction = {kernel_for(&request->add, &a), call_prepare(&request->add, type, type, type),
                           host_read_values(scope, &a), host_read(scope, a.present)};
    Slot only_sum;
    char *sums = parts == 1 ? (char *)&only_sum : scope_array(scope, (uint64_t)parts, type->size);
    if (scope_failed(scope))
        return (Result){0};
    uint8_t exists[THREAD_LIMIT] = {0};
    PARALLEL_FOR(part, parts, threads_for(count / 4), schedule(static), {
        Slot sum;
        uint8_t found = false;
        (in_blocks ? sum_in_blocks : sum_in_order)(&reduction, range_part(count, parts, part), &sum, &found);
        if (found)
            memcpy(sums + (size_t)part * type->size, &sum, type->size);
        exists[part] = found;
    });
    for (int part = 1; part < parts; part++)
        if (exists[part])
            add_term(&reduction.add, sums, &exists[0], sums + (size_t)part * type->size);
    return result_of(exists[0] ? scope_constant(scope, type, 1, 1, sums, type) : storage_empty(type, 1, 1));
}

const Implementation m_reduce_cpu = {
    .name = "m_reduce_cpu",
    .description = "Each thread sums a range in vectorised blocks, or in order",
    .operation = OPERATION_M_REDUCE,
    .format = "any",
    .backend = BACKEND_CPU,
    .accepts = m_reduce_is_total,
    .cost = m_reduce_cost,
    .run = run,
};

// ---- A few entries

// The entry above adds so few terms from the left too, so both give the same bits.
static bool has_few_terms(const Matrix *object) {
    const Storage *a = &object->storage;
    return matrix_is_settled(object) && object->log.count == 0 && a->format != FORMAT_STRIDED && !a->iso &&
           !a->unsorted && !a->uncounted && !storage_is_empty(a) &&
           storage_positions(a) <= lesser(tuning.ordered_row, BLOCK) && !a->values->has_left_host &&
           !(a->present && a->present->has_left_host);
}

// The object's lock keeps its buffers alive, and a buffer that has never left the host needs no pin.
bool m_reduce_few(void *sum, const Function *add, Matrix *object) {
    if (placement_forced() == BACKEND_OPENCL || registry_pinned(OPERATION_M_REDUCE) ||
        access_await(object, false) != GrB_SUCCESS)
        return false;
    uint8_t exists = false;
    pthread_mutex_lock(&object->lock);
    const Storage *a = &object->storage;
    if (has_few_terms(object)) {
        Reduction reduction = {.add = call_prepare(add, add->z, add->z, add->z),
                               .terms = {.data = a->values->host, .type = a->type},
                               .present = a->present ? a->present->host : NULL};
        sum_in_order(&reduction, (Range){0, storage_positions(a)}, sum, &exists);
    }
    pthread_mutex_unlock(&object->lock);
    return exists;
}
