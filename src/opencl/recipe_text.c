// A program is the prelude, the users' definitions, the recipe's bindings, and the kernel file.
#include "opencl/recipe.h"

#include <ctype.h>

#include "base/hash.h"
#include "base/memory.h"
#include "base/step.h"

extern const KernelFile prelude_cl, mathematics_cl, user_prelude_cl;

enum { SOURCES_PER_BINDING = 5, SOURCE_LIMIT = SOURCES_PER_BINDING * BINDING_LIMIT };

// A text without bytes only measures its length.
typedef struct {
    char *bytes;
    size_t length, capacity;
    const DeviceDescription *device; // that the program is for
} Text;

__attribute__((format(printf, 2, 3))) static void append(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text->length += (size_t)vsnprintf(text->bytes ? text->bytes + text->length : NULL,
                                      text->bytes ? text->capacity - text->length : 0, format, arguments);
    va_end(arguments);
}

// ---- Types

typedef struct {
    char text[16];
} Name;

static bool is_struct(BoundType type) {
    return type.code == TYPE_USER && (type.size > 8 || (type.size & (type.size - 1)) != 0);
}

static Name name_of(BoundType type) {
    static const Name builtin[TYPE_USER] = {{"uchar"},  {"char"},   {"uchar"},  {"short"},  {"ushort"},
                                            {"int"},    {"uint"},   {"long"},   {"ulong"},  {"float"},
                                            {"double"}, {"ushort"}, {"float2"}, {"double2"}};
    if (!is_struct(type))
        return builtin[type.code == TYPE_USER ? type_unsigned(type.size)->code : type.code];
    Name name;
    (void)snprintf(name.text, sizeof name.text, "bytes%u", type.size);
    return name;
}

// The struct is as aligned as an array of that size can be, so that it moves in wide words. PoCL miscompiles
// kernel arguments that are aligned to more than 8 bytes.
static void declare(Text *text, BoundType type) {
    if (!is_struct(type))
        return;
    unsigned size = type.size, alignment = (unsigned)lesser(size & -size, text->device->info.is_gpu ? 16 : 8),
             word = (unsigned)lesser(alignment, 8);
    append(text,
           "#ifndef HAS_BYTES%u\n#define HAS_BYTES%u\n"
           "typedef struct __attribute__((aligned(%u))) { %s words[%u]; } bytes%u;\n#endif\n",
           size, size, alignment, name_of((BoundType){TYPE_USER, (uint16_t)word, 0}).text, size / word, size);
}

// ---- Users' definitions. A name is replaced in them by a symbol that neither we, the driver nor another
// definition can have. A macro could not do that without losing any macro of that name.

typedef struct {
    Source source;
    bool is_type;
} Definition;

static size_t list_definitions(Definition definitions[SOURCE_LIMIT], const Recipe *recipe) {
    size_t count = 0;
    for (const Binding *binding = recipe->bindings; binding < recipe->bindings + recipe->count; binding++) {
        Definition own[SOURCES_PER_BINDING] = {{binding->z.source, true},
                                               {binding->x.source, true},
                                               {binding->y.source, true},
                                               {binding->theta.source, true},
                                               {binding->number, false}};
        for (size_t k = 0; binding->kind == BIND_FUNCTION && k < SOURCES_PER_BINDING; k++) {
            size_t found = 0;
            while (found < count && definitions[found].source != own[k].source)
                found++;
            if (own[k].source && found == count)
                definitions[count++] = own[k];
        }
    }
    return count;
}

static void append_symbol(Text *text, Source source) {
    SourceText given = source_text(source);
    append(text, "user_%s_%016" PRIx64, given.name, hash_bytes(given.definition, strlen(given.definition)));
}

static bool is_word(const char *word, size_t length, const char *other) {
    return length == strlen(other) && strncmp(word, other, length) == 0;
}

// In the last of these definitions, a word may name that definition itself, or a type before it. The result
// is 0 if it names neither.
static Source source_named(const char *word, size_t length, const Definition *definitions, size_t count) {
    for (size_t k = count; k-- > 0;)
        if ((k + 1 == count || definitions[k].is_type) &&
            is_word(word, length, source_text(definitions[k].source).name))
            return definitions[k].source;
    return 0;
}

// OpenCL's long has 64 bits already, and a long long, where there is one, has 128. So this also drops the
// second long of a type, and the second L of a number.
static void append_last_definition(Text *text, const Definition *definitions, size_t count) {
    const char *word = source_text(definitions[count - 1].source).definition;
    for (bool follows_long = false; *word;) {
        size_t length = greater(word_length(word), 1);
        Source named = source_named(word, length, definitions, count);
        bool is_number = isdigit((unsigned char)*word), is_long = is_word(word, length, "long");
        if (named)
            append_symbol(text, named);
        for (size_t k = 0; k < length && !named && !(follows_long && is_long); k++)
            if (!is_number || (word[k] != 'l' && word[k] != 'L') || word[k] != word[k - 1])
                append(text, "%c", word[k]);
        follows_long = isspace((unsigned char)*word) ? follows_long : is_long;
        word += length;
    }
}

static void append_definitions(Text *text, const Recipe *recipe) {
    Definition definitions[SOURCE_LIMIT];
    size_t count = list_definitions(definitions, recipe);
    append(text, "%s", count ? user_prelude_cl.text : "");
    for (size_t k = 0; k < count; k++) {
        append(text, "#line 1 \"%s\"\n", source_text(definitions[k].source).name);
        append_last_definition(text, definitions, k + 1);
        append(text, "\n");
    }
}

// ---- Functions

// This writes the assignment `to = from`, with a cast.
static void append_cast(Text *text, const char *to, BoundType to_type, const char *from,
                        BoundType from_type) {
    if (to_type.code == from_type.code)
        append(text, "    %s = %s;\n", to, from);
    else
        append(text, "    scalar_store(%d, &%s, scalar_cast(%d, %d, scalar_load(%d, &%s)));\n", to_type.code,
               to, to_type.code, from_type.code, from_type.code, from);
}

static void append_builtin(Text *text, const Binding *f) {
    if (f->x.code == TYPE_USER) {
        append(text, "    z.raw = %s.raw;\n", f->reads_x && !f->reads_y ? "x" : "y");
        return;
    }
    append(text, "    Value left = 0, right = 0;\n");
    if (f->positional)
        append(text, "    left = scalar_position(%d, %d, %d, row, column);\n", f->x.code, f->row_weight,
               f->column_weight);
    if (f->reads_x)
        append(text, "    left = scalar_load(%d, &x.raw);\n", f->x.code);
    if (f->reads_y)
        append(text, "    right = scalar_load(%d, &y.raw);\n", f->y.code);
    append(text, "    left = %s_apply(%d, %d, left, right);\n",
           opcode_is_mathematics(f->opcode) ? "mathematics" : "scalar", f->opcode, f->x.code);
    TypeCode computed = scalar_result_type(f->opcode, f->x.code);
    if (computed != f->z.code)
        append(text, "    left = scalar_cast(%d, %d, left);\n", f->z.code, computed);
    append(text, "    scalar_store(%d, &z.raw, left);\n", f->z.code);
}

// The program fails to compile if a user's type has another size on the device than on the host.
static void append_size_check(Text *text, const char *name, Source type, size_t size) {
    if (!type)
        return;
    append(text, "    typedef char size_on_the_device_is_as_given_%s[sizeof(", name);
    append_symbol(text, type);
    append(text, ") == %zu ? 1 : -1];\n", size);
}

// This fills the variable `to` from the bytes at an offset behind the pointer `from`.
static void append_copy(Text *text, const char *to, size_t size, const char *from, size_t offset) {
    append(text, "    for (uint k = 0; k < %zu; k++) ((uchar *)&%s)[k] = (%s)[%zu + k];\n", size, to, from,
           offset);
}

static void append_operands(Text *text, const Binding *f) {
    if (f->theta.size)
        append(text, "    uchar theta[%d] __attribute__((aligned(16)));\n", f->theta.size);
    if (f->index_use == TAKES_LOCATED) {
        append(text, "    ulong *x_at = %s.words, *y_at = %s.words;\n", f->flipped ? "second" : "first",
               f->flipped ? "first" : "second");
        append_copy(text, "x", f->x.size, "(uchar *)x_at", sizeof(Located));
        append_copy(text, "y", f->y.size, "(uchar *)y_at", sizeof(Located));
        append_copy(text, "theta", f->theta.size, "(uchar *)x_at", sizeof(Located) + f->x.size);
        return;
    }
    if (f->reads_x)
        append_cast(text, "x.raw", f->x, f->flipped ? "second" : "first", f->flipped ? f->second : f->first);
    if (f->reads_y)
        append_cast(text, "y.raw", f->y, f->flipped ? "first" : "second", f->flipped ? f->first : f->second);
    if (f->index_use == TAKES_PAIR_TWICE)
        append_copy(text, "theta", f->theta.size, "given_theta", 0);
}

static void append_user_call(Text *text, const Binding *f) {
    append_size_check(text, "z", f->z.source, f->z.size);
    append_size_check(text, "x", f->x.source, f->x.size);
    append_size_check(text, "y", f->y.source, f->y.size);
    append_size_check(text, "theta", f->theta.source, f->theta.size);
    const char *pair = f->transposed ? "column, row" : "row, column";
    bool is_located = f->index_use == TAKES_LOCATED;
    append(text, "    ");
    append_symbol(text, f->number);
    append(text, "((void *)&z, (void *)&x");
    if (f->index_use != TAKES_NO_INDICES)
        append(text, ", %s", is_located ? "x_at[0], x_at[1]" : pair);
    if (f->reads_y)
        append(text, ", (void *)&y");
    if (f->theta.size)
        append(text, ", %s, (void *)theta", is_located ? "y_at[0], y_at[1]" : pair);
    append(text, ");\n");
}

static void append_terminal(Text *text, const Binding *f) {
    append(text, "#define %s_TERMINAL {", f->name);
    for (size_t k = 0; k < f->terminal->size; k++)
        append(text, "%d,", f->terminal->bytes[k]);
    append(text, "}\n");
}

// The operands are unions, so that a user's function may see them as any type.
static void append_function(Text *text, const Binding *f) {
    append(text, "#define %s_OPCODE %d\n#define %s_TYPE %d\n", f->name, f->opcode, f->name, f->x.code);
    if (f->terminal)
        append_terminal(text, f);
    append(text, "INLINE %s %s(%s first, %s second, ulong row, ulong column%s) {\n", name_of(f->result).text,
           f->name, name_of(f->first).text, name_of(f->second).text,
           f->index_use == TAKES_PAIR_TWICE ? ", global const uchar *given_theta" : "");
    append(text,
           "    union { %s raw; } z = {0};\n    union { %s raw; } x;\n    union { %s raw; } y;\n    %s "
           "result;\n",
           name_of(f->z).text, name_of(f->x).text, name_of(f->y).text, name_of(f->result).text);
    append_operands(text, f);
    (f->opcode == OP_USER ? append_user_call : append_builtin)(text, f);
    append_cast(text, "result", f->result, "z.raw", f->z);
    append(text, "    return result;\n}\n");
}

// Between a user-defined type and another there is no cast, and a kernel that binds one never calls it.
static void append_conversion(Text *text, const Binding *cast) {
    append(text, "INLINE %s %s(%s x) {\n    %s result = %s;\n", name_of(cast->result).text, cast->name,
           name_of(cast->first).text, name_of(cast->result).text, is_struct(cast->result) ? "{0}" : "0");
    bool has_user_type = cast->result.code == TYPE_USER || cast->first.code == TYPE_USER;
    if (!has_user_type || memcmp(&cast->result, &cast->first, sizeof(BoundType)) == 0)
        append_cast(text, "result", cast->result, "x", cast->first);
    append(text, "    return result;\n}\n");
}

// ---- The whole

enum { TYPES_PER_BINDING = 6 };

static BoundType type_in(const Binding *binding, size_t k) {
    const BoundType types[TYPES_PER_BINDING] = {binding->result, binding->first, binding->second,
                                                binding->z,      binding->x,     binding->y};
    return types[k];
}

static void append_binding(Text *text, const Binding *binding) {
    for (size_t k = 0; k < TYPES_PER_BINDING; k++)
        declare(text, type_in(binding, k));
    switch (binding->kind) {
    case BIND_NUMBER: append(text, "#define %s %" PRIu32 "u\n", binding->name, binding->number); break;
    case BIND_TYPE:
        append(text, "typedef %s %s;\n#define %s_SIZE %d\n", name_of(binding->result).text, binding->name,
               binding->name, binding->result.size);
        break;
    case BIND_FUNCTION: append_function(text, binding); break;
    default: append_conversion(text, binding); break;
    }
}

static bool has_extra_types(const Recipe *recipe) {
    for (size_t k = 0; k < recipe->count * TYPES_PER_BINDING; k++) {
        TypeCode code = type_in(&recipe->bindings[k / TYPES_PER_BINDING], k % TYPES_PER_BINDING).code;
        if (code == TYPE_FP16 || scalar_is_complex(code))
            return true;
    }
    return false;
}

static bool has_mathematics(const Recipe *recipe) {
    for (const Binding *binding = recipe->bindings; binding < recipe->bindings + recipe->count; binding++)
        if (binding->kind == BIND_FUNCTION && opcode_is_mathematics(binding->opcode))
            return true;
    for (const uint32_t *step = recipe->list; step < recipe->list + recipe->list_length; step++)
        if (KIND_OF(*step) == STEP_APPLY && opcode_is_mathematics(VARIANT_OF(*step)))
            return true;
    return false;
}

static void append_program(Text *text, const Recipe *recipe) {
    const DeviceDescription *device = text->device;
    append(text,
           "#define GROUP_SIZE %" PRIu32
           "u\n#define HAS_FP64 %d\n#define HAS_EXTRA_TYPES %d\n#define HAS_PTX %d\n%s",
           recipe_group_size(recipe), device_has_fp64(device), has_extra_types(recipe),
           device_tuning()->use_ptx ? device->ptx_generation : 0,
           device->info.is_gpu ? "#define IS_GPU\n" : "");
    if (device_uses_sub_groups(device))
        append(text, "#define MAY_USE_SUB_GROUPS\n");
    if (strcmp(device->platform_name, "rusticl") == 0)
        append(text, "#define IS_RUSTICL\n");
    append(text, "%s", prelude_cl.text);
    if (has_mathematics(recipe))
        append(text, "#define HAS_MATHEMATICS\n%s", mathematics_cl.text);
    append_definitions(text, recipe);
    for (size_t k = 0; k < recipe->count; k++)
        append_binding(text, &recipe->bindings[k]);
    for (uint32_t k = 0; k < recipe->list_length; k++)
        append(text, "%s X(%" PRIu32 ", %" PRIu32 "u)", k ? "" : "#define FOR_LIST(X)", k, recipe->list[k]);
    append(text, "\n%s", recipe->file->text);
}

char *recipe_text(const Recipe *recipe, const DeviceDescription *device) {
    Text measured = {.device = device};
    append_program(&measured, recipe);
    Text text = {memory_allocate(measured.length + 1, 1), 0, measured.length + 1, device};
    if (text.bytes)
        append_program(&text, recipe);
    return text.bytes;
}
