#include "formats/trial.h"

enum { MOST_IMPLEMENTATIONS = 256 };

static TrialKind current;
static Dice dice;
static uint64_t on_entry[MOST_IMPLEMENTATIONS], unclaimed[MOST_IMPLEMENTATIONS];

bool trial_is_on_opencl(void) {
    return current != TRIAL_ON_CPU;
}

bool trial_is_thorough(void) {
    return current == TRIAL_ON_CPU || context_rounds() > 1;
}

bool trial_uses_event(void) {
    return current != TRIAL_FOR_OCLGRIND && trial_chance(30);
}

static const char *device(void) {
    return trial_is_on_opencl() ? "opencl" : "cpu";
}

void trial_run(TrialKind kind, void (*body)(void)) {
    current = kind;
    dice.state = context_seed() << 32 | kind;
    if (kind == TRIAL_FOR_OCLGRIND)
        library_suit_oclgrind();
    library_start(device());
    cr_assert_leq(gn_implementation_count(), MOST_IMPLEMENTATIONS);
    library_use_several_threads();
    OK(gn_device_select("cpu"));
    species_open();
    for (unsigned round = 0; round < context_rounds(); round++) {
        context_set_episode(round, NULL);
        body();
    }
    species_close();
    library_stop();
}

void trial_enter(void) {
    OK(gn_device_select(device()));
    for (size_t k = 0; k < gn_implementation_count(); k++)
        on_entry[k] = gn_implementation_run_count(k);
}

void trial_leave(void) {
    for (size_t k = 0; k < gn_implementation_count(); k++) {
        const gn_implementation_info *entry = gn_implementation_get(k);
        uint64_t ran = gn_implementation_run_count(k) - on_entry[k];
        if (ran && strcmp(entry->device, device()) != 0)
            context_fail("%s ran though %s was selected", entry->name, device());
        unclaimed[k] += ran;
    }
    OK(gn_device_select("cpu"));
}

void trial_require(GrB_Info code, GrB_Info info, const char *call) {
    if (info != code)
        context_fail("%s gave %d, not %d; the last error: %s", call, info, code, gn_last_error());
}

void trial_require_tasks(const char *operation) {
    uint64_t ran = 0;
    for (size_t k = 0; k < gn_implementation_count(); k++) {
        if (!operation || strcmp(gn_implementation_get(k)->operation, operation) == 0)
            ran += unclaimed[k];
        unclaimed[k] = 0;
    }
    if (!ran)
        context_fail("no task of %s ran on %s", operation ? operation : "any operation", device());
}

void trial_step(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    context_set_step(text);
}

Dice *trial_dice(void) {
    return &dice;
}

bool trial_chance(unsigned percent) {
    return dice_percent(&dice, percent);
}

GrB_Index trial_below(GrB_Index limit) {
    return dice_below(&dice, limit);
}

GrB_Index trial_side(void) {
    static const GrB_Index shrunk[] = {1, 2, 3, 7, 8, 9, 15, 16, 17, 23, 31, 32, 33, 37};
    static const GrB_Index full[] = {1, 2, 17, 31, 33, 63, 64, 65, 100, 127, 128, 129, 193, 257};
    if (current == TRIAL_FOR_OCLGRIND)
        return 9 + trial_below(2);
    if (trial_chance(3))
        return 0;
    return testing_full_size() ? DICE_PICK(&dice, full) : DICE_PICK(&dice, shrunk);
}
