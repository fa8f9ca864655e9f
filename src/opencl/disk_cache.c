// A file is named by the hash of its key, and holds the key, the binary's checksum, and the binary. Drivers
// crash on damaged binaries, so both are checked. Files appear whole, by renaming.
#include "opencl/disk_cache.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.h"
#include "base/memory.h"

static bool find_path(char path[PATH_MAX], const char *key) {
    static const char *const folders[][2] = {
        {"GRAPNEL_CACHE_DIR", ""}, {"XDG_CACHE_HOME", "/grapnel"}, {"HOME", "/.cache/grapnel"}};
    for (size_t k = 0; k < sizeof folders / sizeof folders[0]; k++) {
        const char *root = getenv(folders[k][0]);
        if (root && *root)
            return snprintf(path, PATH_MAX, "%s%s/%016" PRIx64 ".program", root, folders[k][1],
                            hash_bytes(key, strlen(key))) < PATH_MAX;
    }
    return false;
}

// Opening a pipe would wait for a writer.
static unsigned char *read_whole(const char *path, size_t *size) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return NULL;
    struct stat about;
    *size = fstat(file, &about) == 0 ? (size_t)about.st_size : 0;
    unsigned char *contents = memory_allocate(*size, 1);
    if (contents && read(file, contents, *size) != (ssize_t)*size)
        *size = 0;
    (void)close(file);
    return contents;
}

unsigned char *disk_cache_load(const char *key, size_t *size) {
    char path[PATH_MAX];
    size_t file_size = 0, key_size = strlen(key) + 1, header_size = key_size + sizeof(uint64_t);
    unsigned char *contents = find_path(path, key) ? read_whole(path, &file_size) : NULL;
    if (contents && file_size > header_size && memcmp(contents, key, key_size) == 0) {
        *size = file_size - header_size;
        uint64_t checksum = hash_bytes(contents + header_size, *size);
        if (memcmp(contents + key_size, &checksum, sizeof checksum) == 0)
            return memmove(contents, contents + header_size, *size);
    }
    memory_free(contents);
    return NULL;
}

bool disk_cache_recall(const char *key, void *record, size_t size) {
    size_t found = 0;
    unsigned char *contents = disk_cache_load(key, &found);
    bool is_hit = contents && found == size;
    if (is_hit)
        memcpy(record, contents, size);
    memory_free(contents);
    return is_hit;
}

static void make_folders_for(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool write_all(int file, const void *bytes, size_t size) {
    return write(file, bytes, size) == (ssize_t)size;
}

void disk_cache_store(const char *key, const void *binary, size_t size) {
    char path[PATH_MAX], temporary[PATH_MAX + 8];
    if (!find_path(path, key))
        return;
    make_folders_for(path);
    (void)snprintf(temporary, sizeof temporary, "%s.XXXXXX", path);
    int file = mkstemp(temporary);
    if (file < 0)
        return;
    uint64_t checksum = hash_bytes(binary, size);
    bool is_whole = write_all(file, key, strlen(key) + 1) && write_all(file, &checksum, sizeof checksum) &&
                    write_all(file, binary, size);
    if (close(file) != 0 || !is_whole || rename(temporary, path) != 0)
        (void)unlink(temporary);
}
