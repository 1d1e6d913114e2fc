/* The words for a cycle, in a warning or the report of a deadlock. */
#include "network/cycle_words.h"

#include <stdio.h>
#include <string.h>

enum { MAX_NAMED = 12 };

static void append(cycle_words *cycle, const char *name)
{
    const size_t used = strlen(cycle->text);
    const char *before = used ? " -> " : "";
    if (used + strlen(before) + strlen(name) < sizeof cycle->text)
        snprintf(cycle->text + used, sizeof cycle->text - used, "%s%s", before, name);
}

void cycle_words_add(cycle_words *cycle, const throng_section *section)
{
    if (section == cycle->last)
        return;
    if (cycle->named <= MAX_NAMED)
        append(cycle, cycle->named < MAX_NAMED ? throng_section_name(section) : "...");
    cycle->named++;
    cycle->first = cycle->first ? cycle->first : section;
    cycle->last = section;
}

const char *cycle_words_close(cycle_words *cycle)
{
    if (cycle->first &&
        (cycle->last != cycle->first || cycle->named == 1 || cycle->named > MAX_NAMED))
        append(cycle, throng_section_name(cycle->first));
    return cycle->text;
}
