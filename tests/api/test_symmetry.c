// gn_matrix_declare_symmetric checks its claim.
#include "api/both_devices.h"
#include "api/refusal.h"
#include "graph/network.h"
#include "grapnel.h"

static uint64_t checks_run(void) {
    return tasks_of("asymmetry_cpu") + tasks_of("asymmetry_opencl");
}

// A claim that has been accepted is not checked again.
static void expect_marked(GrB_Matrix A) {
    OK(gn_matrix_declare_symmetric(A));
    uint64_t checks = checks_run();
    OK(gn_matrix_declare_symmetric(A));
    cr_expect_eq(checks_run(), checks);
}

// Had the first refusal marked the matrix, the second claim would pass unchecked.
static void expect_refused(GrB_Matrix A) {
    REFUSES(GrB_INVALID_VALUE, "not symmetric", gn_matrix_declare_symmetric(A));
    REFUSES(GrB_INVALID_VALUE, "not symmetric", gn_matrix_declare_symmetric(A));
}

static GrB_Matrix in_format(GrB_Type type, const char *text, gn_format format) {
    GrB_Matrix A = literal_matrix(type, text);
    OK(gn_matrix_convert(A, format, NULL));
    return A;
}

WORKS_ON_BOTH(symmetry, a_false_claim_leaves_the_transpose_right) {
    GrB_Matrix A = sparse("_ 1 _; _ _ 2; 3 _ _"), C = sparse("_ _ _; _ _ _; _ _ _");
    expect_refused(A);
    OK(GrB_transpose(C, NULL, NULL, A, NULL));
    HOLDS(C, "_ _ 3; 1 _ _; _ 2 _");
    HOLDS(A, "_ 1 _; _ _ 2; 3 _ _");
    cr_expect_eq(checks_run(), 2);
}

WORKS_ON_BOTH(symmetry, every_width_and_format) {
    const GrB_Type types[] = {GrB_BOOL, GrB_INT8,  GrB_UINT16, gn_FP16,  GrB_INT32,
                              GrB_FP32, GrB_INT64, GrB_FP64,   GxB_FC32, GxB_FC64};
    for (size_t k = 0; k < LENGTH_OF(types); k += rig_is_on_opencl() ? 3 : 1)
        for (gn_format format = GN_FORMAT_CSR; format <= GN_FORMAT_DENSE_BY_COLUMN; format++) {
            expect_marked(in_format(types[k], "5 1 _; 1 _ 0; _ 0 7", format));
            expect_marked(in_format(types[k], "5 1; 1 0", format));
            expect_marked(in_format(types[k], "_ _; _ _", format));
            expect_refused(in_format(types[k], "5 1 _; 1 _ 0; _ 2 7", format));
            expect_refused(in_format(types[k], "5 1 _; 1 _ 0; _ _ 7", format));
            expect_refused(in_format(types[k], "_ 1 0; 0 _ 1; 1 0 _", format));
            literals_free();
        }
}

WORKS_ON_BOTH(symmetry, views_and_packed_matrices) {
    expect_refused(in_format(GrB_INT32, "1 _; 2 3", GN_FORMAT_PACKED_LOWER));
    expect_marked(in_format(GrB_INT32, "1", GN_FORMAT_PACKED_UPPER));
    for (gn_format format = GN_FORMAT_DENSE_BY_ROW; format <= GN_FORMAT_DENSE_BY_COLUMN; format++) {
        GrB_Matrix A = in_format(GrB_INT32, "9 1 2 _; 8 2 3 _; 7 6 _ 5", format), views[5] = {0};
        OK(gn_matrix_view_block(&views[0], A, 0, 1, 2, 2));
        OK(gn_matrix_view_block(&views[1], A, 0, 0, 3, 3));
        OK(gn_matrix_view_block(&views[2], A, 1, 2, 2, 2));
        OK(gn_matrix_view_part(&views[3], views[1], GN_PART_DIAGONAL));
        OK(gn_matrix_view_part(&views[4], views[0], GN_PART_UPPER));
        expect_marked(views[0]);
        expect_refused(views[1]);
        expect_marked(views[2]);
        expect_marked(views[3]);
        expect_refused(views[4]);
        for (size_t k = 0; k < LENGTH_OF(views); k++)
            GrB_free(&views[k]);
    }
}

TEST_ON_BOTH(symmetry, huge_constants) {
    const GrB_Index n = 1ULL << 33;
    GrB_Matrix A = NULL, lower = NULL, diagonal = NULL;
    OK(GrB_Matrix_new(&A, GrB_FP64, n, n));
    OK(GrB_assign(A, NULL, NULL, 1.0, GrB_ALL, n, GrB_ALL, n, NULL));
    OK(gn_matrix_view_part(&lower, A, GN_PART_LOWER));
    OK(gn_matrix_view_part(&diagonal, A, GN_PART_DIAGONAL));
    expect_marked(A);
    expect_marked(diagonal);
    expect_refused(lower);
    GrB_free(&A);
    GrB_free(&lower);
    GrB_free(&diagonal);
}

// One entry is changed or removed, in matrices that span many threads and groups.
WORKS_ON_BOTH(symmetry, one_wrong_entry_among_many) {
    library_use_several_threads();
    const Blueprint blueprints[] = {{SKEWED, 400, MIRRORED, .weights = WEIGHTS_SPREAD},
                                    {SKEWED, 400, MIRRORED, .weights = WEIGHTS_ISO},
                                    {CLIQUE, 30, MIRRORED, .weights = WEIGHTS_WHOLE, .is_huge = true}};
    for (size_t b = 0; b < LENGTH_OF(blueprints); b++) {
        Network network = network_new(blueprints[b]);
        GrB_Matrix A = network.matrix;
        expect_marked(A);
        for (size_t k = 0; k < network.link_count; k += network.link_count / 7) {
            Link link = network.links[k];
            GrB_Index i = link.from * network.spacing, j = link.to * network.spacing;
            if (i == j)
                continue;
            OK(GrB_Matrix_removeElement(A, i, j));
            expect_refused(A);
            OK(GrB_Matrix_setElement(A, -link.weight - 1, i, j));
            expect_refused(A);
            OK(GrB_Matrix_setElement(A, link.weight, i, j));
            expect_marked(A);
        }
        network_free(&network);
    }
}

WORKS_ON_BOTH(symmetry, zeros_and_nans_of_either_sign_are_equal) {
    const GrB_Type types[] = {GrB_FP32, GrB_FP64, gn_FP16, GxB_FC32};
    for (size_t k = 0; k < LENGTH_OF(types); k++) {
        expect_marked(in_format(types[k], "_ nan -0.0; nan _ _; -0.0 _ _", GN_FORMAT_CSR));
        OK(gn_matrix_declare_symmetric(in_format(types[k], "_ nan -0.0; -nan _ _; 0 _ _", GN_FORMAT_CSR)));
        expect_refused(in_format(types[k], "_ nan; inf _", GN_FORMAT_CSR));
        expect_refused(in_format(types[k], "_ -inf; inf _", GN_FORMAT_CSR));
        expect_refused(in_format(types[k], "_ -1; 1 _", GN_FORMAT_CSR));
    }
    GrB_Matrix A = in_format(GrB_FP32, "_ 0; -0.0 _", GN_FORMAT_CSR),
               C = literal_matrix(GrB_FP32, "_ _; _ _");
    OK(gn_matrix_declare_symmetric(A));
    OK(GrB_apply(C, NULL, NULL, GrB_MINV_FP32, A, GrB_DESC_T0));
    HOLDS(C, "_ -inf; inf _");
}

// Of a complex number, the last byte has the sign of the imaginary part.
static void expect_last_byte_to_count(GrB_Type type, size_t size) {
    for (int differs = 0; differs <= 1; differs++) {
        unsigned char *cells = zeroed(4, size);
        memset(cells, 0x41, 4 * size);
        cells[2 * size - 1] ^= (unsigned char)(differs << 7);
        GrB_Matrix A = NULL;
        OK(GrB_Matrix_new(&A, type, 2, 2));
        OK(gn_matrix_upload(A, cells, 4, NULL, NULL));
        (differs ? expect_refused : expect_marked)(A);
        GrB_free(&A);
        free(cells);
    }
}

WORKS_ON_BOTH(symmetry, all_of_a_value_counts) {
    expect_last_byte_to_count(GxB_FC32, 8);
    expect_last_byte_to_count(GxB_FC64, 16);
    const size_t sizes[] = {3, 12, 4096};
    for (size_t k = 0; k < LENGTH_OF(sizes); k++) {
        GrB_Type type = NULL;
        OK(GrB_Type_new(&type, sizes[k]));
        expect_last_byte_to_count(type, sizes[k]);
        GrB_free(&type);
    }
}

// The matrix of the tuple (0, 1, 2.5) and its mirror image.
static GrB_Matrix mirrored_by(GrB_UnaryOp mirror) {
    gn_tuple_batch batch = {zeroed(1, sizeof(uint32_t)), zeroed(1, sizeof(uint32_t)),
                            zeroed(1, sizeof(double)), 1};
    batch.columns[0] = 1;
    *(double *)batch.values = 2.5;
    GrB_Matrix A = NULL;
    OK(gn_matrix_from_batches(&A, NULL, GrB_FP64, 2, 2, &batch, 1, GrB_PLUS_FP64, mirror));
    return A;
}

TEST_ON(cpu, symmetry, what_is_symmetric_by_construction_is_not_checked) {
    GrB_Matrix A = mirrored_by(GrB_IDENTITY_FP64), truss = NULL;
    expect_marked(A);
    OK(gn_ktruss(&truss, sparse("_ 1 1; _ _ 1; _ _ _"), 3));
    expect_marked(truss);
    cr_expect_eq(checks_run(), 0);
    GrB_free(&A);
    GrB_free(&truss);
}

TEST_ON(cpu, symmetry, a_mirror_that_changes_values_marks_nothing) {
    GrB_Matrix negated = mirrored_by(GrB_AINV_FP64), truncated = mirrored_by(GrB_IDENTITY_INT32);
    HOLDS(truncated, "_ 2.5; 2 _");
    expect_refused(negated);
    expect_refused(truncated);
    GrB_free(&negated);
    GrB_free(&truncated);
}
