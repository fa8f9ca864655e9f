#include "cli/convert.h"

#include <limits.h>
#include <sys/stat.h>

// A vertex is used if it is at either end of an edge, and isolated otherwise.
static bool count_isolated(GrB_Index *count, const GraphJob *job) {
    GrB_Vector used = NULL;
    bool done =
        succeeds(GrB_Vector_new(&used, GrB_BOOL, job->vertices)) &&
        succeeds(GrB_Matrix_reduce_Monoid(used, NULL, NULL, GrB_LOR_MONOID_BOOL, job->matrix, NULL)) &&
        succeeds(
            GrB_Matrix_reduce_Monoid(used, NULL, GrB_LOR, GrB_LOR_MONOID_BOOL, job->matrix, GrB_DESC_T0)) &&
        succeeds(GrB_Vector_nvals(count, used));
    *count = job->vertices - *count;
    GrB_Vector_free(&used);
    return done;
}

// A graph may declare far more vertices than any file could list.
static bool can_list_vertices(const GraphJob *job) {
    enum { SPARE_VERTICES = 1 << 24 };
    GrB_Index entries = 0;
    return job->vertices <= SPARE_VERTICES || (GrB_Matrix_nvals(&entries, job->matrix) == GrB_SUCCESS &&
                                               (job->vertices - SPARE_VERTICES) / 2 <= entries);
}

// Only a count can give more ids than could be listed, and then the first decides.
static bool ids_count_from_one(GraphJob *job) {
    GrB_Index count = can_list_vertices(job) ? job->vertices : 1;
    for (GrB_Index vertex = 0; vertex < count; vertex++) {
        char number[32];
        snprintf(number, sizeof number, "%" PRIu64, vertex + 1);
        if (strcmp(job_name_of(job, vertex), number) != 0)
            return false;
    }
    return true;
}

// Sets *loss to what the format cannot hold of this graph, if there is anything.
static bool find_loss(const char **loss, GraphJob *job, gn_file_format format) {
    GrB_Index isolated = 0;
    if (format == GN_FILE_SERIALIZED)
        return true;
    if (format == GN_FILE_MATRIX_MARKET && !ids_count_from_one(job))
        *loss = "vertices are renumbered from 1";
    if (format != GN_FILE_MATRIX_MARKET && job->columns == job->vertices && !count_isolated(&isolated, job))
        return false;
    if (isolated > 0)
        *loss = "vertices without edges are left out";
    return true;
}

// The list goes beside the output, which must therefore be a plain file.
static bool name_list_of_vertices(char path[PATH_MAX], const GraphJob *job, const char *loss) {
    const char *output = job->request->output;
    struct stat file;
    bool is_plain = strcmp(output, "-") != 0 && strcmp(output, "/dev/stdout") != 0 &&
                    (stat(output, &file) != 0 || S_ISREG(file.st_mode));
    if (!is_plain || !can_list_vertices(job) || snprintf(path, PATH_MAX, "%s.vertices", output) >= PATH_MAX)
        return complain("%s in this format; give --output-vertices FILE to list them, or --drop-vertices",
                        loss);
    return spares_inputs(job->request, path);
}

// A generator's ids and vertices follow from its name, so nothing is lost with them.
bool convert_graph(GraphJob *job) {
    gn_save_options options = job->request->save;
    options.progress = job_progress;
    const char *loss = NULL;
    char list[PATH_MAX];
    if (!options.vertices && !find_loss(&loss, job, options.format))
        return false;
    if (loss && !job->request->drop_vertices && gn_graph_get_info(job->graph)->format != GN_FILE_GENERATED) {
        if (!name_list_of_vertices(list, job, loss))
            return false;
        options.vertices = list;
    }
    enter_stage(&job->clock, WRITING);
    if (!io_succeeds(gn_graph_save(job->request->output, job->graph, &options)))
        return false;
    enter_stage(&job->clock, SUMMING_UP);
    report_member(job->report, "output_format", json_string(gn_file_format_name(options.format)));
    report_line(job->report, "written", "%s, as %s", job->request->output,
                gn_file_format_name(options.format));
    if (options.vertices) {
        report_member(job->report, "output_vertices", json_string(options.vertices));
        report_line(job->report, "vertex ids", "%s", options.vertices);
    }
    if (loss)
        report_note(job->report, loss);
    return true;
}
