/* What the words above and beside a column of data say about it. */
#ifndef MODEL_HEADING_H
#define MODEL_HEADING_H

#include "model/units.h"

typedef enum {
    HEADING_SILENT,
    HEADING_STATES, /* Time (min), time_s, Minutes waited */
    HEADING_HINTS,  /* Day 1 arrivals, Zeit in Minuten */
    HEADING_UNKNOWN /* Time (Std) */
} heading_claim;

typedef struct {
    heading_claim claim;
    span words;   /* that make the claim */
    unit measure; /* if the words are a unit; else its size is 0 */
} heading_unit;

typedef enum { CLOCK_UNSTATED, CLOCK_HOURS, CLOCK_MINUTES } heading_clock;

/* `time_unit` is in seconds. */
heading_unit heading_unit_of(span heading, number time_unit);
/* A title states only a unit of time, and only in brackets or after "in". */
heading_unit title_unit_of(span title, number time_unit);
/* Whether the words are just a unit, also as science writes it: mg m-3, m s⁻¹ or degree_C. */
bool heading_spells_unit(span words, number time_unit, unit *measure);
/* What stands in its last brackets. Without any: nothing, or if `is_a_unit` all of it. */
span heading_unit_words(span heading, bool is_a_unit);
/* From h:mm or mm:ss. */
heading_clock heading_clock_of(span heading);
/* Without a closing part in brackets. */
span heading_name(span heading);
/* Whether one of its words is among some, which are separated by spaces. */
bool heading_has_word(span heading, const char *words);

#endif
