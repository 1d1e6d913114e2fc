/* Guesses what a mistyped word meant, by the fewest slips of the hand. */
#include "model/spelling.h"

#include "throng/model.h"

#include <stdio.h>
#include <sys/param.h>

enum { LONGEST_WORD = 120, MOST_SLIPS = 3, SHORTEST_ABBREVIATION = 3 };

/* A slip adds, drops or changes a byte, or swaps two. Gives up once past `allowed`. */
static size_t slips_between(span one, span other, size_t allowed)
{
    size_t rows[3][LONGEST_WORD + 1];
    for (size_t j = 0; j <= other.length; j++)
        rows[0][j] = j;
    for (size_t i = 1; i <= one.length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        const char letter = ascii_lower(one.start[i - 1]);
        size_t fewest = row[0] = i;
        for (size_t j = 1; j <= other.length; j++) {
            const char against = ascii_lower(other.start[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (letter != against));
            if (i > 1 && j > 1 && letter == ascii_lower(other.start[j - 2]) &&
                against == ascii_lower(one.start[i - 2]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            fewest = MIN(fewest, row[j]);
        }
        if (fewest > allowed)
            return fewest;
    }
    return rows[one.length % 3][other.length];
}

static bool one_abbreviates(span one, span other)
{
    const size_t length = MIN(one.length, other.length);
    return length >= SHORTEST_ABBREVIATION &&
           span_same((span){one.start, length}, (span){other.start, length});
}

bool guess_offer(guess *nearest, span candidate)
{
    const span word = nearest->word;
    if (!word.length || word.length > LONGEST_WORD || candidate.length > LONGEST_WORD)
        return false;
    const size_t allowed = MIN((word.length + 1) / 3, MOST_SLIPS);
    size_t distance = slips_between(word, candidate, allowed);
    if (distance > allowed) {
        if (!one_abbreviates(word, candidate))
            return false;
        distance = allowed + 1;
    }
    if (nearest->best.length && distance >= nearest->distance)
        return false;
    nearest->best = candidate;
    nearest->distance = distance;
    return true;
}

void guess_offer_words(guess *nearest, const char *words)
{
    span rest = span_of(words);
    for (span word; span_take_word(&rest, &word);)
        guess_offer(nearest, word);
}

guess_phrase guess_question(const guess *nearest)
{
    guess_phrase phrase = {""};
    if (nearest->best.length)
        snprintf(phrase.text, sizeof phrase.text, "did you mean \"%.*s\"? ", SHOWN(nearest->best));
    return phrase;
}

bool throng_suggest(throng_suggestion *suggestion, const char *candidate)
{
    guess nearest = {.word = span_of(suggestion->word),
                     .best = span_of(suggestion->best ? suggestion->best : ""),
                     .distance = suggestion->distance};
    if (!guess_offer(&nearest, span_of(candidate)))
        return false;
    suggestion->best = candidate;
    suggestion->distance = nearest.distance;
    return true;
}
