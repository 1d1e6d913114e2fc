/* The edits that make and cut links. */
#include "editor/board_state.h"
#include "editor/correction.h"
#include "editor/stop_list.h"
#include "model/loaded.h"
#include "model/targets.h"

#include <string.h>

enum { WORDS_SIZE = 1024 };

static span name_of(const workbench *bench, section_id id)
{
    return text_section_own_name(model_text_section(bench->ini, id));
}

static void say_value(workbench *bench, section_id id, const char *key, size_t rivals)
{
    workbench_say(bench, "Now %.*s has %s = %.*s%s", SHOWN(name_of(bench, id)), key,
                  SHOWN(text_section_value(model_text_section(bench->ini, id), key)),
                  rivals ? "\nfor another key, hold Shift as you let go" : "");
}

static bool link_by_rank(workbench *bench, section_id from, section_id to, size_t rank)
{
    tie_offer offers[MAX_TIE_OFFERS];
    const size_t count = ties_offer(bench->ini, from, to, offers);
    if (rank >= count)
        return model_text_refuse(
            bench->ini, "%.*s cannot be linked to %.*s\n  no key of either takes the other",
            SHOWN(model_text_section(bench->ini, from)->header),
            SHOWN(model_text_section(bench->ini, to)->header));
    const tie_offer *offer = &offers[rank];
    char key[WORDS_SIZE];
    snprintf(key, sizeof key, "%.*s",
             WHOLE(offer->parameter.length ? offer->parameter : span_of(offer->key->name)));
    if (!tie_make(bench->ini, offer))
        return false;
    say_value(bench, offer->written_in, key, rank ? 0 : count - 1);
    return true;
}

void board_link(board *own, workbench *bench, section_id from, section_id to, size_t rank)
{
    model_text_begin(bench->ini, "link");
    board_conclude(own, bench, link_by_rank(bench, from, to, rank));
}

const tie *board_tie_of(const board *own, size_t link)
{
    for (size_t i = 0; i < own->plan.ties.count; i++)
        if (plan_layout_joins(&own->plan, link, &own->plan.ties.items[i]))
            return &own->plan.ties.items[i];
    return NULL;
}

void board_untie(board *own, workbench *bench, tie unwanted)
{
    model_text_begin(bench->ini, "unlink");
    board_conclude(own, bench, tie_cut(bench->ini, &unwanted));
}

/* A cut makes the other ties stale, so each is looked for anew. */
void board_unlink(board *own, workbench *bench, size_t link)
{
    const tie *first = board_tie_of(own, link);
    if (!first)
        return;
    const tie wanted = *first;
    size_t left = 0;
    for (size_t i = 0; i < own->plan.ties.count; i++)
        left += plan_layout_joins(&own->plan, link, &own->plan.ties.items[i]);
    bool done = true;
    model_text_begin(bench->ini, "unlink");
    for (size_t i = own->plan.ties.count; done && left && i-- > 0;) {
        const tie *each = i < own->plan.ties.count ? &own->plan.ties.items[i] : NULL;
        if (!each || each->from != wanted.from || each->to != wanted.to ||
            each->type != wanted.type)
            continue;
        done = tie_cut(bench->ini, each);
        left--;
        board_follow(own, bench);
    }
    board_conclude(own, bench, done);
}

void board_reserve(board *own, workbench *bench, tie flow, section_id sink)
{
    correction words = {.ini = bench->ini};
    const text_section *from = model_text_section(bench->ini, flow.from);
    const span key = correction_print(&words, "route.%.*s", WHOLE(name_of(bench, sink)));
    const throng_key_def *family = kind_find_key(from->kind, key);
    const span others = text_section_value(from, key.start), stop = name_of(bench, flow.to);
    const span stops = !family || stops_hold(others, stop)
                           ? others
                           : stops_add(&words, family, others, stop, false);
    const char *value = correction_print(&words, "%.*s", WHOLE(stops)).start;

    model_text_begin(bench->ini, "route");
    const bool done =
        words.lacks_memory
            ? model_text_lack_memory(bench->ini)
            : tie_cut(bench->ini, &flow) && model_text_set(bench->ini, flow.from, key.start, value);
    if (board_conclude(own, bench, done))
        say_value(bench, flow.from, key.start, 0);
    correction_discard(&words);
}

/* Only where the key names nothing else, so that no share is lost. */
bool board_can_interpose(const board *own, const workbench *bench, size_t link,
                         const throng_section_kind *kind)
{
    const tie *flow = board_tie_of(own, link);
    if (!flow || flow->type != TIE_FLOW || flow->written_in != flow->from ||
        span_is(flow->key, "itinerary") || !kind_find_key(kind, span_of("to")))
        return false;
    const text_section *from = model_text_section(bench->ini, flow->from);
    const throng_key_def *key = kind_find_key(from->kind, span_head(flow->key));
    char name[WORDS_SIZE];
    snprintf(name, sizeof name, "%.*s", WHOLE(flow->key));
    return key && key->words && kind_is_among(kind, key->words) &&
           span_same(text_section_value(from, name), name_of(bench, flow->to));
}

static bool belongs_with(const workbench *bench, section_id id, section_id other)
{
    tie_offer offers[MAX_TIE_OFFERS];
    return other && ties_offer(bench->ini, id, other, offers) && offers[0].type == TIE_MEMBERSHIP;
}

bool board_attach(board *own, workbench *bench, section_id id, aim onto, section_id from)
{
    if (from)
        return link_by_rank(bench, from, id, 0);
    if (onto.type != AIM_LINK)
        return !belongs_with(bench, id, onto.id) || link_by_rank(bench, id, onto.id, 0);
    const throng_link_def drawn = own->plan.network.folds.links[onto.index];
    const section_id start = own->plan.of_node[drawn.from]->id,
                     end = own->plan.of_node[drawn.to]->id;
    board_follow(own, bench);
    if (!own->plan.count)
        return model_text_lack_memory(bench->ini);
    const size_t link = folding_seek_link(&own->plan.network.folds,
                                          (uint32_t)plan_layout_find(&own->plan, start)->index,
                                          (uint32_t)plan_layout_find(&own->plan, end)->index);
    if (!board_can_interpose(own, bench, link, model_text_section(bench->ini, id)->kind))
        return true;
    const tie flow = *board_tie_of(own, link);
    char key[WORDS_SIZE], name[WORDS_SIZE];
    snprintf(key, sizeof key, "%.*s", WHOLE(flow.key));
    snprintf(name, sizeof name, "%.*s", WHOLE(name_of(bench, id)));
    return model_text_set(bench->ini, flow.from, key, name) && link_by_rank(bench, id, flow.to, 0);
}
