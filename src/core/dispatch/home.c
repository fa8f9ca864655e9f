// Threads share the home, and may lose each other's updates, which only delays a move.
#include "core/dispatch/home.h"

#include "base/trace.h"
#include "opencl/prices.h"

// A loop has several vectors to move, and even the smallest take a few transfers.
enum { TOLLS_PER_MOVE = 3, LEAST_TRANSFERS_PER_TOLL = 8 };

// This is prime, so that the weighed tasks fall on all the calls of a loop in turn.
enum { TASKS_PER_WEIGHING = 11 };

typedef struct {
    _Atomic double debt, toll;
} Account;

static _Atomic Backend home = BACKEND_CPU;
static _Atomic double allowance;
static Account for_leaving, for_returning;

static void set(_Atomic double *amount, double seconds) {
    atomic_store_explicit(amount, seconds, memory_order_relaxed);
}

static void clear(Account *account) {
    set(&account->debt, 0);
    set(&account->toll, 0);
}

static void settle_in(Backend backend, double earned) {
    home = backend;
    set(&allowance, earned);
    clear(&for_leaving);
    clear(&for_returning);
}

void home_start(void) {
    settle_in(BACKEND_CPU, 0);
}

Backend home_backend(void) {
    return home;
}

bool home_trusts_device(void) {
    enum { TRANSFERS_OF_DOUBT = 4 };
    static atomic_uint asked;
    if (home != BACKEND_OPENCL || for_leaving.debt > TRANSFERS_OF_DOUBT * prices_of_device()->bus_transfer)
        return false;
    unsigned turn = (asked + 1) % TASKS_PER_WEIGHING;
    atomic_store_explicit(&asked, turn, memory_order_relaxed);
    return turn != 0;
}

double home_bias(Backend backend, Stay stay) {
    return backend == home ? -fmin(stay.crossing, allowance) : 2 * prices_of_device()->bus_transfer;
}

// Adds what a task loses by not being on the target's side, which becomes the home if that is enough.
static void charge(Account *account, Backend target, Stay at_target, Stay elsewhere) {
    double debt = account->debt + elsewhere.work - at_target.work;
    if (debt <= 0) {
        clear(account);
        return;
    }
    double toll = fmax(account->toll, at_target.crossing);
    double price = TOLLS_PER_MOVE * fmax(toll, LEAST_TRANSFERS_PER_TOLL * prices_of_device()->bus_transfer);
    set(&account->debt, debt);
    set(&account->toll, toll);
    if (debt < price)
        return;
    trace_line("the home of small tasks is the %s, which would have saved %.3g ms",
               target == BACKEND_CPU ? "CPU" : "device", 1e3 * debt);
    settle_in(target, price);
}

void home_note(Backend chosen, Stay on_host, Stay on_device) {
    Backend own = home, other = own == BACKEND_CPU ? BACKEND_OPENCL : BACKEND_CPU;
    Stay here = own == BACKEND_CPU ? on_host : on_device, there = own == BACKEND_CPU ? on_device : on_host;
    if (chosen != own)
        charge(&for_returning, own, here, there);
    else if (here.crossing > 0)
        set(&allowance, fmax(allowance - here.crossing, 0));
    charge(&for_leaving, other, there, here);
}
