#include "core/dispatch/history.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/tuning.h"
#include "opencl/disk_cache.h"

// A fact holds if the record under its key is its token.
typedef struct {
    char key[sizeof(struct utsname)];
    uint64_t token;
    bool held;         // when this process first asked
    atomic_bool holds; // as far as this process knows
} Fact;

static Fact has_gpu, wants_gpu;

static void recall(Fact *fact) {
    uint64_t record = 0;
    fact->held =
        tuning.learns && disk_cache_recall(fact->key, &record, sizeof record) && record == fact->token;
    fact->holds = fact->held;
}

static void note(Fact *fact, bool holds) {
    if (tuning.learns && atomic_exchange(&fact->holds, holds) != holds)
        disk_cache_store(fact->key, &(uint64_t){holds ? fact->token : ~fact->token}, sizeof fact->token);
}

// Where the system does not tell the command line, all programs count as one.
static uint64_t hash_of_command_line(void) {
    char text[4096];
    int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
    ssize_t length = file < 0 ? 0 : read(file, text, sizeof text);
    if (file >= 0)
        (void)close(file);
    return hash_bytes(text, length > 0 ? (size_t)length : 0);
}

// Machines with and without a GPU may share one cache. Command lines share a fixed number of records.
static void recall_both(void) {
    enum { RECORDS = 256 };
    struct utsname machine = {0};
    (void)uname(&machine);
    (void)snprintf(has_gpu.key, sizeof has_gpu.key, "a GPU on %s", machine.nodename);
    recall(&has_gpu);
    wants_gpu.token = hash_of_command_line();
    (void)snprintf(wants_gpu.key, sizeof wants_gpu.key, "command line %" PRIu64, wants_gpu.token % RECORDS);
    recall(&wants_gpu);
}

static Fact *recalled(Fact *fact) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, recall_both);
    return fact;
}

bool history_has_gpu(void) {
    return recalled(&has_gpu)->held;
}

void history_note_gpu(bool was_found) {
    note(recalled(&has_gpu), was_found);
}

bool history_wants_gpu(void) {
    return recalled(&wants_gpu)->held;
}

void history_note_want(bool wants) {
    note(recalled(&wants_gpu), wants);
}
