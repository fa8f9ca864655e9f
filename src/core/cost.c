#include "core/cost.h"

#include "base/threads.h"

// Seconds for one of each. They rank the choices, and need not predict the time.
typedef struct {
    double byte, gather, launch, wait, serial_step;
} Prices;

static const Prices gpu_prices = {
    .byte = 1 / 2e12, .gather = 1 / 120e9, .launch = 5e-6, .wait = 12e-6, .serial_step = 3e-7};
static const Prices core_prices = {.byte = 1 / 5e9, .gather = 2e-9, .launch = 3e-7};

static const double bus_byte = 1 / 15e9, bus_transfer = 15e-6;
static const double opening_the_device = 0.4;
static const double bytes_per_step = 16;

static double work_seconds(Place place, double bytes, double gathers) {
    if (place == PLACE_OPENCL)
        return bytes * gpu_prices.byte + gathers * gpu_prices.gather;
    double steps = fmin(bytes / bytes_per_step + gathers, 1e15);
    return (bytes * core_prices.byte + gathers * core_prices.gather) / threads_for((uint64_t)steps);
}

static double transfer_seconds(const Storage *storage, Place place) {
    uint64_t bytes = storage_bytes_missing(storage, place == PLACE_OPENCL);
    return bytes ? bus_transfer + (double)bytes * bus_byte : 0;
}

Seconds cost_in_seconds(const Task *task, const Implementation *entry) {
    Place place = entry->place;
    const Prices *prices = place == PLACE_OPENCL ? &gpu_prices : &core_prices;
    Cost cost = entry->cost(task);
    Seconds seconds = {.run = work_seconds(place, cost.bytes, cost.gathers) + cost.launches * prices->launch +
                              cost.waits * prices->wait + cost.serial_steps * prices->serial_step,
                       .setup = work_seconds(place, cost.setup_bytes, 0)};
    seconds.setup += transfer_seconds(cost.a ? cost.a : &task->a, place) + transfer_seconds(&task->b, place) +
                     transfer_seconds(&task->mask.storage, place);
    if (task->operation == OPERATION_WRITE_BACK)
        seconds.setup += transfer_seconds(&task->output, place);
    if (place == PLACE_OPENCL && !opencl_device())
        seconds.setup += opening_the_device;
    return seconds;
}
