#include "core/dispatch/registry.h"

#include "core/dispatch/placement.h"

static const Catalog no_catalog;
const Catalog *installed_catalog = &no_catalog;
static gn_implementation_info infos[IMPLEMENTATION_LIMIT];
static _Atomic uint64_t task_counts[IMPLEMENTATION_LIMIT], nanoseconds[IMPLEMENTATION_LIMIT];
static Range entry_ranges[OPERATION_COUNT];
static _Atomic(const Implementation *) pins[OPERATION_COUNT];
static atomic_bool write_back_is_pinned;

void registry_install(const Catalog *installed) {
    installed_catalog = installed;
    for (size_t index = 0; index < installed_catalog->count; index++) {
        const Implementation *entry = installed_catalog->implementations[index];
        Range *range = &entry_ranges[entry->operation];
        *range = (Range){range->end ? range->begin : index, index + 1};
        infos[index] =
            (gn_implementation_info){.name = entry->name,
                                     .description = entry->description,
                                     .operation = installed_catalog->operations[entry->operation]->name,
                                     .format = entry->format,
                                     .device = entry->backend == BACKEND_CPU ? "cpu" : "opencl"};
    }
}

Range registry_entries_of(Operation operation) {
    return entry_ranges[operation];
}

const gn_implementation_info *registry_info(size_t index) {
    return index < installed_catalog->count ? &infos[index] : NULL;
}

void registry_count_task(size_t index) {
    counter_add(&task_counts[index], 1);
}

uint64_t registry_task_count(size_t index) {
    return index < installed_catalog->count ? task_counts[index] : 0;
}

Account registry_account(size_t index) {
    const Implementation *entry = installed_catalog->implementations[index];
    return (Account){entry->name, &nanoseconds[index], entry->backend == BACKEND_CPU};
}

GrB_Info registry_pin(const char *name) {
    if (!name) {
        for (size_t operation = 0; operation < OPERATION_COUNT; operation++)
            pins[operation] = NULL;
        write_back_is_pinned = false;
        return GrB_SUCCESS;
    }
    for (size_t index = 0; index < installed_catalog->count; index++) {
        const Implementation *entry = installed_catalog->implementations[index];
        if (strcmp(entry->name, name) != 0)
            continue;
        if (entry->backend == BACKEND_OPENCL)
            TRY(placement_open("opencl"));
        pins[entry->operation] = entry;
        if (installed_catalog->operations[entry->operation]->writes_back)
            write_back_is_pinned = true;
        return GrB_SUCCESS;
    }
    return FAIL(GrB_INVALID_VALUE, "there is no implementation named \"%s\"", name);
}

const Implementation *registry_pinned(Operation operation) {
    return pins[operation];
}

bool registry_pins_write_back(void) {
    return write_back_is_pinned;
}
