#include "differential/call.h"

// clang-format off
#define NAMED(name) {#name, &(name)},
#define WITH_TRANSPOSES(stem) NAMED(stem##T1) NAMED(stem##T0) NAMED(stem##T0T1)
#define FAMILY(name) NAMED(name) WITH_TRANSPOSES(name)

// In the order of their flags.
static const struct {
    const char *name;
    const GrB_Descriptor *variable;
} descriptors[WITH_ALL + 1] = {
    {"NULL", NULL}, WITH_TRANSPOSES(GrB_DESC_) FAMILY(GrB_DESC_C) FAMILY(GrB_DESC_S) FAMILY(GrB_DESC_SC)
    FAMILY(GrB_DESC_R) FAMILY(GrB_DESC_RC) FAMILY(GrB_DESC_RS) FAMILY(GrB_DESC_RSC)
};
// clang-format on

const char *descriptor_label(unsigned flags) {
    return descriptors[flags].name;
}

GrB_Descriptor descriptor_predefined(Side side, unsigned flags) {
    if (!flags)
        return NULL;
    return side == SIDE_GRAPNEL ? *descriptors[flags].variable : oracle_object(descriptors[flags].name);
}

GrB_Descriptor descriptor_assembled(Side side, unsigned flags) {
    const ApiTable *api = api_table(side);
    GrB_Descriptor desc = NULL;
    OK(api->GrB_Descriptor_new(&desc));
    OK(api->GrB_Descriptor_set(desc, GrB_OUTP, flags & WITH_REPLACE ? GrB_REPLACE : GrB_DEFAULT));
    OK(api->GrB_Descriptor_set(desc, GrB_INP0, flags & WITH_T0 ? GrB_TRAN : GrB_DEFAULT));
    OK(api->GrB_Descriptor_set(desc, GrB_INP1, flags & WITH_T1 ? GrB_TRAN : GrB_DEFAULT));
    if (flags & WITH_COMPLEMENT)
        OK(api->GrB_Descriptor_set(desc, GrB_MASK, GrB_COMP));
    if (flags & WITH_STRUCTURE)
        OK(api->GrB_Descriptor_set(desc, GrB_MASK, GrB_STRUCTURE));
    return desc;
}
