#include "graph/plain.h"

uint64_t plain_triangles(const Network *network) {
    Network simple = network_simple(network);
    uint64_t triangles = 0;
    for (const Link *first = simple.links; first < simple.links + simple.link_count; first++)
        FOR_EACH_LINK (second, &simple, first->to)
            triangles += first->from < first->to && first->to < second->to &&
                         network_find(&simple, first->from, second->to);
    network_free(&simple);
    return triangles;
}

double *plain_clustering(const Network *network) {
    Network simple = network_simple(network);
    double *coefficient = plain_filled(network->size, 0);
    for (size_t v = 0; v < network->size; v++) {
        double degree = (double)network_degree(&simple, v), between = 0;
        FOR_EACH_LINK (spoke, &simple, v)
            FOR_EACH_LINK (rim, network, spoke->to)
                between += rim->from != rim->to && network_find(&simple, v, rim->to);
        coefficient[v] = degree < 2 ? 0 : between / (degree * (degree - 1));
    }
    network_free(&simple);
    return coefficient;
}

// `votes` is all zeros before and after. A vertex without edges keeps its label.
static double commonest_label(const Network ways[2], const double *label, size_t vertex, size_t *votes) {
    for (int way = 0; way < 2; way++)
        FOR_EACH_LINK (link, &ways[way], vertex)
            votes[(size_t)label[link->to]]++;
    size_t best = (size_t)label[vertex], most = 0;
    for (int way = 0; way < 2; way++)
        FOR_EACH_LINK (link, &ways[way], vertex) {
            size_t candidate = (size_t)label[link->to];
            if (votes[candidate] > most || (votes[candidate] == most && candidate < best)) {
                best = candidate;
                most = votes[candidate];
            }
            votes[candidate] = 0;
        }
    return (double)best;
}

double *plain_labels(uint64_t *iterations, const Network *network, uint64_t most_iterations) {
    size_t n = network->size, *votes = zeroed(n, sizeof(size_t));
    Network ways[2] = {*network, network_reversed(network)};
    double *label = plain_filled(n, 0), *next = plain_filled(n, 0);
    for (size_t v = 0; v < n; v++)
        label[v] = (double)v;
    *iterations = 0;
    for (bool changed = true; changed && *iterations < most_iterations; ++*iterations) {
        changed = false;
        for (size_t v = 0; v < n; v++) {
            next[v] = commonest_label(ways, label, v, votes);
            changed |= next[v] != label[v];
        }
        memcpy(label, next, n * sizeof(double));
    }
    network_free(&ways[1]);
    free(votes);
    free(next);
    return label;
}

// A vertex that is left with k neighbours or fewer is not in the (k + 1)-core. Returns how many it removed.
static size_t peel(double *core, const Network *simple, size_t k) {
    size_t removed = 0;
    for (size_t v = 0; v < simple->size; v++) {
        if (!isnan(core[v]))
            continue;
        size_t neighbours = 0;
        FOR_EACH_LINK (link, simple, v)
            neighbours += isnan(core[link->to]) != 0;
        if (neighbours <= k) {
            core[v] = (double)k;
            removed++;
        }
    }
    return removed;
}

double *plain_cores(const Network *network) {
    Network simple = network_simple(network);
    double *core = plain_filled(network->size, NAN);
    for (size_t k = 0, left = network->size; left > 0;) {
        size_t removed = peel(core, &simple, k);
        left -= removed;
        k += removed == 0;
    }
    network_free(&simple);
    return core;
}

// Among the links whose weight is not 0.
static uint64_t triangles_on(const Network *simple, const Link *base) {
    uint64_t triangles = 0;
    FOR_EACH_LINK (side, simple, base->from) {
        const Link *other_side = network_find(simple, base->to, side->to);
        triangles += side->weight > 0 && other_side && other_side->weight > 0;
    }
    return triangles;
}

Network plain_truss(const Network *network, uint64_t k) {
    Network truss = network_simple(network);
    Link *end = truss.links + truss.link_count;
    for (Link *link = truss.links; link < end; link++)
        link->weight = 1;
    for (bool shrank = true; shrank;) {
        shrank = false;
        for (Link *link = truss.links; link < end; link++)
            if (link->weight > 0) {
                uint64_t triangles = triangles_on(&truss, link);
                link->weight = triangles >= k - 2 ? (double)triangles : 0;
                shrank |= link->weight == 0;
            }
    }
    return truss;
}
