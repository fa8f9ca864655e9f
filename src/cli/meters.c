#include "cli/meters.h"

#include <time.h>

#include "cli/progress.h"

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

uint64_t tasks_run_on(const char *device) {
    uint64_t count = 0;
    for (size_t k = 0; k < gn_implementation_count(); k++)
        if (strcmp(gn_implementation_get(k)->device, device) == 0)
            count += gn_implementation_run_count(k);
    return count;
}

void enter_stage(StageClock *clock, JobStage stage) {
    static const char *const labels[STAGE_COUNT] = {"loading", "computing", "computing", "writing"};
    double wall = seconds_now(), transfer = 0;
    gn_device_transfers(NULL, &transfer);
    if (clock->was_entered[clock->stage]) {
        clock->wall[clock->stage] += wall - clock->wall_mark;
        clock->transfer[clock->stage] += transfer - clock->transfer_mark;
    }
    clock->stage = stage;
    clock->was_entered[stage] = true;
    clock->wall_mark = wall;
    clock->transfer_mark = transfer;
    progress_step(labels[stage]);
}

static void report_placement(CliReport *report) {
    json_int_t cpu = (json_int_t)tasks_run_on("cpu"), opencl = (json_int_t)tasks_run_on("opencl");
    const gn_device_info *opened = gn_device_in_use();
    const char *device = opencl > 0 && opened ? opened->name : "cpu";
    report_member(report, "device", json_string(device));
    report_member(report, "tasks", json_pack("{sIsI}", "cpu", cpu, "opencl", opencl));
    report_line(report, "device", "%s", device);
    report_line(report, "tasks", "%lld on the CPU, %lld through OpenCL", cpu, opencl);
}

static double without_transfers(const StageClock *clock, JobStage stage) {
    return fmax(clock->wall[stage] - clock->transfer[stage], 0);
}

void report_meters(CliReport *report, StageClock *clock) {
    enter_stage(clock, SUMMING_UP);
    report_placement(report);
    double load = without_transfers(clock, LOADING), compute = without_transfers(clock, COMPUTING),
           write = without_transfers(clock, WRITING), transfer = 0;
    uint64_t bytes = 0;
    gn_device_transfers(&bytes, &transfer);
    report_member(report, "seconds", json_real(clock->wall[COMPUTING]));
    report_member(
        report, "times",
        json_pack("{sfsfsfsf}", "load", load, "transfer", transfer, "compute", compute, "write", write));
    report_member(report, "transfer_bytes", json_integer((json_int_t)bytes));
    report_line(report, "load", "%.4f s", load);
    report_line(report, "transfer", "%.4f s for %.1f MB", transfer, 1e-6 * (double)bytes);
    report_line(report, "compute", "%.4f s", compute);
    if (clock->was_entered[WRITING])
        report_line(report, "write", "%.4f s", write);
}
