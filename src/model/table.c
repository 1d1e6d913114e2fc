/* Reads a rising list of times from a column of a CSV file. */
#include "model/table.h"

#include "model/column.h"
#include "model/expression.h"

#include <string.h>

typedef struct {
    column source;
    throng_time *times;
    uint32_t previous_line;
} timetable;

static bool add_time(void *context, const column_entry *entry)
{
    timetable *table = context;
    const sheet *from = &table->source.sheet;
    throng_time *time = &table->times[entry->index];
    if (!table->source.bare && !dimension_same(table->source.dimension, dimension_of_time(1)))
        return SHEET_REFUSE(from, entry->line,
                            "\"%.*s\" is %s here, not a time\n"
                            "  check the unit in the cell or its heading: m is metres, and min is "
                            "minutes",
                            SHOWN(entry->text), dimension_describe(table->source.dimension).text);
    if (entry->value.value < 0)
        return SHEET_REFUSE(from, entry->line,
                            "the time \"%.*s\" is negative\n  count from the start of the run",
                            SHOWN(entry->text));
    if (!expression_ticks(from->job, entry->value, time))
        return SHEET_REFUSE(from, entry->line, "%s", from->job->cause.message);
    if (entry->index && time[0] < time[-1])
        return SHEET_REFUSE(from, entry->line,
                            "\"%.*s\" is earlier than the time on line %u\n"
                            "  sort the rows; give times since the start, not gaps, and write 1:00 "
                            "on the next day as 25:00:00",
                            SHOWN(entry->text), table->previous_line);
    table->previous_line = entry->line;
    return true;
}

/* A comma is part of a name without quotes, unless it follows an extension. */
static span take_file_name(span *text)
{
    span name = *text;
    if (quoted_take(text, &name))
        return name;
    const size_t extension = strlen(".csv");
    for (size_t i = extension; i < text->length && name.length == text->length; i++)
        if (text->start[i] == ',' &&
            span_position((span){text->start + i - extension, extension}, ".csv .tsv .txt") >= 0)
            name.length = i;
    *text = span_after(*text, name.length);
    return name;
}

static bool read_times(compilation *job, span text, throng_times *field)
{
    const span name = take_file_name(&text);
    column_choice choice = {0};
    if (!name.length || (text.length && text.start[0] != ','))
        return compilation_refuse(job, "this is not the name of a file\n"
                                       "  write arrivals.csv, or arrivals.csv, \"Column\"");
    if (text.length && !column_choose(job, span_trim(span_after(text, 1)), &choice))
        return false;
    timetable table = {0};
    choice.of_instants = true;
    if (!column_open(&table.source, job, name, choice) ||
        !days_are_one(&table.source.layout.days, &table.source.sheet))
        return false;
    table.times = ARENA_NEW(&job->model->memory, throng_time, table.source.layout.count);
    if (!table.times)
        return compilation_out_of_memory(job);
    *field = (throng_times){.items = table.times, .count = table.source.layout.count};
    return column_read(&table.source, add_time, &table);
}

bool table_read_times(const throng_section *section, const throng_key_def *key, span text,
                      throng_times *field)
{
    compilation job;
    return (compilation_start(&job, section->model, USE_CONSTANT, "time") &&
            read_times(&job, text, field)) ||
           section_blame(section, key->name, &job.cause);
}
