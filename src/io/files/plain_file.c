#include "io/files/plain_file.h"

#include "io/files/byte_source.h"

#include <unistd.h>

// The start of the file is read twice, and the bar must neither go back nor pass its end.
static void report_progress(const InputFile *input, uint64_t bytes_read) {
    uint64_t done = bytes_read > input->source->offset ? bytes_read : input->source->offset;
    if (input->progress)
        input->progress(done < input->stored_bytes ? done : input->stored_bytes, input->stored_bytes,
                        input->progress_data);
}

bool plain_file_read(void *to, size_t count, uint64_t position, void *plain_file) {
    PlainFile *file = plain_file;
    for (size_t done = 0; done < count;) {
        ssize_t added = pread(file->input->source->descriptor, (char *)to + done, count - done,
                              (off_t)(file->origin + position + done));
        if (added == 0 || (added < 0 && errno != EINTR)) {
            file->error = added == 0 ? EOF : errno;
            return false;
        }
        done += added > 0 ? (size_t)added : 0;
    }
    uint64_t bytes_read = atomic_fetch_add(&file->bytes_read, count) + count;
    if (pthread_equal(pthread_self(), file->caller))
        report_progress(file->input, bytes_read);
    return true;
}

GrB_Info plain_file_confirm(const PlainFile *file, GrB_Info outcome) {
    int error = file->error;
    if (error != 0)
        return IO_REFUSE(whole_input(file->input->name), "cannot be read: %s",
                         error == EOF ? "it was truncated meanwhile" : strerror(error));
    if (outcome == GrB_SUCCESS)
        report_progress(file->input, file->input->stored_bytes);
    return outcome;
}
