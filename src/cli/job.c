#include "cli/job.h"

#include <sys/stat.h>
#include <unistd.h>

#include "cli/ending.h"
#include "cli/progress.h"

// ---- What an analysis is given

bool job_uses_weights(const GraphJob *job) {
    return job->request->weights != WEIGHTS_UNUSED && gn_graph_get_info(job->graph)->is_weighted;
}

bool job_find_vertex(const GraphJob *job, GrB_Index *vertex, const char *id, const char *role) {
    return gn_graph_find_vertex(vertex, job->graph, id) == GrB_SUCCESS ||
           complain("there is no vertex '%s' to be the %s", id, role);
}

// ---- The result

const char *job_cause(GraphJob *job) {
    static char cause[2048];
    const gn_refused_edge *edge = gn_last_refused_edge();
    if (!edge)
        return library_cause();
    int length = snprintf(cause, sizeof cause, "the edge from %.900s", job_name_of(job, edge->source));
    snprintf(cause + length, sizeof cause - (size_t)length, " to %.900s %s", job_name_of(job, edge->target),
             edge->fault);
    return cause;
}

bool job_succeeds(GraphJob *job, GrB_Info status) {
    return status == GrB_SUCCESS || complain("%s", job_cause(job));
}

bool job_takes_result(GraphJob *job, GrB_Info status) {
    if (!job_succeeds(job, status) || !succeeds(GrB_Vector_wait(job->result, GrB_MATERIALIZE)))
        return false;
    enter_stage(&job->clock, SUMMING_UP);
    return entries_fetch(&job->entries, job->result);
}

const char *job_name_of(GraphJob *job, GrB_Index vertex) {
    const char *name = name_of(&job->name, job->graph, vertex);
    job->report->is_incomplete |= !name;
    return name ? name : "";
}

// ---- The output

static bool complain_of_output(const GraphJob *job) {
    return complain_plainly("%s: cannot write: %s", job->request->output, strerror(errno));
}

static bool are_one_file(const char *path, const char *other_path) {
    struct stat file, other;
    return other_path && stat(path, &file) == 0 &&
           (strcmp(other_path, "-") == 0 ? fstat(STDIN_FILENO, &other) : stat(other_path, &other)) == 0 &&
           S_ISREG(file.st_mode) && file.st_dev == other.st_dev && file.st_ino == other.st_ino;
}

bool spares_inputs(const CliRequest *request, const char *output) {
    if (output && (are_one_file(output, request->graph) || are_one_file(output, request->load.vertices)))
        return complain_plainly("%s: the output would replace the graph", output);
    if (output &&
        (are_one_file(output, request->similarity.pairs) || are_one_file(output, request->subgraph.members) ||
         are_one_file(output, request->communities.partition)))
        return complain_plainly("%s: the output would replace a list that the command reads", output);
    return true;
}

// The library writes a converted graph by itself.
static bool open_output(GraphJob *job) {
    const CliRequest *request = job->request;
    if (!spares_inputs(request, request->output) || !spares_inputs(request, request->save.vertices))
        return false;
    if (!request->output || (request->groups & CONVERT_OPTIONS))
        return true;
    return whole_file_open(&job->output, request->output) || complain_of_output(job);
}

bool job_finish_output(GraphJob *job, bool is_whole) {
    return (is_whole && whole_file_commit(&job->output)) || complain_of_output(job);
}

bool job_write_table(GraphJob *job, const ResultTable *table) {
    const CliRequest *request = job->request;
    if (!request->output)
        return true;
    enter_stage(&job->clock, WRITING);
    return job_finish_output(job, table_write(job->output.stream, request->table_format, table, job->graph));
}

bool job_write_result(GraphJob *job, const char *heading, CellKind kind) {
    TableColumn values = entries_column(&job->entries, heading);
    values.kind = kind;
    return job_write_table(
        job, &(ResultTable){job->entries.count, {{"vertex", CELL_VERTEX, job->entries.vertices}, values}});
}

bool job_write_edges(GraphJob *job, const MatrixEntries *edges, const char *heading, CellKind kind) {
    return job_write_table(job, &(ResultTable){edges->count,
                                               {{"source", CELL_VERTEX, edges->rows},
                                                {"target", CELL_VERTEX, edges->columns},
                                                {heading, kind, edges->values}}});
}

// ---- The graph

void job_progress(uint64_t done, uint64_t total, void *unused) {
    (void)unused;
    // Once all the bytes are read, the matrix has yet to be built.
    progress_report(done, done < total ? total : 0);
}

// A signal ends the command by itself, so this never interrupts.
static bool show_analysis(uint64_t done, uint64_t total, void *unused) {
    (void)unused;
    progress_report(done, total);
    return true;
}

static bool load_graph(GraphJob *job) {
    gn_load_options options = job->request->load;
    options.progress = job_progress;
    enter_stage(&job->clock, LOADING);
    if (!io_succeeds(gn_graph_load(&job->graph, job->request->graph, &options)))
        return false;
    job->matrix = gn_graph_get_matrix(job->graph);
    bool done = succeeds(GrB_Matrix_wait(job->matrix, GrB_MATERIALIZE)) &&
                succeeds(GrB_Matrix_nrows(&job->vertices, job->matrix)) &&
                succeeds(GrB_Matrix_ncols(&job->columns, job->matrix));
    enter_stage(&job->clock, SUMMING_UP);
    return done;
}

// ---- Every command on a graph first reports its size, and how it was read.

static void report_format(CliReport *report, const gn_graph_info *info) {
    const char *format = gn_file_format_name(info->format);
    report_member(report, "input_format", json_string(format));
    report_member(report, "undirected", json_boolean(info->is_undirected));
    report_member(report, "weighted", json_boolean(info->is_weighted));
    report_line(report, "read as", "%s, %sdirected, %sweighted", format, info->is_undirected ? "un" : "",
                info->is_weighted ? "" : "un");
}

static void report_weights(CliReport *report, const gn_graph_info *info, const CliRequest *request) {
    static const char *const uses[] = {[WEIGHTS_UNUSED] = "not used by this command",
                                       [WEIGHTS_AS_LENGTHS] = "used, as lengths",
                                       [WEIGHTS_AS_STRENGTHS] = "used, as strengths",
                                       [WEIGHTS_AS_AMOUNTS] = "used, for their sums at each vertex",
                                       [WEIGHTS_SUMMED] = "used, for their sum",
                                       [WEIGHTS_WRITTEN] = "used, in the output"};
    const char *absent =
        request->load.ignore_weights ? "not used (--ignore-weights)" : "not used: none were read";
    report_member(report, "weights_used",
                  json_boolean(info->is_weighted && request->weights != WEIGHTS_UNUSED));
    bool lacks_option = info->is_weighted && (request->groups & WEIGHTED_OPTIONS) && !request->is_weighted;
    report_line(report, "weights", "%s%s", info->is_weighted ? uses[request->weights] : absent,
                lacks_option ? " without --weighted" : "");
}

static json_t *table_as_json(const gn_graph_info *info) {
    return json_pack("{ss sI sI sI sI ss? ss? ss?}", "separator", (char[]){info->separator, 0}, "header_line",
                     (json_int_t)info->header_line, "source_column", (json_int_t)info->source_column,
                     "target_column", (json_int_t)info->target_column, "weight_column",
                     (json_int_t)info->weight_column, "source_heading", info->source_heading,
                     "target_heading", info->target_heading, "weight_heading", info->weight_heading);
}

typedef struct {
    char text[128];
} ColumnName;

// The name is empty for column 0, which stands for no column.
static ColumnName name_column(const char *role, size_t column, const char *heading) {
    ColumnName name = {""};
    if (column > 0)
        snprintf(name.text, sizeof name.text, heading ? "%s %zu '%s'" : "%s %zu", role, column, heading);
    return name;
}

static void report_table(CliReport *report, const gn_graph_info *info) {
    report_member(report, "input_table", table_as_json(info));
    char header[48] = "";
    if (info->header_line > 0)
        snprintf(header, sizeof header, ", header on line %" PRIu64, info->header_line);
    const char *separator = (char[]){'\'', info->separator, '\'', 0};
    if (info->separator == ' ')
        separator = "spaces";
    else if (info->separator == '\t')
        separator = "tabs";
    report_line(report, "columns", "%s%s%s; parted by %s%s",
                name_column("source", info->source_column, info->source_heading).text,
                name_column(", target", info->target_column, info->target_heading).text,
                name_column(", weight", info->weight_column, info->weight_heading).text, separator, header);
}

static void report_merged_edges(CliReport *report, const gn_graph_info *info) {
    static const char *const weights[] = {
        [GN_REPEATS_MIN] = "least",   [GN_REPEATS_MAX] = "greatest", [GN_REPEATS_SUM] = "total",
        [GN_REPEATS_FIRST] = "first", [GN_REPEATS_LAST] = "last",    [GN_REPEATS_LOSSLESS] = "same"};
    report_member(report, "merged_edges", json_integer((json_int_t)info->merged_edges));
    if (info->merged_edges == 0 || info->format == GN_FILE_GENERATED)
        return;
    char weight[48] = "";
    if (info->is_weighted)
        snprintf(weight, sizeof weight, ", with the %s weight (--repeats)", weights[info->repeats]);
    report_line(report, "merged", "%" PRIu64 " repeated edge%s%s", info->merged_edges,
                info->merged_edges == 1 ? "" : "s", weight);
}

static bool report_input(const GraphJob *job) {
    GrB_Index entries = 0;
    if (!succeeds(GrB_Matrix_nvals(&entries, job->matrix)))
        return false;
    if (job->columns == job->vertices) {
        report_integer(job->report, "vertices", job->vertices);
    } else {
        report_integer(job->report, "rows", job->vertices);
        report_integer(job->report, "columns", job->columns);
    }
    report_integer(job->report, "entries", entries);
    const gn_graph_info *info = gn_graph_get_info(job->graph);
    report_format(job->report, info);
    if (info->separator)
        report_table(job->report, info);
    report_weights(job->report, info, job->request);
    report_merged_edges(job->report, info);
    return true;
}

// ---- The whole job

// The progress bar would mix with what is typed or printed on the terminal.
static bool uses_the_terminal(const CliRequest *request) {
    return (strcmp(request->graph, "-") == 0 && isatty(STDIN_FILENO)) ||
           (request_takes_stdout(request) && isatty(STDOUT_FILENO));
}

static void release(GraphJob *job) {
    whole_file_discard(&job->output);
    if (!ending_is_orderly())
        return;
    free(job->name.text);
    entries_free(&job->entries);
    GrB_Vector_free(&job->result);
    gn_graph_free(&job->graph);
}

bool job_run(graph_analysis *analyse, const CliRequest *request, CliReport *report) {
    GraphJob job = {.request = request, .report = report};
    complaints_concern(request->graph);
    if (!uses_the_terminal(request))
        progress_start();
    gn_watch_analyses(show_analysis, NULL);
    bool done = open_output(&job) && load_graph(&job) && report_input(&job) && analyse(&job);
    progress_stop();
    if (done)
        report_meters(report, &job.clock);
    release(&job);
    return done;
}
