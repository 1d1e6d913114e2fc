/* Writes the whole schema as Markdown tables. */
#include "cli/reference.h"

#include "cli/key_groups.h"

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

static void print_key(const throng_key_def *key, bool is_first)
{
    if (is_first)
        puts("\n| Key | Value | Default | Meaning |\n|---|---|---|---|");
    printf("| `%s` | %s%s | ", schema_key_name(key).text, schema_value(key).text,
           key->fixed ? "; fixed" : "");
    if (key->fallback)
        printf("`%s` | ", key->fallback);
    else
        fputs(key->required ? "required | " : "| ", stdout);
    end_row(key->help);
}

static void print_keys(const throng_section_kind *kind)
{
    size_t count = 0;
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if (!group_covers(key))
            print_key(key, count++ == 0);
    count = 0;
    for (size_t i = 0; group_name(i); i++) {
        const char *group = group_name(i);
        const phrase names = group_keys_of(group, kind, "`");
        if (*names.text)
            printf("%s- [Shared keys: %s](#shared-keys-%s): %s\n", count++ ? "" : "\n", group,
                   group, names.text);
    }
}

static void print_groups(void)
{
    for (size_t i = 0; group_name(i); i++) {
        printf("\n## Shared keys: %s\n", group_name(i));
        for (size_t j = 0; group_key(group_name(i), j); j++)
            print_key(group_key(group_name(i), j), j == 0);
    }
}

static void print_metrics(const char *entity, const throng_metric_def *metric, bool with_head)
{
    if (with_head && metric && metric->name)
        puts("\n| Metric | Type | Meaning |\n|---|---|---|");
    for (; metric && metric->name; metric++) {
        printf("| `%s` | %s | ", schema_metric_name(entity, metric).text,
               schema_measure(metric).text);
        end_row(metric->help);
    }
}

static void print_local_names(const throng_section_kind *kind)
{
    const throng_name_info *info = NULL;
    for (size_t i = 0; (info = schema_local_name(kind, i)); i++) {
        if (i == 0)
            printf("\n%s:\n\n| Name | Meaning |\n|---|---|\n", schema_about_local_names);
        printf("| `%s` | ", info->name);
        end_row(info->help);
    }
}

static void print_kind(const throng_section_kind *kind)
{
    printf("\n## `%s`\n\n%s\n", schema_header(kind).text, kind->help);
    print_keys(kind);
    print_local_names(kind);
    print_metrics(NULL, kind->metrics, true);
    print_metrics(kind->companion.name, kind->companion.metrics, true);
    if (kind->more_metrics)
        printf("\n%s:\n", schema_about_more_metrics);
    for (size_t i = 0; kind->more_metrics && kind->more_metrics[i]; i++)
        print_metrics(NULL, kind->more_metrics[i], i == 0);
    if (kind == &throng_subnet_kind)
        printf("\n%s", schema_template_example);
}

static void print_attributes(void)
{
    printf("\n## Item attributes\n\n%s\n\n", schema_about_attributes);
    puts("| Attribute | Meaning |\n|---|---|");
    throng_attribute_info attribute;
    for (size_t i = 0; throng_attribute_describe(i, &attribute); i++) {
        printf("| `item.%s` | ", attribute.name);
        end_row(attribute.help);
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
    for (size_t i = 0; schema_kind(i); i++)
        print_kind(schema_kind(i));
    print_groups();
    print_attributes();
    print_functions();
    print_units();
}
