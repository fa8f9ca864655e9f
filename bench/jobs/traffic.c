// Streaming traffic matrices over the 2^32 addresses of IPv4. Each window of packets is built, summarised and
// added to a total. Windows are first summed in batches, so that the large total changes seldom.
#include "job.h"

enum { BATCH = 8, WINDOWS = 64, HOSTS = 1 << 22 };
static const GrB_Index addresses = (GrB_Index)1 << 32;

// An odd multiplier scatters the hosts over all addresses.
static GrB_Index random_address(void) {
    return skewed_below(HOSTS) * 2654435761u % addresses;
}

static GrB_Matrix next_window(GrB_Index packets) {
    Tuples tuples = new_tuples(packets);
    for (GrB_Index k = 0; k < packets; k++) {
        GrB_Index source = random_address(), destination = random_address();
        add_tuple(&tuples, source, destination, 1);
    }
    return build_matrix(GrB_UINT32, addresses, addresses, tuples, GrB_PLUS_UINT32);
}

// Adds up the number of sources, the most packets from one and its most links. GrB_DESC_T0 does so for
// destinations.
static double summarise_end(GrB_Matrix A, GrB_Matrix Links, GrB_Descriptor end) {
    GrB_Vector v = new_vector(GrB_UINT32, addresses);
    uint32_t most_packets = 0, most_links = 0;
    OK(GrB_reduce(v, NULL, NULL, GrB_PLUS_MONOID_UINT32, A, end));
    OK(GrB_reduce(&most_packets, NULL, GrB_MAX_MONOID_UINT32, v, NULL));
    OK(GrB_reduce(v, NULL, NULL, GrB_PLUS_MONOID_UINT32, Links, end));
    OK(GrB_reduce(&most_links, NULL, GrB_MAX_MONOID_UINT32, v, NULL));
    double sum = vector_count(v) + most_packets + most_links;
    GrB_free(&v);
    return sum;
}

static double summarise(GrB_Matrix A) {
    GrB_Matrix Links = new_matrix(GrB_UINT32, addresses, addresses);
    OK(GrB_Matrix_apply_BinaryOp2nd_UINT32(Links, NULL, NULL, GrB_SECOND_UINT32, A, 1, NULL));
    double sum = matrix_count(A) + summarise_end(A, Links, NULL) + summarise_end(A, Links, GrB_DESC_T0);
    GrB_free(&Links);
    return sum;
}

int main(int argc, char **argv) {
    GrB_Index packets = job_start(argc, argv, "the number of packets in a window", 1, 10000000);
    GrB_Matrix Batch = new_matrix(GrB_UINT32, addresses, addresses),
               Total = new_matrix(GrB_UINT32, addresses, addresses);
    double sum = 0;
    for (int window = 1; window <= WINDOWS; window++) {
        GrB_Matrix A = next_window(packets);
        sum += summarise(A);
        OK(GrB_eWiseAdd(Batch, NULL, NULL, GrB_PLUS_UINT32, Batch, A, NULL));
        GrB_free(&A);
        if (window % BATCH == 0) {
            OK(GrB_eWiseAdd(Total, NULL, NULL, GrB_PLUS_UINT32, Total, Batch, NULL));
            OK(GrB_Matrix_clear(Batch));
        }
    }
    report("windows", sum, EXACT);
    report("total", summarise(Total), EXACT);
    GrB_free(&Batch), GrB_free(&Total);
    return job_finish();
}
