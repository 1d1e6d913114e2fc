/* Tells built-in kinds by their names, and reads the few keys that shape a symbol. */
#include "editor/section_look.h"

#include "base/compare.h"
#include "draw/backdrop.h"
#include "draw/courses.h"
#include "draw/symbols.h"
#include "editor/coordinates.h"
#include "model/loaded.h"
#include "signals/emblems.h"
#include "throng/stations.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *kind;
    throng_node_type type;
} stations[] = {{"source", THRONG_NODE_SOURCE}, {"queue", THRONG_NODE_QUEUE},
                {"sink", THRONG_NODE_SINK},     {"path", THRONG_NODE_PATH},
                {"gate", THRONG_NODE_GATE},     {"seize", THRONG_NODE_SEIZE},
                {"pack", THRONG_NODE_PACK},     {"unpack", THRONG_NODE_UNPACK},
                {"split", THRONG_NODE_SPLIT},   {"join", THRONG_NODE_JOIN},
                {"branch", THRONG_NODE_BRANCH}, {"release", THRONG_NODE_RELEASE},
                {"buffer", THRONG_NODE_BUFFER}, {"resource", THRONG_NODE_RESOURCE}};

/* The first of these that a section gives is its gist. */
static const struct {
    const char *key, *preface;
} gists[] = {{"service", ""},     {"interval", ""},          {"rate", "rate "},
             {"timetable", ""},   {"open", "open if "},      {"size", "size "},
             {"speed", "speed "}, {"capacity", "capacity "}, {"of", "of "}};

static const throng_palette_entry server_look = {.glyph = "", .colour = COLOUR_BUSY},
                                  unknown_look = {.glyph = "?", .colour = COLOUR_TROUBLE};

typedef struct {
    arena *memory;
    const throng_section_kind *kind;
    const text_section *section;
    bool lacks_memory;
} sitting;

static const char *joined(sitting *job, const char *preface, span text)
{
    const size_t size = strlen(preface) + text.length + 1;
    char *whole = ARENA_NEW(job->memory, char, size);
    job->lacks_memory |= !whole;
    if (whole)
        snprintf(whole, size, "%s%.*s", preface, (int)text.length, text.start);
    return whole ? whole : "";
}

static span value_or_default(const sitting *job, const char *name)
{
    const span given = text_section_value(job->section, name);
    const throng_key_def *key = given.length ? NULL : kind_find_key(job->kind, span_of(name));
    return key && key->fallback ? span_of(key->fallback) : given;
}

static int64_t limit_of(const sitting *job, const char *key, int64_t otherwise)
{
    const span value = value_or_default(job, key);
    double count = 0;
    if (span_is(value, "unlimited"))
        return INT64_MAX;
    return literal_read(value, "", &count) && count >= 0 && count < INT32_MAX ? (int64_t)count
                                                                              : otherwise;
}

static throng_points points_of(sitting *job, const char *key)
{
    throng_points found = {0};
    job->lacks_memory |=
        !coordinates_read(job->memory, text_section_value(job->section, key), &found);
    return found;
}

static double length_of(const sitting *job, const char *key, double otherwise)
{
    const double metres = length_read(value_or_default(job, key));
    return metres > 0 ? metres : otherwise;
}

static const char *gist_of(sitting *job)
{
    const span from = text_section_value(job->section, "from"),
               to = text_section_value(job->section, "to");
    if (strcmp(job->kind->name, "timer") == 0)
        return joined(
            job, joined(job, joined(job, "", from), span_of(from.length || to.length ? " → " : "")),
            to);
    for (size_t i = 0; i < COUNT_OF(gists); i++) {
        const span value = text_section_value(job->section, gists[i].key);
        if (value.length)
            return joined(job, gists[i].preface, value);
    }
    return "";
}

static void read_station(sitting *job, throng_node_def *node)
{
    node->capacity = limit_of(job, "capacity", node_is_store(node) ? 5 : INT64_MAX);
    if (node->type == THRONG_NODE_QUEUE)
        node->servers = (int64_t)clamp((double)limit_of(job, "servers", 1), 1, INT32_MAX);
    if (node->type == THRONG_NODE_QUEUE && limit_of(job, "servers", 1) == INT64_MAX)
        node->servers = INT64_MAX;
    node->length = length_of(job, "length", course_length(node->place));
    node->outline = points_of(job, "outline");
}

/* Streets show how far they reach. */
static void read_card(sitting *job, section_look *made)
{
    throng_node_def *node = &made->node;
    node->type = THRONG_NODE_QUEUE;
    node->capacity = INT64_MAX;
    const double spacing = length_of(job, "spacing", 0);
    throng_point *corners = spacing > 0 ? ARENA_NEW(job->memory, throng_point, 4) : NULL;
    if (!corners || job->kind == &throng_subnet_kind)
        return;
    made->columns = limit_of(job, "columns", 1);
    made->rows = limit_of(job, "rows", 1);
    corners[1].x = corners[2].x = spacing * (double)(made->columns - 1);
    corners[2].y = corners[3].y = spacing * (double)(made->rows - 1);
    node->outline = (throng_points){corners, 4};
}

static void read_block(sitting *job, section_look *made)
{
    static const throng_point rising[] = {{0, 0}, {1, 1}, {2, 4}};
    throng_block_def *block = ARENA_NEW(job->memory, throng_block_def, 1);
    const emblem *own = emblem_of_kind(job->kind->name);
    job->lacks_memory |= !block;
    if (!block)
        return;
    *block = (throng_block_def){THRONG_SYMBOL_OUTSIDER, job->kind->name,   "", "",
                                .aside_unit = "",       .height = INFINITY};
    made->node.type = THRONG_NODE_BLOCK;
    made->node.block = block;
    if (!own) {
        made->node.palette = strcmp(job->kind->name, "server") ? &job->kind->palette : &server_look;
        return;
    }
    const span value = text_section_value(job->section, own->key);
    const int shape =
        span_position(text_section_value(job->section, "shape"), "sine square triangle sawtooth");
    block->symbol = own->symbol;
    if (own->symbol == THRONG_SYMBOL_TANK)
        block->height = length_of(job, "height", INFINITY);
    if (own->symbol == THRONG_SYMBOL_SINE && shape > 0)
        block->symbol = (throng_symbol)(THRONG_SYMBOL_SINE + shape);
    if (own->symbol == THRONG_SYMBOL_TABLE)
        block->curve =
            job->section ? points_of(job, "points") : (throng_points){rising, COUNT_OF(rising)};
    if (emblem_tells(own, joined(job, "", value)))
        block->formula = joined(job, own->preface, value);
    if (own->symbol == THRONG_SYMBOL_FORMULA && !job->section)
        block->formula = "f(x)";
    made->gist = own->symbol == THRONG_SYMBOL_FORMULA ? "" : block->formula;
}

static void read_ornament(sitting *job, section_look *made)
{
    const bool is_label = strcmp(job->kind->name, "label") == 0;
    const span text = text_section_value(job->section, "text"),
               shade = value_or_default(job, "opacity");
    throng_ornament *shown = &made->ornament;
    *shown = (throng_ornament){.size = is_label ? length_of(job, "size", 6)
                                                : length_of(job, "width", 200),
                               .opacity = 0.25,
                               .rotation = made->node.rotation};
    if (is_label)
        shown->text = text.length ? joined(job, "", text) : made->node.name;
    if (made->node.place.count)
        shown->middle = made->node.place.items[0];
    literal_share_read(shade, &shown->opacity);
}

static const char *place_key_of(const throng_section_kind *kind)
{
    static const char *const names[] = {"position", "points"};
    for (size_t i = 0; kind && i < COUNT_OF(names); i++) {
        const throng_key_def *key = kind_find_key(kind, span_of(names[i]));
        if (key && key->type == THRONG_KEY_POINTS && key->unit)
            return names[i];
    }
    return NULL;
}

static section_look_form form_of(const throng_section_kind *kind, throng_node_def *node)
{
    if (kind == &throng_subnet_kind || kind->expand)
        return FORM_CARD;
    if (span_position(span_of(kind->name), "label picture") >= 0)
        return FORM_ORNAMENT;
    for (size_t i = 0; i < COUNT_OF(stations); i++) {
        if (strcmp(kind->name, stations[i].kind) == 0) {
            node->type = stations[i].type;
            return FORM_STATION;
        }
    }
    if (!kind->role || strcmp(kind->role, THRONG_STATION) != 0)
        return FORM_BLOCK;
    node->type = THRONG_NODE_PACK;
    node->palette = &kind->palette;
    return FORM_STATION;
}

bool section_look_make(arena *memory, const throng_section_kind *kind, const text_section *section,
                       section_look *made)
{
    sitting job = {memory, kind, section, false};
    throng_node_def *node = &made->node;
    *made = (section_look){FORM_CHIP, .gist = "", .place_key = place_key_of(kind)};
    node->name = section ? joined(&job, "", text_section_own_name(section)) : kind->name;
    if (!made->place_key) {
        node->palette = kind ? &kind->palette : &unknown_look;
        return !job.lacks_memory;
    }
    const int turn = span_position(text_section_value(section, "rotation"), "auto 0 90 180 270");
    node->rotation = turn > 0 ? (throng_rotation)turn : THRONG_ROTATION_AUTO;
    node->place = points_of(&job, made->place_key);
    made->form = form_of(kind, node);
    made->gist = gist_of(&job);
    if (node->place.count > 1 && (made->form != FORM_STATION || node->type != THRONG_NODE_PATH))
        node->place.count = 1;
    if (made->form == FORM_STATION)
        read_station(&job, node);
    else if (made->form == FORM_CARD)
        read_card(&job, made);
    else if (made->form == FORM_BLOCK)
        read_block(&job, made);
    else
        read_ornament(&job, made);
    if (made->form == FORM_ORNAMENT)
        node->palette = &kind->palette;
    return !job.lacks_memory;
}

symbol_state section_look_symbol_state(const section_look *shown)
{
    symbol_state look = {.colour =
                             shown->node.type == THRONG_NODE_SOURCE ? COLOUR_ITEM : COLOUR_TEXT};
    if (shown->node.block && shown->node.block->symbol >= THRONG_SYMBOL_TANK)
        look.level = 0.5F;
    return look;
}

static void draw_track(cairo_t *cr)
{
    canvas_fill_rounded(cr, box_around((point){0, 0}, 84, TRACK_WIDTH + 6), 2, COLOUR_LINE);
    canvas_fill(cr, box_around((point){0, 0}, 84, TRACK_WIDTH + 2), COLOUR_RAISED);
    canvas_colour(cr, COLOUR_MUTED);
    for (int i = -1; i <= 1; i++)
        backdrop_arrowhead(cr, (point){-99, 0}, (point){26.0 * i + 5, 0}, 9);
}

void section_look_draw(pen with, const section_look *shown)
{
    const symbol_state look = section_look_symbol_state(shown);
    const throng_palette_entry *own = shown->node.palette;
    if (shown->form == FORM_CARD)
        symbol_draw_group(with.cr, &look);
    else if (shown->form == FORM_STATION && shown->node.type == THRONG_NODE_PATH)
        draw_track(with.cr);
    else if (shown->form == FORM_STATION || shown->form == FORM_BLOCK)
        symbol_draw_facing(with, &shown->node, &look, 1, true);
    else
        symbol_draw_emblem(with, own, MACHINE_RADIUS, true);
}
