#include "report.h"

#include <jansson.h>
#include <omp.h>

#include "check.h"
#include "grapnel.h"

static json_t *document;
static const char *json_path;
static unsigned right_count, wrong_count;

static const char *device_name(void) {
    const gn_device_info *device = gn_device_in_use();
    return device ? device->name : "cpu";
}

static void flush(void) {
    fflush(stdout);
    // `auto` may open the device at any time.
    json_object_set_new(document, "device", json_string(device_name()));
    if (json_path && json_dump_file(document, json_path, JSON_INDENT(1) | JSON_REAL_PRECISION(6)) != 0)
        die("cannot write %s", json_path);
}

void report_begin(const Options *options) {
    json_path = options->json;
    document =
        json_pack("{s:n, s:i, s:I, s:[], s:{}, s:[], s:[], s:[]}", "device", "threads", omp_get_max_threads(),
                  "seed", (json_int_t)options->seed, "pins", "peers", "graphs", "results", "skipped");
    for (size_t i = 0; i < options->pins.count; i++)
        json_array_append_new(json_object_get(document, "pins"), json_string(options->pins.items[i]));
    printf("%d host threads, seed %" PRIu64 "\n", omp_get_max_threads(), options->seed);
    flush();
}

void report_peer(const char *name, bool present, const char *description) {
    printf("%s: %s%s\n", name, present ? "" : "absent: ", description);
    json_object_set_new(json_object_get(document, "peers"), name,
                        present ? json_string(description) : json_null());
    flush();
}

static void print_headings(void) {
    printf("%-17s %-12s %11s %11s %11s %5s  %s\n", "row", "library", "median ms", "worst ms", "cold ms",
           "runs", "speed against the peers; method");
}

void report_dense(const char *name, double set_up_seconds) {
    printf("\n%s on %s: arrays filled in %.1f s\n", name, device_name(), set_up_seconds);
    print_headings();
    flush();
}

void report_graph(const char *name, const Csr *graph, double load_seconds) {
    printf("\n%s on %s: %u vertices, %u entries, loaded in %.1f s\n", name, device_name(), graph->size,
           graph->entries, load_seconds);
    print_headings();
    json_array_append_new(json_object_get(document, "graphs"),
                          json_pack("{s:s, s:I, s:I}", "name", name, "vertices", (json_int_t)graph->size,
                                    "entries", (json_int_t)graph->entries));
    flush();
}

static void report_timing(json_t *entry, const Timing *timing, const Result *peers, size_t peer_count) {
    printf("%11.4f %11.4f %11.3f %5u  ", timing->median_ms, timing->worst_ms, timing->cold_ms, timing->runs);
    json_t *ratios = json_object();
    for (size_t i = 0; i < peer_count; i++) {
        double ratio = peers[i].timing.median_ms / timing->median_ms;
        printf("%.3fx %s; ", ratio, peers[i].contestant);
        json_object_set_new(ratios, peers[i].contestant, json_real(ratio));
    }
    printf("slowest is call %u, %.4g ms; %s", timing->slowest_call, timing->slowest_ms, timing->method);
    json_t *figures = json_pack("{s:f, s:f, s:f, s:f, s:i, s:i, s:s, s:o}", "median_ms", timing->median_ms,
                                "worst_ms", timing->worst_ms, "cold_ms", timing->cold_ms, "slowest_ms",
                                timing->slowest_ms, "slowest_call", (int)timing->slowest_call, "runs",
                                (int)timing->runs, "method", timing->method, "ratios", ratios);
    json_object_update(entry, figures);
    json_decref(figures);
}

void report_result(const Result *result, const Result *peers, size_t peer_count) {
    json_t *entry =
        json_pack("{s:s, s:s, s:s, s:s?, s:s?}", "graph", result->graph, "row", result->row, "library",
                  result->contestant, "tune", result->tune, "failure", result->failure);
    printf("%-17s %-12s ", result->row, result->contestant);
    if (result->failure) {
        printf("FAILED: %s", result->failure);
        wrong_count++;
    } else {
        report_timing(entry, &result->timing, peers, peer_count);
        right_count++;
    }
    if (result->tune)
        printf(" [%s]", result->tune);
    printf("\n");
    json_array_append_new(json_object_get(document, "results"), entry);
    flush();
}

void report_skip(const char *graph, const char *row, const char *reason) {
    printf("%-17s skipped: %s\n", row, reason);
    json_array_append_new(json_object_get(document, "skipped"),
                          json_pack("{s:s, s:s, s:s}", "graph", graph, "row", row, "reason", reason));
    flush();
}

bool report_end(void) {
    printf("\ndevice: %s\n%u right answers, %u failures\n", device_name(), right_count, wrong_count);
    flush();
    json_decref(document);
    return wrong_count == 0;
}
