#include "report.h"

#include <jansson.h>
#include <omp.h>

#include "check.h"
#include "grapnel_core.h"

static json_t *document;
static const char *json_path;
static unsigned right_count, wrong_count;
static double bandwidth;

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

void report_bandwidth(double bytes_per_second) {
    bandwidth = bytes_per_second;
    if (bandwidth == 0) {
        printf("%s has no room to measure the rate of a copy\n", device_name());
        return;
    }
    printf("%s copies %.1f GB/s, read plus written\n", device_name(), 1e-9 * bandwidth);
    json_object_set_new(document, "copy_bytes_per_second", json_real(bandwidth));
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

void report_graph(const char *name, const Csr *graph, uint64_t bytes, uint64_t device_bytes,
                  double load_seconds) {
    double per_entry = (double)bytes / graph->entries,
           device_per_entry = (double)device_bytes / graph->entries;
    printf("\n%s on %s: %u vertices, %u entries of %.2f bytes (%.2f on the device), loaded in %.1f s\n", name,
           device_name(), graph->size, graph->entries, per_entry, device_per_entry, load_seconds);
    print_headings();
    json_array_append_new(json_object_get(document, "graphs"),
                          json_pack("{s:s, s:I, s:I, s:f, s:f}", "name", name, "vertices",
                                    (json_int_t)graph->size, "entries", (json_int_t)graph->entries,
                                    "bytes_per_entry", per_entry, "device_bytes_per_entry",
                                    device_per_entry));
    flush();
}

static void set_real(json_t *entry, const char *key, double value) {
    json_object_set_new(entry, key, json_real(value));
}

static void set_count(json_t *entry, const char *key, uint64_t value) {
    json_object_set_new(entry, key, json_integer((json_int_t)value));
}

static void report_times(json_t *entry, const Timing *timing, const Result *peers, size_t peer_count) {
    printf("%11.4f %11.4f %11.3f %5u  ", timing->median_ms, timing->worst_ms, timing->cold_ms, timing->runs);
    set_real(entry, "median_ms", timing->median_ms);
    set_real(entry, "worst_ms", timing->worst_ms);
    set_real(entry, "cold_ms", timing->cold_ms);
    set_count(entry, "runs", timing->runs);
    json_t *ratios = json_object();
    for (size_t i = 0; i < peer_count; i++) {
        double ratio = peers[i].timing.median_ms / timing->median_ms;
        printf("%.3fx %s; ", ratio, peers[i].contestant);
        set_real(ratios, peers[i].contestant, ratio);
    }
    json_object_set_new(entry, "ratios", ratios);
}

static void report_preparation(json_t *entry, const Timing *timing) {
    printf("slowest is call %u, %.4g ms; ", timing->slowest_call, timing->slowest_ms);
    if (timing->compile_ms + timing->later_compile_ms > 0)
        printf("compiling %.1f ms + %.1f later; ", timing->compile_ms, timing->later_compile_ms);
    set_real(entry, "slowest_ms", timing->slowest_ms);
    set_count(entry, "slowest_call", timing->slowest_call);
    set_real(entry, "compile_ms", timing->compile_ms);
    set_real(entry, "later_compile_ms", timing->later_compile_ms);
}

static void report_bytes(json_t *entry, const Timing *timing, bool is_on_device) {
    if (timing->least_bytes > 0)
        set_count(entry, "least_bytes", timing->least_bytes);
    if (timing->least_bytes > 0 && is_on_device && bandwidth > 0) {
        double share = (double)timing->least_bytes / (1e-3 * timing->median_ms) / bandwidth;
        printf("%.4g MB at %.0f%% of a copy's rate; ", 1e-6 * (double)timing->least_bytes, 100 * share);
        set_real(entry, "share_of_limit", share);
    }
    set_count(entry, "peak_device_bytes", timing->peak_device_bytes);
    if (timing->peak_device_bytes > 0)
        printf("peak %.4g MB; ", 1e-6 * (double)timing->peak_device_bytes);
    if (timing->result_bytes > 0 && timing->peak_device_bytes >= timing->result_bytes) {
        double workspace = (double)timing->peak_device_bytes / (double)timing->result_bytes - 1;
        printf("workspace %.2f times the result; ", workspace);
        set_real(entry, "workspace_per_result", workspace);
    }
}

static void report_timing(json_t *entry, const Result *result, const Result *peers, size_t peer_count) {
    report_times(entry, &result->timing, peers, peer_count);
    if (result->choice) {
        json_object_set_new(entry, "choice", json_string(result->choice));
        report_bytes(entry, &result->timing, strcmp(result->choice, "opencl") == 0);
        report_preparation(entry, &result->timing);
    }
    printf("%s", result->timing.method);
    json_object_set_new(entry, "method", json_string(result->timing.method));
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
        report_timing(entry, result, peers, peer_count);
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
