// Packing adopts the program's arrays as they are, without a copy, once it has checked their sizes and
// contents. Only large arrays that return from an unpack are not read here, and are checked at their first
// use.
#include "api/pack/components.h"

#include "api/objects/container.h"
#include "api/operations/index_list.h"

// Arrays with up to so many elements in all are checked even on a round trip, which takes a few microseconds.
enum { ALWAYS_CHECKED = 4096 };

static uint64_t offered_length(const Offer *offer) {
    return offer->length ? offer->length : offer->array.bytes / offer->width;
}

// SuiteSparse takes a bitmap that has only a byte of values for each cell, and python-graphblas makes one.
// Such a matrix can be counted, and any call that reads it fails.
static bool may_be_short(const Components *components, const Offer *offer, ArrayRole role, bool is_secure) {
    return !is_secure && role == ARRAY_VALUES && components->sparsity == GxB_BITMAP && !components->iso &&
           !offer->length && offer->array.bytes >= components_length(components, role);
}

static size_t alignment_of(const Components *components, const Offer *offer, ArrayRole role) {
    TypeCode code = components->type->code;
    if (role != ARRAY_VALUES)
        return offer->width;
    return code == TYPE_USER ? 1 : code == TYPE_FC32 || code == TYPE_FC64 ? offer->width / 2 : offer->width;
}

static GrB_Info check_offer(const Components *components, const Offer *offer, ArrayRole role,
                            bool is_secure) {
    uint64_t bytes = offer->array.bytes, needed = components_length(components, role);
    if (bytes > GrB_INDEX_MAX + 1)
        return FAIL(GrB_INVALID_VALUE, "%s has a size of %" PRIu64 ", above the limit of 2^60",
                    array_name(role), bytes);
    if (bytes > 0)
        TRY(check_pointer(offer->array.data, array_name(role)));
    if (offered_length(offer) < needed && !may_be_short(components, offer, role, is_secure))
        return FAIL(GrB_INVALID_VALUE, "%s has %" PRIu64 " elements of %zu bytes, and needs %" PRIu64,
                    array_name(role), offered_length(offer), offer->width, needed);
    if (needed > 0 && (uintptr_t)offer->array.data % alignment_of(components, offer, role) != 0)
        return FAIL(GrB_INVALID_VALUE, "%s is not aligned for its elements", array_name(role));
    return GrB_SUCCESS;
}

// The entries are the last offset, or the cells of a full matrix.
static GrB_Info count_entries(Components *components, const Offer *offsets) {
    uint64_t cells = saturated_product(components->rows, components->columns),
             lines = components->by_column ? components->columns : components->rows;
    if (components->sparsity == GxB_HYPERSPARSE && components->listed_lines > lines)
        return FAIL(GrB_INVALID_VALUE, "%" PRIu64 " lines are listed, and the matrix has %" PRIu64,
                    components->listed_lines, lines);
    if (components->sparsity == GxB_BITMAP && components->entries > cells)
        return FAIL(GrB_INVALID_VALUE, "a bitmap of %" PRIu64 " cells cannot have %" PRIu64 " entries", cells,
                    components->entries);
    if (components->sparsity == GxB_FULL)
        components->entries = cells;
    if (!sparsity_is_compressed(components->sparsity) || offsets->width == 0)
        return GrB_SUCCESS;
    TRY(check_offer(components, offsets, ARRAY_OFFSETS, false));
    uint64_t last = list_at((IndexList){.data = offsets->array.data, .width = offsets->width},
                            components_length(components, ARRAY_OFFSETS) - 1);
    if (components->entries != ENTRIES_UNSTATED && components->entries != last)
        return FAIL(GrB_INVALID_VALUE,
                    "the last offset is %" PRIu64 ", and there should be %" PRIu64 " entries", last,
                    components->entries);
    components->entries = last;
    return GrB_SUCCESS;
}

static bool is_offered(const Components *components, const Offer *offers, ArrayRole role) {
    return sparsity_uses(components->sparsity, role) && offers[role].width > 0;
}

static GrB_Info check_offers(Components *components, const Offer *offers, bool is_secure) {
    TRY(check_dimensions(components->rows, components->columns));
    TRY(count_entries(components, &offers[ARRAY_OFFSETS]));
    for (ArrayRole role = 0; role < ARRAY_COUNT; role++) {
        if (!is_offered(components, offers, role))
            continue;
        const HostArray *array = &offers[role].array;
        TRY(check_offer(components, &offers[role], role, is_secure));
        for (ArrayRole other = 0; other < role && array->data; other++)
            if (is_offered(components, offers, other) && offers[other].array.data == array->data &&
                (array->release || offers[other].array.release))
                return FAIL(GrB_INVALID_VALUE, "%s is also %s, and would be freed twice", array_name(role),
                            array_name(other));
    }
    return GrB_SUCCESS;
}

static Buffer *adopt(Scope *scope, const Offer *offer, uint64_t length) {
    Buffer *buffer = scope_buffer(scope, lesser(length, offered_length(offer)), offer->width);
    if (buffer && offer->array.data)
        buffer_adopt(buffer, offer->array);
    return buffer;
}

static Buffer *offsets_of_one_line(Scope *scope, uint64_t entries) {
    Buffer *buffer = scope_buffer(scope, 2, sizeof entries);
    uint64_t *offsets = host_write(scope, buffer);
    if (offsets) {
        offsets[0] = 0;
        offsets[1] = entries;
    }
    return buffer;
}

void components_pack(Scope *scope, Matrix *object, Components components, const Offer *offers,
                     GrB_Descriptor desc) {
    bool is_secure = desc && desc->secure_import;
    if (!scope_failed(scope))
        scope->status = check_offers(&components, offers, is_secure);
    uint64_t elements = 0;
    for (ArrayRole role = 0; role < ARRAY_COUNT && !scope_failed(scope); role++) {
        uint64_t length = components_length(&components, role);
        if (!sparsity_uses(components.sparsity, role))
            continue;
        components.buffers[role] = offers[role].width > 0 ? adopt(scope, &offers[role], length)
                                                          : offsets_of_one_line(scope, components.entries);
        elements += role == ARRAY_VALUES ? 0 : length;
    }
    if (!scope_failed(scope) && (is_secure || elements <= ALWAYS_CHECKED || !round_trip_end(&components)))
        components_verify(scope, &components, is_secure);
    if (!scope_failed(scope))
        components_store(object, &components);
    for (ArrayRole role = 0; role < ARRAY_COUNT && scope_failed(scope); role++)
        if (components.buffers[role] && offers[role].array.data)
            (void)buffer_give_away(components.buffers[role]);
}
