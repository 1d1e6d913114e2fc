/* Empirical distributions: sorted values, and running weights if they have any. */
#include "model/empirical.h"

#include "model/call.h"
#include "model/column.h"
#include "model/loaded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char WEIGHT_WORDS[] =
    "weight weights frequency frequencies freq probability probabilities prob";

typedef struct {
    double value;
    double weight; /* once sorted, with those of all before it */
} observation;

typedef struct sample {
    observation *items;
    size_t count;
    bool weighted;
    double mean;

    /* Sections that are made from one template share what was read for the first. */
    struct sample *next;
    evaluator *draw;
    span arguments;
    unit place;
    term shape;
} sample;

/* The first whose running weight is above the mark. */
static const observation *find_mark(const sample *from, double mark)
{
    size_t low = 0;
    size_t high = from->count - 1;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (mark < from->items[middle].weight)
            high = middle;
        else
            low = middle + 1;
    }
    return &from->items[low];
}

static double total_weight(const sample *from)
{
    return from->items[from->count - 1].weight;
}

double draw_empirical(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    const sample *from = at->sample;
    if (from->weighted)
        return find_mark(from, throng_draw_unit(stream) * total_weight(from))->value;
    return from->items[throng_draw_below(stream, from->count)].value;
}

/* The lowest value has no weight, so the one that is found has one below it. */
double draw_interpolated(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    const sample *from = at->sample;
    const double mark = throng_draw_unit(stream) * total_weight(from);
    const observation *high =
        from->weighted ? find_mark(from, mark) : &from->items[(size_t)mark + 1];
    const observation *low = high - 1;
    const double along = (mark - low->weight) / (high->weight - low->weight);
    return fmin(low->value + along * (high->value - low->value), high->value);
}

bounds empirical_bounds(const node *at)
{
    const sample *from = at->sample;
    const observation *lowest = find_mark(from, 0) - (at->evaluate == draw_interpolated);
    return (bounds){lowest->value, from->items[from->count - 1].value};
}

static int by_value(const void *one, const void *other)
{
    const observation *x = one;
    const observation *y = other;
    if (x->value != y->value)
        return x->value < y->value ? -1 : 1;
    return (x->weight > y->weight) - (x->weight < y->weight);
}

/* Sorting makes the draws the same for any order of the rows. */
static bool prepare(compilation *job, const function_def *function, sample *from)
{
    const bool between = function->draw == draw_interpolated;
    qsort(from->items, from->count, sizeof *from->items, by_value);
    if (between && from->count < 2)
        return compilation_refuse(job, "%s needs two values or more\n  give another, or a constant",
                                  function->name);
    if (between && from->weighted && from->items[0].weight > 0)
        return compilation_refuse(job,
                                  "the lowest value has a weight, but no range lies below it\n"
                                  "  in %s, a weight is that of the range up to its value: add a "
                                  "row with the lowest bound and the weight 0",
                                  function->name);
    double total = 0;
    double moment = 0;
    size_t kept = 0;
    for (size_t i = 0; i < from->count; i++) {
        observation *item = &from->items[i];
        const double weight = from->weighted ? item->weight : !between || i > 0;
        moment += weight * (between && i ? item[-1].value / 2 + item->value / 2 : item->value);
        item->weight = total += weight;
        kept = weight > 0 ? i + 1 : kept;
    }
    from->count = kept;
    from->mean = moment / total;
    return isfinite(from->mean) ||
           compilation_refuse(job, "the weights are all 0, or the numbers are too large\n"
                                   "  give finite values, and at least one weight above 0");
}

static sample *make_sample(compilation *job, size_t count)
{
    sample *made = ARENA_NEW(&job->model->memory, sample, 1);
    if (!made || !(made->items = ARENA_NEW(&job->model->memory, observation, count))) {
        compilation_out_of_memory(job);
        return NULL;
    }
    made->count = count;
    return made;
}

static bool sprout(compilation *job, const function_def *function, const sample *from, term *result)
{
    if (!term_sprout(job, result, function->draw))
        return false;
    result->tree->sample = from;
    result->mean = from->mean;
    return true;
}

bool empirical_from_terms(compilation *job, const function_def *function, const term *values,
                          size_t count, term *result)
{
    sample *made = make_sample(job, count);
    for (size_t i = 0; made && i < count; i++) {
        if (values[i].tree || !isfinite(values[i].constant.value))
            return compilation_refuse(
                job,
                "argument %zu of %s is not a fixed number\n"
                "  give observed values; discrete(...) chooses among formulas",
                i + 1, function->name);
        made->items[i].value = values[i].constant.value;
    }
    return made && prepare(job, function, made) && sprout(job, function, made, result);
}

/* ---- From a file ---- */

typedef struct {
    span file;
    column_choice columns[2]; /* values, then weights */
    size_t column_count;
} request;

typedef struct {
    column source;
    sample *into;
} filling;

bool empirical_names_file(const function_def *function, span arguments)
{
    span quoted;
    if (!is_empirical(function->draw))
        return false;
    const char *close = memchr(arguments.start, ')', arguments.length);
    const size_t length = close ? (size_t)(close - arguments.start) : arguments.length;
    return quoted_take(&arguments, &quoted) || span_at(arguments, 0) == '"' ||
           memmem(arguments.start, length, ".csv", strlen(".csv"));
}

static span take_argument(span *text)
{
    const char *start = text->start;
    span quoted;
    quoted_take(text, &quoted);
    while (text->length && text->start[0] != ',' && text->start[0] != ')')
        *text = span_after(*text, 1);
    return span_trim(span_between(start, text->start));
}

static bool take_request(compilation *job, const function_def *function, span *text, request *asked)
{
    span name = take_argument(text);
    if (!quoted_take(&name, &asked->file) || name.length || !asked->file.length)
        return compilation_refuse(job,
                                  "the name of a data file goes in quotes\n"
                                  "  write %s(\"service.csv\"), with no ; or # in the name",
                                  function->name);
    for (; span_at(*text, 0) == ','; asked->column_count++) {
        if (asked->column_count == COUNT_OF(asked->columns))
            return compilation_refuse(job,
                                      "%s takes at most two columns\n"
                                      "  write %s(\"file.csv\", \"Values\", \"Weights\")",
                                      function->name, function->name);
        *text = span_skip_spaces(span_after(*text, 1));
        if (!column_choose(job, take_argument(text), &asked->columns[asked->column_count]))
            return false;
    }
    return true;
}

static bool add_value(void *context, const column_entry *entry)
{
    const filling *fill = context;
    fill->into->items[entry->index].value = entry->value.value;
    return true;
}

static bool add_weight(void *context, const column_entry *entry)
{
    const filling *fill = context;
    fill->into->items[entry->index].weight = entry->value.value;
    return (entry->value.value >= 0 && dimension_is_pure(fill->source.dimension)) ||
           SHEET_REFUSE(&fill->source.sheet, entry->line,
                        "\"%.*s\" is not a weight\n  give a count or a share, of 0 or more",
                        SHOWN(entry->text));
}

static bool read_weights(compilation *job, const request *asked, const column_layout *values,
                         sample *into)
{
    filling fill = {.into = into};
    if (!column_open(&fill.source, job, asked->file, asked->columns[1]))
        return false;
    const column_layout *weights = &fill.source.layout;
    if (heading_has_word(weights->heading, "cumulative cumulated cum cdf"))
        return SHEET_REFUSE(&fill.source.sheet, weights->heading_line,
                            "the weights seem to be running totals\n"
                            "  give each value its own weight, under another heading");
    if (weights->first_line != values->first_line || weights->last_line != values->last_line)
        return SHEET_REFUSE(&fill.source.sheet, values->first_line,
                            "values are on lines %u to %u, but weights on lines %u to %u\n"
                            "  give each value a weight, and write Total beside any total",
                            values->first_line, values->last_line, weights->first_line,
                            weights->last_line);
    into->weighted = fill.source.unitless = true;
    return column_read(&fill.source, add_weight, &fill);
}

static sample *read_sample(compilation *job, const function_def *function, const request *asked)
{
    filling fill = {0};
    const column_layout *values = &fill.source.layout;
    if (!column_open(&fill.source, job, asked->file, asked->columns[0]))
        return NULL;
    if (!asked->column_count &&
        (heading_has_word(values->next_heading, WEIGHT_WORDS) ||
         span_position(values->next_heading, "count counts share %") >= 0)) {
        SHEET_REFUSE(&fill.source.sheet, values->heading_line,
                     "the column \"%.*s\" may hold weights\n"
                     "  write %s(\"%.*s\", %zu, %zu) to use them, or leave out the last number",
                     SHOWN(values->next_heading), function->name, SHOWN(asked->file),
                     values->column + 1, values->column + 2);
        return NULL;
    }
    fill.into = make_sample(job, values->count);
    if (!fill.into || !column_read(&fill.source, add_value, &fill) ||
        (asked->column_count == 2 && !read_weights(job, asked, values, fill.into)))
        return NULL;
    if (!prepare(job, function, fill.into)) {
        SHEET_REFUSE(&fill.source.sheet, values->first_line, "%s", job->cause.message);
        return NULL;
    }
    fill.into->shape = (term){.dimension = fill.source.dimension,
                              .source = fill.source.bare ? FROM_BARE_NUMBER : FROM_UNIT};
    return fill.into;
}

static bool was_read_alike(const sample *read, const compilation *job, const function_def *function,
                           span arguments)
{
    return read->draw == function->draw && span_same(read->arguments, arguments) &&
           read->place.size.value == job->place.size.value &&
           dimension_same(read->place.dimension, job->place.dimension);
}

bool empirical_from_file(compilation *job, const function_def *function, span *arguments,
                         term *result)
{
    const char *start = arguments->start;
    request asked = {0};
    if (!call_is_allowed(job, function) || !take_request(job, function, arguments, &asked))
        return false;
    data_file *file = data_file_open(job, asked.file);
    if (!file)
        return false;
    const span written = span_between(start, arguments->start);
    sample *read = file->samples;
    while (read && !was_read_alike(read, job, function, written))
        read = read->next;
    if (!read) {
        if (!(read = read_sample(job, function, &asked)))
            return false;
        read->draw = function->draw;
        read->arguments = (span){span_copy(&job->model->memory, written), written.length};
        read->place = job->place;
        read->next = file->samples;
        if (!read->arguments.start)
            return compilation_out_of_memory(job);
        file->samples = read;
    }
    *result = read->shape;
    return sprout(job, function, read, result);
}
