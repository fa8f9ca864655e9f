#ifndef GRAPNEL_ALGO_CATALOG_H
#define GRAPNEL_ALGO_CATALOG_H

#include "core/registry.h"

extern const Catalog catalog;

#endif
