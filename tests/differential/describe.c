// A Call as one line of text.
#include "differential/call.h"

#define VERB_NAME(name) #name,
static const char *const verb_names[] = {VERBS(VERB_NAME)};
static const char *const role_names[] = {"output", "mask", "input", "other", "scalar", "other_scalar"};

__attribute__((format(printf, 3, 4))) static void append(char *text, size_t room, const char *format, ...) {
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, room - used, format, arguments);
    va_end(arguments);
}

static void append_picks(char *text, size_t room, const char *label, const Picks *picks) {
    if (picks->kind == PICK_LIST)
        append(text, room, " %s=[%" PRIu64 " long]", label, picks->count);
    else if (picks->kind != PICK_ALL)
        append(text, room, " %s=%" PRIu64 ":%s%" PRIu64 ":%" PRIu64, label, picks->list[GxB_BEGIN],
               picks->kind == PICK_BACKWARDS ? "-" : "", picks->list[GxB_INC], picks->list[GxB_END]);
}

void call_describe(const Call *call, char *text, size_t room) {
    snprintf(text, room, "%s%s", call->is_subassign ? "SUB" : "", verb_names[call->verb]);
    if (call->op)
        append(text, room, " %s", call->by_operator ? call->op->binary->name : call->op->name);
    if (call->accum)
        append(text, room, " accum=%s", call->accum->name);
    if (call->flags)
        append(text, room, " %s", descriptor_label(call->flags));
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (call->operand[role])
            append(text, room, " %s=%s", role_names[role], sample_text(call->operand[role]).text);
    append_picks(text, room, "rows", &call->rows);
    append_picks(text, room, "columns", &call->columns);
    if (call->diagonal)
        append(text, room, " diagonal=%" PRId64, call->diagonal);
    if (call->list.count)
        append(text, room, " list=[%s, %zu long]", domain_name(call->list.domain), call->list.count);
    if (call->verb == VERB_CONVERT)
        append(text, room, " format=%d", call->format);
    if (call->row || call->column)
        append(text, room, " at=(%" PRIu64 ", %" PRIu64 ")", call->row, call->column);
    if (call->domain != DOMAIN_BOOL || call->value.as_BOOL)
        append(text, room, " value=%s %s", domain_name(call->domain),
               element_text(call->domain, call->value).text);
}
