/* Quotes words for a POSIX shell. */
#include "experiment/shell_words.h"

#include "base/array.h"
#include "base/memory_file.h"
#include "experiment/kind_registry.h"

#include <string.h>

void shell_words_put(FILE *file, const char *word)
{
    static const char PLAIN[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/";
    if (*word && !word[strspn(word, PLAIN)]) {
        fprintf(file, " %s", word);
        return;
    }
    fputs(" '", file);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", file);
        putc(*word, file);
    }
    putc('\'', file);
}

/* How many words to leave out from this one on. */
static size_t needless(char *const *words)
{
    static const char *const with_value[] = {"--out", "--workers", "--plot", "--plugin"};
    for (size_t i = 0; i < COUNT_OF(with_value); i++) {
        const size_t length = strlen(with_value[i]);
        if (strncmp(*words, with_value[i], length) == 0 && strchr("=", (*words)[length]))
            return (*words)[length] || !words[1] ? 1 : 2;
    }
    return strcmp(*words, "--json") == 0;
}

char *shell_words_join(char *const *words)
{
    memory_file command;
    if (memory_file_open(&command)) {
        fputs(registry_program(), command.file);
        for (words++; *words;) {
            const size_t skipped = needless(words);
            if (!skipped)
                shell_words_put(command.file, *words);
            words += skipped ? skipped : 1;
        }
        fputs(" --out again", command.file);
    }
    return memory_file_take(&command);
}
