// A Call as one line of text.
#include "differential/call.h"

#define VERB_NAME(name) #name,
static const char *const verb_names[] = {VERBS(VERB_NAME)};
static const char *const role_names[] = {"output", "mask", "input", "other", "scalar", "other_scalar"};

__attribute__((format(printf, 3, 4))) static void append(char *text, size_t capacity, const char *format,
                                                         ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, capacity - used, format, arguments);
    va_end(arguments);
}

static void append_picks(char *text, size_t capacity, const char *label, const Picks *picks) {
    if (picks->kind == PICK_LIST)
        append(text, capacity, " %s=[%" PRIu64 " long]", label, picks->count);
    else if (picks->kind != PICK_ALL)
        append(text, capacity, " %s=%" PRIu64 ":%s%" PRIu64 ":%" PRIu64, label, picks->list[GxB_BEGIN],
               picks->kind == PICK_BACKWARDS ? "-" : "", picks->list[GxB_INC], picks->list[GxB_END]);
}

void call_describe(const Call *call, char *text, size_t capacity) {
    snprintf(text, capacity, "%s%s", call->is_subassign ? "SUB" : "", verb_names[call->verb]);
    if (call->op)
        append(text, capacity, " %s", call->by_operator ? call->op->binary->name : call->op->name);
    if (call->accum)
        append(text, capacity, " accum=%s", call->accum->name);
    if (call->flags)
        append(text, capacity, " %s", descriptor_label(call->flags));
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (call->operand[role])
            append(text, capacity, " %s=%s", role_names[role], sample_text(call->operand[role]).text);
    append_picks(text, capacity, "rows", &call->rows);
    append_picks(text, capacity, "columns", &call->columns);
    if (call->diagonal)
        append(text, capacity, " diagonal=%" PRId64, call->diagonal);
    if (call->list.count)
        append(text, capacity, " list=[%s, %zu long]", domain_name(call->list.domain), call->list.count);
    if (call->verb == VERB_CONVERT)
        append(text, capacity, " format=%d", call->format);
    if (call->row || call->column)
        append(text, capacity, " at=(%" PRIu64 ", %" PRIu64 ")", call->row, call->column);
    if (call->domain != DOMAIN_BOOL || call->value.as_BOOL)
        append(text, capacity, " value=%s %s", domain_name(call->domain),
               element_text(call->domain, call->value).text);
}
