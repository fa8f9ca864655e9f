// Which separator a list of edges has: the one with the strongest evidence, and of equals the earliest.
#include "io/edges/layout.h"

// From the weakest up. Plain ids are parted by a tab, or have no other likely separator in them.
typedef enum { SPLITS_NOTHING, SPLITS_LINES, GIVES_PLAIN_IDS, GIVES_HEADER } Evidence;

// Names may hold spaces, so spaces count only where they give an edge's shape.
static bool is_edge(const Record *line) {
    return line->width == 2 || word_is_weight(field_of(line, 2)) ||
           word_opens_attributes(field_of(line, 2)) ||
           (word_is_number(field_of(line, 0)) && word_is_number(field_of(line, 1)));
}

// A title may stand above the edges and a footer below, so the line in the middle speaks for them.
static Evidence evidence_of(const TextSample *sample) {
    const Record *line = &sample->records[sample->count / 2];
    if (find_known_header(sample))
        return line->width > 1 ? GIVES_HEADER : SPLITS_LINES;
    if (sample->count == 0 || line->width < 2 || (sample->separator == ' ' && !is_edge(line)))
        return SPLITS_NOTHING;
    bool is_plain = true;
    for (size_t k = 0; k < 2 && sample->separator != '\t'; k++)
        for (const char *other = LIKELY_SEPARATORS; *other && !line->fields[k].is_quoted; other++)
            is_plain &= !text_find(field_of(line, k), *other);
    return is_plain ? GIVES_PLAIN_IDS : SPLITS_LINES;
}

GrB_Info choose_separator(TextSample *sample, bool is_named_csv) {
    const gn_load_options *options = sample->options;
    char given[] = {options->separator, 0}, best = 0, rival = 0;
    const char *separators = options->format == GN_FILE_TSV   ? "\t"
                             : options->format == GN_FILE_CSV ? ";,"
                                                              : LIKELY_SEPARATORS;
    Evidence strongest = SPLITS_NOTHING;
    for (const char *separator = *given ? given : separators; *separator; separator++) {
        sample_take(sample, *separator);
        Evidence evidence = evidence_of(sample);
        if (evidence > strongest || strongest == SPLITS_NOTHING) {
            strongest = evidence;
            best = *separator;
        } else if (evidence == strongest && is_edge(&sample->records[sample->count / 2]) &&
                   !(*separator == ' ' && is_named_csv)) {
            rival = *separator;
        }
    }
    sample_take(sample, best);
    if (strongest == SPLITS_LINES && rival)
        return IO_REFUSE(position_of_record(sample, sample->records),
                         "the fields could be parted in two ways; give --separator '%c' or --separator '%c'",
                         best, rival);
    return GrB_SUCCESS;
}
