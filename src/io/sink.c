#include "io/sink.h"

#include "io/file_names.h"

#include <archive.h>
#include <archive_entry.h>

static GrB_Info refuse_unwritable(const OutputSink *sink, int code) {
    const char *cause = code > 0 ? strerror(code) : archive_error_string(sink->archive);
    return IO_REFUSE(whole_input(sink->name), "cannot write: %s", cause ? cause : strerror(EIO));
}

static GrB_Info relay(const OutputSink *sink, la_ssize_t result) {
    return result >= 0 ? GrB_SUCCESS : refuse_unwritable(sink, archive_errno(sink->archive));
}

GrB_Info sink_open(OutputSink *sink, const char *path) {
    *sink = (OutputSink){.name = strcmp(path, "-") == 0 ? "<stdout>" : path, .archive = archive_write_new()};
    if (!sink->archive)
        return io_out_of_memory(sink->name);
    if (!whole_file_open(&sink->file, path))
        return refuse_unwritable(sink, errno);
    const char *compression = compression_of_path(path);
    if (compression)
        IO_TRY(relay(sink, archive_write_add_filter_by_name(sink->archive, compression)));
    IO_TRY(relay(sink, archive_write_set_format_raw(sink->archive)));
    IO_TRY(relay(sink, archive_write_set_bytes_per_block(sink->archive, 0))); // no padding
    IO_TRY(relay(sink, archive_write_open_FILE(sink->archive, sink->file.stream)));
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        return io_out_of_memory(sink->name);
    archive_entry_set_filetype(entry, AE_IFREG);
    int result = archive_write_header(sink->archive, entry);
    archive_entry_free(entry);
    return relay(sink, result);
}

// libarchive counts what one call has written in an int.
GrB_Info sink_write(OutputSink *sink, const void *bytes, size_t size) {
    enum { MOST_AT_ONCE = 1 << 26 };
    for (size_t done = 0; done < size; done += MOST_AT_ONCE)
        IO_TRY(relay(sink, archive_write_data(sink->archive, (const char *)bytes + done,
                                              size - done < MOST_AT_ONCE ? size - done : MOST_AT_ONCE)));
    return GrB_SUCCESS;
}

GrB_Info sink_finish(OutputSink *sink) {
    IO_TRY(relay(sink, archive_write_close(sink->archive)));
    return fflush(sink->file.stream) == 0 ? GrB_SUCCESS : refuse_unwritable(sink, errno);
}

GrB_Info sink_commit(OutputSink *sink) {
    return whole_file_commit(&sink->file) ? GrB_SUCCESS : refuse_unwritable(sink, errno);
}

void sink_close(OutputSink *sink) {
    archive_write_free(sink->archive);
    whole_file_discard(&sink->file);
    *sink = (OutputSink){0};
}
