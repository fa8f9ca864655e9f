// Every standard field of every kind of object, read and written in every form, here and in SuiteSparse.
#include "api/oracle_functions.h"
#include "differential/named_op.h"
#include "support/dice.h"
#include "support/library.h"

enum { TRANSCRIPT_SIZE = 8192 };

// 101 is not a field.
static const int fields[] = {0,   1,   2,   3,   10,  14,  15,  16,  100, 101,
                             102, 103, 104, 105, 106, 107, 108, 109, 110};

typedef GrB_Info (*Getter)(void *object, void *value, int field);

typedef struct {
    const char *kind;
    Getter get_number, get_text, get_size, get_scalar;
    GrB_Info (*set_number)(void *object, int32_t value, int field);
    GrB_Info (*set_text)(void *object, const char *value, int field);
} Accessors;

// clang-format off
#define ACCESSORS(Kind, find) \
    {#Kind, (Getter)find(GrB_##Kind##_get_INT32), (Getter)find(GrB_##Kind##_get_String), \
     (Getter)find(GrB_##Kind##_get_SIZE), (Getter)find(GrB_##Kind##_get_Scalar), \
     (void *)find(GrB_##Kind##_set_INT32), (void *)find(GrB_##Kind##_set_String)},
#define OUR(function) (function)
// clang-format on

static Accessors accessors(Side side, const char *kind) {
    const Accessors all[SIDE_COUNT][11] = {{GNI_OBJECT_KINDS(ACCESSORS, OUR) ACCESSORS(Global, OUR)},
                                           {GNI_OBJECT_KINDS(ACCESSORS, THEIR) ACCESSORS(Global, THEIR)}};
    const Accessors *found = all[side];
    while (strcmp(found->kind, kind) != 0)
        found++;
    return *found;
}

// The two libraries have different names. SuiteSparse gives a descriptor's name for any field, and the same
// size for any name.
static bool compares_text(const char *kind, int field) {
    return strcmp(kind, "Global") != 0 && (strcmp(kind, "Descriptor") != 0 || field == GrB_NAME);
}

// SuiteSparse may write the value even when it fails.
static bool answered(FILE *out, GrB_Info info) {
    fprintf(out, " %d", info);
    return info >= GrB_SUCCESS;
}

static void read_fields(FILE *out, Side side, const Accessors *access, void *object) {
    const ApiTable *api = api_table(side);
    GrB_Scalar scalar = NULL;
    OK(api->GrB_Scalar_new(&scalar, domain_handle(side, DOMAIN_FP64)));
    for (const int *field = fields; field < fields + LENGTH_OF(fields); field++) {
        int32_t number = 77;
        char text[256] = "?";
        size_t size = 77;
        double value = 77;
        OK(api->GrB_Scalar_clear(scalar));
        fprintf(out, "%d:", *field);
        if (answered(out, access->get_number(object, &number, *field)))
            fprintf(out, "=%d", number);
        if (answered(out, access->get_scalar(object, scalar, *field)) &&
            api->GrB_Scalar_extractElement_FP64(&value, scalar) == GrB_SUCCESS)
            fprintf(out, "=%g", value);
        if (compares_text(access->kind, *field) && answered(out, access->get_text(object, text, *field)))
            fprintf(out, "=\"%s\"", text);
        if (compares_text(access->kind, 0) && answered(out, access->get_size(object, &size, *field)))
            fprintf(out, "=%zu", size);
        fprintf(out, "\n");
    }
    OK(api->GrB_Scalar_free(&scalar));
}

static void write_fields(FILE *out, const Accessors *access, void *object) {
    for (const int *field = fields; field < fields + LENGTH_OF(fields); field++) {
        fprintf(out, "set %d:", *field);
        for (int32_t number = 0; number <= (*field <= GrB_INP1_FIELD ? GrB_STRUCTURE : 0); number++)
            fprintf(out, " %d", access->set_number(object, number, *field));
        fprintf(out, " %d", access->set_text(object, "first", *field));
        fprintf(out, " %d\n", access->set_text(object, "second", *field));
    }
}

// SuiteSparse crashes when it refuses to write some predefined objects.
static void compare_fields(const char *kind, const char *name, void *const objects[SIDE_COUNT], bool writes) {
    char transcripts[SIDE_COUNT][TRANSCRIPT_SIZE];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Accessors access = accessors(side, kind);
        FILE *out = fmemopen(transcripts[side], TRANSCRIPT_SIZE, "w");
        read_fields(out, side, &access, objects[side]);
        if (writes) {
            write_fields(out, &access, objects[side]);
            read_fields(out, side, &access, objects[side]);
        }
        fclose(out);
    }
    const char *ours = transcripts[SIDE_GRAPNEL], *theirs = transcripts[SIDE_ORACLE];
    for (int length = 0; *ours; ours += length, theirs += length) {
        length = (int)strcspn(ours, "\n") + 1;
        if (strncmp(ours, theirs, length) != 0)
            cr_assert_fail("%s: ours is %.*sand theirs %.*s", name, length, ours, (int)strcspn(theirs, "\n"),
                           theirs);
    }
}

static void open_both(void) {
    require_oracle_with_fields();
    library_start("cpu");
    api_tables_open();
    named_ops_open();
}

static void close_both(void) {
    named_ops_close();
    api_tables_close();
    library_stop();
}

Test(fields_oracle, operators_monoids_and_semirings) {
    static const char *const kinds[] = {[ARITY_UNARY] = "UnaryOp",
                                        [ARITY_BINARY] = "BinaryOp",
                                        [ARITY_INDEX] = "IndexUnaryOp",
                                        [ARITY_MONOID] = "Monoid",
                                        [ARITY_SEMIRING] = "Semiring"};
    open_both();
    // Of an operand whose type has no name, SuiteSparse has the name "" but no size for it.
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Accessors type = accessors(side, "Type");
        cr_assert(type.set_text &&
                  type.set_text(domain_handle(side, DOMAIN_USER), "triple", GrB_NAME) == GrB_SUCCESS);
    }
    for (size_t k = 0; k < named_op_count(); k++) {
        const NamedOp *op = named_op_at(k);
        bool is_predefined = op->source == SOURCE_PREDEFINED;
        // SuiteSparse has its own names for some of these, and even for what is assembled from them.
        bool is_alias = is_predefined && (strncmp(op->name, "GxB_", 4) == 0 ||
                                          (op->arity == ARITY_BINARY && strstr(op->name, "_BOOL")));
        if (!is_alias && op->source != SOURCE_ASSEMBLED)
            compare_fields(kinds[op->arity], op->name, op->handle, !is_predefined);
    }
    close_both();
}

#define COMPARE_PREDEFINED(Kind, name) \
    compare_fields(#Kind, #name, (void *[]){name, oracle_object(#name)}, false)

Test(fields_oracle, types_containers_descriptors_and_the_library) {
    open_both();
    COMPARE_PREDEFINED(Global, GrB_GLOBAL);
    COMPARE_PREDEFINED(Descriptor, GrB_DESC_RSCT0);
    COMPARE_PREDEFINED(Descriptor, GrB_DESC_T1);
    COMPARE_PREDEFINED(Type, GxB_FC32);
    for (Domain domain = 0; domain <= DOMAIN_USER; domain++) {
        void *types[SIDE_COUNT], *scalars[SIDE_COUNT], *vectors[SIDE_COUNT], *matrices[SIDE_COUNT],
            *descs[SIDE_COUNT];
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const ApiTable *api = api_table(side);
            types[side] = domain_handle(side, domain);
            OK(api->GrB_Scalar_new((GrB_Scalar *)&scalars[side], types[side]));
            OK(api->GrB_Vector_new((GrB_Vector *)&vectors[side], types[side], 3));
            OK(api->GrB_Matrix_new((GrB_Matrix *)&matrices[side], types[side], 3, 4));
            OK(api->GrB_Descriptor_new((GrB_Descriptor *)&descs[side]));
        }
        compare_fields("Type", "a type", types, domain == DOMAIN_USER);
        compare_fields("Scalar", "a scalar", scalars, false);
        compare_fields("Vector", "a vector", vectors, false);
        compare_fields("Matrix", "a matrix", matrices, true);
        compare_fields("Descriptor", "a descriptor", descs, true);
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const ApiTable *api = api_table(side);
            OK(api->GrB_Scalar_free((GrB_Scalar *)&scalars[side]));
            OK(api->GrB_Vector_free((GrB_Vector *)&vectors[side]));
            OK(api->GrB_Matrix_free((GrB_Matrix *)&matrices[side]));
            OK(api->GrB_Descriptor_free((GrB_Descriptor *)&descs[side]));
        }
    }
    close_both();
}
