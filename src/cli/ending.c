#include "cli/ending.h"

#include <stdlib.h>
#include <string.h>

// Only a process with LeakSanitizer has this function.
void check_for_leaks(void) __asm__("__lsan_do_leak_check") __attribute__((weak));

// The device's last spans reach a timeline in GrB_finalize.
static bool writes_timeline(void) {
    const char *trace = getenv("GRAPNEL_TRACE");
    return trace && strlen(trace) > 1;
}

static bool is_required;

void ending_make_orderly(void) {
    is_required = true;
}

bool ending_is_orderly(void) {
    const char *asked = getenv("GRAPNEL_ORDERLY_EXIT");
    return is_required || (asked && strcmp(asked, "1") == 0) || check_for_leaks || writes_timeline();
}
