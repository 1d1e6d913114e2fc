/* Finds an example by its name, and lists them all. */
#include "cli/example_options.h"

#include "base/append.h"
#include "base/shortage.h"
#include "cli/table.h"
#include "experiment/examples.h"
#include "throng/model.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool refuse_example(const example_list *all, const char *typed, throng_error *error)
{
    if (all->lacked_memory)
        return shortage_refuse(error);
    if (!all->count)
        return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                                "throng: the examples are not installed\n  they belong in "
                                "share/throng/examples, beside the bin/ that holds the program");
    throng_suggestion guess = {.word = typed};
    example_name best = {0};
    for (size_t i = 0; i < all->count; i++) {
        const example_name name = example_name_of(all->paths[i]);
        if (throng_suggest(&guess, name.text))
            best = name;
    }
    if (*best.text)
        return REFUSE(error, "there is no example \"%.80s\"\n  did you mean \"%s\"?", typed,
                      best.text);
    return REFUSE(error, "there is no example \"%.80s\"\n  `throng help examples` lists them",
                  typed);
}

bool example_settle(options *given, throng_error *error)
{
    if (!given->example)
        return true;
    if (given->operand)
        return REFUSE(error,
                      "--example %.80s and \"%.200s\" are two models\n  leave one of them out",
                      given->example, given->operand);

    example_list all = examples_list();
    const char *path = NULL;
    for (size_t i = 0; i < all.count; i++)
        if (strcasecmp(given->example, example_name_of(all.paths[i]).text) == 0 ||
            strcasecmp(given->example, basename(all.paths[i])) == 0)
            path = all.paths[i];
    if (!path)
        refuse_example(&all, given->example, error);
    else if (!(given->operand = given->example_path = strdup(path)))
        shortage_refuse(error);
    free(all.paths);
    return given->operand != NULL;
}

void examples_print_place(void)
{
    char folder[PATH_MAX];
    if (examples_folder(folder))
        printf("The examples are in %s.\n`throng run --example salps` runs one, and `throng help "
               "examples` lists them.\n",
               folder);
    else
        puts("The examples are not installed.");
}

/* An example opens with a comment, whose first clause says what it is. */
static void describe(table *sheet, size_t row, const char *path)
{
    enum { LONGEST = 58 };
    char opening[256] = "", line[128];
    FILE *file = fopen(path, "re");
    for (int i = 0; i < 2 && file && fgets(line, sizeof line, file) && *line == ';'; i++) {
        APPEND_TEXT(opening, "%.*s", (int)strcspn(line + 1, "\r\n"), line + 1);
    }
    if (file)
        fclose(file);
    else
        sheet->incomplete |= errno == ENOMEM;

    const char *text = opening + strspn(opening, " ");
    size_t length = strcspn(text, ".");
    if (length > LONGEST)
        length = strcspn(text, ".,:");
    table_set(sheet, row, 0, "%s", example_name_of(path).text);
    table_set(sheet, row, 1, "%.*s", (int)length, text);
}

bool examples_explain(void)
{
    examples_print_place();
    putchar('\n');
    table sheet = {0};
    example_list all = examples_list();
    sheet.incomplete = all.lacked_memory;
    for (size_t i = 0; i < all.count; i++)
        describe(&sheet, i, all.paths[i]);
    free(all.paths);
    return table_print(&sheet);
}
