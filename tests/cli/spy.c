// The pictures of grapnel spy, read back with libpng.
#include "cli/command.h"

#include <png.h>

enum { MOST_PIXELS = 64 * 64, WHITE = 255 };

typedef struct {
    size_t width, height;
    png_byte grey[MOST_PIXELS];
} picture;

SUITE_IN_A_FOLDER(spy);

static picture picture_of(command_result result) {
    const json_t *output = json_of(result);
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, "a.png"), "%s", image.message);
    picture read = {.width = image.width, .height = image.height};
    cr_assert_leq(read.width * read.height, MOST_PIXELS);
    image.format = PNG_FORMAT_GRAY;
    cr_assert(png_image_finish_read(&image, NULL, read.grey, 0, NULL), "%s", image.message);
    cr_expect(number_at(output, "width") == read.width && number_at(output, "height") == read.height);
    return read;
}

// A line for each row of pixels: . is white, # is nearly black, and + is between.
static void expect_picture(const char *matrix, const char *size, const char *expected) {
    picture read =
        picture_of(GRAPNEL_READING(matrix, "spy", "-", "--output=a.png", "--json", "--size", size));
    char sketch[2 * MOST_PIXELS + 1] = {0}, *end = sketch;
    for (size_t k = 0; k < read.width * read.height; k++) {
        *end++ = ".+#"[(read.grey[k] < WHITE) + (read.grey[k] < 40)];
        if ((k + 1) % read.width == 0)
            *end++ = '\n';
    }
    cr_expect_str_eq(sketch, expected, "wanted\n%sand got\n%s", expected, sketch);
}

Test(spy, a_small_matrix_is_magnified) {
    expect_picture(COORDINATE "real general\n2 2 0\n", "2", "..\n..\n");
    expect_picture(COORDINATE "real general\n0 0 0\n", "8", ".\n");
}

Test(spy, a_fuller_bin_is_darker_and_a_lone_entry_shows) {
    expect_picture(COORDINATE "pattern general\n5 5 6\n1 1\n1 2\n2 1\n2 2\n2 3\n5 5\n", "3",
                   "#+.\n...\n..+\n");
}

// Its entries are too many to be listed at once.
Test(spy, every_entry_of_a_large_graph_is_counted_in_its_place) {
    const json_t *output = json_of(GRAPNEL("spy", "gen:grid:19", "a.png", "--json", "--size=1"));
    cr_assert_gt(number_at(output, "entries"), 1 << 20);
    cr_expect_eq(number_at(output, "fullest_bin"), number_at(output, "entries"));
    picture read = picture_of(GRAPNEL("spy", "gen:grid:19", "a.png", "--json", "--size=64"));
    int misplaced = 0;
    for (int k = 0; k < 64 * 64; k++)
        misplaced += (read.grey[k] < WHITE) != (abs(k / 64 - k % 64) <= 1);
    cr_expect_eq(misplaced, 0);
}

Test(spy, a_full_disk_is_reported) {
    expect_failure(GRAPNEL("spy", "gen:urand:10", "/dev/full"), 1, "/dev/full: cannot write: No space");
}
