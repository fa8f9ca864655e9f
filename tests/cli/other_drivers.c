// Analyses at the device's own sizes, with fusion. Mesa 25.0 once got both wrong.
#include "cli/command.h"
#include "support/settings.h"

#include <math.h>

// The output is no longer valid afterwards.
static void require_driver_of(const json_t *output) {
    char name[256];
    snprintf(name, sizeof name, "%s", string_at(output, "device"));
    const json_t *devices = json_object_get(json_of(GRAPNEL("devices", "--json")), "devices");
    size_t k = 0;
    while (strcmp(string_at(json_array_get(devices, k), "name"), name) != 0)
        k++;
    const json_t *device = json_array_get(devices, k);
    require_intended_driver(string_at(device, "platform"), string_at(device, "driver"));
}

Test(other_drivers, count_triangles) {
    const json_t *output = json_of(GRAPNEL("triangles", "gen:kron:12", "--device", "opencl", "--json"));
    expect_tasks_only_on("opencl", output);
    cr_expect_eq(number_at(output, "triangles"), 486654);
    require_driver_of(output);
}

Test(other_drivers, rank_in_single_precision_unasked_without_fp64) {
    const json_t *devices = json_object_get(json_of(GRAPNEL("devices", "--json")), "devices");
    bool has_fp64 = json_is_true(json_object_get(json_array_get(devices, 0), "has_fp64"));
    const json_t *output = json_of(GRAPNEL("pagerank", "gen:kron:12", "--ignore-weights", "--device",
                                           has_fp64 ? "cpu" : "opencl:0", "--json"));
    cr_expect_str_eq(string_at(output, "precision"), has_fp64 ? "double" : "single");
    cr_expect_eq(json_object_get(output, "note") == NULL, has_fp64);
    cr_expect_gt(number_at(json_object_get(output, "tasks"), has_fp64 ? "cpu" : "opencl"),
                 number_at(output, "iterations"));
}

Test(other_drivers, rank_in_single_precision) {
    const json_t *output = json_of(GRAPNEL("pagerank", "gen:kron:12", "--ignore-weights", "--precision",
                                           "single", "--tolerance", "1e-6", "--device", "opencl", "--json"));
    const json_t *first = json_array_get(json_object_get(output, "top"), 0);
    cr_expect_gt(number_at(json_object_get(output, "tasks"), "opencl"), number_at(output, "iterations"));
    cr_expect_str_eq(string_at(first, "vertex"), "2502");
    cr_expect_lt(fabs(number_at(first, "score") - 0.014102255), 1e-6);
    require_driver_of(output);
}
