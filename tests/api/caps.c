#include "api/caps.h"

#include <criterion/criterion.h>
#include <omp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { SPARE_BYTES = 512 << 20, CPU_SECONDS = 20 };

static struct rlimit earlier;

static rlim_t mapped_bytes(void) {
    char pages[32];
    FILE *file = fopen("/proc/self/statm", "r");
    cr_assert(file && fgets(pages, sizeof pages, file) && fclose(file) == 0);
    return strtoull(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE);
}

void caps_impose(void) {
    omp_set_num_threads(2);
    cr_assert_eq(getrlimit(RLIMIT_AS, &earlier), 0);
    cr_assert_eq(setrlimit(RLIMIT_AS, &(struct rlimit){mapped_bytes() + SPARE_BYTES, earlier.rlim_max}), 0);
    cr_assert_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){CPU_SECONDS, CPU_SECONDS}), 0);
    cr_assert_eq(mmap(NULL, 2UL * SPARE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), MAP_FAILED,
                 "the cap does not hold");
}

void caps_lift(void) {
    cr_assert_eq(setrlimit(RLIMIT_AS, &earlier), 0);
}
