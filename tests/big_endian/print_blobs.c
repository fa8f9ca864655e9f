// Prints the matrix in each file, and the bytes that it is serialized as. Neither may depend on the host.
#include "grapnel.h"

enum { CAPACITY = 1 << 12, USER_SIZE = 3 };

static bool print_blob(const char *path, GrB_Type user_type) {
    static uint8_t blob[CAPACITY];
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    GrB_Index size = fread(blob, 1, CAPACITY, file), new_size = CAPACITY;
    (void)fclose(file);
    GrB_Matrix A = NULL;
    bool is_done = (GrB_Matrix_deserialize(&A, NULL, blob, size) == GrB_SUCCESS ||
                    GrB_Matrix_deserialize(&A, user_type, blob, size) == GrB_SUCCESS) &&
                   GxB_Matrix_fprint(A, path, GxB_SHORT, stdout) == GrB_SUCCESS &&
                   GrB_Matrix_serialize(blob, &new_size, A) == GrB_SUCCESS;
    for (size_t k = 0; is_done && k < new_size; k++)
        printf("%02x%s", blob[k], k + 1 < new_size ? "" : "\n");
    GrB_Matrix_free(&A);
    return is_done;
}

int main(int count, char **paths) {
    GrB_Type user_type = NULL;
    bool is_done =
        GrB_init(GrB_BLOCKING) == GrB_SUCCESS && GrB_Type_new(&user_type, USER_SIZE) == GrB_SUCCESS;
    for (int k = 1; is_done && k < count; k++)
        is_done = print_blob(paths[k], user_type);
    if (!is_done)
        (void)fprintf(stderr, "%s\n", gn_last_error());
    GrB_Type_free(&user_type);
    GrB_finalize();
    return !is_done;
}
