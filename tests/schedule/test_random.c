// Random programs over a few objects and arrays, against the same steps in plain C, one after another.
#include "differential/context.h"
#include "schedule/caller.h"
#include "support/dice.h"

enum { OBJECTS = 6, ARRAYS = 3, STEPS = 120, SUBMISSIONS = 4 };

typedef enum { SCALE, ADD, MULTIPLY, TRANSPOSE, COPY, UPLOAD, DOWNLOAD, INCREMENT, KIND_COUNT } StepKind;

typedef struct {
    StepKind kind;
    size_t c, a, b, array;
} Step;

// Unsigned, to wrap round as GrB_INT32 does.
typedef struct {
    uint32_t at[4];
} Square;

typedef struct {
    Square objects[OBJECTS], arrays[ARRAYS];
} Model;

static GrB_Info increment(void *data) {
    Square *square = data;
    for (uint32_t k = 0; k < 4; k++)
        square->at[k] += k + 1;
    return GrB_SUCCESS;
}

static uint32_t modelled_element(const Model *model, Step step, size_t i, size_t j) {
    const uint32_t *a = model->objects[step.a].at, *b = model->objects[step.b].at;
    switch (step.kind) {
    case SCALE: return 3 * a[2 * i + j];
    case ADD: return a[2 * i + j] + b[2 * i + j];
    case MULTIPLY: return a[2 * i] * b[j] + a[2 * i + 1] * b[2 + j];
    case TRANSPOSE: return a[2 * j + i];
    case UPLOAD: return model->arrays[step.array].at[2 * i + j];
    default: return a[2 * i + j];
    }
}

static void model_step(Model *model, Step step) {
    Square result;
    for (size_t k = 0; k < 4; k++)
        result.at[k] = modelled_element(model, step, k / 2, k % 2);
    if (step.kind == INCREMENT)
        increment(&model->arrays[step.array]);
    else
        *(step.kind == DOWNLOAD ? &model->arrays[step.array] : &model->objects[step.c]) = result;
}

static void record_step(const GrB_Matrix *objects, Square *arrays, Step step) {
    GrB_Matrix C = objects[step.c], A = objects[step.a], B = objects[step.b];
    Square *array = &arrays[step.array];
    const gn_layout *by_row = GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_ROW);
    switch (step.kind) {
    case SCALE: square_scale(C, A, 3); break;
    case ADD: square_add(C, A, B); break;
    case MULTIPLY: square_multiply(C, A, B); break;
    case TRANSPOSE: OK(GrB_transpose(C, NULL, NULL, A, NULL)); break;
    case COPY: OK(gn_matrix_copy(C, A, NULL, NULL)); break;
    case UPLOAD: OK(gn_matrix_upload(C, array, 4, by_row, NULL)); break;
    case DOWNLOAD: OK(gn_matrix_download(array, 4, by_row, A, NULL)); break;
    default: RECORD_CALLBACK(increment, array, GN_WRITES_ARRAY(array, sizeof *array)); break;
    }
}

static void run_random_program(Dice *dice) {
    Model model = {.arrays = {{{1, 2, 3, 5}}, {{7, 1, 8, 2}}, {{9, 4, 6, 3}}}};
    Square arrays[ARRAYS];
    memcpy(arrays, model.arrays, sizeof arrays);
    GrB_Matrix objects[OBJECTS];
    for (int32_t k = 0; k < OBJECTS; k++) {
        model.objects[k] = (Square){{(uint32_t)k, 1, 2, 3}};
        objects[k] = rig_is_on_opencl() && k % 2 ? caller_wrap(2, 2, BUFFER_OF(k, 1, 2, 3), NULL)
                                                 : square_of(k, 1, 2, 3);
    }
    Step steps[STEPS];
    rig_begin();
    for (Step *step = steps; step < steps + STEPS; step++) {
        step->kind = (StepKind)dice_below(dice, KIND_COUNT);
        step->c = dice_below(dice, OBJECTS);
        step->a = dice_below(dice, OBJECTS);
        step->b = dice_below(dice, OBJECTS);
        step->array = dice_below(dice, ARRAYS);
        record_step(objects, arrays, *step);
    }
    for (int submission = 0; submission < SUBMISSIONS; submission++) {
        rig_submit();
        for (size_t k = 0; k < STEPS; k++)
            model_step(&model, steps[k]);
        for (size_t k = 0; k < OBJECTS; k++) {
            Square actual;
            OK(gn_matrix_download(&actual, 4, NULL, objects[k], NULL));
            cr_assert_arr_eq(&actual, &model.objects[k], sizeof actual, "object %zu, seed %" PRIu64, k,
                             context_seed());
        }
        OK(gn_schedule_wait(rig_schedule));
        cr_assert_arr_eq(arrays, model.arrays, sizeof arrays, "the arrays, seed %" PRIu64, context_seed());
    }
}

TEST_ON_BOTH(schedule, random_programs_act_as_if_run_in_order) {
    Dice dice = {context_seed()};
    for (int k = 0; k < 4; k++) {
        run_random_program(&dice);
        gn_schedule_free(&rig_schedule);
        OK(gn_schedule_new(&rig_schedule));
    }
}
