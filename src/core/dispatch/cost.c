#include "core/dispatch/cost.h"

#include "base/threads.h"
#include "opencl/prices.h"

// The host's prices are fitted to the sweep in docs/testing.md. They only need to rank the choices.
static const WorkPrices core_prices = {.byte = 1 / 5e9, .gather = 2e-9, .product = 1 / 8e9, .launch = 3e-7};
static const double starting_threads = 12e-6;
// Threads share a memory, and often a core: n of them are n to this power times as fast as one.
static const double thread_scaling = 0.65;

INLINE double work_seconds(Backend backend, Cost cost) {
    const WorkPrices *prices = backend == BACKEND_OPENCL ? &prices_of_device()->work : &core_prices;
    double seconds =
        cost.bytes * prices->byte + cost.gathers * prices->gather + cost.products * prices->product;
    if (backend == BACKEND_CPU && seconds > starting_threads)
        seconds = fmin(seconds, cost.launches * starting_threads +
                                    seconds / pow(threads_for(UINT32_MAX), thread_scaling));
    if (cost.streamed_bytes > 0)
        seconds += cost.streamed_bytes * prices_of_device()->pinned_bus_byte;
    return seconds + cost.launches * prices->launch + cost.waits * prices->wait +
           cost.serial_steps * prices->serial_step;
}

static double transfer_seconds(const Storage *storage, Backend backend) {
    uint64_t bytes = storage_exists(storage) ? storage_bytes_missing(storage, backend == BACKEND_OPENCL) : 0;
    return bytes ? prices_of_device()->bus_transfer + (double)bytes * prices_of_device()->bus_byte : 0;
}

static double supply_seconds(const Request *request, const Storage *a, Backend backend) {
    if (backend == BACKEND_CPU && !device_if_open())
        return 0;
    double seconds = transfer_seconds(a, backend);
    for (size_t k = OPERAND_B; k < request_operand_count(request); k++)
        seconds += transfer_seconds(request_operand(request, k), backend);
    return seconds + (operation_of(request)->writes_back ? transfer_seconds(&request->output, backend) : 0);
}

Seconds cost_in_seconds(const Request *request, const Implementation *entry) {
    Backend backend = entry->backend;
    Cost cost = entry->cost(request);
    static const Storage nothing;
    const Storage *a = entry->streams ? &nothing : cost.a ? cost.a : &request->a;
    double supply = supply_seconds(request, a, backend);
    Seconds seconds = {work_seconds(backend, cost) +
                           (backend == BACKEND_OPENCL ? prices_of_device()->task : 0),
                       supply, a, 0};
    if (cost.setup_bytes > 0)
        seconds.setup += work_seconds(backend, (Cost){.bytes = cost.setup_bytes});
    // What is fetched in a loop tends to be sent back, and a fetch by the host leaves the device idle. This
    // keeps a loop's tasks on one side.
    if (supply > 0)
        seconds.fetching = (backend == BACKEND_OPENCL ? 1 : 2) * prices_of_device()->bus_transfer;
    seconds.run += seconds.fetching;
    // A result that is made on the wrong side of the bus for its destination has to cross it.
    if (storage_exists(&request->destination) &&
        storage_is_borrowed(&request->destination) == (backend == BACKEND_OPENCL))
        seconds.run += prices_of_device()->bus_transfer +
                       (double)(storage_cells(&request->destination) * request->destination.type->size) *
                           prices_of_device()->bus_byte;
    return seconds;
}

void cost_note_spared(const Scope *scope, const Request *request, const Storage *a) {
    if (!scope->device)
        return;
    for (size_t k = OPERAND_A; k < OPERAND_MORE; k++) {
        const Storage *operand = k == OPERAND_A ? a : &request->operands[k];
        for (Buffer *const *buffer = operand->buffers; buffer < operand->buffers + STORAGE_BUFFERS; buffer++)
            if (*buffer && !(scope_on_device(scope) ? (*buffer)->on_device : (*buffer)->on_host))
                (*buffer)->was_spared = true;
    }
}
