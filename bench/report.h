// The table on standard output and the JSON file. Both are complete after every call.
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "csr.h"
#include "measure.h"
#include "options.h"

typedef struct {
    const char *graph;
    const char *row;
    const char *contestant;
    const char *tune;    // NULL for the library's own settings
    const char *choice;  // of device, as device_choice gives it; NULL for another library
    const char *failure; // NULL if the answer was right
    Timing timing;
} Result;

void report_begin(const Options *options);
void report_peer(const char *name, bool present, const char *description);
// Of a copy within the device, in bytes read plus written per second. Later results give their share of it.
void report_bandwidth(double bytes_per_second);
// The bytes are those of Grapnel's arrays, and of the blocks that hold them on the device.
void report_graph(const char *name, const Csr *graph, uint64_t bytes, uint64_t device_bytes,
                  double load_seconds);
void report_dense(const char *name, double set_up_seconds);
// With the ratio of each peer's time to this one: above 1, Grapnel is faster.
void report_result(const Result *result, const Result *peers, size_t peer_count);
void report_skip(const char *graph, const char *row, const char *reason);
// Whether every result was right.
bool report_end(void);

#endif
