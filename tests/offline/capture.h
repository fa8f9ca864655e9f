// Every program that the library hands to OpenCL is also written to a folder, under its number and
// the names of the kernel files in it: 007.tiles.prelude.cl. Its path is printed once it is whole.
#ifndef OFFLINE_CAPTURE_H
#define OFFLINE_CAPTURE_H

void capture_into(const char *path);
unsigned programs_captured(void);

#endif
