// Each price comes from one trial. Its amount of work doubles until it takes a few milliseconds, so measuring
// takes about as long on a slow device as on a fast one. The best of a few runs counts.
#include "opencl/prices.h"

#include "base/memory.h"
#include "base/portable.h"
#include "base/trace.h"
#include "opencl/device_state.h"
#include "opencl/disk_cache.h"
#include "opencl/pool.h"
#include "opencl/program.h"
#include "opencl/transfer.h"

extern const KernelFile probe_cl;

// These are an NVIDIA H200's, fitted to the sweep in docs/testing.md.
static const DevicePrices fast_gpu = {.work = {.byte = 1 / 2e12,
                                               .gather = 1 / 120e9,
                                               .product = 1 / 15e12,
                                               .launch = 5e-6,
                                               .wait = 15e-6,
                                               .serial_step = 3e-7},
                                      .task = 14e-6,
                                      .bus_byte = 1 / 15e9,
                                      .pinned_bus_byte = 1 / 45e9,
                                      .bus_transfer = 15e-6};

const DevicePrices *prices_of_device(void) {
    return process_device.has_prices ? &process_device.prices : &fast_gpu;
}

// ---- Trials

enum { MOST_TABLE_BITS = 23, UPLOAD_SHARE = 8, PRODUCTS_PER_STEP = 32 };

typedef struct {
    Device *device;
    Kernel *kernel;
    uint64_t table_bits, table_bytes, groups;
    Block *table, *copy;
    Mirror *pinned;
    GrB_Info status; // of the first trial that failed
} Probe;

// A trial enqueues so many steps of one kind of work.
typedef GrB_Info Trial(const Probe *probe, uint64_t steps);

static GrB_Info launch_probe(const Probe *probe, uint64_t groups, uint64_t reads, uint64_t products) {
    KernelArguments arguments = {0};
    const uint64_t numbers[] = {probe->table_bits, reads, products};
    arguments_add_block(&arguments, probe->table, true);
    for (size_t k = 0; k < sizeof numbers / sizeof numbers[0]; k++)
        arguments_add_value(&arguments, &numbers[k], sizeof numbers[k]);
    return program_launch(probe->device, probe->kernel, groups, &arguments);
}

static GrB_Info gather(const Probe *probe, uint64_t steps) {
    return launch_probe(probe, probe->groups, steps, 0);
}

static GrB_Info chase(const Probe *probe, uint64_t steps) {
    return launch_probe(probe, 1, steps, 0);
}

static GrB_Info multiply(const Probe *probe, uint64_t steps) {
    return launch_probe(probe, probe->groups, 0, steps * PRODUCTS_PER_STEP);
}

static GrB_Info launch_idly(const Probe *probe, uint64_t steps) {
    for (uint64_t step = 0; step < steps; step++)
        TRY(launch_probe(probe, 1, 0, 0));
    return GrB_SUCCESS;
}

static GrB_Info make_round_trips(const Probe *probe, uint64_t steps) {
    for (uint64_t step = 0; step < steps; step++) {
        TRY(launch_probe(probe, 1, 0, 0));
        TRY(queue_finish());
    }
    return GrB_SUCCESS;
}

static GrB_Info copy(const Probe *probe, uint64_t steps) {
    for (uint64_t step = 0; step < steps; step++)
        TRY(transfer_copy((Address){probe->copy, 0}, (Address){probe->table, 0}, probe->table_bytes));
    return GrB_SUCCESS;
}

// The uploads go round the table, and so also fill it.
static GrB_Info upload(const Probe *probe, uint64_t steps) {
    size_t bytes = probe->table_bytes / UPLOAD_SHARE;
    for (uint64_t step = 0; step < steps; step++)
        TRY(mirror_upload((Address){probe->table, step % UPLOAD_SHARE * bytes}, probe->pinned, 0, bytes));
    return GrB_SUCCESS;
}

static double time_trial(Probe *probe, Trial *trial, uint64_t steps) {
    double start = clock_seconds();
    if (probe->status == GrB_SUCCESS)
        probe->status = trial(probe, steps);
    if (probe->status == GrB_SUCCESS)
        probe->status = queue_finish();
    return clock_seconds() - start;
}

// One slow run may be a driver's set-up or another program's turn, so the doubling goes by the best of two.
static double seconds_per_step(Probe *probe, Trial *trial) {
    static const double long_enough = 1.5e-3;
    uint64_t steps = 1;
    double seconds = 0;
    while (probe->status == GrB_SUCCESS && steps < UINT32_MAX / PRODUCTS_PER_STEP / 2) {
        seconds = time_trial(probe, trial, steps);
        if (seconds >= long_enough &&
            (seconds = fmin(seconds, time_trial(probe, trial, steps))) >= long_enough)
            break;
        steps *= 2;
    }
    return fmin(seconds, time_trial(probe, trial, steps)) / (double)steps;
}

// Real kernels reach about half of a device's peak in bytes and in products. A wait also reads a result, and
// an ordinary transfer is also copied by the host.
static DevicePrices run_trials(Probe *probe) {
    static const double peak_share = 0.5, wait_with_read = 1.5, staging_byte = 1 / 25e9;
    double items = (double)probe->groups * probe->device->tuning.group_size,
           bytes = (double)probe->table_bytes;
    DevicePrices prices;
    (void)time_trial(probe, upload, UPLOAD_SHARE);
    prices.pinned_bus_byte = seconds_per_step(probe, upload) * UPLOAD_SHARE / bytes;
    prices.bus_byte = prices.pinned_bus_byte + staging_byte;
    prices.work.byte = seconds_per_step(probe, copy) / (2 * bytes * peak_share);
    prices.work.launch = seconds_per_step(probe, launch_idly);
    prices.work.wait = seconds_per_step(probe, make_round_trips) * wait_with_read;
    prices.work.gather = seconds_per_step(probe, gather) / items;
    prices.work.serial_step = seconds_per_step(probe, chase);
    prices.work.product = seconds_per_step(probe, multiply) / (items * PRODUCTS_PER_STEP * peak_share);
    prices.task = prices.bus_transfer = prices.work.wait;
    return prices;
}

static GrB_Info set_up(Probe *probe) {
    enum { LEAST_TABLE_BITS = 10, TABLES_PER_BUDGET = 8 };
    const Device *device = probe->device;
    probe->groups = (uint64_t)device->description->info.compute_units * device->tuning.groups_per_unit;
    probe->table_bits = MOST_TABLE_BITS;
    while (probe->table_bits > LEAST_TABLE_BITS &&
           sizeof(uint32_t) << probe->table_bits > pool_budget() / TABLES_PER_BUDGET)
        probe->table_bits--;
    probe->table_bytes = sizeof(uint32_t) << probe->table_bits;
    TRY(program_prepare(&probe->kernel, probe->device, &(Recipe){.file = &probe_cl}, "probe", NULL));
    TRY(pool_take_block(&probe->table, probe->table_bytes));
    TRY(pool_take_block(&probe->copy, probe->table_bytes));
    void *zeros = memory_allocate_zeroed(probe->table_bytes / UPLOAD_SHARE, 1);
    probe->pinned = zeros ? mirror_new(zeros, probe->table_bytes / UPLOAD_SHARE) : NULL;
    memory_free(zeros);
    return probe->pinned ? GrB_SUCCESS : FAIL(GrB_OUT_OF_MEMORY, "no memory could be pinned");
}

// The trials have their own queue, on which nothing waits for an event of the caller's.
static GrB_Info measure(Device *device) {
    unsigned own = queue_current();
    queue_use(QUEUE_PROBE);
    Probe probe = {.device = device};
    probe.status = set_up(&probe);
    if (probe.status == GrB_SUCCESS)
        device->prices = run_trials(&probe);
    mirror_free(probe.pinned);
    pool_return_block(probe.table);
    pool_return_block(probe.copy);
    queue_use(own);
    return probe.status;
}

// ---- The cache

GrB_Info prices_learn(Device *device) {
    const DeviceDescription *description = device->description;
    char key[4 * DEVICE_TEXT_SIZE];
    (void)snprintf(key, sizeof key, "prices in Grapnel %d.%d\n%s\n%s\n%s\n%" PRIu32, GN_VERSION_MAJOR,
                   GN_VERSION_MINOR, description->platform_name, description->name, description->driver,
                   description->info.compute_units);
    double start = clock_seconds();
    bool was_cached = disk_cache_recall(key, &device->prices, sizeof device->prices);
    if (!was_cached) {
        TRY(measure(device));
        disk_cache_store(key, &device->prices, sizeof device->prices);
    }
    device->has_prices = true;
    const WorkPrices *work = &device->prices.work;
    trace_line("%s the prices of %s in %.0f ms: %.3g GB/s, %.3g G gathers/s, %.3g G products/s, %.3g GB/s by "
               "the bus, %.3g us a launch, %.3g us a wait, %.3g us a serial step",
               was_cached ? "recalled" : "measured", description->name, 1e3 * (clock_seconds() - start),
               1e-9 / work->byte, 1e-9 / work->gather, 1e-9 / work->product,
               1e-9 / device->prices.pinned_bus_byte, 1e6 * work->launch, 1e6 * work->wait,
               1e6 * work->serial_step);
    return GrB_SUCCESS;
}
