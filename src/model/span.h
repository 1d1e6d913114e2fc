/* Stretches of UTF-8 text: spaces, names and letter case. */
#ifndef MODEL_SPAN_H
#define MODEL_SPAN_H

#include "model/arena.h"

#include <stdbool.h>
#include <stdint.h>

/* Not terminated. */
typedef struct {
    const char *start;
    size_t length;
} span;

/* The arguments for "%.*s", cut short so that a long text leaves room for the rest of a message. */
#define SHOWN(text) span_shown_length(text), (text).start
int span_shown_length(span text);

span span_of(const char *string);
span span_between(const char *start, const char *end);
const char *span_end(span text);
span span_after(span text, size_t count);
/* The byte at `index`, or 0 past the end. */
char span_at(span text, size_t index);

/* Spaces include tabs, no-break spaces and those without width. */
span span_skip_spaces(span text);
span span_trim(span text);

/* Each gives what the text starts with, which may be nothing. */
span span_name(span text); /* letters of any script, digits and _ */
span span_path(span text); /* names joined by dots */
span span_letters(span text);
span span_digits(span text);
span span_character(span text);

/* Up to the first dot, and what follows that dot. */
span span_head(span path);
span span_tail(span path);

/* Without the quotes around it, if it has any. */
span span_unquote(span value);

/* Moves the first of some words, which are separated by one space, into `word`. */
bool span_take_word(span *words, span *word);
/* Takes `wanted` from the start, if it is there as span_is sees it. */
bool span_take(span *text, const char *wanted);
/* The number that at most 18 digits spell. */
int64_t span_whole(span digits);

/* These ignore the case of ASCII letters, which is enough for the words that throng defines. */
bool span_same(span one, span other);
bool span_is(span text, const char *word);
/* The position of a word among some, or -1. */
int span_position(span word, const char *words);
char ascii_lower(char letter);
bool ascii_is_upper(char letter);
bool ascii_is_digit(char byte);

bool span_is_utf8(span text);

/* Terminated; NULL if memory runs out. */
const char *span_copy(arena *memory, span text);
/* HEAD.TAIL, terminated. False if memory runs out. */
bool span_join(arena *memory, span head, span tail, span *path);
/* The form in which a user's names are compared: one case, and one way to write each accent. It is
 * the name itself or a terminated copy. False if memory runs out. */
bool span_fold(arena *memory, span name, span *folded);
/* Bytes of an ARENA_IN, with which a look-up by name needs no memory that could be refused. */
enum { FOLDING_ROOM = 512 };

#endif
