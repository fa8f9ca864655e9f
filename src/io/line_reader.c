#include "io/line_reader.h"

#include <archive.h>

// The buffer's size is also the longest line.
enum { BUFFER_BYTES = 1 << 20, FILE_BLOCK_BYTES = 1 << 16 };

static GrB_Info refuse_unreadable(const line_reader *reader) {
    int code = archive_errno(reader->archive);
    // libarchive marks damaged data with EILSEQ or a negative code, and passes on the system's other codes.
    const char *cause = code > 0 && code != EILSEQ ? strerror(code) : archive_error_string(reader->archive);
    return IO_REFUSE(whole_input(reader->place.name), "cannot be read: %s", cause ? cause : "damaged data");
}

GrB_Info line_reader_open(line_reader *reader, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    *reader = (line_reader){.place = whole_input(is_stdin ? "<stdin>" : path),
                            .archive = archive_read_new(),
                            .buffer = malloc(BUFFER_BYTES)};
    if (!reader->archive || !reader->buffer)
        return IO_FAIL(GrB_OUT_OF_MEMORY, reader->place, "out of memory");
    reader->unread = (text_span){reader->buffer, reader->buffer};

    archive_read_support_filter_all(reader->archive);
    archive_read_support_format_raw(reader->archive);
    archive_read_support_format_empty(reader->archive);
    if (archive_read_open_filename(reader->archive, is_stdin ? NULL : path, FILE_BLOCK_BYTES) != ARCHIVE_OK)
        return refuse_unreadable(reader);
    struct archive_entry *entry = NULL;
    int status = archive_read_next_header(reader->archive, &entry);
    reader->at_end = status == ARCHIVE_EOF;
    return status == ARCHIVE_OK || reader->at_end ? GrB_SUCCESS : refuse_unreadable(reader);
}

void line_reader_close(line_reader *reader) {
    archive_read_free(reader->archive);
    free(reader->buffer);
}

// Moves the unfinished line to the front, and reads on behind it.
static GrB_Info refill(line_reader *reader) {
    size_t kept = (size_t)(reader->unread.end - reader->unread.begin);
    if (kept == BUFFER_BYTES) {
        reader->place.line++;
        return IO_REFUSE(reader->place, "the line is longer than 1 MiB");
    }
    memmove(reader->buffer, reader->unread.begin, kept);
    la_ssize_t added = archive_read_data(reader->archive, reader->buffer + kept, BUFFER_BYTES - kept);
    if (added < 0)
        return refuse_unreadable(reader);
    reader->at_end = added == 0;
    reader->unread = (text_span){reader->buffer, reader->buffer + kept + added};
    return GrB_SUCCESS;
}

static const char *find_newline(text_span text) {
    return memchr(text.begin, '\n', (size_t)(text.end - text.begin));
}

GrB_Info line_reader_next(line_reader *reader, text_span *line) {
    const char *newline = find_newline(reader->unread);
    for (; !newline && !reader->at_end; newline = find_newline(reader->unread)) {
        GrB_Info status = refill(reader);
        if (status != GrB_SUCCESS)
            return status;
    }
    if (text_is_empty(reader->unread))
        return GrB_NO_VALUE;
    *line = (text_span){reader->unread.begin, newline ? newline : reader->unread.end};
    reader->unread.begin = newline ? newline + 1 : reader->unread.end;
    if (++reader->place.line == 1)
        text_take_prefix(line, "\xEF\xBB\xBF"); // the UTF-8 byte order mark
    return GrB_SUCCESS;
}
