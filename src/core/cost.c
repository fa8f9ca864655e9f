#include "core/cost.h"

#include "base/threads.h"

// Seconds for one of each, fitted to the sweep in docs/performance.md. They only need to rank the choices.
typedef struct {
    double byte, gather, product, launch, wait, serial_step;
} Prices;

static const Prices gpu_prices = {.byte = 1 / 2e12,
                                  .gather = 1 / 120e9,
                                  .product = 1 / 15e12,
                                  .launch = 8e-6,
                                  .wait = 15e-6,
                                  .serial_step = 3e-7};
static const Prices core_prices = {.byte = 1 / 5e9, .gather = 2e-9, .product = 1 / 8e9, .launch = 3e-7};

static const double bus_byte = 1 / 15e9, bus_transfer = 15e-6;
const double cost_of_opening = 0.4;
static const double task_on_the_device = 12e-6, starting_threads = 12e-6;
// Threads share a memory, and often a core: n of them are n to this power times as fast as one.
static const double thread_scaling = 0.65;

static double work_seconds(Place place, Cost cost) {
    const Prices *prices = place == PLACE_OPENCL ? &gpu_prices : &core_prices;
    double seconds =
        cost.bytes * prices->byte + cost.gathers * prices->gather + cost.products * prices->product;
    if (place == PLACE_CPU && seconds > starting_threads)
        seconds = fmin(seconds, starting_threads + seconds / pow(threads_for(UINT32_MAX), thread_scaling));
    return seconds + cost.launches * prices->launch + cost.waits * prices->wait +
           cost.serial_steps * prices->serial_step;
}

static double transfer_seconds(const Storage *storage, Place place) {
    uint64_t bytes = storage_bytes_missing(storage, place == PLACE_OPENCL);
    return bytes ? bus_transfer + (double)bytes * bus_byte : 0;
}

Seconds cost_in_seconds(const Task *task, const Implementation *entry) {
    Place place = entry->place;
    Cost cost = entry->cost(task);
    Seconds seconds = {work_seconds(place, cost), work_seconds(place, (Cost){.bytes = cost.setup_bytes})};
    seconds.run += place == PLACE_OPENCL ? task_on_the_device : 0;
    for (size_t k = 0; k < task->tiles.rows * task->tiles.columns; k++)
        seconds.setup += transfer_seconds(&task->tiles.bound[k], place);
    seconds.setup += transfer_seconds(cost.a ? cost.a : &task->a, place) + transfer_seconds(&task->b, place) +
                     transfer_seconds(&task->mask.storage, place);
    // A result that is made on the wrong side of the bus for its destination has to cross it.
    if (storage_exists(&task->destination) &&
        storage_is_borrowed(&task->destination) == (place == PLACE_OPENCL))
        seconds.run += bus_transfer +
                       (double)(storage_cells(&task->destination) * task->destination.type->size) * bus_byte;
    if (task->operation == OPERATION_WRITE_BACK)
        seconds.setup += transfer_seconds(&task->output, place);
    return seconds;
}
