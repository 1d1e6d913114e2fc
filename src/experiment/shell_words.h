/* Commands that results quote, written so that a shell takes each word as it was given. */
#ifndef EXPERIMENT_SHELL_WORDS_H
#define EXPERIMENT_SHELL_WORDS_H

#include <stdio.h>

/* After a space, and in quotes if it needs them. */
void shell_words_put(FILE *file, const char *word);

/* The command that repeats `words`, which are main's and end with NULL, with `--out again`. It has
 * none of the options that cannot change a result. The caller frees it. NULL if memory runs out. */
char *shell_words_join(char *const *words);

#endif
