/* Guesses what a mistyped word meant. */
#ifndef MODEL_SPELLING_H
#define MODEL_SPELLING_H

#include "model/span.h"

/* Set `word` and zero the rest. `best` stays empty unless a candidate is close. */
typedef struct {
    span word, best;
    size_t distance;
} guess;

typedef struct {
    char text[160];
} guess_phrase;

/* Whether the candidate is the new best. */
bool guess_offer(guess *nearest, span candidate);
void guess_offer_words(guess *nearest, const char *words);
/* `did you mean "x"? `, to open a cure with, or nothing. */
guess_phrase guess_question(const guess *nearest);

#endif
