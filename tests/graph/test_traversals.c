// Graphs that are made to reach the device's special paths for searches, shortest paths and triangles.
#include "api/both_devices.h"
#include "graph/verify.h"
#include "support/settings.h"

// A light clique sets the horizon. Beyond it lies a light path, whose vertices also hang from the clique by
// heavy edges, so only a pull reaches them and they then lower each other. The last two vertices are out of
// reach.
static void pull_beyond_the_horizon(size_t clique, GrB_Type type) {
    enum { PATH_LENGTH = 50 };
    Dice dice = {clique};
    size_t size = clique + PATH_LENGTH + 2, count = 0;
    Link *links = zeroed(size * size, sizeof(Link));
    for (size_t v = 0; v < clique; v++)
        for (size_t u = 0; u < v; u++)
            links[count++] = (Link){u, v, (double)(1 + dice_below(&dice, 20))};
    for (size_t v = clique; v < clique + PATH_LENGTH; v++) {
        links[count++] = (Link){v % clique, v, (double)(150 + dice_below(&dice, 100))};
        if (v > clique)
            links[count++] = (Link){v - 1, v, (double)dice_below(&dice, 4)};
    }
    links[count++] = (Link){size - 2, size - 1, 1};
    Network network =
        network_of((Blueprint){.size = size, .direction = DECLARED_SYMMETRIC, .type = type}, links, count);
    verify_sssp(&network, 0);
    verify_sssp(&network, clique + PATH_LENGTH / 2);
    network_free(&network);
    free(links);
}

// Edges lead a little way on, so the graph is deep and many paths compete. Hubs overflow every queue.
static void run_ahead_past_hubs(void) {
    enum { SIZE = 3000, REACH = 12, HUB_SPACING = 700, HUB_EDGES = 60 };
    Dice dice = {1};
    Link *links = zeroed(SIZE, 4 * sizeof(Link));
    size_t count = 0;
    for (size_t v = 0; v + HUB_EDGES < SIZE; v++)
        for (size_t k = 1; k <= (v % HUB_SPACING == HUB_SPACING - 1 ? HUB_EDGES : REACH); k++)
            if (k == 1 || k > REACH || dice_percent(&dice, 15))
                links[count++] = (Link){v, v + k, (double)(1 + dice_below(&dice, 255))};
    Network network = network_of((Blueprint){.size = SIZE}, links, count);
    // Otherwise a single group would finish before the host looks.
    set_tuning("thin_edges", 0);
    verify_bfs(&network, 0, LEVELS | PARENTS);
    verify_sssp(&network, 0);
    network_free(&network);
    free(links);
}

// The core's rows have two chunks of bits, and the clique leaves long rows outside it.
static void count_in_and_out_of_the_core(void) {
    set_tuning("wedge_core", 150);
    Network network = network_new((Blueprint){CLIQUE, .size = 200, .direction = DECLARED_SYMMETRIC});
    verify_triangles(&network);
    network_free(&network);
}

Test(graph_traversals, special_paths_on_opencl) {
    rig_start("opencl");
    pull_beyond_the_horizon(40, GrB_FP32);
    pull_beyond_the_horizon(30, GrB_INT32);
    run_ahead_past_hubs();
    count_in_and_out_of_the_core();
    cr_expect(tasks_on("opencl") > 0 && tasks_on("cpu") == 0);
    rig_stop();
}
