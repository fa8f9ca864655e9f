#include "must.h"

void must_succeed(GrB_Info info, const char *call) {
    if (info == GrB_SUCCESS)
        return;
    fprintf(stderr, "%s gave %d: %s\n", call, info, gn_last_error());
    _Exit(1);
}

void start_thread(pthread_t *thread, void *(*function)(void *), void *argument) {
    if (pthread_create(thread, NULL, function, argument) == 0)
        return;
    fputs("cannot start a thread\n", stderr);
    _Exit(1);
}

void *must_allocate(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size);
    if (block)
        return block;
    fputs("out of memory\n", stderr);
    _Exit(1);
}

uint64_t tasks_run(const char *device_or_name) {
    uint64_t tasks = 0;
    for (size_t i = 0; i < gn_implementation_count(); i++) {
        const gn_implementation_info *entry = gn_implementation_get(i);
        if (strcmp(entry->device, device_or_name) == 0 || strcmp(entry->name, device_or_name) == 0)
            tasks += gn_implementation_run_count(i);
    }
    return tasks;
}
