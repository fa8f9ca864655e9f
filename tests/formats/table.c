#include "formats/table.h"

void table_run(const char *operation, void (*try_case)(Case), Species from, Species to) {
    bool in_full = to == from && (from == SPECIES_INT32 || (context_rounds() > 1 && !testing_full_size()));
    for (size_t k = 0; k < FORM_COUNT; k++)
        for (gn_format format = 0; format < (gn_format)FORMAT_COUNT; format++)
            if (in_full || format == (k + from + context_seed()) % FORMAT_COUNT)
                try_case((Case){&forms[k], format, from, to});
    trial_require_tasks(operation);
}

void table_run_every_type(const char *operation, void (*try_case)(Case)) {
    for (Species species = 0; species < SPECIES_COUNT; species++)
        table_run(operation, try_case, species, species);
}

void table_run_casts(const char *operation, void (*try_case)(Case)) {
    table_run(operation, try_case, SPECIES_FC64, SPECIES_FP16);
    table_run(operation, try_case, SPECIES_FP32, SPECIES_INT8);
    if (!trial_is_thorough())
        return;
    for (Species from = 0; from < SPECIES_AFFINE; from++)
        for (Species to = 0; to < SPECIES_AFFINE; to++)
            for (unsigned k = 0; k < (testing_full_size() ? 1 : 2); k++) {
                const Form *form = form_at_random();
                try_case((Case){form, (gn_format)trial_below(FORMAT_COUNT), from, to});
            }
    trial_require_tasks(operation);
}
