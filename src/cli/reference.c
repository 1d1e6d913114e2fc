/* Writes the whole schema as Markdown tables. */
#include "cli/reference.h"

#include "cli/schema_words.h"

#include <stdio.h>

/* The last cell of a row. Help is plain text, in which these would be taken for markup. */
static void end_row(const char *help)
{
    bool in_code = false;
    for (; help && *help; help++) {
        in_code ^= *help == '`';
        if (*help == '|' || (!in_code && (*help == '*' || *help == '<')))
            putchar('\\');
        putchar(*help);
    }
    puts(" |");
}

static void print_keys(const throng_key_def *key)
{
    if (key && key->name)
        puts("\n| Key | Value | Default | Meaning |\n|---|---|---|---|");
    for (; key && key->name; key++) {
        printf("| `%s` | %s | ", key->name, schema_value(key).text);
        if (key->fallback)
            printf("`%s` | ", key->fallback);
        else
            fputs(key->required ? "required | " : "| ", stdout);
        end_row(key->help);
    }
}

static void print_metrics(const char *entity, const throng_metric_def *metric)
{
    if (metric && metric->name)
        puts("\n| Metric | Type | Meaning |\n|---|---|---|");
    for (; metric && metric->name; metric++) {
        printf("| `%s` | %s | ", schema_metric_name(entity, metric).text,
               schema_measure(metric).text);
        end_row(metric->help);
    }
}

static void print_functions(void)
{
    printf("\n## Functions\n\n%s\n\n", schema_about_expressions);
    puts("| Function | Random | Value |\n|---|---|---|");
    throng_function_info function;
    for (size_t i = 0; throng_function_describe(i, &function); i++) {
        printf("| `%s` | %s| ", schema_call(&function).text, function.draws ? "yes " : "");
        end_row(function.help);
    }
}

static void print_units(void)
{
    printf("\n## Units\n\n%s\n\n", schema_about_units);
    puts("| Unit | Measures | Also spelt |\n|---|---|---|");
    throng_unit_info unit;
    for (size_t i = 0; throng_unit_describe(i, &unit); i++) {
        printf("| `%s` | %s | ", unit.symbol, unit.measures);
        end_row(unit.spellings);
    }
}

void reference_print(void)
{
    printf("# Model reference\n\n"
           "<!-- `make docs` writes this page from the schema. Edit the schema, not the page. -->"
           "\n\n%s\n\n%s\n\n`throng help KIND` prints any part of this page.\n",
           schema_about_values, schema_about_metrics);
    for (size_t i = 0; schema_kind(i); i++) {
        const throng_section_kind *kind = schema_kind(i);
        printf("\n## `%s`\n\n%s\n", schema_header(kind).text, kind->help);
        print_keys(kind->keys);
        print_metrics(NULL, kind->metrics);
        print_metrics(kind->companion.name, kind->companion.metrics);
    }
    print_functions();
    print_units();
}
