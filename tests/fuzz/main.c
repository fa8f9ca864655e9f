// What libFuzzer calls. GRAPNEL_FUZZ_TARGET names the target.
#include "fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static FuzzTarget *target;
    if (!target) {
        const char *name = getenv("GRAPNEL_FUZZ_TARGET");
        target = name ? fuzz_target_named(name) : NULL;
        REQUIRE(target);
        fuzz_start();
    }
    fuzz_run(target, (FuzzInput){bytes, size});
    return 0;
}
