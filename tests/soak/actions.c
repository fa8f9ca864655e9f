#include "actions.h"

#define SEMIRING GrB_PLUS_TIMES_SEMIRING_INT32

static pthread_rwlock_t sharing = PTHREAD_RWLOCK_INITIALIZER;

void twins_new(Twins *twins) {
    for (size_t k = 0; k < VECTORS; k++)
        twin_new(&twins->vectors[k], true);
    for (size_t k = 0; k < MATRICES; k++)
        twin_new(&twins->matrices[k], false);
}

void twins_free(Twins *twins) {
    for (size_t k = 0; k < VECTORS; k++)
        twin_free(&twins->vectors[k]);
    for (size_t k = 0; k < MATRICES; k++)
        twin_free(&twins->matrices[k]);
}

// ---- Choosing

static Twin *pick(Actor *actor, Twins *twins, bool is_vector) {
    return is_vector ? &DICE_PICK(&actor->dice, twins->vectors) : &DICE_PICK(&actor->dice, twins->matrices);
}

static const Twin *input(Actor *actor, bool is_vector) {
    return pick(actor, dice_percent(&actor->dice, 50) ? actor->shared : &actor->own, is_vector);
}

// How a result is written back: plainly, added to the output, or replacing it outside a mask's structure.
typedef struct {
    const Twin *mask;
    GrB_Vector mask_vector;
    GrB_BinaryOp accum;
    GrB_Descriptor descriptor;
} Manner;

static Manner manner_of(Actor *actor) {
    const Twin *mask = input(actor, true);
    switch (dice_below(&actor->dice, 3)) {
    case 0: return (Manner){0};
    case 1: return (Manner){.accum = GrB_PLUS_INT32};
    default: return (Manner){mask, mask->vector, NULL, GrB_DESC_RSC};
    }
}

static void write_back(Twin *output, Manner manner, const Cell *result) {
    for (size_t k = 0; k < twin_size(output); k++)
        output->cells[k] = manner.mask && manner.mask->cells[k].exists ? (Cell){0}
                           : manner.accum                              ? cell_sum(output->cells[k], result[k])
                                                                       : result[k];
}

// ---- Vectors and matrices

static void edit(Actor *actor, Twin *c) {
    for (int count = 0; count < 3; count++) {
        size_t k = dice_below(&actor->dice, twin_size(c));
        Cell cell = c->cells[k] = (Cell){(uint32_t)dice_bits(&actor->dice), count > 0};
        if (cell.exists)
            CALL(c->vector ? GrB_Vector_setElement(c->vector, (int32_t)cell.value, k)
                           : GrB_Matrix_setElement(c->matrix, (int32_t)cell.value, k / N, k % N));
        else
            CALL(c->vector ? GrB_Vector_removeElement(c->vector, k)
                           : GrB_Matrix_removeElement(c->matrix, k / N, k % N));
    }
}

static void peek(Actor *actor, Twin *c) {
    const Twin *a = input(actor, c->vector);
    for (int count = 0; count < 3; count++)
        twin_check_cell(a, dice_below(&actor->dice, twin_size(a)), "extractElement");
}

static void rebuild(Actor *actor, Twin *c) {
    enum { MOST = 4 * N };
    GrB_Index rows[MOST], columns[MOST], count = 1 + dice_below(&actor->dice, c->vector ? N : MOST);
    int32_t values[MOST];
    memset(c->cells, 0, sizeof c->cells);
    for (GrB_Index k = 0; k < count; k++) {
        size_t cell = dice_below(&actor->dice, twin_size(c));
        rows[k] = cell / N;
        columns[k] = cell % N;
        values[k] = (int32_t)dice_bits(&actor->dice);
        c->cells[cell] = cell_sum(c->cells[cell], (Cell){(uint32_t)values[k], true});
    }
    CALL(c->vector ? GrB_Vector_clear(c->vector) : GrB_Matrix_clear(c->matrix));
    CALL(c->vector ? GrB_Vector_build(c->vector, columns, values, count, GrB_PLUS_INT32)
                   : GrB_Matrix_build(c->matrix, rows, columns, values, count, GrB_PLUS_INT32));
}

static void duplicate(Actor *actor, Twin *c) {
    Twin copy = *input(actor, c->vector);
    CALL(c->vector ? GrB_Vector_dup(&copy.vector, copy.vector) : GrB_Matrix_dup(&copy.matrix, copy.matrix));
    twin_free(c);
    *c = copy;
}

static void check_sum(const Twin *a) {
    int32_t sum = 0;
    Cell expected = {0, true};
    CALL(a->vector ? GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, a->vector, NULL)
                   : GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_INT32, a->matrix, NULL));
    for (size_t k = 0; k < twin_size(a); k++)
        expected = cell_sum(expected, a->cells[k]);
    expect((uint32_t)sum == expected.value, "reduce");
}

static void reduce(Actor *actor, Twin *c) {
    check_sum(input(actor, c->vector));
}

// ---- Vectors

static void draw_values(Actor *actor, uint32_t values[N], Twin *model) {
    for (size_t k = 0; k < N; k++)
        model->cells[k] = (Cell){values[k] = (uint32_t)dice_bits(&actor->dice), true};
}

// t += A u, or u A.
static void add_product(Cell t[N], const Twin *A, const Twin *u, bool from_left) {
    for (size_t i = 0; i < N; i++)
        for (size_t j = 0; j < N; j++)
            t[i] = cell_sum(t[i], cell_product(A->cells[from_left ? j * N + i : i * N + j], u->cells[j]));
}

static void upload(Actor *actor, Twin *w) {
    uint32_t values[N];
    draw_values(actor, values, w);
    CALL(gn_vector_upload(w->vector, values, N, NULL, NULL));
}

static void multiply_vector(Actor *actor, Twin *w) {
    const Twin *A = input(actor, false), *u = input(actor, true);
    Manner m = manner_of(actor);
    bool from_left = dice_percent(&actor->dice, 50);
    CALL(from_left
             ? GrB_vxm(w->vector, m.mask_vector, m.accum, SEMIRING, u->vector, A->matrix, m.descriptor)
             : GrB_mxv(w->vector, m.mask_vector, m.accum, SEMIRING, A->matrix, u->vector, m.descriptor));
    Cell t[N] = {0};
    add_product(t, A, u, from_left);
    write_back(w, m, t);
}

// Where the operands are dense, the calls and the sum are fused.
static void add_and_sum(Actor *actor, Twin *w) {
    const Twin *u = input(actor, true), *v = input(actor, true);
    uint32_t factor = (uint32_t)dice_bits(&actor->dice) | 1;
    CALL(GrB_eWiseAdd(w->vector, NULL, NULL, GrB_PLUS_INT32, u->vector, v->vector, NULL));
    CALL(GrB_apply(w->vector, NULL, NULL, GrB_TIMES_INT32, w->vector, (int32_t)factor, NULL));
    for (size_t k = 0; k < N; k++)
        w->cells[k] = cell_product(cell_sum(u->cells[k], v->cells[k]), (Cell){factor, true});
    check_sum(w);
}

static void permute(Actor *actor, Twin *w) {
    const Twin *u = input(actor, true);
    GrB_Index picks[N];
    Cell t[N];
    for (size_t k = 0; k < N; k++)
        t[k] = u->cells[picks[k] = dice_below(&actor->dice, N)];
    CALL(GrB_extract(w->vector, NULL, NULL, u->vector, picks, N, NULL));
    write_back(w, (Manner){0}, t);
}

static void assign_one(Actor *actor, Twin *w) {
    GrB_Index index = dice_below(&actor->dice, N);
    CALL(GrB_assign(w->vector, NULL, GrB_PLUS_INT32, 7, &index, 1, NULL));
    w->cells[index] = cell_sum(w->cells[index], (Cell){7, true});
}

static void be_refused(Actor *actor, Twin *w) {
    GrB_Index beyond = N;
    calls_made++;
    expect(GrB_extract(w->vector, NULL, NULL, input(actor, true)->vector, &beyond, 1, NULL) < 0, "refusal");
}

// ---- Matrices

static void multiply_matrices(Actor *actor, Twin *C) {
    const Twin *A = input(actor, false), *B = input(actor, false), *mask = input(actor, false);
    CALL(GrB_mxm(C->matrix, mask->matrix, NULL, SEMIRING, A->matrix, B->matrix, GrB_DESC_RS));
    Cell t[N * N] = {0};
    for (size_t cell = 0; cell < twin_size(C); cell++)
        for (size_t k = 0; k < N && mask->cells[cell].exists; k++)
            t[cell] = cell_sum(t[cell], cell_product(A->cells[cell / N * N + k], B->cells[k * N + cell % N]));
    write_back(C, (Manner){0}, t);
}

static void add_transpose(Actor *actor, Twin *C) {
    const Twin *A = input(actor, false);
    CALL(GrB_transpose(C->matrix, NULL, GrB_PLUS_INT32, A->matrix, NULL));
    Cell t[N * N];
    for (size_t cell = 0; cell < twin_size(C); cell++)
        t[cell] = A->cells[cell % N * N + cell / N];
    write_back(C, (Manner){.accum = GrB_PLUS_INT32}, t);
}

static void keep_triangle(Actor *actor, Twin *C) {
    const Twin *A = input(actor, false);
    CALL(GrB_select(C->matrix, NULL, NULL, GrB_TRIL, A->matrix, 0, NULL));
    for (size_t cell = 0; cell < twin_size(C); cell++)
        C->cells[cell] = cell % N <= cell / N ? A->cells[cell] : (Cell){0};
}

// ---- Schedules

static GrB_Info check_in_callback(void *output) {
    twin_check(output, "a schedule's callback");
    return GrB_SUCCESS;
}

// w += A u + u B, in two chains. Then w is both downloaded and read by a callback.
static void record(Submission *s, const Twin *w, const Twin *u, const Twin *A, const Twin *B) {
    GrB_Vector other = NULL;
    CALL(GrB_Vector_new(&other, GrB_INT32, N));
    CALL(gn_schedule_new(&s->schedule));
    CALL(gn_schedule_begin(s->schedule));
    CALL(gn_vector_upload(u->vector, s->uploaded, N, NULL, NULL));
    CALL(GrB_mxv(w->vector, NULL, GrB_PLUS_INT32, SEMIRING, A->matrix, u->vector, NULL));
    CALL(GrB_vxm(other, NULL, NULL, SEMIRING, u->vector, B->matrix, NULL));
    CALL(GrB_eWiseAdd(w->vector, NULL, NULL, GrB_PLUS_INT32, w->vector, other, NULL));
    CALL(gn_vector_download(s->downloaded, N, NULL, w->vector, NULL));
    CALL(gn_schedule_add_callback(s->schedule, check_in_callback, &s->output,
                                  (gn_task_use[]){GN_READS(w->vector)}, 1));
    CALL(gn_schedule_end(s->schedule));
    CALL(GrB_free(&other));
}

static void await(Submission *s) {
    CALL(gn_schedule_wait(s->schedule));
    for (size_t k = 0; k < N; k++) {
        Cell cell = s->output.cells[k];
        expect(s->downloaded[k] == (cell.exists ? cell.value : 0), "a schedule's download");
    }
}

void finish_schedule(Actor *actor) {
    if (actor->submission.schedule)
        await(&actor->submission);
    gn_schedule_free(&actor->submission.schedule);
}

// The last submission is left running, while this thread and the others go on to change and free its objects.
static void submit_schedule(Actor *actor, Twin *w) {
    finish_schedule(actor);
    Submission *s = &actor->submission;
    const Twin *A = input(actor, false), *B = input(actor, false);
    Twin u;
    twin_new(&u, true);
    record(s, w, &u, A, B);
    for (uint64_t left = 1 + dice_below(&actor->dice, 2); left-- > 0;) {
        draw_values(actor, s->uploaded, &u);
        add_product(w->cells, A, &u, false);
        add_product(w->cells, B, &u, true);
        s->output = *w;
        CALL(gn_schedule_submit(s->schedule));
        if (left > 0)
            await(s);
    }
    twin_free(&u);
}

// ---- All

typedef struct {
    const char *name;
    void (*perform)(Actor *actor, Twin *output);
    unsigned on_vectors, on_matrices; // in a hundred actions
    bool is_checked_later;            // by whatever next reads the output
} Action;

#define ACTION(perform, ...) \
    { #perform, perform, __VA_ARGS__ }

static const Action actions[] = {
    ACTION(edit, 12, 6, true),
    ACTION(peek, 12, 6, true),
    ACTION(reduce, 4, 2, true),
    ACTION(duplicate, 6, 3, true),
    ACTION(upload, 6, 0, true),
    ACTION(assign_one, 3, 0, true),
    ACTION(submit_schedule, 3, 0, true),
    ACTION(be_refused, 1, 0, false),
    ACTION(rebuild, 3, 2, false),
    ACTION(multiply_vector, 15, 0, false),
    ACTION(add_and_sum, 9, 0, false),
    ACTION(permute, 3, 0, false),
    ACTION(multiply_matrices, 0, 1, false),
    ACTION(add_transpose, 0, 2, false),
    ACTION(keep_triangle, 0, 1, false),
};

void act(Actor *actor) {
    const Action *action = actions;
    uint64_t roll = dice_below(&actor->dice, 100);
    for (; roll >= action->on_vectors + action->on_matrices; action++)
        roll -= action->on_vectors + action->on_matrices;
    bool shares = dice_percent(&actor->dice, 3);
    Twin *output = pick(actor, shares ? actor->shared : &actor->own, roll < action->on_vectors);

    (shares ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&sharing);
    action->perform(actor, output);
    // A shared result is left for the other threads to read first.
    if (shares)
        CALL(output->vector ? GrB_wait(output->vector, GrB_COMPLETE)
                            : GrB_wait(output->matrix, GrB_COMPLETE));
    else if (!action->is_checked_later)
        twin_check(output, action->name);
    pthread_rwlock_unlock(&sharing);
}
