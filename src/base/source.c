#include "base/source.h"

#include "base/hash.h"
#include "base/memory.h"

enum { CONSTANT_CHAINS = 4096 };

pthread_mutex_t source_lock = PTHREAD_MUTEX_INITIALIZER;
static SourceText *texts;
static Source count;
static Constant *constants[CONSTANT_CHAINS];

size_t word_length(const char *text) {
    return strspn(text, "0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
}

static bool is_identifier(const char *name) {
    return name[word_length(name)] == '\0' && name[0] > '9';
}

// The array doubles whenever the count reaches a power of two.
static GrB_Info append(const char *name, const char *definition) {
    if ((count & (count - 1)) == 0) {
        SourceText *larger = memory_enlarge(texts, count, count ? 2 * (uint64_t)count : 1, sizeof *larger);
        if (!larger)
            return GrB_OUT_OF_MEMORY;
        texts = larger;
    }
    size_t name_size = strlen(name) + 1, definition_size = strlen(definition) + 1;
    char *both = memory_allocate(name_size + definition_size, 1);
    if (!both)
        return GrB_OUT_OF_MEMORY;
    texts[count++] = (SourceText){.name = memcpy(both, name, name_size),
                                  .definition = memcpy(both + name_size, definition, definition_size)};
    return GrB_SUCCESS;
}

GrB_Info source_register(Source *source, const char *name, const char *definition) {
    *source = 0;
    if (!name || !definition || !is_identifier(name))
        return GrB_SUCCESS;
    pthread_mutex_lock(&source_lock);
    Source k = 0;
    while (k < count && (strcmp(texts[k].name, name) != 0 || strcmp(texts[k].definition, definition) != 0))
        k++;
    GrB_Info status = k < count ? GrB_SUCCESS : append(name, definition);
    pthread_mutex_unlock(&source_lock);
    *source = status == GrB_SUCCESS ? k + 1 : 0;
    return status;
}

SourceText source_text(Source source) {
    pthread_mutex_lock(&source_lock);
    SourceText text = texts[source - 1];
    pthread_mutex_unlock(&source_lock);
    return text;
}

void source_mark_broken(Source source) {
    pthread_mutex_lock(&source_lock);
    if (source)
        texts[source - 1].is_broken = true;
    pthread_mutex_unlock(&source_lock);
}

Constant *constant_new(const void *value, size_t size, Source type_source) {
    Constant *constant = memory_allocate(1, sizeof *constant + size);
    if (constant) {
        *constant = (Constant){.type_source = type_source, .size = size};
        memcpy(constant->bytes, value, size);
    }
    return constant;
}

const Constant *constant_register(const void *value, size_t size, Source type_source) {
    Constant **chain = &constants[hash_bytes(value, size) % CONSTANT_CHAINS];
    pthread_mutex_lock(&source_lock);
    Constant *constant = *chain;
    while (constant && (constant->type_source != type_source || constant->size != size ||
                        memcmp(constant->bytes, value, size) != 0))
        constant = constant->next;
    if (!constant && (constant = constant_new(value, size, type_source))) {
        constant->next = *chain;
        *chain = constant;
    }
    pthread_mutex_unlock(&source_lock);
    return constant;
}

void sources_close(void) {
    for (Constant **chain = constants; chain < constants + CONSTANT_CHAINS; chain++)
        while (*chain) {
            Constant *next = (*chain)->next;
            memory_free(*chain);
            *chain = next;
        }
    while (count > 0)
        memory_free((char *)texts[--count].name);
    memory_free(texts);
    texts = NULL;
}
