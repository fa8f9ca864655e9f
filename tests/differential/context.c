#include "differential/context.h"

#include "differential/named_op.h"
#include "support/library.h"

static char current_episode[128] = "no episode";
static char current_step[1024];

void differential_start(const char *device) {
    library_start(device);
    library_use_several_threads();
    api_tables_open();
    named_ops_open();
}

void differential_stop(void) {
    named_ops_close();
    api_tables_close();
    library_stop();
}

void differential_stop_on(const char *device) {
    cr_assert_gt(tasks_on(device), 0, "no task ran on %s", device);
    for (size_t k = 0; k < gn_implementation_count(); k++) {
        const gn_implementation_info *entry = gn_implementation_get(k);
        if (strcmp(entry->device, device) != 0)
            cr_expect_eq(gn_implementation_run_count(k), 0, "%s ran though %s was selected", entry->name,
                         device);
    }
    differential_stop();
}

static uint64_t setting(const char *name, uint64_t otherwise) {
    const char *text = getenv(name);
    return text && *text ? strtoull(text, NULL, 10) : otherwise;
}

uint64_t context_seed(void) {
    return setting("GRAPNEL_TEST_SEED", 1);
}

uint64_t context_rounds(void) {
    uint64_t rounds = setting("GRAPNEL_TEST_ROUNDS", 1);
    return rounds ? rounds : 1;
}

uint64_t context_verbosity(void) {
    return setting("GRAPNEL_TEST_VERBOSE", 0);
}

void context_set_episode(unsigned episode, const char *pin) {
    snprintf(current_episode, sizeof current_episode, "episode %u%s%s", episode, pin ? ", pinning " : "",
             pin ? pin : "");
}

void context_set_step(const char *description) {
    snprintf(current_step, sizeof current_step, "%s", description);
    if (context_verbosity())
        fprintf(stderr, "%s: %s\n", current_episode, current_step);
}

void context_fail(const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    cr_assert_fail("GRAPNEL_TEST_SEED=%" PRIu64 ", %s\n%s\n%s", context_seed(), current_episode, current_step,
                   cause);
    abort();
}
