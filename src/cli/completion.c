/* `throng --complete WORD...`, for shells: what the last word may become, one a line, with its
 * meaning after a tab. The line ":files" asks the shell for the names of files instead. */
#include "base/append.h"
#include "cli/commands.h"
#include "cli/example_options.h"
#include "cli/help.h"
#include "cli/option_table.h"
#include "cli/output.h"
#include "experiment/examples.h"
#include "experiment/kind_registry.h"
#include "experiment/schema_words.h"
#include "throng/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* What has been typed so far. */
typedef struct {
    const command_def *command;
    const char *operand, *example;
    const option_def *pending; /* the option whose value the last word is */
    const char *last;
    int lead; /* the length of its "--name=", if it has one */
} typed_line;

static const option_def *option_named(const char *word)
{
    if (strncmp(word, "--", 2) != 0)
        return NULL;
    const size_t length = strcspn(word + 2, "=");
    for (const option_def *def = option_defs; def < option_defs + OPTION_COUNT; def++)
        if (strlen(def->name) == length && strncmp(def->name, word + 2, length) == 0)
            return def;
    return NULL;
}

static void take_word(typed_line *line, const char *word)
{
    const option_def *option = option_named(word);
    const char *equals = strchr(word, '=');
    if (line->pending) {
        if (line->pending == &option_defs[OPTION_EXAMPLE])
            line->example = word;
        line->pending = NULL;
    } else if (option == &option_defs[OPTION_EXAMPLE] && equals) {
        line->example = equals + 1;
    } else if (*word == '-') {
        line->pending = option && option->value && !equals ? option : NULL;
    } else if (line->command) {
        line->operand = word;
    } else {
        for (size_t i = 0; i < COMMAND_DEFS; i++)
            if (strcmp(word, command_defs[i].name) == 0)
                line->command = &command_defs[i];
    }
}

static typed_line read_line(char *const *words)
{
    typed_line line = {.last = ""};
    for (; *words && words[1]; words++)
        take_word(&line, *words);
    if (*words)
        line.last = *words;
    const char *equals = strchr(line.last, '=');
    if (!line.pending && equals && option_named(line.last)) {
        line.pending = option_named(line.last);
        line.lead = (int)(equals + 1 - line.last);
    }
    return line;
}

static void offer(const typed_line *line, const char *word, const char *meaning)
{
    const char *begun = line->last + line->lead;
    if (strncmp(word, begun, strlen(begun)) == 0)
        printf("%.*s%s%s%s\n", line->lead, line->last, word, meaning ? "\t" : "",
               meaning ? meaning : "");
}

static void offer_options(const typed_line *line)
{
    for (const option_def *def = option_defs; def < option_defs + OPTION_COUNT; def++) {
        phrase word = {"--"};
        APPEND_TEXT(word.text, "%s", def->name);
        if (def->in & (line->command ? line->command->takes : FOR_ALL))
            offer(line, word.text, def->help);
    }
}

static void offer_examples(const typed_line *line)
{
    example_list all = examples_list();
    for (size_t i = 0; i < all.count; i++)
        offer(line, example_name_of(all.paths[i]).text, NULL);
    free(all.paths);
}

/* After `lead`, the words that the key may be. */
static void offer_choices(const typed_line *line, const char *lead, const throng_key_def *key)
{
    if (key->type != THRONG_KEY_CHOICE)
        return;
    for (const char *rest = key->words; rest && *rest; rest += strspn(rest, " ")) {
        const int length = (int)strcspn(rest, " ");
        phrase word = {0};
        APPEND_TEXT(word.text, "%s%.*s", lead, length, rest);
        offer(line, word.text, NULL);
        rest += length;
    }
}

static void offer_keys_of(const typed_line *line, const throng_section *section)
{
    const throng_section_kind *kind = throng_section_kind_of(section);
    const char *begun = line->last + line->lead;
    phrase owner = {0};
    APPEND_TEXT(owner.text, "%s.", throng_section_name(section));
    if (strncmp(begun, owner.text, strlen(owner.text)) != 0) {
        offer(line, owner.text, kind->name);
        return;
    }
    for (const throng_key_def *key = kind->keys; key && key->name; key++) {
        phrase word = owner;
        APPEND_TEXT(word.text, "%s%c", key->name, key->family ? '.' : '=');
        if (strchr(begun, '='))
            offer_choices(line, word.text, key);
        else
            offer(line, word.text, key->help);
    }
}

/* NAME.KEY=, from the model on the line. */
static void offer_keys(const typed_line *line)
{
    throng_error error = {0};
    options named = {.operand = line->operand, .example = line->example};
    const throng_load_options how = {.kinds = registry_kinds(), .engine = THRONG_FIBERS};
    struct stat about;
    const bool is_file = example_settle(&named, &error) && named.operand &&
                         stat(named.operand, &about) == 0 && S_ISREG(about.st_mode);
    throng_model *model = is_file ? throng_model_load(named.operand, &how, &error) : NULL;
    for (size_t i = 0; model && i < throng_model_section_count(model); i++)
        offer_keys_of(line, throng_model_section(model, i));
    throng_model_destroy(model);
    options_free(&named);
}

static void offer_values(const typed_line *line)
{
    const option_def *option = line->pending;
    const option_words words = option_words_of((option_id)(option - option_defs));
    for (size_t i = 0; i < words.count; i++)
        offer(line, words.items[i], NULL);
    /* Such as --order, which is short for a key of [run]. */
    for (const throng_key_def *key = throng_run_kind.keys; key->name; key++)
        if (!words.count && strcmp(key->name, option->name) == 0)
            offer_choices(line, "", key);

    const char *value = option->value ? option->value : "";
    if (option == &option_defs[OPTION_EXAMPLE])
        offer_examples(line);
    else if (strstr(value, "NAME.KEY") == value)
        offer_keys(line);
    else if (strcmp(value, "FILE") == 0 || strcmp(value, "DIR") == 0)
        puts(":files");
}

static void offer_commands(const typed_line *line)
{
    for (size_t i = 0; i < COMMAND_DEFS; i++)
        offer(line, command_defs[i].name, command_defs[i].help);
}

static void offer_topics(const typed_line *line)
{
    for (size_t i = 0; help_topic(i); i++)
        offer(line, help_topic(i), NULL);
    for (size_t i = 0; i < COMMAND_DEFS; i++)
        offer(line, command_defs[i].name, NULL);
}

int command_complete(const options *given)
{
    char *const *words = given->words + 2; /* past the program and this option */
    const typed_line line = read_line(words);
    if (line.pending)
        offer_values(&line);
    else if (!line.command && *line.last != '-')
        offer_commands(&line);
    else if (*line.last == '-' || line.operand || line.example || !*line.command->operand)
        offer_options(&line);
    else if (line.command->action == command_help)
        offer_topics(&line);
    else
        puts(":files");
    return output_finish(true);
}
