// Devices, the registry, halves, formats and schedules. Include grapnel.h, whose rules hold here.
#ifndef GRAPNEL_CORE_H
#define GRAPNEL_CORE_H

#include "GraphBLAS.h"

// This is the version of these headers. The library's own is the field GN_LIBRARY_VERSION of GrB_GLOBAL.
#define GN_VERSION_MAJOR 0
#define GN_VERSION_MINOR 2
#define GN_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

// The cause of this thread's latest failed call, GrB_init included. Never NULL. Read it at once: the thread's
// next call may overwrite it, even one that succeeds.
GN_API const char *gn_last_error(void);

// ---- Devices
// A process opens at most one, and its threads share the choice. Each gn_device_info lasts until
// GrB_finalize.

typedef struct {
    size_t index; // the N of "opencl:N"
    const char *name;
    const char *platform;
    const char *driver;
    bool is_usable; // false if it is too weak, or has failed the self-test; selecting it then says why
    bool is_gpu;
    bool has_fp64;
    uint64_t memory_bytes;
    uint32_t compute_units;
    const char *choice; // "opencl:N", for gn_device_select
} gn_device_info;

// The OpenCL devices of all platforms: none where no platform is installed. Listing opens no device.
GN_API size_t gn_device_count(void);
// NULL past the last.
GN_API const gn_device_info *gn_device_get(size_t index);
// The best device that has all of these features, or NULL. It prefers, in this order, a usable one, a GPU,
// one with memory of its own, one with fp64, and the most memory.
enum { GN_NEEDS_GPU = 1, GN_NEEDS_FP64 = 2 };
GN_API const gn_device_info *gn_device_best(unsigned needs);
// The device that has been opened, or NULL. Under "auto" it may be open and yet have run no task.
GN_API const gn_device_info *gn_device_in_use(void);

// Where later tasks run, in the words of GRAPNEL_DEVICE: "auto", "cpu", "gpu", "opencl" or "opencl:N". The
// last three open the device at once. GrB_INVALID_VALUE for another word, where there is no such device or it
// is not usable, or where a different OpenCL device is already open; the earlier choice then stands.
GN_API GrB_Info gn_device_select(const char *choice);

// Under "auto", starts to open the best GPU in the background, and returns at once. Call it before loading a
// large graph. It does nothing under another choice, and it is no error if there is no GPU.
GN_API GrB_Info gn_device_open_ahead(void);

// The bytes that have moved between the host and the device since GrB_init, either way, and the time that the
// host has spent on moving them, less its waits for a result to be ready. Either pointer may be NULL.
GN_API void gn_device_transfers(uint64_t *bytes, double *seconds);

// ---- The registry
// Counts, times and pins are those of the whole process. Later versions may add entries and change their
// order, so find one by its name.

typedef struct {
    const char *name;
    const char *description;
    const char *operation;
    const char *format; // "dense", "csr", "packed" or "any"
    const char *device; // "cpu" or "opencl"
} gn_implementation_info;

GN_API size_t gn_implementation_count(void);
// NULL past the last. Valid until GrB_finalize.
GN_API const gn_implementation_info *gn_implementation_get(size_t index);
// The number of tasks that it has run since GrB_init; 0 past the last.
GN_API uint64_t gn_implementation_run_count(size_t index);
// Starts or stops the timing of implementations, which slows every launch. GRAPNEL_TRACE=FILE.json keeps it
// on. Starting waits for the device; no other thread may be in the library, and no schedule or copy running.
GN_API GrB_Info gn_implementation_set_timing(bool is_on);
// The time of the work that it has finished while being timed, less that of its sub-tasks: by the device's
// own clock, or by the host's for the CPU. GrB_NO_VALUE if timing was never on; GrB_INVALID_INDEX past the
// last.
GN_API GrB_Info gn_implementation_seconds(double *seconds, size_t index);
// Gives that implementation every task that it accepts, whatever the cost and the choice of device. Each
// operation has at most one pin; NULL removes them all. An OpenCL implementation opens the device at once.
// GrB_INVALID_VALUE for an unknown name, or if there is no device to open.
GN_API GrB_Info gn_implementation_pin(const char *name);

// ---- Halves
// IEEE 754's 16-bit reals, on any device. Each operator rounds its result once. The _FP32 functions set and
// get them exactly, and the _UDT functions take their bits: a uint16_t or a _Float16.

GN_API GrB_Type gn_FP16;

// Each row declares one object, such as gn_PLUS_FP16. GraphBLAS_objects.h explains the columns.
// clang-format off
#define GNI_HALF_TYPE(X, ...) X(FP16, uint16_t, __VA_ARGS__)
#define GNI_HALF_ALGEBRA(FAMILY) \
    FAMILY(UnaryOp, gn_IDENTITY, GNI_HALF_TYPE, FIRST, SAME, VALUES) \
    FAMILY(UnaryOp, gn_ABS, GNI_HALF_TYPE, ABS, SAME, VALUES) \
    FAMILY(UnaryOp, gn_AINV, GNI_HALF_TYPE, AINV, SAME, VALUES) \
    FAMILY(UnaryOp, gn_MINV, GNI_HALF_TYPE, MINV, SAME, VALUES) \
    FAMILY(BinaryOp, gn_FIRST, GNI_HALF_TYPE, FIRST, SAME, VALUES) \
    FAMILY(BinaryOp, gn_SECOND, GNI_HALF_TYPE, SECOND, SAME, VALUES) \
    FAMILY(BinaryOp, gn_ANY, GNI_HALF_TYPE, ANY, SAME, VALUES) \
    FAMILY(BinaryOp, gn_ONEB, GNI_HALF_TYPE, ONE, SAME, VALUES) \
    FAMILY(BinaryOp, gn_MIN, GNI_HALF_TYPE, MIN, SAME, VALUES) \
    FAMILY(BinaryOp, gn_MAX, GNI_HALF_TYPE, MAX, SAME, VALUES) \
    FAMILY(BinaryOp, gn_PLUS, GNI_HALF_TYPE, PLUS, SAME, VALUES) \
    FAMILY(BinaryOp, gn_MINUS, GNI_HALF_TYPE, MINUS, SAME, VALUES) \
    FAMILY(BinaryOp, gn_TIMES, GNI_HALF_TYPE, TIMES, SAME, VALUES) \
    FAMILY(BinaryOp, gn_DIV, GNI_HALF_TYPE, DIV, SAME, VALUES) \
    FAMILY(BinaryOp, gn_EQ, GNI_HALF_TYPE, EQ, BOOL, VALUES) \
    FAMILY(BinaryOp, gn_NE, GNI_HALF_TYPE, NE, BOOL, VALUES) \
    FAMILY(BinaryOp, gn_GT, GNI_HALF_TYPE, GT, BOOL, VALUES) \
    FAMILY(BinaryOp, gn_LT, GNI_HALF_TYPE, LT, BOOL, VALUES) \
    FAMILY(BinaryOp, gn_GE, GNI_HALF_TYPE, GE, BOOL, VALUES) \
    FAMILY(BinaryOp, gn_LE, GNI_HALF_TYPE, LE, BOOL, VALUES) \
    FAMILY(Monoid, gn_PLUS_MONOID, GNI_HALF_TYPE, gn_PLUS) \
    FAMILY(Monoid, gn_TIMES_MONOID, GNI_HALF_TYPE, gn_TIMES) \
    FAMILY(Monoid, gn_MIN_MONOID, GNI_HALF_TYPE, gn_MIN) \
    FAMILY(Monoid, gn_MAX_MONOID, GNI_HALF_TYPE, gn_MAX) \
    FAMILY(Monoid, gn_ANY_MONOID, GNI_HALF_TYPE, gn_ANY) \
    FAMILY(Semiring, gn_PLUS_TIMES_SEMIRING, GNI_HALF_TYPE, gn_PLUS_MONOID, gn_TIMES, SAME) \
    FAMILY(Semiring, gn_MIN_PLUS_SEMIRING, GNI_HALF_TYPE, gn_MIN_MONOID, gn_PLUS, SAME) \
    FAMILY(Semiring, gn_MIN_MAX_SEMIRING, GNI_HALF_TYPE, gn_MIN_MONOID, gn_MAX, SAME) \
    FAMILY(Semiring, gn_MAX_PLUS_SEMIRING, GNI_HALF_TYPE, gn_MAX_MONOID, gn_PLUS, SAME) \
    FAMILY(Semiring, gn_MAX_TIMES_SEMIRING, GNI_HALF_TYPE, gn_MAX_MONOID, gn_TIMES, SAME) \
    FAMILY(Semiring, gn_MAX_MIN_SEMIRING, GNI_HALF_TYPE, gn_MAX_MONOID, gn_MIN, SAME)
GNI_HALF_ALGEBRA(GNI_DECLARE_FAMILY)
// clang-format on

// ---- Formats
// Every operation takes every format, and gives the same entries. An output keeps the format that it was
// given, except that a packed one turns to GN_FORMAT_AUTO when it gets entries that are not exactly its
// triangle. A dense matrix too may lack entries. A packed one has n(n+1)/2 values, column after column as in
// LAPACK, and its other triangle is absent.

typedef enum {
    GN_FORMAT_AUTO = 0, // the library chooses, as after GrB_Matrix_new
    GN_FORMAT_CSR = 1,
    GN_FORMAT_DENSE_BY_ROW = 2,
    GN_FORMAT_DENSE_BY_COLUMN = 3,
    GN_FORMAT_PACKED_LOWER = 4,
    GN_FORMAT_PACKED_UPPER = 5
} gn_format;

// A triangle includes the diagonal, which starts at (0, 0) whatever the shape.
typedef enum { GN_PART_WHOLE = 0, GN_PART_LOWER = 1, GN_PART_UPPER = 2, GN_PART_DIAGONAL = 3 } gn_part;

// GrB_Matrix_new in that format, without entries. GrB_DIMENSION_MISMATCH if packed and not square.
GN_API GrB_Info gn_matrix_new(GrB_Matrix *A, GrB_Type type, GrB_Index rows, GrB_Index columns,
                              gn_format format);
// How A is stored now: never GN_FORMAT_AUTO.
GN_API GrB_Info gn_matrix_get_format(gn_format *format, GrB_Matrix A);
// Changes A's format, by the rules of gn_matrix_copy. A failure changes nothing. GrB_DIMENSION_MISMATCH if
// packed and not square, and GrB_INVALID_VALUE if A is a view, is wrapped or has handed out its buffers.
GN_API GrB_Info gn_matrix_convert(GrB_Matrix A, gn_format format, GrB_Scalar fill);

// A new read-only matrix of a block or a part of A as it is now: A may then change or be freed. It shares the
// memory of a dense or packed A, and copies from a CSR or wrapped one. GrB_INVALID_INDEX if the block is not
// inside A.
GN_API GrB_Info gn_matrix_view_block(GrB_Matrix *view, GrB_Matrix A, GrB_Index first_row,
                                     GrB_Index first_column, GrB_Index rows, GrB_Index columns);
GN_API GrB_Info gn_matrix_view_part(GrB_Matrix *view, GrB_Matrix A, gn_part part);

// ---- Copying
// With a NULL `event` these return once the copy is complete. Otherwise they return at once, with a new event
// that the caller frees, and that tells of any failure in the copy itself. Later calls on the same objects
// wait for the copy by themselves, but an array must stay, and be left alone, until the event is complete.
// While a schedule is being recorded, and in a callback, an event is GrB_INVALID_VALUE.

typedef struct gn_event gn_event;

// Both give the status of the copy once it is complete, however often they are asked and by however many
// threads. Until then, polling gives GrB_SUCCESS and false. In a callback, waiting is GrB_INVALID_VALUE.
GN_API GrB_Info gn_event_wait(gn_event *event);
GN_API GrB_Info gn_event_poll(bool *is_complete, gn_event *event);
// Waits, frees it, and sets *event to NULL; a failure is not reported. `event` or *event may be NULL. In a
// callback it does not wait, and leaves an event that is not complete as it is.
GN_API void gn_event_free(gn_event **event);

// C = A, in C's type and format. With a `fill`, which may be NULL or empty, every cell of C without an entry
// gets that value. GrB_DIMENSION_MISMATCH unless the shapes are the same. A packed C refuses entries outside
// its triangle, and gaps without a fill, with GrB_INVALID_VALUE.
GN_API GrB_Info gn_matrix_copy(GrB_Matrix C, GrB_Matrix A, GrB_Scalar fill, gn_event **event);

// How a matrix lies in an array. NULL means the defaults.
typedef struct {
    size_t struct_size;
    gn_format format;            // dense or packed. By default GN_FORMAT_DENSE_BY_ROW, whatever the matrix's
    gn_part part;                // the cells that hold entries
    GrB_Type type;               // by default the matrix's
    GrB_Index leading_dimension; // elements from one row, or column, to the next. By default they touch
    GrB_Index offset;            // elements before the first
} gn_layout;

// In C, you may pass GN_LAYOUT(.format = GN_FORMAT_DENSE_BY_COLUMN, .offset = 64) or the like, which lasts to
// the end of the enclosing block.
// clang-format off
#define GN_LAYOUT_DEFAULTS {sizeof(gn_layout), GN_FORMAT_AUTO, GN_PART_WHOLE, NULL, 0, 0}
// clang-format on
#define GN_LAYOUT(...) (&(const gn_layout){.struct_size = sizeof(gn_layout), __VA_ARGS__})

// Between a matrix and the caller's array of `length` elements, by the rules of gn_matrix_copy. Only the
// entries cross the bus. A download writes zeros where there is no entry or the part ends, and leaves the
// padding alone; after a failure the array may hold anything. A packed array has exactly offset + n(n+1)/2
// elements. GrB_INVALID_VALUE for a wrong length or leading dimension, or a layout of GN_FORMAT_CSR, and
// GrB_DIMENSION_MISMATCH for a packed layout of a matrix that is not square.
GN_API GrB_Info gn_matrix_upload(GrB_Matrix C, const void *array, GrB_Index length, const gn_layout *layout,
                                 gn_event **event);
GN_API GrB_Info gn_matrix_download(void *array, GrB_Index length, const gn_layout *layout, GrB_Matrix A,
                                   gn_event **event);
// A vector lies as a matrix of one column.
GN_API GrB_Info gn_vector_upload(GrB_Vector w, const void *array, GrB_Index length, const gn_layout *layout,
                                 gn_event **event);
GN_API GrB_Info gn_vector_download(void *array, GrB_Index length, const gn_layout *layout, GrB_Vector u,
                                   gn_event **event);

// ---- Operations that GraphBLAS lacks

// GrB_transpose of the complex conjugates, with the same statuses.
GN_API GrB_Info gn_conjugate_transpose(GrB_Matrix C, GrB_Matrix mask, GrB_BinaryOp accum, GrB_Matrix A,
                                       GrB_Descriptor desc);
// w becomes the vectors end to end. GrB_DIMENSION_MISMATCH unless their sizes add up to w's.
// GxB_Matrix_concat joins matrices.
GN_API GrB_Info gn_vector_concat(GrB_Vector w, const GrB_Vector *pieces, GrB_Index count);
// *value = op(op(*value, first entry), second entry) and so on, row after row, for any associative operator.
// The value has the operator's type, and is unchanged by a failure. GrB_DOMAIN_MISMATCH if the operator is
// positional or has more than one type.
GN_API GrB_Info gn_matrix_fold(void *value, GrB_BinaryOp op, GrB_Matrix A);
GN_API GrB_Info gn_vector_fold(void *value, GrB_BinaryOp op, GrB_Vector u);

// Tuples in arrays from the C library's malloc, whatever GxB_init was given. `values` has the matrix's type;
// if it is NULL in every batch, all entries are 1, whatever `dup` and `mirror` would make of them.
typedef struct {
    uint32_t *rows;
    uint32_t *columns;
    void *values;
    size_t count;
} gn_tuple_batch;

// A new matrix, as GrB_Matrix_build would make it of all the batches in turn, but in far less memory. It runs
// on the host. It frees the batches' arrays and zeroes the batches, even when it fails; the list of batches
// stays the caller's. With a `mirror`, each tuple (i, j, x) off the diagonal is followed by
// (j, i, mirror(x)). `repeats` gets the number of tuples that dup merged into an earlier one, mirrors aside.
// If the mirror is the identity of that type, or there are no values, the result is declared symmetric.
// `repeats` and `mirror` may be NULL, but not `dup`.
// GrB_INDEX_OUT_OF_BOUNDS for a tuple outside the matrix. GrB_INVALID_VALUE for a dimension above 2^32, or if
// only some batches have values. GrB_DIMENSION_MISMATCH for a mirror of a matrix that is not square, and
// GrB_DOMAIN_MISMATCH for a positional operator.
GN_API GrB_Info gn_matrix_from_batches(GrB_Matrix *A, uint64_t *repeats, GrB_Type type, GrB_Index rows,
                                       GrB_Index columns, gn_tuple_batch *batches, size_t batch_count,
                                       GrB_BinaryOp dup, GrB_UnaryOp mirror);

// A reader copies `count` bytes from that position of a blob, or returns false. Several threads call it at
// once, and it must not call the library.
typedef bool (*gn_blob_reader)(void *to, size_t count, uint64_t position, void *data);
// GrB_Matrix_deserialize of a blob that is not in memory, with the same statuses. *size is the number of
// bytes that may be read, and becomes the blob's size. GrB_INVALID_OBJECT if the reader fails.
GN_API GrB_Info gn_matrix_deserialize_from(GrB_Matrix *A, GrB_Type type, gn_blob_reader read, void *data,
                                           GrB_Index *size);

// Declares that A equals its transpose, which then need not be built, until A changes. The claim is checked
// in one pass, by a 64-bit hash, unless it has been made already. GrB_INVALID_VALUE if it is false, and
// GrB_DIMENSION_MISMATCH unless A is square. 0.0 equals -0.0 and any NaN equals any other, but where such
// values face each other the transpose is still built. User-defined values compare by their bytes, padding
// included. No other thread may be using A.
GN_API GrB_Info gn_matrix_declare_symmetric(GrB_Matrix A);

// ---- Schedules
// Calls recorded once, to be run any number of times in the background. Each task waits only for the earlier
// ones that write what it uses or read what it writes. One thread at a time may use a schedule, and from
// begin to end only the one that records it.

typedef struct gn_schedule gn_schedule;

GN_API GrB_Info gn_schedule_new(gn_schedule **schedule);
// Waits for it, frees it, and sets *schedule to NULL; a failure is not reported. It ends a recording.
// `schedule` or *schedule may be NULL. In a callback it does not wait, and leaves a running schedule alone.
GN_API void gn_schedule_free(gn_schedule **schedule);

// In between, this thread's calls are checked and added to the schedule, after any tasks that it has, and are
// not run. The schedule keeps their objects alive, and copies their C values and index lists; arrays to
// upload or download must stay. A call that answers from an object's entries, such as nvals, dup, a view, a
// reduction to a C value or a graph algorithm, gives GrB_INVALID_VALUE. So do resize, gn_matrix_get_format,
// gn_matrix_from_batches and gn_matrix_declare_symmetric.
// Beginning is GrB_INVALID_VALUE if the schedule is running or being recorded, or if this thread is recording
// another. So is ending, unless this thread is recording it.
GN_API GrB_Info gn_schedule_begin(gn_schedule *schedule);
GN_API GrB_Info gn_schedule_end(gn_schedule *schedule);

// What a callback uses: a matrix, vector or scalar, or a range of memory. Make it with these macros.
typedef struct {
    const void *what;
    size_t bytes;
    unsigned flags;
} gn_task_use;

enum { GN_USE_WRITES = 1, GN_USE_ARRAY = 2 };

// clang-format off
#define GN_READS(object) {(object), 0, 0}
#define GN_WRITES(object) {(object), 0, GN_USE_WRITES}
#define GN_READS_ARRAY(array, bytes) {(array), (bytes), GN_USE_ARRAY}
#define GN_WRITES_ARRAY(array, bytes) {(array), (bytes), GN_USE_ARRAY | GN_USE_WRITES}
// clang-format on

// It runs on one of the library's threads, perhaps beside other callbacks, and may make any call on the
// objects that it has declared and on its own. To record, submit or wait for a schedule, to start or wait for
// an event, or to finalize is GrB_INVALID_VALUE. A negative result is a failure.
typedef GrB_Info (*gn_task_callback)(void *data);

// GrB_INVALID_VALUE unless this thread is recording the schedule. The list of uses is copied and its objects
// are kept alive; `data` and the arrays must stay for every submission.
GN_API GrB_Info gn_schedule_add_callback(gn_schedule *schedule, gn_task_callback function, void *data,
                                         const gn_task_use *uses, size_t use_count);
// Gives the latest task a copy of the name, for messages and the timeline. GrB_INVALID_VALUE unless this
// thread is recording the schedule and it has a task.
GN_API GrB_Info gn_schedule_name_task(gn_schedule *schedule, const char *name);

// Starts the tasks on their operands' present values, and returns. Later calls and submissions that use the
// same objects wait by themselves. GrB_INVALID_VALUE while it is being recorded or is still running, and
// while this thread records another.
GN_API GrB_Info gn_schedule_submit(gn_schedule *schedule);
// As for an event. The status is that of the first task that failed, and gn_last_error names it. Tasks that
// use its results do not run, and the others do. A task gives GrB_DIMENSION_MISMATCH if one of its objects
// has been resized since it was recorded. A schedule that has failed may be submitted again.
GN_API GrB_Info gn_schedule_wait(gn_schedule *schedule);
GN_API GrB_Info gn_schedule_poll(bool *is_complete, gn_schedule *schedule);

typedef struct {
    const char *name; // as given, or else that of the function
    GrB_Info status;  // in the latest submission; GrB_NO_VALUE if it did not run
    unsigned queue;   // its lane in the timeline
} gn_task_info;

// 0 for a NULL schedule.
GN_API size_t gn_schedule_task_count(const gn_schedule *schedule);
// NULL past the last, while it runs, and if memory runs out. Valid until the schedule is next recorded,
// submitted or freed.
GN_API const gn_task_info *gn_schedule_get_task(gn_schedule *schedule, size_t index);

#ifdef __cplusplus
}
#endif

#endif
