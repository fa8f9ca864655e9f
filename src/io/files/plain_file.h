// A plain file is an input that is a regular file, and neither compressed nor an archive. Several threads may
// read its parts at once. It is not mapped, since a process dies if its mapped file is truncated.
#ifndef GRAPNEL_IO_FILES_PLAIN_FILE_H
#define GRAPNEL_IO_FILES_PLAIN_FILE_H

#include <pthread.h>
#include <stdatomic.h>

#include "io/files/input.h"

typedef struct {
    const InputFile *input;
    uint64_t origin;  // Positions count from this byte of the file.
    pthread_t caller; // Only this thread reports progress.
    _Atomic uint64_t bytes_read;
    atomic_int error; // It is an errno, or EOF if the file has become shorter.
} PlainFile;

// This is a gn_blob_reader, whose data is the PlainFile.
bool plain_file_read(void *to, size_t count, uint64_t position, void *plain_file);
// Passes on the outcome of parsing the file, unless a read has failed.
GrB_Info plain_file_confirm(const PlainFile *file, GrB_Info outcome);

#endif
