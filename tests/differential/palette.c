#include "differential/palette.h"

#include "differential/context.h"

const Palette palette_everything = {0};

const Palette palette_user_defined = {
    .domains = "USER INT16",
    .mask_domains = "INT16",
    .operators = "triple_rotate triple_weight halve triple_add triple_mix triple_scale shifted_add "
                 "uneven_difference triple_place weighted_place triple_add_MONOID shifted_add_MONOID "
                 "triple_add_MONOID.triple_mix triple_add_MONOID.triple_scale "
                 "shifted_add_MONOID.GrB_MINUS_INT32 GrB_PLUS_MONOID_INT32.uneven_difference",
    .accumulators = "triple_mix uneven_difference",
};

const Palette palette_integer = {
    .domains = "INT64",
    .mask_domains = "INT64",
    .operators = "GrB_AINV_INT64 GrB_MINUS_INT64 GrB_DIAGINDEX_INT64 GrB_MIN_MONOID_INT64 "
                 "GrB_PLUS_MONOID_INT64.GrB_MINUS_INT64 GrB_MIN_FIRST_SEMIRING_INT64 GxB_ANY_SECONDI_INT64",
    .accumulators = "GrB_MINUS_INT64",
    .selectors = "GrB_TRIU",
};

const Palette palette_floating = {
    .domains = "FP32",
    .mask_domains = "FP32",
    .operators = "GrB_ABS_FP32 GrB_TIMES_FP32 GrB_VALUEGT_FP32 GrB_PLUS_MONOID_FP32 "
                 "GrB_PLUS_TIMES_SEMIRING_FP32 GrB_MIN_PLUS_SEMIRING_FP32",
    .accumulators = "GrB_PLUS_FP32",
};

const Palette palette_boolean = {
    .domains = "BOOL",
    .mask_domains = "BOOL",
    .operators =
        "GrB_LNOT GrB_GT_BOOL GrB_TRIL GrB_LXOR_MONOID_BOOL GrB_LOR_LAND_SEMIRING_BOOL GxB_ANY_PAIR_BOOL",
    .accumulators = "GrB_LXOR",
};

const Palette palette_mixed = {
    .domains = "UINT16 FP64",
    .mask_domains = "UINT16 FP64",
    .operators = "GrB_AINV_INT8 GrB_MINUS_INT32 GrB_ROWINDEX_INT32 GrB_MAX_MONOID_INT16 "
                 "GrB_PLUS_TIMES_SEMIRING_FP64",
    .accumulators = "GrB_MINUS_INT32",
};

const Palette palette_minimal = {
    .domains = "INT32",
    .mask_domains = "INT32",
    .operators = "GrB_AINV_INT32 GrB_MINUS_INT32 GrB_DIAGINDEX_INT32 GrB_PLUS_MONOID_INT32 "
                 "GrB_PLUS_TIMES_SEMIRING_INT32",
    .accumulators = "GrB_MINUS_INT32",
    .selectors = "GrB_VALUEGT_INT32",
};

const Palette palette_positional = {
    .domains = "INT32",
    .mask_domains = "INT32",
    .operators = "GrB_PLUS_MONOID_INT32.GxB_SECONDJ_INT32 GxB_MIN_SECONDI_INT32",
    .accumulators = "GrB_MINUS_INT32",
};

const Palette palette_real_products = {
    .domains = "FP32",
    .mask_domains = "FP32",
    .operators = "GrB_PLUS_TIMES_SEMIRING_FP32",
    .accumulators = "GrB_PLUS_FP32",
};

const Palette palette_bands = {
    .selectors = "GrB_TRIL GrB_TRIU GrB_DIAG GrB_OFFDIAG GrB_COLLE GrB_COLGT GrB_ROWLE GrB_ROWGT",
};

static bool has_word(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = strstr(words, word); at; at = strstr(at + 1, word))
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

// A misspelt name would otherwise go untested.
static void require_all_found(const char *words, size_t found) {
    size_t count = 1;
    for (const char *at = words; at && *at; at++)
        count += *at == ' ';
    if (words && found != count)
        context_fail("an unknown name is among: %s", words);
}

static DomainList domains_named(const char *names) {
    DomainList list = {0};
    for (Domain domain = 0; domain < DOMAIN_COUNT; domain++)
        if (names ? has_word(names, domain_name(domain)) : domain != DOMAIN_USER)
            list.at[list.count++] = domain;
    require_all_found(names, list.count);
    return list;
}

// Floating-point quotients and long products round by the order of evaluation. The sweep covers them.
static bool rounds(const NamedOp *op) {
    return domain_is_floating(op->z) && (named_op_computes(op, "DIV") || named_op_computes(op, "MINV") ||
                                         named_op_folds_with(op, "TIMES"));
}

static bool is_ordinary(const NamedOp *op) {
    return op->source != SOURCE_USER && !rounds(op);
}

static bool can_accumulate(const NamedOp *op) {
    return op->arity == ARITY_BINARY && !named_op_is_positional(op) && !named_op_computes(op, "ANY");
}

static void add_copies(OpList *list, const NamedOp *op, unsigned copies) {
    while (copies-- > 0 && list->count < LENGTH_OF(list->at))
        list->at[list->count++] = op;
}

Stock *stock_from(const Palette *palette) {
    Stock *stock = test_allocate(1, sizeof(Stock));
    stock->domains = domains_named(palette->domains);
    stock->mask_domains = domains_named(palette->mask_domains);
    size_t found = 0;
    for (size_t k = 0; k < named_op_count(); k++) {
        const NamedOp *op = named_op_at(k);
        if (palette->operators ? has_word(palette->operators, op->name) : is_ordinary(op)) {
            // The predefined semirings are few, but they are the ones with kernels of their own.
            bool favoured =
                !palette->operators && op->arity == ARITY_SEMIRING && op->source == SOURCE_PREDEFINED;
            add_copies(&stock->operators[op->arity], op, favoured ? 8 : 1);
            found++;
        }
        if (palette->accumulators ? has_word(palette->accumulators, op->name)
                                  : is_ordinary(op) && can_accumulate(op))
            add_copies(&stock->accumulators, op, 1);
        if (palette->selectors && has_word(palette->selectors, op->name))
            add_copies(&stock->selectors, op, 1);
    }
    if (!palette->selectors)
        stock->selectors = stock->operators[ARITY_INDEX];
    require_all_found(palette->operators, found);
    require_all_found(palette->accumulators, stock->accumulators.count);
    require_all_found(palette->selectors, stock->selectors.count);
    return stock;
}

bool domain_list_has(const DomainList *list, Domain domain) {
    for (size_t k = 0; k < list->count; k++)
        if (list->at[k] == domain)
            return true;
    return false;
}

Domain domain_list_pick(const DomainList *list, Dice *dice) {
    return list->at[dice_below(dice, list->count)];
}

const NamedOp *op_list_pick(const OpList *list, Dice *dice) {
    return list->count ? list->at[dice_below(dice, list->count)] : NULL;
}
