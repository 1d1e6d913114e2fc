/* Wolf-sheep-grass as one special-purpose, single-threaded loop.
 *
 * Build: cc -std=c11 -O3 -march=native -o wolfsheep_plain wolfsheep_plain.c
 *
 * Rules
 *   The world is a square with walls; any number of animals may share a cell.
 *   Animals start on uniformly random cells with a real energy in [0, 2*gain).
 *   A cell starts grown with probability 1/2; otherwise it is grown at the end
 *   of step c, c uniform in 0..regrow-1 (c = 0 also means grown at the start).
 *   Each step all sheep act, in random order, then all wolves. An animal
 *     1. moves to a uniformly chosen one of its (up to) 8 neighbouring cells,
 *     2. loses 1 energy,
 *     3. eats: a sheep the grown grass, a wolf one random sheep of its cell,
 *     4. dies if its energy is below 0, or else, with its birth probability,
 *        splits its energy with a newborn that first acts in the next step.
 *   Grass eaten in step t is grown at the end of step t + regrow.
 *
 * Why it is fast
 *   - Grass is a timestamp per cell, so there is no countdown to sweep.
 *   - Turn order only decides who eats, or is eaten, within one cell. So nothing
 *     is shuffled: the few animals concerned draw random tickets, and all else
 *     runs in array order. The outcome has the same distribution as a shuffled
 *     order (tickets are 32 bits, so ties are too rare to matter).
 *   - Filters, deaths and births are branch-free.
 *   - Animals start in cell order and newborns are stored beside their parents,
 *     so array order stays close to memory order on the grid.
 */
#define _POSIX_C_SOURCE 200809L
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_SIDE = 30000, MAX_TICK = 30000, WALL = UINT16_MAX };

typedef struct {
    uint32_t cell;
    float energy;
} Animal;

/* An animal's place in the queue of its cell. Links are index + 1; 0 ends. */
typedef struct {
    uint32_t ticket, next;
} Place;

typedef struct {
    Animal *now, *next;
    Place *place;
    uint32_t *picked; /* scratch: the animals that may eat or be eaten */
    uint32_t *queue;  /* scratch, per cell; all 0 between phases */
    size_t count, capacity;
    float gain;
    uint64_t birth; /* probability scaled by 2^32 */
} Herd;

typedef struct {
    uint32_t side, stride; /* stride includes a wall on either side */
    uint32_t step, regrow;
    int32_t offset[8];
    uint16_t *grown_at; /* the step at whose end the grass is grown, or WALL */
    uint64_t *marks;    /* scratch, a bit per cell; all 0 between uses */
    size_t mark_words;
    Herd sheep, wolves;
    uint64_t rng;
} World;

typedef struct {
    double side, sheep, wolves, steps, seed;
    double sheep_birth, wolf_birth, regrow, sheep_gain, wolf_gain, runs;
    bool trace;
} Options;

static void *must(void *p)
{
    if (!p) {
        fputs("wolfsheep_plain: out of memory\n", stderr);
        _Exit(1);
    }
    return p;
}

/* SplitMix64. */
static inline uint64_t random64(uint64_t *state)
{
    uint64_t z = *state += 0x9e3779b97f4a7c15u;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9u;
    z = (z ^ z >> 27) * 0x94d049bb133111ebu;
    return z ^ z >> 31;
}

static inline uint32_t below(uint32_t bits, uint32_t n)
{
    return (uint32_t)((uint64_t)bits * n >> 32);
}

/* Make room for every animal to give birth. */
static void reserve(Herd *h)
{
    if (h->capacity > 2 * h->count)
        return;
    h->capacity = 3 * h->count + 16;
    h->now = must(realloc(h->now, h->capacity * sizeof *h->now));
    h->next = must(realloc(h->next, h->capacity * sizeof *h->next));
    h->place = must(realloc(h->place, h->capacity * sizeof *h->place));
    h->picked = must(realloc(h->picked, h->capacity * sizeof *h->picked));
}

/* Move every animal one cell and charge it one energy. */
static void move(World *w, Herd *h)
{
    uint64_t bits = 0; /* 3 per direction, below a marker bit that says when to refill */
    for (Animal *a = h->now, *end = a + h->count; a < end; a++) {
        uint32_t to;
        do {
            if (bits <= 1)
                bits = random64(&w->rng) | 1ull << 63;
            to = a->cell + (uint32_t)w->offset[bits & 7];
            bits >>= 3;
        } while (w->grown_at[to] == WALL);
        a->cell = to;
        a->energy -= 1;
    }
}

/* Start loading the queue of a picked animal that is needed soon. */
static inline void look_ahead(const Herd *h, const uint32_t *queue, size_t k, size_t n)
{
    if (k + 16 < n)
        __builtin_prefetch(&queue[h->now[h->picked[k + 16]].cell], 1);
}

/* Give each picked animal a ticket and insert it in its cell's sorted queue. */
static void enqueue(World *w, Herd *h, size_t n)
{
    for (size_t k = 0; k < n; k++) {
        look_ahead(h, h->queue, k, n);
        uint32_t i = h->picked[k], ticket = (uint32_t)random64(&w->rng);
        uint32_t *link = &h->queue[h->now[i].cell];
        while (*link && h->place[*link - 1].ticket <= ticket)
            link = &h->place[*link - 1].next;
        h->place[i] = (Place){ticket, *link};
        *link = i + 1;
    }
}

static inline void mark(World *w, uint32_t cell)
{
    w->marks[cell >> 6] |= 1ull << (cell & 63);
}

/* Pick the animals that stand on a marked cell, then clear all marks. */
static size_t pick_marked(World *w, Herd *h)
{
    size_t n = 0;
    for (uint32_t i = 0; i < h->count; i++) {
        uint32_t cell = h->now[i].cell;
        h->picked[n] = i;
        n += w->marks[cell >> 6] >> (cell & 63) & 1;
    }
    memset(w->marks, 0, w->mark_words * sizeof *w->marks);
    return n;
}

/* On each cell with grown grass, the sheep with the highest ticket eats. */
static void graze(World *w)
{
    Herd *s = &w->sheep;
    uint32_t *best = s->queue, *on_grass = s->picked;
    size_t n = 0;

    for (uint32_t i = 0; i < s->count; i++) {
        on_grass[n] = i;
        n += w->grown_at[s->now[i].cell] < w->step;
    }
    for (size_t k = 0; k < n; k++) {
        uint32_t cell = s->now[on_grass[k]].cell, ticket = (uint32_t)random64(&w->rng);
        s->place[k].ticket = ticket;
        best[cell] = ticket > best[cell] ? ticket : best[cell];
        w->grown_at[cell] = (uint16_t)(w->step + w->regrow);
    }
    for (size_t k = 0; k < n; k++) {
        Animal *a = &s->now[on_grass[k]];
        uint32_t eats = best[a->cell] == s->place[k].ticket;
        a->energy += (float)eats * s->gain;
        best[a->cell] &= eats - 1; /* the winner clears it */
    }
}

/* Pair each cell's wolves with its sheep, both in ticket order. An eaten sheep
 * stays in the array, with a negative energy, until bury(). */
static void hunt(World *w)
{
    Herd *s = &w->sheep, *v = &w->wolves;

    for (size_t i = 0; i < s->count; i++)
        mark(w, s->now[i].cell);
    size_t hunters = pick_marked(w, v);
    for (size_t k = 0; k < hunters; k++)
        mark(w, v->now[v->picked[k]].cell);
    size_t prey = pick_marked(w, s);

    enqueue(w, v, hunters);
    enqueue(w, s, prey);
    for (size_t k = 0; k < prey; k++) {
        look_ahead(s, s->queue, k, prey);
        look_ahead(s, v->queue, k, prey);
        uint32_t cell = s->now[s->picked[k]].cell, sheep = s->queue[cell], wolf = v->queue[cell];
        for (; sheep && wolf; sheep = s->place[sheep - 1].next, wolf = v->place[wolf - 1].next) {
            s->now[sheep - 1].energy = -1;
            v->now[wolf - 1].energy += v->gain;
        }
        s->queue[cell] = v->queue[cell] = 0;
    }
}

/* Deaths and births: write 0, 1 or 2 copies of each animal. */
static void settle(World *w, Herd *h)
{
    static const float share[2] = {1.0f, 0.5f};
    Animal *out = h->next;
    uint64_t rng = w->rng;
    size_t n = 0;

    for (size_t i = 0; i < h->count; i++) {
        Animal a = h->now[i];
        size_t alive = a.energy >= 0, splits = random64(&rng) >> 32 < h->birth;
        out[n].cell = out[n + 1].cell = a.cell;
        out[n].energy = out[n + 1].energy = a.energy * share[splits];
        n += alive << splits;
    }
    h->next = h->now;
    h->now = out;
    h->count = n;
    w->rng = rng;
    reserve(h);
}

static void bury(Herd *h)
{
    size_t n = 0;
    for (size_t i = 0; i < h->count; i++) {
        Animal a = h->now[i];
        h->now[n] = a;
        n += a.energy >= 0;
    }
    h->count = n;
}

static void world_step(World *w)
{
    w->step++;
    move(w, &w->sheep);
    graze(w);
    settle(w, &w->sheep);
    move(w, &w->wolves);
    hunt(w);
    settle(w, &w->wolves);
    bury(&w->sheep);
}

/* Scatter a herd uniformly, but store it in the order of its cells. */
static void populate(World *w, Herd *h, size_t count, double birth, double gain)
{
    *h = (Herd){.count = count, .gain = (float)gain, .birth = (uint64_t)(birth * 0x1p32)};
    h->queue = must(calloc((size_t)w->stride * w->stride, sizeof *h->queue));
    reserve(h);

    for (size_t i = 0; i < count; i++) {
        uint64_t bits = random64(&w->rng);
        uint32_t x = 1 + below((uint32_t)bits, w->side),
                 y = 1 + below((uint32_t)(bits >> 32), w->side);
        h->queue[y * w->stride + x]++;
    }
    for (uint32_t cell = 0, n = 0; n < count; cell++)
        for (; h->queue[cell]; h->queue[cell]--) {
            float unit = (float)(random64(&w->rng) >> 40) * 0x1p-24f;
            h->now[n++] = (Animal){cell, unit * 2 * h->gain};
        }
}

static void world_init(World *w, const Options *o, uint64_t seed)
{
    int32_t s = (int32_t)o->side + 2;
    size_t cells = (size_t)s * (size_t)s;
    *w = (World){
        .side = (uint32_t)o->side,
        .stride = (uint32_t)s,
        .regrow = (uint32_t)o->regrow,
        .offset = {-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1},
        .grown_at = must(malloc(cells * sizeof *w->grown_at)),
        .mark_words = cells / 64 + 1,
        .marks = must(calloc(cells / 64 + 1, sizeof *w->marks)),
        .rng = random64(&seed),
    };
    memset(w->grown_at, 0xff, cells * sizeof *w->grown_at); /* all WALL */
    for (uint32_t y = 1; y <= w->side; y++)
        for (uint32_t x = 1; x <= w->side; x++) {
            uint64_t bits = random64(&w->rng);
            w->grown_at[y * w->stride + x] =
                (uint16_t)((bits >> 63) * below((uint32_t)bits, w->regrow));
        }
    populate(w, &w->sheep, (size_t)o->sheep, o->sheep_birth, o->sheep_gain);
    populate(w, &w->wolves, (size_t)o->wolves, o->wolf_birth, o->wolf_gain);
}

static void herd_free(Herd *h)
{
    free(h->now);
    free(h->next);
    free(h->place);
    free(h->picked);
    free(h->queue);
}

static void world_free(World *w)
{
    herd_free(&w->sheep);
    herd_free(&w->wolves);
    free(w->grown_at);
    free(w->marks);
}

static void print_census(const World *w, uint64_t seed)
{
    size_t grass = 0;
    for (size_t c = 0; c < (size_t)w->stride * w->stride; c++)
        grass += w->grown_at[c] <= w->step;
    printf("%llu,%u,%zu,%zu,%zu\n", (unsigned long long)seed, w->step, w->sheep.count,
           w->wolves.count, grass);
}

/* One whole run, set-up included. Returns the number of agent-steps. */
static uint64_t run(const Options *o, uint64_t seed)
{
    World w;
    uint64_t agent_steps = 0;

    world_init(&w, o, seed);
    for (;;) {
        if (o->trace)
            print_census(&w, seed);
        if (w.step == (uint32_t)o->steps)
            break;
        agent_steps += w.sheep.count + w.wolves.count;
        world_step(&w);
    }
    world_free(&w);
    return agent_steps;
}

static bool parse(int argc, char **argv, Options *o)
{
    *o = (Options){.sheep_birth = 0.4,
                   .wolf_birth = 0.2,
                   .regrow = 10,
                   .sheep_gain = 5,
                   .wolf_gain = 13,
                   .runs = 1};
    const struct {
        double *value, min, max;
    } field[] = {
        {&o->side, 2, MAX_SIDE},  {&o->sheep, 0, 2e8},       {&o->wolves, 0, 2e8},
        {&o->steps, 0, MAX_TICK}, {&o->seed, 0, 0x1p53},     {&o->sheep_birth, 0, 1},
        {&o->wolf_birth, 0, 1},   {&o->regrow, 1, MAX_TICK}, {&o->sheep_gain, 0, 1e6},
        {&o->wolf_gain, 0, 1e6},  {&o->runs, 1, 1e9},
    };
    size_t n = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--trace") == 0) {
            o->trace = true;
            continue;
        }
        char *end;
        double x = strtod(argv[i], &end);
        if (n == sizeof field / sizeof *field || end == argv[i] || *end ||
            !(x >= field[n].min && x <= field[n].max))
            return false;
        *field[n++].value = x;
    }
    return n >= 5;
}

static double seconds(clockid_t clock)
{
    struct timespec t;
    clock_gettime(clock, &t);
    return (double)t.tv_sec + (double)t.tv_nsec * 1e-9;
}

int main(int argc, char **argv)
{
    Options o;
    if (!parse(argc, argv, &o)) {
        fputs(
            "usage: wolfsheep_plain [--trace] SIDE SHEEP WOLVES STEPS SEED\n"
            "         [SHEEP_BIRTH=0.4 WOLF_BIRTH=0.2 REGROW=10 SHEEP_GAIN=5 WOLF_GAIN=13 RUNS=1]\n"
            "RUNS uses consecutive seeds. --trace prints a CSV row per step.\n",
            stderr);
        return 2;
    }
    if (o.trace)
        puts("seed,step,sheep,wolves,grass");

    double wall = seconds(CLOCK_MONOTONIC), cpu = seconds(CLOCK_PROCESS_CPUTIME_ID);
    uint64_t agent_steps = 0, runs = (uint64_t)o.runs;
    for (uint64_t r = 0; r < runs; r++)
        agent_steps += run(&o, (uint64_t)o.seed + r);
    wall = seconds(CLOCK_MONOTONIC) - wall;
    cpu = seconds(CLOCK_PROCESS_CPUTIME_ID) - cpu;

    fprintf(stderr,
            "per run: %.0f agent-steps, cpu %.3f ms, wall %.3f ms; %.1f M agent-steps/cpu-s\n",
            (double)agent_steps / (double)runs, cpu * 1e3 / (double)runs, wall * 1e3 / (double)runs,
            (double)agent_steps / cpu * 1e-6);
    return 0;
}
