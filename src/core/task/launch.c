#include "core/task/launch.h"

#include "base/pattern_flags.h"
#include "core/task/host.h"
#include "opencl/mailbox.h"
#include "opencl/program.h"

static void add_number(KernelArguments *list, uint64_t value) {
    arguments_add_value(list, &value, sizeof value);
}

static void add_buffer(Scope *scope, KernelArguments *list, Buffer *buffer, Intent intent) {
    Block *block = NULL;
    if (buffer && !scope_failed(scope))
        scope_check(scope, buffer_on_device(buffer, intent, &block));
    arguments_add_block(list, block, intent == INTENT_WRITE);
}

static bool is_wide(const Buffer *indices) {
    return indices && indices->element_size == sizeof(uint64_t);
}

static void add_indices(Scope *scope, KernelArguments *list, Buffer *buffer, Intent intent) {
    add_buffer(scope, list, buffer, intent);
    add_number(list, is_wide(buffer));
}

// The last two parameters are 0 unless the pattern is a mask's.
static void add_pattern(Scope *scope, KernelArguments *list, const Storage *storage, uint64_t truth,
                        bool is_complemented) {
    add_buffer(scope, list, storage->offsets, INTENT_READ);
    add_buffer(scope, list, storage->columns, INTENT_READ);
    add_buffer(scope, list, storage->rows, INTENT_READ);
    add_buffer(scope, list, storage->present, INTENT_READ);
    uint64_t flags = (is_wide(storage->offsets) ? OFFSETS_ARE_WIDE : 0) |
                     (is_wide(storage->columns) ? COLUMNS_ARE_WIDE : 0) |
                     (is_wide(storage->rows) ? ROWS_ARE_WIDE : 0) |
                     (is_complemented ? MASK_IS_COMPLEMENTED : 0);
    uint64_t numbers[] = {storage_is_empty(storage) ? 0 : storage_lines(storage), storage->column_count,
                          truth, flags};
    arguments_add_value(list, numbers, sizeof numbers);
}

static void add_picks(Scope *scope, KernelArguments *list, const Selection *selection) {
    add_indices(scope, list, selection->list, INTENT_READ);
    add_number(list, selection->first);
    add_number(list, (uint64_t)selection->step);
}

static void add_mask(Scope *scope, KernelArguments *list, const MaskOperand *mask) {
    static const MaskOperand allows_all = {
        {.format = FORMAT_DENSE, .row_count = 1, .entries = 1}, true, false};
    if (!storage_exists(&mask->storage))
        mask = &allows_all;
    add_pattern(scope, list, &mask->storage, mask->structural ? 0 : truth_bits(mask->storage.type),
                mask->complement);
    add_buffer(scope, list, mask->structural ? NULL : mask->storage.values, INTENT_READ);
}

static void add_layout(KernelArguments *list, const Storage *storage) {
    Layout layout = storage_layout(storage);
    uint64_t words[sizeof layout / sizeof(uint64_t)];
    memcpy(words, &layout, sizeof layout);
    for (size_t k = 0; k < sizeof words / sizeof words[0]; k++)
        add_number(list, words[k]);
}

static void add_values(Scope *scope, KernelArguments *list, const Storage *storage) {
    static const char unused[DEVICE_VALUE_LIMIT];
    const void *iso_value = storage->iso ? host_read(scope, storage->values) : NULL;
    add_buffer(scope, list, storage->iso ? NULL : storage->values, INTENT_READ);
    arguments_add_value(list, iso_value ? iso_value : unused, storage->type->size);
}

Buffer *tally_for(Scope *scope, uint64_t groups) {
    return scope_buffer(scope, mailbox_is_usable() ? 1 : groups, sizeof(uint32_t));
}

// Returns the number of the letter, or 0.
static uint64_t add_posted(Scope *scope, KernelArguments *list, Buffer *buffer) {
    add_buffer(scope, list, buffer, INTENT_WRITE);
    return mailbox_add_letter(list, buffer && buffer->count == 1 && mailbox_is_usable());
}

// The kernel is prepared first, so that nothing is uploaded for one that is not ready.
void launch(Scope *scope, const Recipe *recipe, const char *name, uint64_t groups,
            const Argument *arguments) {
    KernelArguments list;
    list.count = list.access_count = 0;
    if (recipe->count > BINDING_LIMIT)
        scope_check(scope,
                    FAIL(GrB_PANIC, "the recipe for %s has more than %d bindings", name, BINDING_LIMIT));
    Kernel *kernel = NULL;
    struct {
        Buffer *buffer;
        uint64_t letter;
    } posted[POSTED_LIMIT] = {0}, *next_posted = posted;
    if (groups > 0 && !scope_failed(scope))
        scope->status = program_prepare(&kernel, scope->device, recipe, name, scope_patience(scope));
    for (const Argument *next = arguments; next->kind != ARGUMENT_END && !scope_failed(scope); next++)
        switch (next->kind) {
        case ARGUMENT_BUFFER: add_buffer(scope, &list, next->buffer, next->intent); break;
        case ARGUMENT_MEMORY: arguments_add_value(&list, &next->memory, sizeof(cl_mem)); break;
        case ARGUMENT_POSTED:
            next_posted->buffer = next->buffer;
            next_posted++->letter = add_posted(scope, &list, next->buffer);
            break;
        case ARGUMENT_INDICES: add_indices(scope, &list, next->buffer, next->intent); break;
        case ARGUMENT_PATTERN: add_pattern(scope, &list, next->storage, 0, false); break;
        case ARGUMENT_PICKS: add_picks(scope, &list, next->selection); break;
        case ARGUMENT_MASK: add_mask(scope, &list, next->mask); break;
        case ARGUMENT_LAYOUT: add_layout(&list, next->storage); break;
        case ARGUMENT_VALUES: add_values(scope, &list, next->storage); break;
        default: add_number(&list, next->number); break;
        }
    if (kernel && !scope_failed(scope))
        scope->status = program_launch(scope->device, kernel, groups, &list);
    for (size_t k = 0; kernel && k < POSTED_LIMIT && !scope_failed(scope); k++)
        if (posted[k].letter)
            posted[k].buffer->device->letter = posted[k].letter;
}

uint64_t groups_for(uint64_t items) {
    return lesser(divide_up(items, device_tuning()->group_size),
                  (uint64_t)opencl_device()->info.compute_units * device_tuning()->groups_per_unit);
}

uint64_t groups_for_sum(uint64_t items) {
    return lesser(
        lesser(groups_for(items), (uint64_t)device_tuning()->group_size * device_tuning()->reduce_items),
        (uint64_t)opencl_device()->info.compute_units * device_tuning()->sum_groups);
}

uint64_t items_of_short_launch(void) {
    return (uint64_t)device_tuning()->group_size * device_tuning()->group_size;
}

Type *element_type(const Buffer *buffer) {
    return type_unsigned(buffer ? buffer->element_size : sizeof(uint32_t));
}
