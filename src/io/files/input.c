#include "io/files/input.h"

#include "io/files/byte_source.h"
#include "io/files/zip_directory.h"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

// ---- Failures. The source keeps the first, since libarchive passes over some that its callbacks report.

static bool is_sound(const InputFile *input) {
    return input->source->failure == GrB_SUCCESS;
}

static GrB_Info status_of(const InputFile *input) {
    if (input->source->failure == GrB_OUT_OF_MEMORY)
        return io_out_of_memory(input->name);
    return is_sound(input) ? GrB_SUCCESS
                           : IO_REFUSE(whole_input(input->name), "cannot be read: %s", input->source->cause);
}

static void fail_in_archive(InputFile *input) {
    const char *cause = archive_error_string(input->archive);
    byte_source_fail(input->source, cause ? cause : "truncated or damaged data");
}

// ---- Opening

static la_ssize_t supply_block(struct archive *archive, void *context, const void **bytes) {
    (void)archive;
    InputFile *input = context;
    TextSpan block = byte_source_take(input->source);
    size_t size = text_length(block), unpadded = size;
    while (unpadded > 0 && block.begin[unpadded - 1] == '\0')
        unpadded--;
    if (unpadded > 0)
        input->unpadded_bytes = input->supplied_bytes + unpadded;
    input->supplied_bytes += size;
    *bytes = block.begin;
    return is_sound(input) ? (la_ssize_t)size : ARCHIVE_FATAL;
}

static la_int64_t seek_source(struct archive *archive, void *input, la_int64_t offset, int whence) {
    (void)archive;
    int64_t reached = byte_source_seek(((InputFile *)input)->source, offset, whence);
    return reached >= 0 ? reached : ARCHIVE_FATAL;
}

// If libarchive lacks a compression library, it would run a program instead.
static void support_filters(struct archive *archive) {
    archive_read_support_filter_compress(archive);
    if (archive_bzlib_version())
        archive_read_support_filter_bzip2(archive);
    if (archive_libzstd_version())
        archive_read_support_filter_zstd(archive);
    if (archive_liblz4_version())
        archive_read_support_filter_lz4(archive);
    if (archive_liblzma_version()) {
        archive_read_support_filter_xz(archive);
        archive_read_support_filter_lzip(archive);
        archive_read_support_filter_lzma(archive);
    }
}

// Without the option, libarchive stops at tar's end mark, which is before the checksum around the archive.
// With it, libarchive would read /dev/zero for ever.
static void support_tar(InputFile *input) {
    TextSpan start = input->source->unread;
    if (text_is_empty(start) || *start.begin == '\0')
        return;
    archive_read_support_format_tar(input->archive);
    if (archive_read_set_format_option(input->archive, "tar", "read_concatenated_archives", "1") !=
        ARCHIVE_OK)
        fail_in_archive(input);
}

static void open_archive(InputFile *input) {
    struct archive *archive = input->archive;
    if (!input->source->is_zip) {
        support_filters(archive);
        support_tar(input);
        archive_read_support_format_raw(archive);
        archive_read_support_format_empty(archive);
    } else if (input->stored_bytes > 0) {
        archive_read_support_format_zip(archive);
        archive_read_set_seek_callback(archive, seek_source);
    } else {
        archive_read_support_format_zip_streamable(archive);
    }
    // A filter that fails while the format is being guessed makes the file look empty, but leaves its error.
    if (archive_read_open(archive, input, NULL, supply_block, NULL) != ARCHIVE_OK ||
        archive_errno(archive) != 0)
        fail_in_archive(input);
    // The file counts as a filter, and only the one that reads it can be checked at the end.
    if (archive_filter_count(archive) > 2)
        byte_source_fail(input->source, "it is compressed more than once");
}

static void look_ahead(InputFile *input);

GrB_Info input_open(InputFile *input, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    int descriptor = is_stdin ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    *input = (InputFile){.name = is_stdin ? "<stdin>" : path};
    if (descriptor < 0)
        return IO_REFUSE(whole_input(*path ? input->name : "\"\""), "cannot be read: %s", strerror(errno));
    struct stat facts;
    if (fstat(descriptor, &facts) == 0 && S_ISREG(facts.st_mode) && lseek(descriptor, 0, SEEK_CUR) == 0)
        input->stored_bytes = (uint64_t)facts.st_size;

    input->archive = archive_read_new();
    input->source = input->archive ? byte_source_open(descriptor) : NULL;
    if (!input->source) {
        close(descriptor);
        return io_out_of_memory(input->name);
    }
    open_archive(input);
    look_ahead(input);
    return status_of(input);
}

void input_close(InputFile *input) {
    archive_read_free(input->archive);
    free(input->member_path);
    byte_source_close(input->source);
}

// ---- Members

// The filters for bzip2, lz4 and lzip take a cut or damaged header of a later stream for the end of the file.
static void check_end(InputFile *input) {
    struct archive *archive = input->archive;
    if (input->is_archive && archive_filter_bytes(archive, 0) == archive_read_header_position(archive))
        byte_source_fail(input->source, "the tar archive is truncated");
    uint64_t consumed = (uint64_t)archive_filter_bytes(archive, -1);
    for (const void *rest = NULL;
         input->unpadded_bytes <= consumed && supply_block(archive, input, &rest) > 0;)
        ;
    if (input->unpadded_bytes > consumed)
        byte_source_fail(input->source, "the compressed data are truncated or damaged");
}

static void check_zip_end(InputFile *input) {
    if (input->stored_bytes > 0) {
        int64_t tail_start = (int64_t)input->stored_bytes - SOURCE_BLOCK_BYTES;
        byte_source_seek(input->source, tail_start > 0 ? tail_start : 0, SEEK_SET);
    }
    while (!text_is_empty(byte_source_take(input->source)))
        ;
    if (zip_candidates_listed(input->source->latest) > input->zip_candidates_seen)
        byte_source_fail(input->source, "the zip archive is truncated or damaged");
}

// Only zip's directory tells a link from a file, so there a link counts as a member, as it must in a pipe.
static bool is_member(const InputFile *input, struct archive_entry *entry) {
    return input->source->is_zip ? archive_entry_filetype(entry) != AE_IFDIR
                                 : archive_entry_filetype(entry) == AE_IFREG;
}

// Leaves the current member, and finds the next or checks the end.
static void look_ahead(InputFile *input) {
    input->is_within_member = false;
    while (is_sound(input) && !input->upcoming) {
        struct archive_entry *entry = NULL;
        int status = archive_read_next_header(input->archive, &entry);
        int format = archive_format(input->archive);
        input->is_archive = format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY;
        if (status == ARCHIVE_EOF) {
            (input->source->is_zip ? check_zip_end : check_end)(input);
            return;
        }
        // A warning is about a path that the locale cannot spell.
        if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
            fail_in_archive(input);
        else if (is_member(input, entry))
            input->upcoming = entry;
    }
}

GrB_Info input_next_member(InputFile *input, const char **path) {
    if (input->is_within_member)
        look_ahead(input);
    IO_TRY(status_of(input));
    // libarchive sees no member in an empty file.
    struct archive_entry *entry = input->upcoming;
    if (!entry && (input->is_archive || input->member_path))
        return GrB_NO_VALUE;
    const char *found = input->is_archive ? archive_entry_pathname(entry) : input->name;
    free(input->member_path);
    *path = input->member_path = strdup(found ? found : "?");
    if (!*path)
        return io_out_of_memory(input->name);
    input->zip_candidates_seen += zip_is_candidate(text_of(*path));
    input->upcoming = NULL;
    input->is_within_member = entry != NULL;
    input->is_special_member = entry && archive_entry_filetype(entry) != AE_IFREG;
    return GrB_SUCCESS;
}

static size_t read_member(InputFile *input, char *to, size_t capacity) {
    size_t count = 0;
    while (count < capacity && input->is_within_member && is_sound(input)) {
        la_ssize_t added = archive_read_data(input->archive, to + count, capacity - count);
        if (added > 0)
            count += (size_t)added;
        else if (added < 0)
            fail_in_archive(input);
        else
            look_ahead(input);
    }
    return count;
}

GrB_Info input_read(InputFile *input, char *to, size_t capacity, size_t *count) {
    *count = 0;
    if (input->is_special_member)
        return IO_REFUSE(whole_input(input->name), "'%s' in the archive is not a regular file",
                         text_excerpt_of(text_of(input->member_path)).string);
    *count = read_member(input, to, capacity);
    if (input->progress && is_sound(input)) {
        uint64_t done = input->source->offset, total = input->stored_bytes;
        input->progress(total > 0 && done > total ? total : done, total, input->progress_data);
    }
    return status_of(input);
}

static bool is_packed(const InputFile *input) {
    return input->source->is_gzip || input->source->is_zip || archive_filter_count(input->archive) > 1;
}

bool input_is_plain(const InputFile *input) {
    return input->stored_bytes > 0 && !input->is_archive && !is_packed(input);
}

// Only so much is read in search of a checksum after a refusal, since the input may be huge or endless.
GrB_Info input_confirm(InputFile *input, GrB_Info outcome) {
    enum { MOST_BYTES_AFTER_REFUSAL = 64 << 20 };
    char ignored[1 << 14];
    if (!input->source)
        return outcome;
    bool has_checksum = is_packed(input);
    for (uint64_t done = 0; has_checksum && input->is_within_member && is_sound(input) &&
                            (outcome == GrB_SUCCESS || done < MOST_BYTES_AFTER_REFUSAL);)
        done += read_member(input, ignored, sizeof ignored);
    return is_sound(input) ? outcome : status_of(input);
}
