// An input reads the members of a file or of standard input, through libarchive. A file that is no archive is
// its own only member.
#ifndef GRAPNEL_IO_FILES_INPUT_H
#define GRAPNEL_IO_FILES_INPUT_H

#include "io/failure.h"
#include "io/text/text.h"

typedef struct {
    const char *name; // Messages use this name.
    struct ByteSource *source;
    struct archive *archive;
    struct archive_entry *upcoming; // This is the next member, once its header has been read.
    char *member_path;
    uint64_t stored_bytes;   // It is 0 if the size is unknown.
    uint64_t supplied_bytes; // libarchive has been given this many.
    uint64_t unpadded_bytes; // This counts them up to the last that is not zero.
    size_t zip_candidates_seen;
    gn_progress_callback progress;
    void *progress_data;
    bool is_archive;
    bool is_within_member;
    bool is_special_member; // Such a member, a link for example, has nothing to read.
} InputFile;

// "-" is standard input. The struct must not move while it is open. Close it even after a failure.
GrB_Info input_open(InputFile *input, const char *path);
void input_close(InputFile *input);

// Moves to the next member that is a file, or gives GrB_NO_VALUE. Its path is valid until the next call.
GrB_Info input_next_member(InputFile *input, const char **path);
// *count is less than `capacity` only at the member's end. At the last member's, all checksums have been
// verified.
GrB_Info input_read(InputFile *input, char *to, size_t capacity, size_t *count);
// Says whether the member is a whole regular file that is not compressed. See plain_file.h.
bool input_is_plain(const InputFile *input);
// Passes on the outcome of parsing the member, unless the rest of it shows that the file is damaged.
GrB_Info input_confirm(InputFile *input, GrB_Info outcome);

#endif
