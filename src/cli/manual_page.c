/* `throng --man-page`: throng(1) in roff, from the tables of commands and options and the schema.
 */
#include "base/append.h"
#include "cli/commands.h"
#include "cli/help.h"
#include "cli/option_table.h"
#include "cli/output.h"
#include "experiment/schema_words.h"

#include <stdio.h>
#include <string.h>

/* Plain text, in which `this` is bold. */
static void print_text(const char *text)
{
    bool is_bold = false;
    for (const char *letter = text; *letter; letter++) {
        if (letter == text || letter[-1] == '\n') {
            letter += strspn(letter, " ");
            fputs("\\&", stdout); /* or a point would open a request */
        }
        if (*letter == '`')
            fputs((is_bold = !is_bold) ? "\\fB" : "\\fR", stdout);
        else if (*letter == '-')
            fputs("\\-", stdout);
        else if (*letter == '\\')
            fputs("\\e", stdout);
        else if (*letter == '\'')
            fputs("\\(aq", stdout);
        else if (*letter)
            putchar(*letter);
        else
            break;
    }
    putchar('\n');
}

static void print_entry(const char *lead, const char *name, const char *operand, const char *help)
{
    phrase term = {0};
    APPEND_TEXT(term.text, "`%s%s` %s", lead, name, operand ? operand : "");
    puts(".TP");
    print_text(term.text);
    print_text(help);
}

static void print_option(const option_def *option)
{
    print_entry("--", option->name, option->value, option->help);
    if (option->in == FOR_ALL)
        return;
    phrase takers = {0};
    for (const command_def *def = command_defs; def < command_defs + COMMAND_DEFS; def++)
        if (def->takes & option->in && def->action != command_help)
            APPEND_TEXT(takers.text, "%s%s", *takers.text ? ", " : "For: ", def->name);
    puts(".br");
    print_text(takers.text);
}

static void print_model_files(void)
{
    puts(".SH MODEL FILES");
    print_text("A model is an INI file of these sections. `throng help KIND` explains the keys "
               "and metrics of each.");
    print_text(schema_about_values);
    for (size_t i = 0; schema_kind(i); i++)
        print_entry("", schema_header(schema_kind(i)).text, NULL, schema_kind(i)->help);
}

static void print_examples(void)
{
    puts(".SH EXAMPLES");
    print_entry("throng ", "run --example salps", NULL, "watch a salp bloom and its parasites");
    print_entry("throng ", "run --example bank --engine fibers --set tellers.servers=4 --json",
                NULL, "run a changed model, repeatably, for another program to read");
    print_entry("throng ", "sweep --example bank --vary tellers.servers=3..6 --out study", NULL,
                "compare four designs, and write a report");
}

static void print_files(void)
{
    puts(".SH FILES");
    print_text("These are under the prefix of the installation, such as /usr.");
    print_entry("", "share/throng/examples/", NULL, "models; `throng help examples` lists them");
    print_entry("", "share/doc/throng/", NULL, "the manual, which begins at README.md");
    print_entry("", "include/throng/", NULL,
                "the C library; build with `pkg-config --cflags --libs throng`");
}

int command_man_page(const options *given)
{
    (void)given;
    puts(".TH THRONG 1 \"\" \"throng " THRONG_VERSION "\"\n.nh\n.ad l\n.SH NAME");
    printf("throng \\- %s\n", help_purpose);
    puts(".SH SYNOPSIS\n.B throng\n.I COMMAND\n.RI [ MODEL ]\n.RI [ OPTION ]...\n.SH COMMANDS");
    for (const command_def *def = command_defs; def < command_defs + COMMAND_DEFS; def++)
        print_entry("throng ", def->name, def->operand, def->help);
    puts(".SH OPTIONS");
    for (size_t i = 0; i < OPTION_COUNT; i++)
        print_option(&option_defs[i]);
    print_model_files();
    puts(".SH EXIT STATUS");
    print_text(help_exit_statuses);
    print_examples();
    print_files();
    return output_finish(true);
}
