/* `throng help`, `--help` and `--version`. What they say of models comes from the schema. */
#include "cli/help.h"

#include "base/append.h"
#include "cli/commands.h"
#include "cli/example_options.h"
#include "cli/key_groups.h"
#include "cli/output.h"
#include "cli/reference.h"
#include "cli/table.h"
#include "engine/statechart.h"
#include "experiment/schema_words.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { TEXT_WIDTH = 80, ENTRY_INDENT = 6 };

const char help_purpose[] =
    "simulates populations and queue networks, with a thread for every agent";
const char help_exit_statuses[] =
    "  0 done; 1 out of threads, memory or disk; 2 a bad model or option;\n"
    "  3 a broken invariant or --require; 130 interrupted";

static void print_wrapped(const char *text, int indent)
{
    int used = 0;
    while (text && *text) {
        const int length = (int)strcspn(text, " ");
        if (used && used + 1 + length > TEXT_WIDTH) {
            putchar('\n');
            used = 0;
        }
        used += printf("%*s%.*s", used ? 1 : indent, "", length, text);
        text += length;
        text += strspn(text, " ");
    }
    if (used)
        putchar('\n');
}

/* ---- One topic ---- */

static void explain_key(const throng_key_def *key)
{
    printf("  %s: %s", schema_key_name(key).text, schema_value(key).text);
    if (key->fallback)
        printf(" (default: %s)", key->fallback);
    printf("%s%s\n", key->required ? " (required)" : "", key->fixed ? " (fixed)" : "");
    print_wrapped(key->help, ENTRY_INDENT);
}

/* Those of a group, or the kind's own if that is NULL. */
static void explain_keys(const throng_section_kind *kind, const char *group)
{
    bool is_first = true;
    for (const throng_key_def *key = kind->keys; key && key->name; key++) {
        if (group ? !key->group || strcmp(key->group, group) != 0 : key->group != NULL)
            continue;
        if (is_first)
            printf("\nKeys%s%s\n", group ? ": " : "", group ? group : "");
        is_first = false;
        explain_key(key);
    }
}

static bool explain_group(const char *group)
{
    printf("Keys: %s\n", group);
    for (size_t i = 0; group_key(group, i); i++)
        explain_key(group_key(group, i));
    return true;
}

/* `entity` is NULL for the section's own. */
static void list_metrics(const char *entity, const throng_metric_def *metric)
{
    for (; metric && metric->name; metric++) {
        printf("  %s: %s\n", schema_metric_name(entity, metric).text, schema_measure(metric).text);
        print_wrapped(metric->help, ENTRY_INDENT);
    }
}

static void explain_metrics(const throng_section_kind *kind)
{
    const bool has_own = kind->metrics && kind->metrics->name;
    if (!has_own && !kind->more_metrics)
        return;
    if (has_own)
        puts("\nMetrics");
    list_metrics(NULL, kind->metrics);
    list_metrics(kind->companion.name, kind->companion.metrics);
    if (kind->more_metrics)
        printf("\n%s\n", schema_about_more_metrics);
    for (size_t i = 0; kind->more_metrics && kind->more_metrics[i]; i++)
        list_metrics(NULL, kind->more_metrics[i]);
    putchar('\n');
    print_wrapped(schema_about_metrics, 0);
}

static void explain_local_names(const throng_section_kind *kind)
{
    const throng_name_info *info = NULL;
    for (size_t i = 0; (info = schema_local_name(kind, i)); i++) {
        if (i == 0)
            printf("\n%s\n", schema_about_local_names);
        printf("  %s\n", info->name);
        print_wrapped(info->help, ENTRY_INDENT);
    }
}

static bool explain_kind(const throng_section_kind *kind)
{
    puts(schema_header(kind).text);
    print_wrapped(kind->help, 2);
    explain_keys(kind, NULL);
    for (size_t i = 0; group_name(i); i++)
        explain_keys(kind, group_name(i));
    explain_local_names(kind);
    explain_metrics(kind);
    if (kind == &throng_template_kind || kind == &throng_subnet_kind)
        printf("\nExample\n%s", schema_template_example);
    if (kind == &throng_run_kind)
        puts("\n`throng --help` lists the options of the command `throng run`.");
    return true;
}

static bool explain_functions(void)
{
    print_wrapped(schema_about_expressions, 0);
    for (int draws = 0; draws <= 1; draws++) {
        puts(draws ? "\nRandom draws" : "\nFunctions");
        throng_function_info function;
        for (size_t i = 0; throng_function_describe(i, &function); i++) {
            if (function.draws != draws)
                continue;
            printf("  %s\n", schema_call(&function).text);
            print_wrapped(function.help, ENTRY_INDENT);
        }
    }
    return true;
}

static bool explain_units(void)
{
    print_wrapped(schema_about_units, 0);
    putchar('\n');
    table sheet = {0};
    throng_unit_info unit;
    for (size_t i = 0; throng_unit_describe(i, &unit); i++) {
        table_set(&sheet, i, 0, "%s", unit.symbol);
        table_set(&sheet, i, 1, "%s", unit.measures);
        table_set(&sheet, i, 2, "%s", unit.spellings);
    }
    return table_print(&sheet);
}

static bool explain_attributes(void)
{
    print_wrapped(schema_about_attributes, 0);
    putchar('\n');
    throng_attribute_info attribute;
    for (size_t i = 0; throng_attribute_describe(i, &attribute); i++) {
        printf("  item.%s\n", attribute.name);
        print_wrapped(attribute.help, ENTRY_INDENT);
    }
    return true;
}

static const struct {
    const char *name;
    bool (*explain)(void);
} topics[] = {{"functions", explain_functions},
              {"units", explain_units},
              {"attributes", explain_attributes},
              {"item", explain_attributes},
              {"examples", examples_explain}};

const char *help_topic(size_t index)
{
    for (size_t i = 0; schema_kind(i); i++)
        if (index-- == 0)
            return schema_kind(i)->name;
    return index < COUNT_OF(topics) ? topics[index].name : group_name(index - COUNT_OF(topics));
}

static int explain(const char *topic)
{
    throng_suggestion guess = {.word = topic};
    for (size_t i = 0; schema_kind(i); i++) {
        const char *companion = schema_kind(i)->companion.name;
        if (strcasecmp(topic, schema_kind(i)->name) == 0 ||
            (companion && strcasecmp(topic, companion) == 0))
            return output_finish(explain_kind(schema_kind(i)));
        throng_suggest(&guess, schema_kind(i)->name);
    }
    for (size_t i = 0; i < COUNT_OF(topics); i++) {
        if (strcasecmp(topic, topics[i].name) == 0)
            return output_finish(topics[i].explain());
        throng_suggest(&guess, topics[i].name);
    }
    for (size_t i = 0; group_name(i); i++) {
        if (strcasecmp(topic, group_name(i)) == 0)
            return output_finish(explain_group(group_name(i)));
        throng_suggest(&guess, group_name(i));
    }

    if (options_explain_command(topic))
        return output_finish(true);

    fprintf(stderr, "throng: there is no help on \"%.80s\"\n  ", topic);
    if (guess.best)
        fprintf(stderr, "did you mean \"%s\"? ", guess.best);
    fputs("`throng help` lists the kinds of section, and `throng --help` the options\n", stderr);
    return THRONG_BAD_MODEL;
}

/* ---- Everything, briefly ---- */

static void list_key(const throng_key_def *key)
{
    phrase line = schema_key_name(key);
    if (key->fallback)
        APPEND_TEXT(line.text, " = %s", key->fallback);
    else if (key->required)
        APPEND_TEXT(line.text, " (required)");
    printf("    %-34s ; %s\n", line.text, schema_value(key).text);
}

static void list_keys(const throng_section_kind *kind)
{
    printf("\n%s\n", schema_header(kind).text);
    print_wrapped(kind->help, 2);
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if (!group_covers(key))
            list_key(key);
    for (size_t i = 0; group_name(i); i++) {
        const phrase names = group_keys_of(group_name(i), kind, "");
        if (*names.text)
            printf("    ; %s: %s\n", group_name(i), names.text);
    }
}

static void list_kinds(void)
{
    print_wrapped(schema_about_values, 0);
    for (size_t i = 0; schema_kind(i); i++)
        list_keys(schema_kind(i));
    for (size_t i = 0; group_name(i); i++) {
        printf("\nShared keys: %s\n", group_name(i));
        for (size_t j = 0; group_key(group_name(i), j); j++)
            list_key(group_key(group_name(i), j));
    }
    puts("\n`throng help KIND` explains the keys and metrics of one kind. There are also\n"
         "`throng help functions`, `throng help units`, `throng help attributes` and, for\n"
         "commands, `throng --help`.\n");
    examples_print_place();
}

int command_help(const options *given)
{
    if (given->operand && strcmp(given->operand, "statechart") == 0) {
        statechart_print(stdout);
        return output_finish(true);
    }
    if (given->operand)
        return explain(given->operand);
    if (given->markdown)
        reference_print();
    else
        list_kinds();
    return output_finish(true);
}

int command_usage(const options *given)
{
    (void)given;
    printf("throng %s.\n\n", help_purpose);
    options_print_usage();
    printf("\nExit status\n%s\n\n", help_exit_statuses);
    examples_print_place();
    return output_finish(true);
}

int command_version(const options *given)
{
    (void)given;
    puts("throng " THRONG_VERSION);
    return output_finish(true);
}
