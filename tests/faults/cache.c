// The kernel cache on disk when it is damaged, cannot be written, or is being written by another process.
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "opencl/disk_cache.h"
#include "parts.h"
#include "support/settings.h"

static char path[PATH_MAX];
static unsigned char whole[1 << 22];
static size_t whole_size;

static Trial one_kernel(void) {
    static const Setting full = {.name = "full", .shape = FULL, .is_blocking = true};
    return (Trial){.scenario = scenario_named("matrix_apply"), .setting = &full, .device = "opencl"};
}

static void expect_builds(const char *situation, long from_source, long from_binary) {
    driver_source_builds = driver_binary_builds = 0;
    trial_run(one_kernel());
    expect(driver_source_builds == from_source && driver_binary_builds == from_binary,
           "with %s, %ld programs came from source and %ld from the cache", situation,
           (long)driver_source_builds, (long)driver_binary_builds);
}

// Leaves the first one's path.
static size_t count_files(void) {
    glob_t found = {0};
    size_t count = glob("cache/*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    if (count > 0)
        snprintf(path, sizeof path, "%s", found.gl_pathv[0]);
    globfree(&found);
    return count;
}

static void write_file(size_t size) {
    FILE *file = fopen(path, "wbe");
    expect(file && fwrite(whole, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

static void remove_file(void) {
    remove(path);
}

// No damaged binary may reach the driver, and the file is made good.
static void check_damage(void) {
    size_t places[] = {
        0, 100, strlen((char *)whole), strlen((char *)whole) + 3, whole_size / 2, whole_size - 1};
    for (size_t k = 0; k < LENGTH_OF(places); k++) {
        write_file(places[k]);
        expect_builds("a truncated file", 1, 0);
        whole[places[k]] ^= 1;
        write_file(whole_size);
        whole[places[k]] ^= 1;
        expect_builds("an altered file", 1, 0);
        expect_builds("a mended file", 0, 1);
    }
    expect(remove(path) == 0 && mkfifo(path, S_IRWXU) == 0, "cannot make a pipe");
    expect_builds("a pipe for a file", 1, 0);
    expect(remove(path) == 0 && mkdir(path, S_IRWXU) == 0, "cannot make a folder");
    expect_builds("a folder for a file", 1, 0);
    expect(count_files() == 1 && remove(path) == 0, "a fusion was left behind");
}

// Root may write anywhere, and so takes another user's part. The driver has its program by now.
static void check_unwritable(void) {
    bool is_root = geteuid() == 0;
    write_file(whole_size);
    expect(chmod(".", 0755) == 0 && chmod(path, 0444) == 0 && chmod("cache", 0555) == 0 &&
               (!is_root || seteuid(65534) == 0),
           "cannot make the cache read-only");
    size_t size = 0;
    unsigned char *binary = disk_cache_load((char *)whole, &size);
    expect(binary, "a read-only cache was not read");
    free(binary);
    disk_cache_store("another key", whole, 100);
    expect((!is_root || seteuid(0) == 0) && chmod("cache", 0700) == 0 && count_files() == 1,
           "a read-only cache has changed");

    setenv("GRAPNEL_CACHE_DIR", "/dev/null/cache", 1);
    expect_builds("a folder that cannot exist", 1, 0);
    expect_builds("a folder that still cannot exist", 1, 0);
    setenv("GRAPNEL_CACHE_DIR", "cache", 1);

    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50, limit.rlim_max});
    disk_cache_store("another key", whole, 100);
    setrlimit(RLIMIT_FSIZE, &limit);
    expect(count_files() == 1, "a full disk was left with part of a file");
}

// Each writer stores a binary of its own length and content under one key, until it is killed.
static void check_other_writers(void) {
    enum { WRITERS = 2, UNIT = 50000, READS = 300 };
    pid_t writers[WRITERS];
    memset(whole, 1, UNIT);
    disk_cache_store("shared key", whole, UNIT);
    for (size_t k = 0; k < WRITERS; k++) {
        writers[k] = fork();
        if (writers[k] != 0)
            continue;
        alarm(HANG_SECONDS);
        memset(whole, (int)k + 2, (k + 2) * UNIT);
        while (true)
            disk_cache_store("shared key", whole, (k + 2) * UNIT);
    }
    bool is_whole = true;
    for (size_t reads = 0, size = 0; reads < READS && is_whole; reads += size > UNIT) {
        unsigned char *binary = disk_cache_load("shared key", &size);
        is_whole = expect(binary && size == (size_t)binary[0] * UNIT && binary[size - 1] == binary[0],
                          "a reader did not get one writer's whole binary");
        free(binary);
    }
    for (size_t k = 0; k < WRITERS; k++)
        expect(writers[k] > 0 && kill(writers[k], SIGKILL) == 0 && waitpid(writers[k], NULL, 0) > 0,
               "a writer did not run");
}

void check_cache(void) {
    // The self-test's verdict is not kept in the folder whose files are counted.
    start_library();
    MUST(gn_device_select("opencl"));
    setenv("GRAPNEL_CACHE_DIR", "cache", 1);
    set_tuning("cache_binaries", 1);
    expect_builds("no cache", 1, 0);
    FILE *file = count_files() == 1 ? fopen(path, "rbe") : NULL;
    if (!expect(file, "the cache does not have one file"))
        return;
    whole_size = fread(whole, 1, sizeof whole, file);
    fclose(file);
    expect_builds("a warm cache", 0, 1);
    Trial warm = one_kernel(), cold = warm;
    cold.before = remove_file;
    for (Fault fault = 0; fault <= FAULT_REFUSAL; fault++) {
        trial_sweep(cold, fault);
        trial_sweep(warm, fault);
    }
    check_damage();
    check_unwritable();
    check_other_writers();
}
