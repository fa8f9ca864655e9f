#include "fuzz/targets.h"

#include "base/memory.h"
#include "grapnel_io.h"

enum { LARGEST_BLOCK = 1 << 20 };

FuzzTarget *fuzz_target_named(const char *name) {
    static const struct {
        const char *name;
        FuzzTarget *target;
    } targets[] = {{"mtx", fuzz_mtx},       {"edges", fuzz_edges}, {"dimacs", fuzz_dimacs},
                   {"metis", fuzz_metis},   {"graph", fuzz_graph}, {"blob", fuzz_blob},
                   {"import", fuzz_import}, {"pack", fuzz_pack},   {"suitesparse", fuzz_suitesparse}};
    for (size_t k = 0; k < sizeof targets / sizeof *targets; k++)
        if (strcmp(targets[k].name, name) == 0)
            return targets[k].target;
    return NULL;
}

static void *allocate_little(size_t bytes) {
    return bytes <= LARGEST_BLOCK ? malloc(bytes) : NULL;
}

void fuzz_start(void) {
    MUST(GxB_init(GrB_NONBLOCKING, allocate_little, NULL, NULL, free));
    MUST(gn_device_select("cpu"));
}

bool fuzz_run(FuzzTarget *target, FuzzInput input) {
    // So that the message of an earlier input cannot pass for this one's.
    status_describe("%s", "");
    REQUIRE(gn_graph_load(NULL, NULL, NULL) == GrB_NULL_POINTER);
    size_t blocks = memory_live_blocks();
    bool is_taken = target(input);
    REQUIRE(memory_live_blocks() == blocks);
    return is_taken;
}

void fuzz_fail(const char *condition, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: not true: %s\nlatest messages:\n%s\n%s\n", file, line, condition,
                  gn_last_error(), gn_io_last_error());
    abort();
}

void *fuzz_copy(FuzzInput input, size_t size) {
    void *copy = calloc(size + !size, 1);
    REQUIRE(copy);
    return input.size ? memcpy(copy, input.begin, input.size < size ? input.size : size) : copy;
}
