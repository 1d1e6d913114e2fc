/* The symbol, the words and the units by which a viewer knows each block. */
#include "signals/emblems.h"

#include "signals/fluids.h"
#include "signals/portrait.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_QUOTE = 160 };

static const emblem EMBLEMS[] = {
    {"signal", THRONG_SYMBOL_FORMULA, "value", ""},
    {"integrator", THRONG_SYMBOL_INTEGRAL, "input", ""},
    {"derivative", THRONG_SYMBOL_DERIVATIVE, "input", ""},
    {"delay", THRONG_SYMBOL_DELAY, "by", "by "},
    {"sample", THRONG_SYMBOL_SAMPLE, "every", "every "},
    {"wave", THRONG_SYMBOL_SINE, "period", "period "},
    {"series", THRONG_SYMBOL_SERIES, "file", ""},
    {"table", THRONG_SYMBOL_TABLE, "input", ""},
    {"pid", THRONG_SYMBOL_PID, "setpoint", "setpoint "},
    {"relay", THRONG_SYMBOL_RELAY, "on", "on at "},
    {"breakpoint", THRONG_SYMBOL_BREAKPOINT, "when", ""},
    {"tank", THRONG_SYMBOL_TANK, "height", ""},
    {"pipe", THRONG_SYMBOL_PIPE, "length", ""},
    {"valve", THRONG_SYMBOL_VALVE, "opening", ""},
    {"pump", THRONG_SYMBOL_PUMP, "speed", ""},
};

const char *lasting_text(throng_sim *sim, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? throng_alloc(sim, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

const emblem *emblem_of_kind(const char *kind)
{
    for (size_t i = 0; i < COUNT_OF(EMBLEMS); i++)
        if (strcmp(EMBLEMS[i].kind, kind) == 0)
            return &EMBLEMS[i];
    return NULL;
}

/* A link shows an input that is only a name. */
bool emblem_tells(const emblem *own, const char *value)
{
    return *value && (strcmp(own->key, "input") != 0 || strpbrk(value, " +-*/^()<>="));
}

static void quote_gist(const throng_section *section, throng_block_def *def)
{
    const emblem *own = emblem_of_kind(def->kind);
    if (!own)
        return;
    char quote[LONGEST_QUOTE], whole[2 * LONGEST_QUOTE];
    throng_section_quote(section, own->key, quote, sizeof quote);
    snprintf(whole, sizeof whole, "%s%s", own->preface, quote);
    def->symbol = own->symbol;
    if (emblem_tells(own, quote))
        def->formula = lasting_text(throng_section_sim(section), whole);
}

static void describe_keys(const void *object, throng_report *report)
{
    const throng_section *section = object;
    throng_report_text(report, "kind", "%s", throng_section_kind_of(section)->name);
    for (const throng_key_def *key = throng_section_kind_of(section)->keys; key->name; key++) {
        char quote[THRONG_FACT_SIZE], label[THRONG_FACT_SIZE];
        throng_section_quote(section, key->name, quote, sizeof quote);
        snprintf(label, sizeof label, "%s =", key->name);
        if (*quote && strcmp(key->name, "position") != 0 && strcmp(key->name, "rotation") != 0)
            throng_report_text(report, label, "%s", quote);
    }
}

throng_points place_of_outsider(const throng_section *section)
{
    const throng_key_def *key = section ? throng_section_kind_of(section)->keys : NULL;
    for (; key && key->name; key++) {
        if (key->type != THRONG_KEY_POINTS || strcmp(key->name, "position") != 0)
            continue;
        throng_points place;
        memcpy(&place, (const char *)throng_section_object(section) + key->offset, sizeof place);
        return (throng_points){place.items, place.count > 0};
    }
    return (throng_points){0};
}

bool emblem_of_outsider(const throng_section *section, throng_sim *sim, throng_block_def *def)
{
    *def = (throng_block_def){THRONG_SYMBOL_OUTSIDER, .kind = "model", .formula = "", .unit = "",
                              .aside_unit = ""};
    if (!section)
        return true;
    def->kind = throng_section_kind_of(section)->name;
    def->describe = describe_keys;
    def->object = section;
    quote_gist(section, def);
    if (def->symbol == THRONG_SYMBOL_SERIES) {
        char unit[THRONG_UNIT_SIZE];
        throng_section_quote(section, "unit", unit, sizeof unit);
        def->unit = lasting_text(sim, unit);
    }
    return !throng_failure(sim);
}

static const void *field_of(const block *b, const char *name)
{
    const throng_key_def *key = throng_section_kind_of(b->section)->keys;
    while (strcmp(key->name, name) != 0)
        key++;
    return (const char *)b + key->offset;
}

static throng_symbol symbol_of_wave(const block *b)
{
    static const throng_symbol SHAPES[] = {[SOURCE_SINE] = THRONG_SYMBOL_SINE,
                                           [SOURCE_SQUARE] = THRONG_SYMBOL_SQUARE,
                                           [SOURCE_TRIANGLE] = THRONG_SYMBOL_TRIANGLE,
                                           [SOURCE_SAWTOOTH] = THRONG_SYMBOL_SAWTOOTH};
    return SHAPES[*(const source_type *)field_of(b, "shape")];
}

static const char *unit_of_gauge(const block *b, size_t gauge, const char *own)
{
    const char *fixed = b->type->units[gauge];
    if (!fixed || !strstr(fixed, "time"))
        return fixed ? fixed : own;
    char spelt[THRONG_UNIT_SIZE];
    throng_measure_spell(b->section, throng_measure_of_unit(b->section, fixed), spelt);
    return lasting_text(b->of->sim, spelt);
}

bool emblem_of_block(const block *b, throng_block_def *def)
{
    throng_sim *sim = b->of->sim;
    const size_t gauges = block_gauge_count(b);
    const char **units = throng_alloc(sim, gauges + STATISTICS, sizeof *units);
    throng_block_info info;
    if (!units || !emblem_of_outsider(b->section, sim, def) ||
        !throng_block_describe(sim, b->index, &info))
        return false;
    const char *own = lasting_text(sim, info.unit);
    for (size_t i = 0; i < gauges + STATISTICS; i++)
        units[i] = i <= STATISTICS ? own : unit_of_gauge(b, i - STATISTICS, own);
    def->units = units;
    def->unit = own;
    def->height = b->height;
    if (def->symbol > THRONG_SYMBOL_TANK)
        def->aside_unit = units[CONDUIT_EXTRA + STATISTICS];
    if (def->symbol == THRONG_SYMBOL_SINE)
        def->symbol = symbol_of_wave(b);
    if (def->symbol == THRONG_SYMBOL_TABLE)
        def->curve = *(const throng_points *)field_of(b, "points");
    return !throng_failure(sim);
}
