#include "cub_select.h"

#include <cub/device/device_select.cuh>
#include <thrust/iterator/zip_iterator.h>

namespace {

struct Keeps {
    bool keeps_lower;
    float least;

    template <typename Tuple> __device__ bool operator()(const Tuple &tuple) const {
        return keeps_lower ? thrust::get<1>(tuple) < thrust::get<0>(tuple) : thrust::get<2>(tuple) >= least;
    }
};

auto zipped(CubTuples tuples) {
    return thrust::make_zip_iterator(tuples.rows, tuples.columns, tuples.values);
}

} // namespace

int cub_select(CubSelect *call) {
    return cub::DeviceSelect::If(call->workspace, call->workspace_bytes, zipped(call->given),
                                 zipped(call->kept), call->kept_count, call->count,
                                 Keeps{call->keeps_lower, call->least});
}
