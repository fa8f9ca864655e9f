#include "base/timeline.h"

#include <pthread.h>
#include <stdio_ext.h>

#include "base/trace.h"

enum { NAMED_LANES = 128 };

static const char ending[] = "\n]}\n";

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static FILE *file;
static double origin;
static bool is_named[2][NAMED_LANES];

// The next span overwrites the ending.
static void write_ending(void) {
    (void)fputs(ending, file);
    (void)fseek(file, -(long)strlen(ending), SEEK_CUR);
}

GrB_Info timeline_open(const char *path) {
    file = fopen(path, "we");
    if (!file)
        return FAIL(GrB_INVALID_VALUE, "cannot write %s: %s", path, strerror(errno));
    origin = clock_seconds();
    (void)fputs("{\"traceEvents\": [\n"
                "{\"ph\": \"M\", \"name\": \"process_name\", \"pid\": 1, \"args\": {\"name\": \"device\"}},\n"
                "{\"ph\": \"M\", \"name\": \"process_name\", \"pid\": 2, \"args\": {\"name\": \"host\"}}",
                file);
    write_ending();
    return GrB_SUCCESS;
}

bool timeline_is_open(void) {
    return file != NULL;
}

static void write_text(const char *key, const char *text) {
    (void)fprintf(file, "\"%s\": \"", key);
    for (const char *next = text ? text : ""; *next; next++)
        (void)fprintf(file, (unsigned char)*next < ' ' || *next == '"' || *next == '\\' ? "\\u%04x" : "%c",
                      *next);
    (void)fputc('"', file);
}

// The time is written in microseconds, with a decimal point whatever the locale.
static void write_time(const char *key, double seconds) {
    long long nanoseconds = llround(1e9 * fmax(seconds, 0));
    (void)fprintf(file, "\"%s\": %lld.%03lld, ", key, nanoseconds / 1000, nanoseconds % 1000);
}

void timeline_add(Span span) {
    pthread_mutex_lock(&lock);
    int process = span.on_host ? 2 : 1;
    if (span.lane < NAMED_LANES && !is_named[span.on_host][span.lane]) {
        is_named[span.on_host][span.lane] = true;
        (void)fprintf(file,
                      ",\n{\"ph\": \"M\", \"name\": \"thread_name\", \"pid\": %d, \"tid\": %u, "
                      "\"args\": {\"name\": \"%s %u\"}}",
                      process, span.lane, span.on_host ? "thread" : "queue", span.lane);
    }
    (void)fprintf(file, ",\n{\"ph\": \"X\", \"pid\": %d, \"tid\": %u, ", process, span.lane);
    write_time("ts", span.start - origin);
    write_time("dur", span.end - span.start);
    write_text("name", span.name);
    (void)fputs(", \"args\": {", file);
    write_text("implementation", span.implementation);
    (void)fputs(", ", file);
    write_text("task", span.task);
    (void)fputs("}}", file);
    write_ending();
    pthread_mutex_unlock(&lock);
}

void timeline_abandon(void) {
    if (file)
        __fpurge(file);
    file = NULL;
}

void timeline_close(void) {
    if (file)
        (void)fclose(file);
    file = NULL;
}
