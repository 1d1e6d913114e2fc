/* What the mentions of a model text mean as ties, and which ties could be made. */
#include "editor/references.h"

#include "editor/mentions.h"
#include "editor/stop_list.h"
#include "editor/template_doors.h"
#include "model/targets.h"
#include "throng/network.h"

#include <string.h>

/* ---- What a key means ---- */

typedef enum { LEADS_TO, COMES_FROM, BELONGS_TO } bearing;

static bool names_sections(const throng_key_def *key)
{
    return key->type == THRONG_KEY_REFERENCE || key->type == THRONG_KEY_SHARES ||
           key->type == THRONG_KEY_LIST;
}

/* One that has both ends and cannot be at either, such as a timer, only watches a flow. */
static bool is_onlooker(const throng_section_kind *kind)
{
    const throng_key_def *from = kind_find_key(kind, span_of("from"));
    return from && from->words && kind_find_key(kind, span_of("to")) &&
           !kind_is_among(kind, from->words);
}

static bearing bearing_of(const throng_section_kind *kind, const throng_key_def *key)
{
    const span name = span_of(key->name);
    if (span_position(name, "destinations itinerary") >= 0 || is_onlooker(kind))
        return BELONGS_TO;
    if (span_is(name, "from"))
        return COMES_FROM;
    const bool takes_stops = key->words && span_position(span_of("sink"), key->words) >= 0;
    return takes_stops || key->type == THRONG_KEY_SHARES || span_position(name, "to next") >= 0
               ? LEADS_TO
               : BELONGS_TO;
}

/* ---- Those that there are ---- */

typedef struct {
    tie_list *into;
    size_t first_of_entry;
    bool lacks_memory;
} collection;

static bool tie_of(const mention *found, tie *made)
{
    const section_id own = found->section->id;
    const section_id other = found->target->id;
    const throng_key_def *key = found->key;
    *made = (tie){TIE_MEMBERSHIP, own, other, own, found->entry->key, {found->word.start, 0}};
    if (found->role == MENTION_FORMULA) {
        *made = (tie){TIE_SIGNAL, other, own, own, made->key, made->share};
        return other != own;
    }
    if (found->role == MENTION_MEMBER) {
        if (span_position(span_of(key->name), "when becomes") >= 0)
            made->type = TIE_FLOW;
        return key->type == THRONG_KEY_FORMULA; /* route.SINK only picks items out */
    }
    made->share = item_share(found->phrase);
    const bool sets_out = strcmp(key->name, "itinerary") == 0 &&
                          found->phrase.start == span_unquote(found->entry->value).start;
    const bearing way = sets_out ? LEADS_TO : bearing_of(found->section->kind, key);
    if (way != BELONGS_TO)
        made->type = TIE_FLOW;
    if (way == COMES_FROM)
        *made = (tie){TIE_FLOW, other, own, own, made->key, made->share};
    return true;
}

static void collect(void *context, const mention *found)
{
    collection *all = context;
    tie_list *ties = all->into;
    tie made;
    if (!found->target || !found->is_first || !found->section->kind || !tie_of(found, &made))
        return;
    if (ties->count && ties->items[ties->count - 1].key.start != made.key.start)
        all->first_of_entry = ties->count;
    for (size_t i = all->first_of_entry; made.type == TIE_SIGNAL && i < ties->count; i++)
        if (ties->items[i].from == made.from && ties->items[i].type == TIE_SIGNAL)
            return;
    all->lacks_memory |= !ARRAY_PUSH(*ties, made);
}

bool ties_collect(const model_text *ini, tie_list *into)
{
    mention_reader index = {.ini = ini};
    collection all = {.into = into};
    into->count = 0;
    mentions_in_all(&index, collect, &all);
    mention_reader_free(&index);
    return !all.lacks_memory;
}

/* ---- Those that could be ---- */

/* Lower comes first; ties are broken by the order of the kind's keys. */
typedef enum {
    ODDS_MAIN_FLOW,
    ODDS_NEEDED,
    ODDS_MEMBERSHIP,
    ODDS_REPLACEMENT,
    ODDS_AGAINST_THE_DRAG, /* added to those above */
    ODDS_SIDE_FLOW = 2 * ODDS_AGAINST_THE_DRAG,
    ODDS_FREE_INPUT,
    ODDS_INPUT,
    ODDS_ANY_FORMULA,
    ODDS_USED_FORMULA,
    ODDS_PLAN
} odds;

typedef struct {
    mention_reader index;
    tie_offer *offers;
    unsigned odds[MAX_TIE_OFFERS];
    size_t count;
} shortlist;

static void propose(shortlist *list, tie_offer offer, unsigned rank)
{
    size_t at = list->count;
    list->count += list->count < MAX_TIE_OFFERS;
    for (; at && list->odds[at - 1] > rank; at--) {
        if (at == MAX_TIE_OFFERS)
            continue;
        list->offers[at] = list->offers[at - 1];
        list->odds[at] = list->odds[at - 1];
    }
    if (at == MAX_TIE_OFFERS)
        return;
    list->offers[at] = offer;
    list->odds[at] = rank;
}

/* A key of `writer` that might name `named`. */
typedef struct {
    const text_section *writer, *named;
    bool drag_starts_here; /* at the writer */
    const throng_key_def *key;
    span parameter;
} opening;

static const text_entry *entry_for(const opening *place)
{
    char name[THRONG_MESSAGE_SIZE];
    snprintf(name, sizeof name, "%.*s", WHOLE(place->parameter));
    return text_entry_named(place->writer, name[0] ? name : place->key->name);
}

/* Streets are entered at a crossing, which is a branch. */
static bool admits(const throng_key_def *key, const throng_section_kind *kind)
{
    return kind_is_among(kind, key->words) ||
           (kind == &throng_streets_kind && strcmp(key->name, "to") == 0 &&
            kind_is_among(&throng_branch_kind, key->words));
}

static void consider_name(shortlist *list, const opening *place)
{
    const throng_key_def *key = place->key;
    const text_section *named = text_section_stood_for(list->index.ini, place->named);
    if (!named)
        named = door_in(list->index.ini, place->named, key);
    if (!named || !named->kind || !admits(key, named->kind) ||
        (place->writer == place->named && key->type != THRONG_KEY_SHARES))
        return;
    const bearing way = bearing_of(place->writer->kind, key);
    const section_id own = place->writer->id;
    const tie_offer offer = {.type = way == BELONGS_TO ? TIE_MEMBERSHIP : TIE_FLOW,
                             .from = way == COMES_FROM ? place->named->id : own,
                             .to = way == COMES_FROM ? own : place->named->id,
                             .written_in = own,
                             .key = key,
                             .parameter = place->parameter};
    const bool follows_drag = place->drag_starts_here != (way == COMES_FROM);
    const bool is_main = span_position(span_of(key->name), "to from exits next") >= 0;
    const bool is_taken =
        entry_for(place) && (key->type == THRONG_KEY_REFERENCE || place->parameter.length);
    unsigned rank = key->required ? ODDS_NEEDED : ODDS_MEMBERSHIP;
    if (way != BELONGS_TO)
        rank = is_taken ? ODDS_NEEDED : ODDS_MAIN_FLOW;
    else if (is_taken)
        rank = ODDS_REPLACEMENT;
    if (!follows_drag && (way != BELONGS_TO || rank != ODDS_NEEDED))
        rank += ODDS_AGAINST_THE_DRAG;
    if (span_position(span_of(key->name), "destinations itinerary") >= 0)
        rank = ODDS_PLAN;
    else if (way != BELONGS_TO && !is_main)
        rank = ODDS_SIDE_FLOW;
    if (follows_drag || rank < ODDS_SIDE_FLOW)
        propose(list, offer, rank);
}

static void note_mention(void *context, const mention *found)
{
    *(bool *)context |= found->target != found->section;
}

/* Only a block reads a station's metric by a drag, or each pair of stations could be wired. */
static void consider_formula(shortlist *list, const opening *place)
{
    const throng_key_def *key = place->key;
    const text_section *named = text_section_stood_for(list->index.ini, place->named);
    if (!named || !named->kind || place->writer == place->named ||
        !(key_reads_bare(key, named) || (key->is_equation && named->kind->metrics)))
        return;
    const text_entry *entry = entry_for(place);
    if (entry && key->type == THRONG_KEY_SCHEDULE &&
        memchr(entry->value.start, ':', entry->value.length))
        return;
    bool is_wired = false;
    if (entry)
        mentions_in_entry(&list->index, place->writer, entry, note_mention, &is_wired);
    const bool is_input = key->required || key->is_awaited ||
                          span_position(span_of(key->name), "opening speed inflow toward") >= 0;
    const unsigned rank = is_input
                              ? (is_wired ? ODDS_INPUT : ODDS_FREE_INPUT)
                              : (is_wired || key->fixed ? ODDS_USED_FORMULA : ODDS_ANY_FORMULA);
    const section_id own = place->writer->id;
    propose(list, (tie_offer){TIE_SIGNAL, place->named->id, own, own, key, place->parameter}, rank);
}

static void consider(shortlist *list, const opening *place, bool formulas)
{
    if (formulas && key_takes_formula(place->key))
        consider_formula(list, place);
    else if (!formulas && names_sections(place->key) && place->key->words)
        consider_name(list, place);
}

static bool has_flow(const shortlist *list, const text_section *writer)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->offers[i].type == TIE_FLOW && list->offers[i].written_in == writer->id)
            return true;
    return false;
}

static void consider_keys(shortlist *list, opening place, bool formulas)
{
    const model_text *ini = list->index.ini;
    if (text_section_seen_from(ini, place.writer, text_section_own_name(place.named)) !=
        place.named)
        return;
    for (place.key = place.writer->kind->keys; place.key && place.key->name; place.key++)
        if (!place.key->family)
            consider(list, &place, formulas);
    const text_section *plan = template_of(ini, place.writer);
    for (size_t i = 0; plan && i < plan->entry_count; i++) {
        place.parameter = plan->entries[i].key;
        place.key = parameter_key(&list->index, plan, &plan->entries[i]);
        if (place.key)
            consider(list, &place, formulas);
    }
    if (!plan || formulas)
        return;
    place.parameter = door_out_name(ini, plan);
    place.key = NULL;
    for (size_t i = 0; !place.key && i < model_text_count(ini); i++)
        place.key = loose_end(plan, model_text_at(ini, i));
    if (place.key && place.parameter.length && !has_flow(list, place.writer))
        consider_name(list, &place);
}

/* Keeps a flow against the drag only if nothing else fits, and a flow that two keys could say only
 * once. */
static void weed(shortlist *list, section_id start)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const tie_offer *offer = &list->offers[i];
        const tie_offer *best = &list->offers[0];
        const bool is_rival = kept && offer->type == TIE_FLOW &&
                              (offer->from != start ||
                               (best->type == TIE_FLOW && offer->written_in != best->written_in));
        if (is_rival)
            continue;
        list->offers[kept] = *offer;
        list->odds[kept++] = list->odds[i];
    }
    list->count = kept;
}

size_t ties_offer(const model_text *ini, section_id from, section_id to,
                  tie_offer offers[MAX_TIE_OFFERS])
{
    const text_section *start = model_text_section(ini, from);
    const text_section *end = model_text_section(ini, to);
    if (!start || !end || !start->kind || !end->kind)
        return 0;
    shortlist list = {.index = {.ini = ini}, .offers = offers};
    const opening at_start = {.writer = start, .named = end, .drag_starts_here = true};
    const opening at_end = {.writer = end, .named = start};
    consider_keys(&list, at_start, false);
    if (start != end)
        consider_keys(&list, at_end, false);
    weed(&list, from);
    consider_keys(&list, at_end, true);
    if (!list.count)
        consider_keys(&list, at_start, true);
    mention_reader_free(&list.index);
    return list.count;
}
