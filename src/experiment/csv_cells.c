/* Writes cells. Only one thread at a time uses a stream, so its lock is skipped. */
#include "experiment/csv_cells.h"

#include "experiment/metric_words.h"

#include <string.h>

enum { FIRST_NON_ASCII = 0x80 };

bool csv_is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < FIRST_NON_ASCII)
        text++;
    return !*text;
}

void csv_put_mark(FILE *file, const throng_model *model)
{
    const throng_section *any = throng_model_section(model, 0);
    bool plain = csv_is_ascii(throng_sim_settings(throng_model_sim(model))->time_unit);
    for (size_t i = 0; plain && i < throng_model_section_count(model); i++) {
        const throng_section *each = throng_model_section(model, i);
        const char *unit = unit_stated_by(each);
        plain = csv_is_ascii(throng_section_name(each)) && (!unit || csv_is_ascii(unit));
    }
    for (size_t i = 0; plain && i < throng_section_attribute_count(any); i++)
        plain = csv_is_ascii(throng_section_attribute_name(any, i));
    if (!plain)
        fputs_unlocked("\uFEFF", file);
}

static bool would_be_computed(const char *text)
{
    if (*text < '0' || *text > '9')
        return *text && strchr("=+-@\t\r", *text);
    return !text[strspn(text, "0123456789.eE")];
}

void csv_put_text(FILE *file, const char *text)
{
    putc_unlocked('"', file);
    if (would_be_computed(text))
        putc_unlocked('\'', file);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', file);
        putc_unlocked(*text, file);
    }
    putc_unlocked('"', file);
}
