// Fails each allocation and each OpenCL call of every operation in turn, and tries hostile surroundings.
// Usage: grapnel_faults [--full] [--only PATTERN] [PART]...
#define _GNU_SOURCE
#include <fnmatch.h>
#include <ftw.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/trace.h"
#include "parts.h"

Options options;

static const struct {
    const char *name;
    void (*run)(void);
} parts[] = {{"canaries", sweep_canaries},   {"cpu", sweep_cpu},
             {"opencl", sweep_opencl},       {"devices", check_devices},
             {"self_test", check_self_test}, {"cache", check_cache},
             {"compiling", check_compiling}, {"first_run", check_first_run},
             {"exit", check_exit},           {"fork", check_fork}};

enum { PART_COUNT = LENGTH_OF(parts) };

bool is_chosen(const Scenario *scenario, const char *quick_names) {
    if (options.only)
        return fnmatch(options.only, scenario->name, FNM_EXTMATCH) == 0;
    return options.is_full || !quick_names || fnmatch(quick_names, scenario->name, FNM_EXTMATCH) == 0;
}

void run_apart(void (*body)(void)) {
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(HANG_SECONDS);
        body();
        exit(EXIT_SUCCESS);
    }
    int status = -1;
    alarm(0);
    waitpid(child, &status, 0);
    expect(status == 0, "the process ended with %s %d", WIFSIGNALED(status) ? "signal" : "status",
           WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status));
}

static int remove_one(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

static long injected_so_far(void) {
    long sum = 0;
    for (Fault fault = 0; fault < FAULT_KINDS; fault++)
        sum += tally->injected[fault];
    return sum;
}

static void run_part(size_t part) {
    char folder[] = P_tmpdir "/grapnel-faults-XXXXXX";
    long injected = injected_so_far(), failed = tally->failed;
    double start = clock_seconds();
    snprintf(tally->current, sizeof tally->current, "%s", parts[part].name);
    if (!expect(mkdtemp(folder) && chdir(folder) == 0, "there is no folder to work in"))
        return;
    run_apart(parts[part].run);
    nftw(folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    printf("%-9s %7ld faults %5.0f s  %s\n", parts[part].name, injected_so_far() - injected,
           clock_seconds() - start, tally->failed == failed ? "right" : "WRONG");
}

static bool chooses_any_scenario(void) {
    size_t index = 0;
    while (scenario_at(index) && !is_chosen(scenario_at(index), NULL))
        index++;
    return scenario_at(index) != NULL;
}

// A bit for each part that is named, or 0 after a mistake.
static unsigned read_arguments(char **arguments) {
    unsigned named = 0;
    for (char **next = arguments; *next; next++) {
        size_t part = 0;
        while (part < PART_COUNT && strcmp(*next, parts[part].name) != 0)
            part++;
        if (part < PART_COUNT)
            named |= 1U << part;
        else if (strcmp(*next, "--full") == 0)
            options.is_full = true;
        else if (strcmp(*next, "--only") == 0 && next[1])
            options.only = *++next;
        else
            return 0;
    }
    return named ? named : UINT_MAX;
}

int main(int argc, char **argv) {
    unsigned named = argc > 0 ? read_arguments(argv + 1) : 0;
    tally = mmap(NULL, sizeof *tally, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (!named || tally == MAP_FAILED) {
        fputs("usage: grapnel_faults [--full] [--only PATTERN] "
              "[canaries|cpu|opencl|devices|self_test|cache|compiling|first_run|exit|fork]...\n",
              stderr);
        return 2;
    }
    if (!chooses_any_scenario()) {
        fprintf(stderr, "no scenario matches %s\n", options.only);
        return 2;
    }
    for (size_t part = 0; part < PART_COUNT; part++)
        if (named >> part & 1)
            run_part(part);
    printf("%ld faults injected:", injected_so_far());
    for (Fault fault = 0; fault < FAULT_KINDS; fault++)
        printf(" %ld %s%s", tally->injected[fault], fault_names[fault], fault + 1 < FAULT_KINDS ? "," : "\n");
    printf("%ld were recovered from, %ld gave a status and changed nothing, %ld left an object invalid\n",
           tally->recovered, tally->refused, tally->invalidated);
    printf("faults: %ld passed, %ld failed\n", tally->passed, tally->failed);
    return tally->failed == 0 ? 0 : 1;
}
