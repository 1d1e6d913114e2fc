/* Hints to the compiler for the paths that every step takes. */
#ifndef BASE_COMPILER_H
#define BASE_COMPILER_H

/* On a definition: inline it into its callers, in other files too when linking optimises. */
#if defined(__clang__)
#define HOT __attribute__((always_inline))
#else
#define HOT inline __attribute__((always_inline))
#endif
/* Inlines all that it calls, even through a constant pointer, but for the next two. */
#define INLINES_ALL __attribute__((flatten))
/* Keeps a rare path out of its hot callers. */
#define COLD __attribute__((cold, noinline))
#define OUT_OF_LINE __attribute__((noinline))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Keeps the enclosing test from being merged with the next. */
#define OWN_BRANCH() __asm__ volatile("")
#define ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())

enum { CACHE_LINE = 64 };
/* Between data that different cores keep writing. Processors fetch the lines around the one asked.
 */
enum { SHARD_SPACING = 4 * CACHE_LINE };

/* For writing, which GCC ignores on plain x86-64. A line that comes shared with another core must
 * be asked for again at the first store. GCC drops calls of a function that only prefetches, unless
 * it holds something volatile. */
static inline void prefetch(const void *address)
{
#if defined(__x86_64__)
    __asm__ volatile("prefetchw (%0)" : : "r"(address));
#else
    __builtin_prefetch(address, 1);
    __asm__ volatile("");
#endif
}

#endif
