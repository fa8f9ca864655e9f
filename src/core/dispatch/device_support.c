#include "core/dispatch/device_support.h"

#include "core/dispatch/placement.h"
#include "core/dispatch/registry.h"
#include "opencl/program.h"

static const char broken_source[] = "the device cannot compile an operator's source";

const char *why_device_cannot_compute_in(TypeCode type) {
    if (!opencl_device())
        return NULL;
    if (scalar_part_type(type) == TYPE_FP64 && !opencl_has_fp64())
        return "the device lacks fp64";
    if (scalar_part_type(type) == TYPE_FP32 && !opencl_device()->has_subnormals &&
        placement_forced() != BACKEND_OPENCL)
        return "the device may flush subnormal fp32 numbers to zero";
    return NULL;
}

static const char *why_type_is_unsupported(const Type *type, bool only_moves) {
    if (type && type->size > DEVICE_VALUE_LIMIT && !only_moves)
        return "a type is too large to compute with on the device";
    return type ? why_device_cannot_compute_in(type->code) : NULL;
}

static const char *why_function_is_unsupported(const Function *f) {
    if (f && f->opcode == OP_USER && !f->source)
        return "an operator is only a host function pointer";
    if (f && f->meets_vector)
        return "its operands have no indices attached";
    if (f && f->opcode == OP_USER && opencl_device() && opencl_device()->verdict == VERDICT_MISCOPIES_STRUCTS)
        return "the driver may miscompile an operator's source";
    if (f && f->opcode == OP_USER && placement_forced() != BACKEND_OPENCL && source_text(f->source).is_broken)
        return broken_source;
    const Type *types[] = {f ? f->z : NULL, f ? f->x : NULL, f ? f->y : NULL};
    const char *unsupported = NULL;
    for (size_t k = 0; k < sizeof types / sizeof types[0] && !unsupported; k++)
        unsupported = why_type_is_unsupported(types[k], false);
    return unsupported;
}

const char *why_device_cannot_run(const Request *request) {
    if (opencl_has_failed())
        return "the device has failed";
    bool writes_back = operation_of(request)->writes_back;
    bool only_moves = operation_of(request)->only_moves && !function_exists(&request->add);
    const Function *functions[] = {&request->op, &request->add, writes_back ? &request->accum : NULL};
    const char *unsupported = NULL;
    for (size_t k = 0; k < sizeof functions / sizeof functions[0] && !unsupported; k++)
        unsupported = why_function_is_unsupported(functions[k]);
    for (size_t k = 0; k < request_operand_count(request) && !unsupported; k++)
        if (k == OPERAND_OUTPUT ? writes_back : k != OPERAND_DESTINATION && k != OPERAND_MASK)
            unsupported = why_type_is_unsupported(request_operand(request, k)->type, only_moves);
    return unsupported ? unsupported : why_type_is_unsupported(request->result_type, only_moves);
}

const char *why_device_run_failed(const Scope *scope, const Request *request) {
    if (scope->updated_in_place || request->device_need == NEEDS_DEVICE)
        return NULL;
    if (scope->status == GrB_OUT_OF_MEMORY)
        return "the device's memory is full";
    if (scope->status != USER_SOURCE_IS_BROKEN || placement_forced() == BACKEND_OPENCL)
        return NULL;
    source_mark_broken(request->op.source);
    source_mark_broken(request->add.source);
    source_mark_broken(operation_of(request)->writes_back ? request->accum.source : 0);
    return broken_source;
}
