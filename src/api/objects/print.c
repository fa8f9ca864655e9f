// GxB_fprint writes any object as text for people. One line says what it is, and its entries follow in row
// order.
#include "api/objects/context.h"
#include "base/memory.h"
#include "base/trace.h"
#include "core/task/host.h"
#include "core/task/operand.h"
#include "formats/adapter.h"

enum { SHORT_ENTRIES = 30, USER_BYTES = 32 };

typedef struct {
    FILE *file;
    PrintFunction print; // If this is given, it takes the place of the file.
    uint64_t first_index;
    uint64_t entries_left;
    bool is_exact;
    bool has_failed;
} Printer;

__attribute__((format(printf, 2, 3))) static void emit(Printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int written = printer->print ? print_through(printer->print, format, arguments)
                                 : vfprintf(printer->file, format, arguments);
    if (written < 0) {
        printer->has_failed = true;
        printer->entries_left = 0;
    }
    va_end(arguments);
}

// ---- Values

static void print_bytes(Printer *printer, const uint8_t *bytes, size_t size) {
    size_t shown = printer->is_exact ? size : lesser(size, USER_BYTES);
    for (size_t k = 0; k < shown; k++)
        emit(printer, "%02x", bytes[k]);
    emit(printer, "%s", shown < size ? "..." : "");
}

// The text is cut short if there is no memory for all of it.
static void print_by_function(Printer *printer, const void *value, GxB_print_function function) {
    char line[256] = "";
    int64_t length = function(line, sizeof line, value, printer->is_exact);
    char *longer = length >= (int64_t)sizeof line ? memory_allocate_zeroed((uint64_t)length + 1, 1) : NULL;
    if (longer)
        length = function(longer, (size_t)length + 1, value, printer->is_exact);
    emit(printer, "%s", length < 0 ? "?" : longer ? longer : line);
    memory_free(longer);
}

static void print_value(Printer *printer, const void *value, const Type *type) {
    if (type->print) {
        print_by_function(printer, value, type->print);
    } else if (type->code == TYPE_USER) {
        print_bytes(printer, value, type->size);
    } else if (scalar_is_integer(type->code)) {
        uint64_t integer = 0;
        value_cast(&integer, BUILTIN(UINT64), value, type);
        bool is_negative = scalar_is_signed(type->code) && (int64_t)integer < 0;
        emit(printer, "%s%" PRIu64, is_negative ? "-" : "", is_negative ? 0 - integer : integer);
    } else {
        double parts[2];
        value_cast(parts, BUILTIN(FC64), value, type);
        int digits = !printer->is_exact ? 6 : scalar_part_type(type->code) == TYPE_FP64 ? 17 : 9;
        emit(printer, "%.*g", digits, parts[0]);
        if (scalar_is_complex(type->code))
            emit(printer, "%+.*gi", digits, parts[1]);
    }
}

// ---- Scalars, vectors and matrices

typedef struct {
    Kind kind;
    Pattern pattern;
    Run values;
} Entries;

static void print_entry(Printer *printer, const Entries *entries, uint64_t row, uint64_t column,
                        uint64_t position) {
    printer->entries_left--;
    emit(printer, "    ");
    if (entries->kind == KIND_MATRIX)
        emit(printer, "(%" PRIu64 ", %" PRIu64 ") ", printer->first_index + row,
             printer->first_index + column);
    else if (entries->kind == KIND_VECTOR)
        emit(printer, "(%" PRIu64 ") ", printer->first_index + column);
    print_value(printer, run_element(&entries->values, position), entries->values.type);
    emit(printer, "\n");
}

// Prints the cells where they are, since a constant matrix may be too large to convert.
static void print_cells(Printer *printer, const Entries *entries, const Storage *storage) {
    Layout layout = storage_layout(storage);
    Range rows = band_rows(layout.band, storage->row_count, storage->column_count);
    for (uint64_t row = rows.begin; row < rows.end && printer->entries_left; row++) {
        Range columns = band_columns(layout.band, row, storage->column_count);
        for (uint64_t column = columns.begin; column < columns.end && printer->entries_left; column++) {
            uint64_t position = layout_position(layout, row, column);
            if (!entries->pattern.present || entries->pattern.present[position])
                print_entry(printer, entries, row, column, position);
        }
    }
}

static void print_entries(Scope *scope, Printer *printer, Kind kind, const Storage *storage) {
    Storage sorted = operand_sorted(scope, storage);
    Entries entries = {kind,
                       {.offsets = host_read_indices(scope, sorted.offsets),
                        .columns = host_read_indices(scope, sorted.columns),
                        .present = host_read(scope, sorted.present)},
                       host_read_values(scope, &sorted)};
    Indices rows = host_read_indices(scope, sorted.rows);
    if (scope_failed(scope))
        return;
    if (storage_has_cells(&sorted)) {
        print_cells(printer, &entries, &sorted);
        return;
    }
    for (uint64_t k = 0, line = 0; k < sorted.entries && printer->entries_left; k++) {
        line = pattern_next_line(entries.pattern, line, k);
        print_entry(printer, &entries, rows.data ? index_at(rows, line) : line,
                    index_at(entries.pattern.columns, k), k);
    }
}

static void print_container(Scope *scope, Printer *printer, Kind kind, const Storage *storage) {
    static const char *const formats[] = {[GN_FORMAT_CSR] = "CSR",
                                          [GN_FORMAT_DENSE_BY_ROW] = "dense by row",
                                          [GN_FORMAT_DENSE_BY_COLUMN] = "dense by column",
                                          [GN_FORMAT_PACKED_LOWER] = "packed lower",
                                          [GN_FORMAT_PACKED_UPPER] = "packed upper"};
    emit(printer, " of %s", name_of_type(storage->type));
    if (kind == KIND_MATRIX)
        emit(printer, ", %" PRIu64 " x %" PRIu64 ", %s", storage->row_count, storage->column_count,
             formats[storage_format(storage)]);
    else if (kind == KIND_VECTOR)
        emit(printer, ", size %" PRIu64, storage->column_count);
    WideCount entries = storage_exact_entries(storage);
    emit(printer, ", %s %s\n", decimal_of(entries).text, entries == 1 ? "entry" : "entries");
    uint64_t shown = printer->entries_left;
    if (shown == 0 || storage_is_empty(storage))
        return;
    print_entries(scope, printer, kind, storage);
    if (entries > shown)
        emit(printer, "    and %s more\n", decimal_of(entries - shown).text);
}

// ---- The other kinds

static void print_descriptor(Printer *printer, GrB_Descriptor desc) {
    emit(printer, ": %s output, %s%s mask, first input %s, second input %s",
         desc->replace ? "replaced" : "kept", desc->complement ? "complemented " : "",
         desc->structural ? "structural" : "valued", desc->transpose_first ? "transposed" : "as is",
         desc->transpose_second ? "transposed" : "as is");
}

static void print_monoid(Printer *printer, GrB_Monoid monoid) {
    const Operator *op = &monoid->op->base;
    Slot identity;
    monoid_identity(monoid, &identity);
    emit(printer, ", adding by %s", name_or(op, op->name));
    if (op->function.opcode == OP_ANY)
        return;
    emit(printer, " from ");
    print_value(printer, &identity, op->function.z);
}

static void print_algebra(Printer *printer, const Object *object) {
    Function f = signature_of(object);
    emit(printer, ": (%s%s%s) to %s", f.x ? name_of_type(f.x) : "", f.x && f.y ? ", " : "",
         f.y ? name_of_type(f.y) : "", name_of_type(f.z));
    if (object->kind == KIND_MONOID)
        print_monoid(printer, (GrB_Monoid)object);
    if (object->kind != KIND_SEMIRING)
        return;
    GrB_Semiring semiring = (GrB_Semiring)object;
    emit(printer, ", multiplying by %s", name_or(semiring->multiply, semiring->multiply->base.name));
    print_monoid(printer, semiring->add);
}

static void print_object(Scope *scope, Printer *printer, const Object *object, const Storage *storage) {
    const char *own_name =
        name_or(kind_has_entries(object->kind) ? &matrix_behind((Matrix *)object)->object : object, "");
    emit(printer, "%s", kind_name(object->kind));
    if (*own_name)
        emit(printer, " \"%s\"", own_name);
    if (kind_has_entries(object->kind)) {
        print_container(scope, printer, object->kind, storage);
        return;
    }
    if (object->kind == KIND_TYPE)
        emit(printer, ", size %zu", ((const Type *)object)->size);
    else if (object->kind == KIND_CONTEXT)
        emit(printer, ": %d threads, chunk %g", thread_limit_of(((GxB_Context)object)->threads),
             ((GxB_Context)object)->threads->chunk);
    else if (object->kind == KIND_DESCRIPTOR)
        print_descriptor(printer, (GrB_Descriptor)object);
    else if (object->kind != KIND_SELECT_OP)
        print_algebra(printer, object);
    emit(printer, "\n");
}

static uint64_t entries_at_level(int level) {
    if (level <= GxB_SUMMARY)
        return 0;
    return level == GxB_SHORT || level == GxB_SHORT_VERBOSE ? SHORT_ENTRIES : UINT64_MAX;
}

static GrB_Info print(void *object, Kind kind, const char *name, int level, FILE *file) {
    object = handle_as(object_or_default(object, kind), kind);
    TRY(check_handle(object, kind, "the object"));
    Scope scope = {0};
    Storage storage = kind_has_entries(kind) ? operand_snapshot(&scope, object) : (Storage){0};
    operand_count(&scope, &storage);
    if (level <= GxB_SILENT || scope_failed(&scope))
        return scope_close(&scope);
    Printer printer = {file ? file : stdout, file ? NULL : printing.print, printing.counts_from_one,
                       entries_at_level(level), .is_exact = level >= GxB_SHORT_VERBOSE};
    if (name && *name)
        emit(&printer, "%s: ", name);
    print_object(&scope, &printer, object, &storage);
    FlushFunction flush = file ? NULL : printing.flush;
    if (((flush ? flush() : fflush(printer.file)) != 0 || printer.has_failed) && !scope_failed(&scope))
        scope.status = FAIL(GrB_INVALID_VALUE, "cannot write to the file: %s", strerror(errno));
    return scope_close(&scope);
}

// clang-format off
#define PRINTER(P, Name, KIND) \
    GrB_Info GxB_##Name##_fprint(P##_##Name object, const char *name, int level, FILE *file) { \
        return conclude_reading(__func__, object, KIND, print(object, KIND, name, level, file)); \
    }
#define PRINT(Name, KIND) PRINTER(GrB, Name, KIND)
FOR_OBJECT_KINDS(PRINT)
PRINTER(GxB, IndexBinaryOp, KIND_INDEX_BINARY_OP)
PRINTER(GxB, SelectOp, KIND_SELECT_OP)
PRINTER(GxB, Context, KIND_CONTEXT)
// clang-format on
