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
