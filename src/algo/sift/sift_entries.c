// These entries describe select, mask and an intersection as sifts. Each applies the request's mask too.
#include "algo/sift/sift.h"

#include "algo/ewise/ewise.h"

// The second launch is enqueued during the wait, or is often not needed.
static Cost cost_of_leader(const Storage *leader) {
    double count = (double)storage_positions(leader), size = (double)leader->type->size;
    if (storage_is_dense(leader))
        return (Cost){.bytes = (3 + size) * count, .launches = 1, .waits = 1};
    return (Cost){.bytes = (14 + 3 * size) * count, .gathers = count, .launches = 1, .waits = 1};
}

// ---- Select

static bool select_accepts(const Request *request) {
    return sift_can_move(&request->a) && !request->op.index_binary;
}

static Cost select_cost(const Request *request) {
    return cost_of_leader(&request->a);
}

static Result select_run(Scope *scope, const Request *request) {
    return masked_result_of(sift(
        scope,
        (Sift){
            .a = request->a, .b = request->b, .mask = request->mask, .op = &request->op, .selects = true}));
}

const Implementation select_sift_opencl = {
    .name = "select_sift_opencl",
    .description = "Tests and keeps the entries of a few rows, in two launches",
    .operation = OPERATION_SELECT,
    .format = "any",
    .backend = BACKEND_OPENCL,
    .accepts = select_accepts,
    .cost = select_cost,
    .run = select_run,
};

// ---- Mask

static bool mask_leads(const Request *request) {
    const Storage *a = &request->a, *mask = &request->mask.storage;
    return !storage_has_cells(mask) && !request->mask.complement &&
           (storage_has_cells(a) || (mask->entries < a->entries && !a->unsorted));
}

static const Storage *leader_of_mask(const Request *request) {
    return mask_leads(request) ? &request->mask.storage : &request->a;
}

// A dense result needs only new gaps, and no count.
static bool mask_accepts(const Request *request) {
    return !storage_has_cells(leader_of_mask(request)) && sift_can_lead(leader_of_mask(request)) &&
           request->a.format != FORMAT_STRIDED && (request->a.iso || is_word_size(request->a.type->size));
}

static Cost mask_cost(const Request *request) {
    return cost_of_leader(leader_of_mask(request));
}

static Result mask_run(Scope *scope, const Request *request) {
    Leader leader = mask_leads(request) ? LEADER_MASK : LEADER_A;
    return result_of(sift(scope, (Sift){.a = request->a, .mask = request->mask, .leader = leader}));
}

const Implementation mask_sift_opencl = {
    .name = "mask_sift_opencl",
    .description = "Keeps the entries of a few rows that a mask allows, in two launches",
    .operation = OPERATION_MASK,
    .format = "any",
    .backend = BACKEND_OPENCL,
    .accepts = mask_accepts,
    .cost = mask_cost,
    .run = mask_run,
};

// ---- Intersection

static bool a_leads(const Request *request) {
    return !storage_has_cells(&request->a) &&
           (storage_has_cells(&request->b) || request->a.entries <= request->b.entries);
}

static const Storage *leader_of_pair(const Request *request) {
    return a_leads(request) ? &request->a : &request->b;
}

static bool ewise_accepts(const Request *request) {
    return !ewise_parameters(request)->is_union && !storage_has_cells(leader_of_pair(request)) &&
           sift_can_lead(leader_of_pair(request)) && is_word_size(request->result_type->size) &&
           !request->op.index_binary;
}

static Cost ewise_cost(const Request *request) {
    return cost_of_leader(leader_of_pair(request));
}

static Result ewise_run(Scope *scope, const Request *request) {
    return masked_result_of(sift(scope, (Sift){.a = request->a,
                                               .b = request->b,
                                               .mask = request->mask,
                                               .leader = a_leads(request) ? LEADER_A : LEADER_B,
                                               .op = &request->op,
                                               .result_type = request->result_type}));
}

const Implementation ewise_sift_opencl = {
    .name = "ewise_sift_opencl",
    .description = "Intersects a few rows and combines their values, in two launches",
    .operation = OPERATION_EWISE,
    .format = "csr",
    .backend = BACKEND_OPENCL,
    .accepts = ewise_accepts,
    .cost = ewise_cost,
    .run = ewise_run,
};
