#include "catalog.h"

#define DEFINE_ROW(name, description) {#name, description, bench_##name},
const Row graph_rows[] = {GRAPH_ROWS(DEFINE_ROW){0}};
const Row algorithm_rows[] = {ALGORITHM_ROWS(DEFINE_ROW){0}};
const Row dense_rows[] = {DENSE_ROWS(DEFINE_ROW){0}};
