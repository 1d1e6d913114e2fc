/* What the sections of all stations with a line have in common. */
#include "network/attendant.h"
#include "network/line.h"

#include <math.h>

double line_reneged_fraction(throng_agent *self, const void *object)
{
    (void)self;
    const line *row = object;
    const int64_t ended = row->reneged + throng_tally_count(&row->wait);
    return ended ? (double)row->reneged / (double)ended : NAN;
}

const throng_metric_def line_patience_metrics[] = {
    {"reneged_after", THRONG_METRIC_TALLY, offsetof(line, reneged_after), NULL, 1,
     "With `patience`: how long those that gave up had waited."},
    {0}};

const throng_metric_def line_balk_metrics[] = {{"balked", THRONG_METRIC_COUNT,
                                                offsetof(line, balked), NULL, 0,
                                                "With `balk`: items that would not join."},
                                               {0}};

void line_hire_usher(throng_agent *self, void *object)
{
    line *row = object;
    if (row->patience)
        row->usher =
            attendant_hire(self, row->at.net->ushers, key_below(row->at.section, USHER_KEY), row,
                           throng_doze(self, THRONG_NEVER));
}

static void destroy(void *object)
{
    line *row = object;
    lineup_free(&row->waiting);
    lineup_free(&row->impatient);
}

static bool has_what_it_needs(const throng_section *section, const char *key, const char *needed)
{
    return !throng_section_has(section, key) || throng_section_has(section, needed) ||
           throng_section_error(section, key,
                                "without `%s` no item ever goes there\n  add that, or remove this",
                                needed);
}

static bool check_keys(const throng_section *section, line *row, const station_def *def)
{
    if (row->priority && !throng_section_has(section, "discipline"))
        row->discipline = DISCIPLINE_PRIORITY;
    if (row->priority && row->discipline != DISCIPLINE_PRIORITY)
        return throng_section_error(section, "priority",
                                    "its discipline takes no notice of priorities\n"
                                    "  write `discipline = priority`, or remove this");
    if (row->discipline == DISCIPLINE_SHORTEST && def->type != THRONG_NODE_QUEUE)
        return throng_section_error(section, "discipline",
                                    "only a queue has jobs to compare\n"
                                    "  use `discipline = priority` with `priority = item.work`");
    if (row->balked_to == section)
        return throng_section_error(section, "balked_to",
                                    "an item that balks cannot join the same line\n"
                                    "  name another stop");
    return has_what_it_needs(section, "reneged_to", "patience") &&
           has_what_it_needs(section, "balked_to", "balk");
}

void line_keep_in_order(line *row)
{
    row->at.net->detailed = true;
    lineup_use_keys(&row->waiting, offsetof(item, link));
}

bool line_build(throng_section *section, const station_def *def, throng_node_def node,
                const throng_entity_def *entity, throng_protected *guard)
{
    static const throng_entity_def upkeep = {.start = line_hire_usher, .destroy = destroy};
    static const throng_entity_def patience = {.metrics = line_patience_metrics};
    static const throng_entity_def balking = {.metrics = line_balk_metrics};
    line *row = throng_section_object(section);
    node.capacity = row->capacity;
    /* The usher is there before the kind's own start can bring items. */
    if (!check_keys(section, row, def) || !network_of(section) ||
        !throng_entity_add(throng_section_sim(section), NULL, &upkeep, row, NULL) ||
        !station_build(section, def, node, entity, guard))
        return false;

    if (row->discipline != DISCIPLINE_FIFO || row->patience)
        line_keep_in_order(row);
    lineup_use_keys(&row->impatient, sizeof(item) + offsetof(item_details, patience_place));
    row->at.has_line = true;
    if (def->approach == line_approach || def->type == THRONG_NODE_QUEUE)
        row->at.needs_approach =
            row->priority || row->patience || row->balk || row->discipline == DISCIPLINE_SHORTEST;
    row->usher_due = THRONG_NEVER;
    row->lots = throng_stream_from(key_below(section, LOTS_KEY));
    row->at.net->detailed |= row->balk != NULL;
    row->at.drains |= (row->patience && !row->reneged_to) || (row->balk && !row->balked_to);
    row->at.sheds = row->patience && row->capacity > 0;
    return (!row->patience || section_add_metrics(section, &patience, row, row->at.guard)) &&
           (!row->balk || section_add_metrics(section, &balking, row, row->at.guard));
}

bool line_connect(throng_section *section)
{
    line *row = throng_section_object(section);
    row->at.thins = row->patience || row->balk;
    return station_connect(section) &&
           station_link_aside(&row->at, row->reneged_to,
                              row->reneged_to == row->balked_to ? "balk, give up" : "give up") &&
           station_link_aside(&row->at, row->balked_to, "balk");
}
