/* Names the sections round a cycle, as in "a -> b -> a", and leaves out the middle of a long one.
 */
#ifndef NETWORK_CYCLE_WORDS_H
#define NETWORK_CYCLE_WORDS_H

#include "throng/model.h"

/* It starts zeroed. */
typedef struct {
    char text[THRONG_MESSAGE_SIZE];
    const throng_section *first, *last;
    int named;
} cycle_words;

/* The same section twice in a row is named once. */
void cycle_words_add(cycle_words *cycle, const throng_section *section);
/* Leads back to the first, and gives the text. */
const char *cycle_words_close(cycle_words *cycle);

#endif
