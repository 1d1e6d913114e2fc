/* What the bare numbers of a column show together: that they may be thousands, or clock times. */
#ifndef MODEL_NUMERALS_H
#define MODEL_NUMERALS_H

#include "model/sheet.h"

/* Starts zeroed. */
typedef struct {
    size_t count;
    double largest_whole;    /* of those without a mark */
    double largest_doubtful; /* before the mark of such as 1.200 */
    bool doubtful_ends_in_0;

    size_t dotted, packed; /* how many could be h.mm, and hmm */
    bool has_minutes;      /* one is such as 8.30 */
    bool padded;           /* one is such as 0830 */
} numeral_habits;

void numerals_note(numeral_habits *seen, span cell, cell_shape shape);
/* As 1.200 may beside 950, in a column that shows no decimal mark. */
bool numerals_may_be_thousands(const numeral_habits *seen);
/* `are_instants` if they say when, rather than how long. */
bool numerals_may_be_clocks(const numeral_habits *seen, span heading, bool are_instants);

#endif
