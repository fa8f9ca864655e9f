// The top bits of an id's hash choose one of many shards, each an open-addressed table with its own lock.
#include "io/edges/id_table.h"
#include "base/cache_line.h"

#include <pthread.h>
#include <stdatomic.h>

enum { SHARD_BITS = 8, SHARDS = 1 << SHARD_BITS, FIRST_SLOTS = 16, FIRST_PAGE_BYTES = 256 };

typedef struct {
    const char *id; // NULL if the slot is free
    uint32_t hash;
    uint32_t token;
} IdSlot;

typedef struct IdPage {
    struct IdPage *earlier;
    size_t size;
    size_t used;
    char text[];
} IdPage;

typedef struct {
    _Alignas(CACHE_LINE) pthread_mutex_t lock;
    IdSlot *slots;
    size_t capacity; // a power of two, of which at most half is in use
    size_t count;
    IdPage *page;
} IdShard;

struct IdTable {
    IdShard shards[SHARDS];
    atomic_size_t count;
};

IdTable *id_table_new(void) {
    IdTable *table = aligned_alloc(CACHE_LINE, sizeof *table);
    if (!table)
        return NULL;
    for (size_t k = 0; k < SHARDS; k++) {
        table->shards[k] = (IdShard){.slots = NULL};
        pthread_mutex_init(&table->shards[k].lock, NULL);
    }
    atomic_init(&table->count, 0);
    return table;
}

void id_table_free(IdTable *table) {
    for (size_t k = 0; table && k < SHARDS; k++) {
        IdShard *shard = &table->shards[k];
        while (shard->page) {
            IdPage *page = shard->page;
            shard->page = page->earlier;
            free(page);
        }
        free(shard->slots);
        pthread_mutex_destroy(&shard->lock);
    }
    free(table);
}

static uint64_t mixed(uint64_t x) {
    __uint128_t product = (__uint128_t)x * UINT64_C(0x9e3779b97f4a7c15);
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

// The table's address seeds it, so that no file can be made in which the ids always collide.
static uint64_t hash_of(TextSpan id, const IdTable *table) {
    uint64_t hash = mixed((uintptr_t)table);
    uint64_t word = 0;
    for (; text_length(id) >= sizeof word; id.begin += sizeof word) {
        memcpy(&word, id.begin, sizeof word);
        hash = mixed(hash ^ word);
    }
    for (word = 0; !text_is_empty(id); id.begin++)
        word = word << 8 | (uint8_t)*id.begin;
    return mixed(mixed(hash ^ word));
}

// The slot that holds the id, or else the free one where it belongs.
static IdSlot *find_slot(const IdShard *shard, TextSpan id, uint32_t hash) {
    for (size_t k = hash;; k++) {
        IdSlot *slot = &shard->slots[k & (shard->capacity - 1)];
        if (!slot->id || (slot->hash == hash && text_equals(text_of(slot->id), id)))
            return slot;
    }
}

static bool grow(IdShard *shard) {
    size_t capacity = shard->capacity ? 2 * shard->capacity : FIRST_SLOTS;
    IdSlot *slots = calloc(capacity, sizeof *slots);
    if (!slots)
        return false;
    for (size_t k = 0; k < shard->capacity; k++) {
        if (!shard->slots[k].id)
            continue;
        size_t position = shard->slots[k].hash & (capacity - 1);
        while (slots[position].id)
            position = (position + 1) & (capacity - 1);
        slots[position] = shard->slots[k];
    }
    free(shard->slots);
    shard->slots = slots;
    shard->capacity = capacity;
    return true;
}

// Pages never move, and grow with the shard.
static const char *keep_copy(IdShard *shard, TextSpan id) {
    size_t size = text_length(id) + 1;
    IdPage *page = shard->page;
    if (!page || page->size - page->used < size) {
        size_t page_size = size + FIRST_PAGE_BYTES + 4 * shard->count;
        page = malloc(sizeof *page + page_size);
        if (!page)
            return NULL;
        *page = (IdPage){.earlier = shard->page, .size = page_size};
        shard->page = page;
    }
    char *copy = memcpy(page->text + page->used, id.begin, size - 1);
    copy[size - 1] = '\0';
    page->used += size;
    return copy;
}

static GrB_Info find_or_add(uint32_t *token, IdTable *table, IdShard *shard, TextSpan id, uint32_t hash,
                            InputPosition position) {
    const char *name = position.name;
    if (2 * shard->count >= shard->capacity && !grow(shard))
        return io_out_of_memory(name);
    IdSlot *slot = find_slot(shard, id, hash);
    if (!slot->id) {
        if (!text_is_utf8(id))
            return IO_REFUSE(position, "the id '%s' is not UTF-8 text; save the file as UTF-8",
                             text_excerpt_of(id).string);
        const char *copy = keep_copy(shard, id);
        if (!copy)
            return io_out_of_memory(name);
        size_t number = atomic_fetch_add_explicit(&table->count, 1, memory_order_relaxed);
        if (number >= MAX_DIMENSION)
            return IO_REFUSE(whole_input(name), "there are more vertices than the limit of %d",
                             MAX_DIMENSION);
        *slot = (IdSlot){copy, hash, FIRST_TABLE_TOKEN + (uint32_t)number};
        shard->count++;
    }
    *token = slot->token;
    return GrB_SUCCESS;
}

GrB_Info id_table_token(uint32_t *token, IdTable *table, TextSpan id, InputPosition position) {
    uint64_t hash = hash_of(id, table);
    IdShard *shard = &table->shards[hash >> (64 - SHARD_BITS)];
    pthread_mutex_lock(&shard->lock);
    GrB_Info status = find_or_add(token, table, shard, id, (uint32_t)hash, position);
    pthread_mutex_unlock(&shard->lock);
    return status;
}

size_t id_table_count(const IdTable *table) {
    return atomic_load(&table->count);
}

const char **id_table_list(const IdTable *table) {
    const char **ids = calloc(id_table_count(table) + 1, sizeof *ids);
    for (const IdShard *shard = table->shards; ids && shard < table->shards + SHARDS; shard++)
        for (size_t k = 0; k < shard->capacity; k++)
            if (shard->slots[k].id)
                ids[shard->slots[k].token - FIRST_TABLE_TOKEN] = shard->slots[k].id;
    return ids;
}
