#include "opencl/recipe.h"

#include "base/memory.h"
#include "opencl/device.h"

extern const KernelFile prelude_cl;

// More than the text of any one binding, or of the device's settings.
enum { BINDING_TEXT_LIMIT = 1024 };

static const char *const type_names[TYPE_USER] = {"uchar", "char", "uchar", "short", "ushort", "int",
                                                  "uint",  "long", "ulong", "float", "double"};

static void bind(Recipe *recipe, Binding binding) {
    recipe->bindings[recipe->count++] = binding;
}

void recipe_number(Recipe *recipe, const char *name, uint32_t number) {
    bind(recipe, (Binding){.name = name, .kind = BIND_NUMBER, .number = number});
}

void recipe_type(Recipe *recipe, const char *name, const Type *type) {
    bind(recipe, (Binding){.name = name, .kind = BIND_TYPE, .result_type = (uint8_t)type->code});
}

void recipe_function(Recipe *recipe, const char *name, const Function *f, const Type *result,
                     const Type *first, const Type *second) {
    bind(recipe, (Binding){.name = name,
                           .kind = BIND_FUNCTION,
                           .opcode = (uint8_t)f->opcode,
                           .operand_type = (uint8_t)f->x->code,
                           .result_type = (uint8_t)result->code,
                           .first_type = (uint8_t)first->code,
                           .second_type = (uint8_t)second->code,
                           .reads_x = function_reads_x(f),
                           .reads_y = function_reads_y(f),
                           .flipped = f->flipped,
                           .positional = f->positional,
                           .row_weight = f->row_weight,
                           .column_weight = f->column_weight});
}

void recipe_cast(Recipe *recipe, const char *name, const Type *to, const Type *from) {
    bind(recipe, (Binding){.name = name,
                           .kind = BIND_CAST,
                           .result_type = (uint8_t)to->code,
                           .first_type = (uint8_t)from->code});
}

typedef struct {
    char *end;
    const char *limit;
} Text;

__attribute__((format(printf, 2, 3))) static void append(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text->end, (size_t)(text->limit - text->end), format, arguments);
    va_end(arguments);
    text->end += strlen(text->end);
}

static void append_operand(Text *text, const Binding *binding, const char *name, bool is_second) {
    int from = is_second ? binding->second_type : binding->first_type;
    append(text, "    %s = scalar_cast(%d, %d, scalar_load(%d, &%s));\n", name, binding->operand_type, from,
           from, is_second ? "second" : "first");
}

static void append_return(Text *text, const Binding *binding, TypeCode from) {
    int to = binding->result_type;
    append(text,
           "    %s result;\n    scalar_store(%d, &result, scalar_cast(%d, %d, z));\n    return result;\n}\n",
           type_names[to], to, to, (int)from);
}

static void append_function(Text *text, const Binding *binding) {
    append(text, "#define %s_OPCODE %d\n#define %s_TYPE %d\n", binding->name, binding->opcode, binding->name,
           binding->operand_type);
    append(text,
           "INLINE %s %s(%s first, %s second, ulong row, ulong column) {\n    Value x = {0}, y = {0};\n",
           type_names[binding->result_type], binding->name, type_names[binding->first_type],
           type_names[binding->second_type]);
    if (binding->positional)
        append(text, "    x = scalar_position(%d, %d, %d, row, column);\n", binding->operand_type,
               binding->row_weight, binding->column_weight);
    if (binding->reads_x)
        append_operand(text, binding, "x", binding->flipped);
    if (binding->reads_y)
        append_operand(text, binding, "y", !binding->flipped);
    append(text, "    Value z = scalar_apply(%d, %d, x, y);\n", binding->opcode, binding->operand_type);
    append_return(text, binding, scalar_result_type(binding->opcode, binding->operand_type));
}

static void append_binding(Text *text, const Binding *binding) {
    switch (binding->kind) {
    case BIND_NUMBER: append(text, "#define %s %" PRIu32 "u\n", binding->name, binding->number); break;
    case BIND_TYPE: append(text, "typedef %s %s;\n", type_names[binding->result_type], binding->name); break;
    case BIND_FUNCTION: append_function(text, binding); break;
    default:
        append(text, "INLINE %s %s(%s x) {\n    Value z = scalar_load(%d, &x);\n",
               type_names[binding->result_type], binding->name, type_names[binding->first_type],
               binding->first_type);
        append_return(text, binding, binding->first_type);
        break;
    }
}

char *recipe_source(const Recipe *recipe) {
    size_t size =
        strlen(prelude_cl.text) + strlen(recipe->file->text) + (recipe->count + 1) * BINDING_TEXT_LIMIT;
    char *source = memory_allocate(size, 1);
    if (!source)
        return NULL;
    const Device *device = opencl_device();
    Text text = {source, source + size};
    append(&text, "#define GROUP_SIZE %" PRIu32 "u\n#define HAS_FP64 %d\n#define HAS_PTX %d\n%s",
           tuning.group_size, opencl_has_fp64(), tuning.use_ptx ? device->ptx_generation : 0,
           device->info.is_gpu ? "#define IS_GPU\n" : "");
    append(&text, "%s", prelude_cl.text);
    for (size_t k = 0; k < recipe->count; k++)
        append_binding(&text, &recipe->bindings[k]);
    append(&text, "%s", recipe->file->text);
    return source;
}
