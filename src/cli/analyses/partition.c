// The file is read as a list of edges, each from a vertex to its community. So it may be compressed, and may
// have any separator.
#include "cli/analyses/partition.h"

typedef struct {
    const char *path;
    gn_graph *table;
    GrB_Index lines, names;
    GrB_Index *members, *communities;   // These are the two ends of each line, among the table's names.
    GrB_Index *community_of, *first_of; // These hold numbers plus one, so that 0 stands for none.
    NameBuffer name;
} PartitionFile;

static bool load_lines(PartitionFile *file, const GraphJob *job) {
    gn_load_options options = GN_LOAD_DEFAULTS;
    options.format = GN_FILE_EDGE_LIST;
    options.header = GN_HEADER_YES;
    options.comments = GN_COMMENTS_NO;
    options.source_column = "1";
    options.target_column = "2";
    options.ignore_weights = true;
    if (!io_succeeds(gn_graph_load(&file->table, file->path, &options)))
        return false;
    GrB_Matrix lines = gn_graph_get_matrix(file->table);
    return succeeds(GrB_Matrix_nvals(&file->lines, lines)) &&
           succeeds(GrB_Matrix_nrows(&file->names, lines)) &&
           (file->members = allocate(file->lines, sizeof(GrB_Index))) &&
           (file->communities = allocate(file->lines, sizeof(GrB_Index))) &&
           (file->community_of = allocate(job->vertices, sizeof(GrB_Index))) &&
           (file->first_of = allocate(file->names, sizeof(GrB_Index))) &&
           succeeds(
               GrB_Matrix_extractTuples_BOOL(file->members, file->communities, NULL, &file->lines, lines));
}

static bool match_vertices(PartitionFile *file, const GraphJob *job) {
    for (GrB_Index line = 0, vertex = 0; line < file->lines; line++) {
        const char *id = name_of(&file->name, file->table, file->members[line]);
        if (!id)
            return complain("out of memory");
        if (gn_graph_find_vertex(&vertex, job->graph, id) != GrB_SUCCESS)
            return complain_plainly("%s: the graph has no vertex '%s'", file->path, id);
        if (file->community_of[vertex])
            return complain_plainly("%s: vertex '%s' is in two communities", file->path, id);
        file->community_of[vertex] = file->communities[line] + 1;
    }
    return true;
}

static bool label_vertices(PartitionFile *file, GraphJob *job) {
    bool done = succeeds(GrB_Vector_new(&job->result, GrB_INT64, job->vertices));
    for (GrB_Index vertex = 0; done && vertex < job->vertices; vertex++) {
        if (!file->community_of[vertex])
            return complain_plainly("%s: vertex '%s' has no community; the first line is taken for a header",
                                    file->path, job_name_of(job, vertex));
        GrB_Index *first = &file->first_of[file->community_of[vertex] - 1];
        *first = *first ? *first : vertex + 1;
        done = succeeds(GrB_Vector_setElement_UINT64(job->result, *first - 1, vertex));
    }
    return done;
}

bool partition_read(GraphJob *job, const char *path) {
    PartitionFile file = {.path = path};
    enter_stage(&job->clock, LOADING);
    bool done = load_lines(&file, job) && match_vertices(&file, job) && label_vertices(&file, job);
    gn_graph_free(&file.table);
    free(file.members);
    free(file.communities);
    free(file.community_of);
    free(file.first_of);
    free(file.name.text);
    return done;
}
