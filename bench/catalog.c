#include "catalog.h"

#define DEFINE_ROW(name, description) {#name, description, bench_##name},
const Row rows[] = {ROWS(DEFINE_ROW){0}};
