/* `throng help`, `--help` and `--version`. What they say of models comes from the schema. */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/reference.h"
#include "cli/schema_words.h"
#include "cli/table.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#define VERSION "0.1.0"

enum { TEXT_WIDTH = 80, ENTRY_INDENT = 6 };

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

static void explain_keys(const throng_key_def *key)
{
    if (key && key->name)
        puts("\nKeys");
    for (; key && key->name; key++) {
        printf("  %s: %s", key->name, schema_value(key).text);
        if (key->fallback)
            printf(" (default: %s)", key->fallback);
        puts(key->required ? " (required)" : "");
        print_wrapped(key->help, ENTRY_INDENT);
    }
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
    if (!kind->metrics || !kind->metrics->name)
        return;
    puts("\nMetrics");
    list_metrics(NULL, kind->metrics);
    list_metrics(kind->companion.name, kind->companion.metrics);
    putchar('\n');
    print_wrapped(schema_about_metrics, 0);
}

static bool explain_kind(const throng_section_kind *kind)
{
    puts(schema_header(kind).text);
    print_wrapped(kind->help, 2);
    explain_keys(kind->keys);
    explain_metrics(kind);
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

static const struct {
    const char *name;
    bool (*explain)(void);
} topics[] = {{"functions", explain_functions}, {"units", explain_units}};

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

    fprintf(stderr, "throng: there is no help on \"%.80s\"\n  ", topic);
    if (guess.best)
        fprintf(stderr, "did you mean \"%s\"? ", guess.best);
    fputs("`throng help` lists the kinds of section, and `throng --help` the options\n", stderr);
    return THRONG_BAD_MODEL;
}

/* ---- Everything, briefly ---- */

static void list_keys(const throng_section_kind *kind)
{
    printf("\n%s\n", schema_header(kind).text);
    print_wrapped(kind->help, 2);
    for (const throng_key_def *key = kind->keys; key && key->name; key++) {
        char line[sizeof(phrase)];
        if (key->fallback)
            snprintf(line, sizeof line, "%s = %s", key->name, key->fallback);
        else
            snprintf(line, sizeof line, "%s%s", key->name, key->required ? " (required)" : "");
        printf("    %-34s ; %s\n", line, schema_value(key).text);
    }
}

static void list_kinds(void)
{
    print_wrapped(schema_about_values, 0);
    for (size_t i = 0; schema_kind(i); i++)
        list_keys(schema_kind(i));
    puts("\n`throng help KIND` explains the keys and metrics of one kind. There are also\n"
         "`throng help functions`, `throng help units` and, for commands, `throng --help`.");
}

int command_help(const options *given)
{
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
    puts("throng simulates populations and queue networks, with a thread for every agent.\n");
    options_print_usage();
    puts("\nExit status\n"
         "  0 done; 1 out of threads, memory or disk; 2 a bad model or option;\n"
         "  3 a broken invariant or --require; 130 interrupted");
    return output_finish(true);
}

int command_version(const options *given)
{
    (void)given;
    puts("throng " VERSION);
    return output_finish(true);
}
