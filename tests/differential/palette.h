// The types and operators that a scenario draws from. On OpenCL each new combination compiles a program, so
// palettes for it are small.
#ifndef GRAPNEL_TESTS_PALETTE_H
#define GRAPNEL_TESTS_PALETTE_H

#include "differential/named_op.h"
#include "support/dice.h"

// Names separated by spaces. NULL stands for all that are built in, or made of built-in parts.
typedef struct {
    const char *domains;
    const char *mask_domains;
    const char *operators; // of every arity
    const char *accumulators;
    const char *selectors; // if NULL, select takes the index operators
} Palette;

extern const Palette palette_everything, palette_user_defined;
extern const Palette palette_integer, palette_floating, palette_boolean, palette_mixed, palette_minimal;
// Only for products.
extern const Palette palette_positional, palette_real_products;
// Only for select.
extern const Palette palette_bands;

typedef struct {
    size_t count;
    Domain at[DOMAIN_COUNT];
} DomainList;

typedef struct {
    size_t count;
    const NamedOp *at[4096];
} OpList;

// A palette with its names looked up.
typedef struct {
    DomainList domains, mask_domains;
    OpList operators[ARITY_COUNT], accumulators, selectors;
} Stock;

// The caller frees it.
Stock *stock_from(const Palette *palette);

bool domain_list_has(const DomainList *list, Domain domain);
Domain domain_list_pick(const DomainList *list, Dice *dice);
// NULL if it is empty.
const NamedOp *op_list_pick(const OpList *list, Dice *dice);

#endif
