// The objects that a scenario works on, made anew for each trial, and pictures by which they are compared.
#ifndef GRAPNEL_TESTS_FAULTS_WORLD_H
#define GRAPNEL_TESTS_FAULTS_WORLD_H

#include "grapnel_cl.h"
#include "grapnel_io.h"
#include "plain/must.h"

enum { N = 32, CELLS = N * N, PICKS = 5, MATRICES = 11, VECTORS = 6, SCALARS = 3 };
enum { OBJECTS = MATRICES + VECTORS + SCALARS };
// The first matrices are A, B and M, which are read, and then C. The vectors are in the same order.
enum { INPUT_MATRICES = 3, OPERANDS = 4 };

// How the operands are kept. HELD and EDITED ones have an expression or a log that is yet to be worked off.
typedef enum { SPARSE, THIN, CORNER, ISO, EDITED, GAPPED, FULL, BY_COLUMN, PACKED, HELD } Shape;

typedef struct {
    const char *name;
    Shape shape;
    bool is_masked, accumulates, complements_and_replaces;
    bool is_resident; // the values are only on the device, if there is one
    bool is_blocking, is_threaded, uses_slabs;
    uint64_t device_budget; // in bytes, or 0 for none
    GrB_Type *type;         // GrB_INT32 if NULL
} Setting;

typedef struct {
    // Operands are N x N or of size N, but for K of 2 x 2 and D of 2N x 2N. Those after a gap start as NULL.
    union {
        struct {
            GrB_Matrix A, B, M, C, K, D;

            GrB_Matrix made, tiles[4];
        };
        GrB_Matrix matrices[MATRICES];
    };
    union {
        struct {
            GrB_Vector u, v, m, w, twice;

            GrB_Vector made_vector;
        };
        GrB_Vector vectors[VECTORS];
    };
    union {
        struct {
            GrB_Scalar s, t;

            GrB_Scalar made_scalar;
        };
        GrB_Scalar scalars[SCALARS];
    };
    double answer; // of calls that give C values
    GrB_Index count;

    // ---- As the setting has them
    const char *device;
    GrB_Type type;
    GrB_Matrix mask;
    GrB_Vector vector_mask;
    GrB_BinaryOp accum, plus;
    GrB_Monoid sum;
    GrB_Semiring semiring;
    GrB_Descriptor desc, transposing;

    // ---- What else a scenario may make
    GrB_Type own_type;
    GrB_UnaryOp own_unary;
    GrB_BinaryOp own_binary;
    GrB_IndexUnaryOp own_indexed;
    GrB_Monoid own_monoid;
    GrB_Semiring own_semiring;
    GrB_Descriptor own_desc;
    GxB_Container container;
    gn_schedule *schedule;
    gn_graph *graph;
    gn_cl_buffers buffers;
    cl_event event;
} World;

// Leaves that device selected.
World world_new(const Setting *setting, const char *device);
void world_free(World *world);

typedef struct {
    GrB_Info status; // GrB_NULL_POINTER where there is no object
    uint64_t pattern;
    double values;
} Picture;

typedef struct {
    Picture objects[OBJECTS];
    double answer;
} Album;

// They are taken on the CPU.
Album world_album(const World *world);
bool pictures_agree(Picture a, Picture b);
bool numbers_agree(double a, double b);
const char *world_name(size_t object);
GrB_Info world_wait(World *world);
GrB_Info world_clear(World *world, size_t object);

#endif
