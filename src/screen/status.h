/* The state of the run in words. */
#ifndef SCREEN_STATUS_H
#define SCREEN_STATUS_H

#include "screen/console.h"

typedef struct {
    char text[160];
} status_words;

/* Such as "Paused at 30 min". It stays the same while the run goes on, so it suits a title. */
status_words status_of_run(const console *desk);
/* The same, and then the speed. */
status_words status_in_full(const console *desk);
/* Such as "12.5 min". */
status_words status_of_time(const console *desk, throng_time time);

#endif
