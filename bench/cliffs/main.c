// Times every case at a size and at ten times that size, and flags the cliffs. It takes the time of one
// thread of the CPU, or else the wall time on the device that GRAPNEL_DEVICE names. The same source builds on
// SuiteSparse, and that program's output is the peer's file for this one.
#include <fnmatch.h>
#include <string.h>

#include "cliffs.h"

enum { FACTOR = 10, LONGEST_LINE = 256 };

// Caches alone can make a case grow about twice as fast as its work.
static const double most_growth_over_work = 3, most_times_peer = 5;
// A call under this time is no cliff, whatever its ratios.
static const double least_microseconds = 20;

static const char *const mask_names[] = {"no_mask", "few_mask", "half_mask", "all_but_few_mask"};
static const char *const operand_names[] = {"large", "few"};

static clockid_t clock_in_use = CLOCK_PROCESS_CPUTIME_ID;

typedef struct {
    const Operation *operation;
    const Format *format;
    MaskKind mask;
    OperandKind operand;
} Case;

typedef struct {
    double microseconds[2], checksum; // at both sizes, and the sum of both results
} Timing;

typedef struct {
    const char *pattern;
    FILE *peer;
    double enough_seconds;
    int cases, growing, slow, wrong;
} Sweep;

// A program would read the count of what it has changed in place, and need not have it tidied.
static void call_to_the_end(const Operation *operation, const Operands *operands) {
    operation->call(operands);
    switch (operation->result) {
    case IN_C: OK(GrB_wait(operands->C, GrB_MATERIALIZE)); break;
    case IN_W: OK(GrB_wait(operands->w, GrB_MATERIALIZE)); break;
    case IN_A: matrix_count(operands->A); break;
    case IN_V: vector_count(operands->v); break;
    }
}

static double checksum_of(Result result, const Operands *operands) {
    if (result == IN_C || result == IN_A)
        return matrix_sum(result == IN_C ? operands->C : operands->A);
    return vector_sum(result == IN_W ? operands->w : operands->v);
}

// The calls come in batches that double, since reading this clock takes as long as a tiny call. The best
// batch counts. The first three get more time, since a library may prepare a matrix on its second use.
static double microseconds_per_call(const Operation *operation, const Operands *operands,
                                    double enough_seconds) {
    double best = INFINITY, spent = 0;
    for (int calls = 1; spent < (calls <= 4 ? 20 : 1) * enough_seconds; calls *= 2) {
        double start = seconds_on(clock_in_use);
        for (int k = 0; k < calls; k++)
            call_to_the_end(operation, operands);
        double seconds = seconds_on(clock_in_use) - start;
        best = fmin(best, 1e6 * seconds / calls);
        spent += seconds;
    }
    return best;
}

static Timing time_case(Case c, const Inputs inputs[2], double enough_seconds) {
    Timing timing = {0};
    for (int size = 0; size < 2; size++) {
        Operands operands = operands_new(&inputs[size], c.format, c.mask, c.operand);
        call_to_the_end(c.operation, &operands);
        timing.checksum += checksum_of(c.operation->result, &operands);
        timing.microseconds[size] = microseconds_per_call(c.operation, &operands, enough_seconds);
        operands_free(&operands);
    }
    return timing;
}

// The work is the least that the operation, its operand or its mask allows.
static double work_of(Case c, const Inputs *inputs) {
    Work work = c.operation->work;
    if (c.operand == FEW_OPERAND && c.operation->with_few_operand < work)
        work = c.operation->with_few_operand;
    if (c.mask == FEW_MASK && c.operation->with_few_mask < work)
        work = c.operation->with_few_mask;
    double side = (double)inputs->side, row = inputs->entries / side;
    const double amounts[UNUSED + 1] = {[CONSTANT] = 1,
                                        [ROW] = row,
                                        [VECTOR] = side,
                                        [MATRIX] = inputs->entries,
                                        [PRODUCT] = inputs->entries * row};
    return amounts[work];
}

static Timing read_peer(FILE *peer, const char *name) {
    char line[LONGEST_LINE];
    size_t length = strlen(name);
    while (fgets(line, sizeof line, peer)) {
        if (strncmp(line, name, length) != 0 || line[length] != ' ')
            continue;
        char *next = line + length;
        Timing timing;
        timing.checksum = strtod(next, &next);
        for (int size = 0; size < 2; size++)
            timing.microseconds[size] = strtod(next, &next);
        return timing;
    }
    fprintf(stderr, "The peer's file lacks the case %s.\n", name);
    exit(2);
}

static void flag(bool holds, const char *word, int *count) {
    if (holds)
        printf(" %s", word);
    *count += holds;
}

static void run_case(Sweep *sweep, Case c, Inputs inputs[2], GrB_Index entries) {
    char name[LONGEST_LINE];
    snprintf(name, sizeof name, "%s/%s/%s/%s", c.operation->name, c.format->name, mask_names[c.mask],
             operand_names[c.operand]);
    if (fnmatch(sweep->pattern, name, 0) != 0)
        return;
    for (int size = 0; size < 2; size++)
        if (!inputs[size].ids)
            inputs[size] = inputs_new(c.format, size ? FACTOR * entries : entries);
    Timing own = time_case(c, inputs, sweep->enough_seconds);
    double large = own.microseconds[1], growth = large / own.microseconds[0];
    double work_growth = work_of(c, &inputs[1]) / work_of(c, &inputs[0]);
    printf("%-56s %13.0f %10.2f %10.2f %6.1f %6.1f", name, own.checksum, own.microseconds[0], large, growth,
           work_growth);
    if (sweep->peer) {
        Timing peer = read_peer(sweep->peer, name);
        double times_peer = large / peer.microseconds[1];
        printf(" %11.1f %10.2f", peer.microseconds[1] / peer.microseconds[0], times_peer);
        flag(large > least_microseconds && times_peer > most_times_peer, "SLOW", &sweep->slow);
        flag(own.checksum != peer.checksum, "WRONG", &sweep->wrong);
    }
    flag(large > least_microseconds && growth > most_growth_over_work * work_growth, "GROWS",
         &sweep->growing);
    printf("\n");
    fflush(stdout);
    sweep->cases++;
}

static void run_format(Sweep *sweep, const Format *format, GrB_Index entries) {
    Inputs inputs[2] = {{0}, {0}}; // The first case that runs makes them.
    for (const Operation *operation = operations; operation->name; operation++) {
        MaskKind masks = operation->with_few_mask == UNUSED ? 1 : MASK_KINDS;
        OperandKind operands = operation->with_few_operand == UNUSED ? 1 : OPERAND_KINDS;
        for (MaskKind mask = 0; mask < masks; mask++)
            for (OperandKind operand = 0; operand < operands; operand++)
                run_case(sweep, (Case){operation, format, mask, operand}, inputs, entries);
    }
    inputs_free(&inputs[0]), inputs_free(&inputs[1]);
}

int main(int argc, char **argv) {
    if (argc < 2 || argc > 4) {
        fprintf(stderr, "Usage: %s SIZE [PATTERN [PEER_FILE]]\n", argv[0]);
        return 2;
    }
    GrB_Index entries = job_start(2, argv, "the number of entries in the smaller matrix", 64, 10000000);
    Sweep sweep = {.pattern = argc > 2 ? argv[2] : "*", .enough_seconds = fmin(2e-3, 1e-7 * (double)entries)};
    sweep.peer = argc > 3 ? fopen(argv[3], "r") : NULL;
    if (argc > 3 && !sweep.peer) {
        perror(argv[3]);
        return 2;
    }
    OK(GxB_Global_Option_set(GxB_GLOBAL_NTHREADS, 1));
#ifdef JOB_ON_GRAPNEL
    if (getenv("GRAPNEL_DEVICE"))
        clock_in_use = CLOCK_MONOTONIC;
    else
        OK(gn_device_select("cpu"));
#endif
    printf("%-56s %13s %10s %10s %6s %6s%s\n", "operation/format/mask/operand", "checksum", "us_at_1x",
           "us_at_10x", "growth", "work", sweep.peer ? " peer_growth times_peer" : "");
    for (const Format *format = formats; format->name; format++)
        run_format(&sweep, format, entries);
    printf("Of %d cases, %d grow faster than their work, %d are slow and %d are wrong.\n", sweep.cases,
           sweep.growing, sweep.slow, sweep.wrong);
    if (sweep.peer)
        fclose(sweep.peer);
    OK(GrB_finalize());
    return sweep.wrong > 0 || sweep.cases == 0;
}
