#include "io/input.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_BLOCK_BYTES = 1 << 16 };

static GrB_Info refuse_unreadable(InputFile *input) {
    int code = archive_errno(input->archive);
    // libarchive marks damaged data with EILSEQ, EINVAL or a negative code.
    bool is_from_system = code > 0 && code != EILSEQ && code != EINVAL;
    const char *cause = is_from_system ? strerror(code) : archive_error_string(input->archive);
    input->is_damaged = true;
    return IO_REFUSE(whole_input(input->name), "cannot be read: %s",
                     cause ? cause : "truncated or damaged data");
}

GrB_Info input_open(InputFile *input, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    // Given the path, libarchive would read a pipe to its end even after a refusal.
    *input = (InputFile){.name = is_stdin ? "<stdin>" : path,
                         .descriptor = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                                : open(path, O_RDONLY | O_CLOEXEC)};
    if (input->descriptor < 0)
        return IO_REFUSE(whole_input(*path ? input->name : "\"\""), "cannot be read: %s", strerror(errno));
    input->archive = archive_read_new();
    if (!input->archive)
        return io_out_of_memory(input->name);
    struct stat facts;
    if (fstat(input->descriptor, &facts) == 0 && S_ISREG(facts.st_mode))
        input->stored_bytes = (uint64_t)facts.st_size;

    // Not all of libarchive's: it runs other programs for some, and may take text for uuencode.
    static const int filters[] = {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2,   ARCHIVE_FILTER_XZ,
                                  ARCHIVE_FILTER_ZSTD, ARCHIVE_FILTER_LZ4,     ARCHIVE_FILTER_LZMA,
                                  ARCHIVE_FILTER_LZIP, ARCHIVE_FILTER_COMPRESS};
    for (size_t k = 0; k < sizeof filters / sizeof *filters; k++)
        archive_read_support_filter_by_code(input->archive, filters[k]);
    archive_read_support_format_tar(input->archive);
    archive_read_support_format_zip(input->archive);
    archive_read_support_format_raw(input->archive);
    archive_read_support_format_empty(input->archive);
    int status = archive_read_open_fd(input->archive, input->descriptor, FILE_BLOCK_BYTES);
    return status == ARCHIVE_OK ? GrB_SUCCESS : refuse_unreadable(input);
}

void input_close(InputFile *input) {
    archive_read_free(input->archive);
    if (input->descriptor >= 0)
        close(input->descriptor);
}

GrB_Info input_next_member(InputFile *input, const char **path) {
    struct archive_entry *entry = NULL;
    do {
        int status = archive_read_next_header(input->archive, &entry);
        if (status == ARCHIVE_EOF) {
            *path = input->name;
            input->is_empty = archive_format(input->archive) == ARCHIVE_FORMAT_EMPTY;
            return input->is_empty ? GrB_SUCCESS : GrB_NO_VALUE;
        }
        // A warning is about a path that the locale cannot spell.
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            return refuse_unreadable(input);
        input->is_archive = archive_format(input->archive) != ARCHIVE_FORMAT_RAW;
    } while (archive_entry_filetype(entry) != AE_IFREG);
    const char *inner = archive_entry_pathname(entry);
    *path = input->is_archive ? inner : input->name;
    if (!*path)
        *path = "?";
    return GrB_SUCCESS;
}

GrB_Info input_read(InputFile *input, char *to, size_t room, size_t *count) {
    *count = 0;
    for (la_ssize_t added = !input->is_empty; added > 0 && *count < room; *count += (size_t)added) {
        added = archive_read_data(input->archive, to + *count, room - *count);
        if (added < 0)
            return refuse_unreadable(input);
    }
    if (input->progress) {
        uint64_t done = (uint64_t)archive_filter_bytes(input->archive, -1);
        uint64_t total = input->stored_bytes;
        input->progress(total > 0 && done > total ? total : done, total, input->progress_data);
    }
    return GrB_SUCCESS;
}
