#include "openmp.h"

#include <omp.h>

#include "plain/tour.h"
#include "readers.h"

enum { CALLERS = 2, ASKED_FOR = 3 };

typedef struct {
    const char *name;
    int active_levels, is_dynamic, threads;
} Settings;

static const Settings alone = {"alone", 1, false, 1},
                      variants[] = {{"not nested", 1, false, ASKED_FOR},
                                    {"nested", 2, false, ASKED_FOR},
                                    {"nested and dynamic", 2, true, ASKED_FOR}};

// Returns the earlier ones.
static Settings adopt(Settings settings) {
    Settings earlier = {"", omp_get_max_active_levels(), omp_get_dynamic(), omp_get_max_threads()};
    omp_set_max_active_levels(settings.active_levels);
    omp_set_dynamic(settings.is_dynamic);
    omp_set_num_threads(settings.threads);
    return earlier;
}

static unsigned count_wrong(bool is_right, const char *what, const Settings *settings) {
    if (!is_right)
        fprintf(stderr, "wrong answer: %s, in a region that is %s\n", what, settings->name);
    return !is_right;
}

bool openmp_readers_get_right_answers(const char *device) {
    unsigned wrong = 0;
    for (const Settings *settings = variants; settings < variants + LENGTH_OF(variants); settings++) {
        Shared shared = shared_new(device);
        Settings earlier = adopt(*settings);
#pragma omp parallel for schedule(dynamic) num_threads(CALLERS) reduction(+ : wrong)
        for (size_t k = 0; k < reader_count; k++)
            wrong += count_wrong(readers[k].is_right(&shared), readers[k].name, settings);
        adopt(earlier);
        shared_free(&shared);
    }
    return wrong == 0;
}

bool openmp_callers_get_right_answers(void) {
    unsigned wrong = 0;
    Settings earlier = adopt(alone);
    for (const Stop *stop = tour; stop < tour + tour_length; stop++) {
        stop_pin(stop, "cpu");
        adopt(alone);
        uint64_t expected = stop_visit(stop, GrB_FP32);
        for (const Settings *settings = variants; settings < variants + LENGTH_OF(variants); settings++) {
            adopt(*settings);
#pragma omp parallel num_threads(CALLERS) reduction(+ : wrong)
            wrong += count_wrong(stop_visit(stop, GrB_FP32) == expected, stop->name, settings);
        }
    }
    adopt(earlier);
    MUST(gn_implementation_pin(NULL));
    return wrong == 0;
}
