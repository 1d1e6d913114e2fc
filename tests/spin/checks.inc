/* What every model shares: named properties, seeded faults, and the test of termination.
 *
 * A model lists its faults as `#define NAME NUMBER`, each with a comment that says what the
 * verifier must then report. protocols_test.sh reads those lines. Memory is sequentially
 * consistent here: the orders of the atomics are left to ThreadSanitizer. */

/* A property is a hidden byte that stays 0, so that a violation shows its name. */
#define must(property, condition) assert(property || (condition))

/* From the environment, so that one verifier serves all faults. 0 is the code as it is. */
local byte fault;
inline read_fault() { c_code { now.fault = getenv("FAULT") ? atoi(getenv("FAULT")) : 0; } }

/* For init: waits until nobody else can move. All states until then are accepting, so any cycle at
 * all is reported: each execution must end. */
#define await_rest() accept: timeout
