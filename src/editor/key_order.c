/* A user's own kind leads with its first keys, as its author ordered them. */
#include "editor/key_order.h"

#include "model/loaded.h"

#include <string.h>

enum { FIRST_KEYS = 4, FEW_KEYS = 6 };
static const char other_fold[] = "More", plan_fold[] = "On the plan";

static const struct {
    const char *kind, *keys;
} common_keys[] = {
    {"run", "until time_unit warmup seed"},
    {"source", "interval rate to"},
    {"queue", "service servers capacity to"},
    {"server", "queue service"},
    {"buffer", "capacity counts"},
    {"branch", "to choose when"},
    {"resource", "capacity"},
    {"seize", "resources to"},
    {"release", "resources to"},
    {"gate", "open timetable to"},
    {"pack", "size departures to"},
    {"unpack", "to"},
    {"split", "to"},
    {"join", "of to"},
    {"path", "length speed motion to"},
    {"streets", "columns rows spacing speed exits"},
    {"timer", "from start_on to stop_on"},
    {"series", "file column points unit"},
    {"integrator", "input initial min max"},
    {"wave", "shape period amplitude offset"},
    {"table", "input points"},
    {"pid", "input setpoint kp ki kd min max"},
    {"tank", "area diameter height initial inflow outflow"},
    {"pipe", "from to length diameter"},
    {"valve", "from to diameter opening"},
    {"pump", "from to curve speed"},
    {"grid", "width height edges occupancy"},
    {"current", "east north"},
    {"salps", "founders start"},
    {"vibilia", "founders start"},
    {"sea", "chlorophyll temperature"},
    {"field", "regrow ripe_at initial"},
    {"species", "count speed energy cost eats gain birth mortality"},
    {"stage", "of count lasts next"},
    {"bounded_buffer", "capacity producers consumers items fault"},
    {"readers_writers", "readers writers policy fault"},
};

const char *common_keys_of(const throng_section_kind *kind)
{
    for (size_t i = 0; i < COUNT_OF(common_keys); i++)
        if (strcmp(kind->name, common_keys[i].kind) == 0)
            return common_keys[i].keys;
    return NULL;
}

static bool is_of_the_plan(const throng_key_def *key)
{
    return span_position(span_of(key->name), "position rotation outline") >= 0;
}

bool key_is_notable(const throng_key_def *key, const text_section *section)
{
    for (size_t i = 0; section && !is_of_the_plan(key) && i < section->entry_count; i++) {
        const span name = section->entries[i].key;
        if (span_is(key->family ? span_head(name) : name, key->name) &&
            kind_find_key(section->kind, name) == key)
            return true;
    }
    return false;
}

static const key_slot *slot_of(const key_order *order, const throng_key_def *key)
{
    for (size_t i = 0; i < order->count; i++)
        if (order->items[i].key == key)
            return &order->items[i];
    return NULL;
}

static void add(key_order *order, key_slot slot)
{
    if (slot.key && !slot_of(order, slot.key) && !ARRAY_PUSH(*order, slot))
        order->count = 0;
}

static void add_common(key_order *order, const throng_section_kind *kind)
{
    const char *names = common_keys_of(kind);
    for (span rest = span_of(names ? names : ""), name; span_take_word(&rest, &name);)
        add(order, (key_slot){kind_find_key(kind, name), .is_common = true});
    size_t count = 0;
    for (const throng_key_def *key = kind->keys; key->name; key++)
        count += !is_of_the_plan(key);
    size_t rank = 0;
    for (const throng_key_def *key = kind->keys; key->name; key++)
        if (key->required ||
            (!is_of_the_plan(key) && (count <= FEW_KEYS || (!names && rank++ < FIRST_KEYS))))
            add(order, (key_slot){key, .is_common = true});
}

static const char *subject_of(const throng_key_def *key)
{
    return is_of_the_plan(key) ? plan_fold : key->topic ? key->topic : key->group;
}

/* One key alone is not worth a fold of its own. */
static const char *fold_of(const throng_key_def *key, const throng_section_kind *kind,
                           const key_order *order)
{
    const char *subject = subject_of(key);
    for (const throng_key_def *other = kind->keys; subject && other->name; other++)
        if (other != key && subject_of(other) && strcmp(subject_of(other), subject) == 0 &&
            (!slot_of(order, other) || slot_of(order, other)->fold))
            return subject;
    return subject == plan_fold ? plan_fold : other_fold;
}

void key_order_make(key_order *order, const throng_section_kind *kind, const text_section *section)
{
    order->count = 0;
    if (!kind || !kind->keys)
        return;
    add_common(order, kind);
    for (const throng_key_def *key = kind->keys; key->name; key++)
        if (key_is_notable(key, section))
            add(order, (key_slot){.key = key});
    for (int lateness = 0; lateness <= 2; lateness++)
        for (const throng_key_def *key = kind->keys; key->name; key++) {
            const char *fold = fold_of(key, kind, order);
            if ((fold == other_fold) + 2 * (fold == plan_fold) == lateness)
                add(order, (key_slot){key, .fold = fold});
        }
}
