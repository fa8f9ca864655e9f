#include "schedules.h"

#include "readers.h"

enum { SUBMISSIONS = 5 };

typedef struct {
    const Reader *reader;
    const Shared *shared;
} Reading;

static GrB_Info read_in_callback(void *data) {
    const Reading *reading = data;
    return reading->reader->is_right(reading->shared) ? GrB_SUCCESS : GrB_PANIC;
}

bool schedules_read_right(const Shared *shared) {
    const gn_task_use uses[] = {GN_READS(shared->A), GN_READS(shared->u[SPARSE]), GN_READS(shared->u[DENSE]),
                                GN_READS(shared->u[FUSED])};
    Reading *readings = test_allocate(reader_count, sizeof *readings);
    gn_schedule *schedule = NULL;
    MUST(gn_schedule_new(&schedule));
    MUST(gn_schedule_begin(schedule));
    for (size_t k = 0; k < reader_count; k++) {
        readings[k] = (Reading){&readers[k], shared};
        MUST(gn_schedule_add_callback(schedule, read_in_callback, &readings[k], uses, LENGTH_OF(uses)));
        MUST(gn_schedule_name_task(schedule, readers[k].name));
    }
    MUST(gn_schedule_end(schedule));
    MUST(gn_schedule_submit(schedule));
    bool right = gn_schedule_wait(schedule) == GrB_SUCCESS;
    if (!right)
        fprintf(stderr, "wrong answer: %s\n", gn_last_error());
    gn_schedule_free(&schedule);
    free(readings);
    return right;
}

// One thread's schedule: total += A * in + A * u[SPARSE], and out = A * in.
typedef struct {
    pthread_t thread;
    gn_schedule *schedule;
    GrB_Vector product;
    int32_t in[SIZE], out[SIZE], again[SIZE];
    bool right;
} Adder;

static int32_t model_product(Density density, GrB_Index row) {
    int32_t sum = 0;
    for (GrB_Index j = 0; j < SIZE; j++)
        sum += model_matrix(row, j) * model_vector(density, j);
    return sum;
}

static void record_adder(Adder *adder, const Shared *shared, GrB_Vector total) {
    GrB_Vector u = NULL, other = NULL;
    MUST(GrB_Vector_new(&u, GrB_INT32, SIZE));
    MUST(GrB_Vector_new(&other, GrB_INT32, SIZE));
    MUST(GrB_Vector_new(&adder->product, GrB_INT32, SIZE));
    MUST(gn_schedule_new(&adder->schedule));
    MUST(gn_schedule_begin(adder->schedule));
    MUST(gn_vector_upload(u, adder->in, SIZE, NULL, NULL));
    MUST(GrB_mxv(adder->product, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, shared->A, u, NULL));
    MUST(GrB_mxv(other, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_INT32, shared->A, shared->u[SPARSE], NULL));
    MUST(gn_vector_download(adder->out, SIZE, NULL, adder->product, NULL));
    MUST(GrB_Vector_eWiseAdd_BinaryOp(other, NULL, NULL, GrB_PLUS_INT32, other, adder->product, NULL));
    if (total)
        MUST(GrB_Vector_eWiseAdd_BinaryOp(total, NULL, NULL, GrB_PLUS_INT32, total, other, NULL));
    MUST(gn_schedule_end(adder->schedule));
    MUST(GrB_Vector_free(&u));
    MUST(GrB_Vector_free(&other));
}

static void *run_adder(void *argument) {
    Adder *adder = argument;
    adder->right = true;
    for (int32_t factor = 1; factor <= SUBMISSIONS; factor++) {
        for (GrB_Index j = 0; j < SIZE; j++)
            adder->in[j] = factor * model_vector(DENSE, j);
        gn_event *event = NULL;
        MUST(gn_schedule_submit(adder->schedule));
        MUST(gn_vector_download(adder->again, SIZE, NULL, adder->product, &event));
        MUST(gn_event_wait(event));
        gn_event_free(&event);
        MUST(gn_schedule_wait(adder->schedule));
        for (GrB_Index i = 0; i < SIZE; i++)
            adder->right &=
                adder->out[i] == factor * model_product(DENSE, i) && adder->again[i] == adder->out[i];
    }
    gn_schedule_free(&adder->schedule);
    MUST(GrB_Vector_free(&adder->product));
    return NULL;
}

bool schedules_add_right(const Shared *shared, size_t thread_count) {
    Adder *adders = test_allocate(thread_count, sizeof *adders);
    GrB_Vector total = NULL;
    MUST(GrB_Vector_new(&total, GrB_INT32, SIZE));
    // Half share the output, and so take turns. The others run beside them.
    for (size_t t = 0; t < thread_count; t++)
        record_adder(&adders[t], shared, t % 2 ? total : NULL);
    for (size_t t = 0; t < thread_count; t++)
        start_thread(&adders[t].thread, run_adder, &adders[t]);
    bool right = true;
    for (size_t t = 0; t < thread_count; t++) {
        pthread_join(adders[t].thread, NULL);
        right &= adders[t].right;
    }
    int32_t sums[SIZE], sharers = (int32_t)(thread_count / 2), factors = SUBMISSIONS * (SUBMISSIONS + 1) / 2;
    MUST(gn_vector_download(sums, SIZE, NULL, total, NULL));
    for (GrB_Index i = 0; i < SIZE; i++)
        right &=
            sums[i] == sharers * (factors * model_product(DENSE, i) + SUBMISSIONS * model_product(SPARSE, i));
    if (!right)
        fputs("wrong answer: schedules from several threads\n", stderr);
    MUST(GrB_Vector_free(&total));
    free(adders);
    return right;
}
