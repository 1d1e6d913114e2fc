/* Real time, as against the model's. */
#ifndef BASE_WALL_CLOCK_H
#define BASE_WALL_CLOCK_H

#include <stdint.h>
#include <time.h>

/* Nanoseconds on the monotonic clock. */
typedef int64_t wall_time;
#define WALL_NEVER INT64_MAX
enum { WALL_MILLISECOND = 1000000, WALL_SECOND = 1000000000 };

wall_time wall_now(void);
/* The same in seconds. */
double seconds_now(void);
/* The processor time that the calling thread has had. */
wall_time thread_time_now(void);

/* A deadline so long from now, for the calls that take one only on the calendar's clock. */
struct timespec calendar_deadline(wall_time wait);

#endif
