/* A player's life: it works out its neighbours' scores, and copies the best. */
#include "ecology/dilemma.h"

#include "base/compiler.h"

#include <math.h>

/* A neighbour's score rests on its own neighbours, so a player looks two locations away. */
enum { SIGHT = 2, VIEW = 2 * SIGHT + 1, ANY_GENERATION = -1 };

typedef struct {
    stance own;
    bool inside[VIEW][VIEW], cooperates[VIEW][VIEW];
} view;

stance dilemma_stance(const dilemma *game, size_t location)
{
    const int64_t bits = throng_stock_get(&game->stances[location]);
    return (stance){bits >> 2, (strategy)(bits & 1), (strategy)(bits >> 1 & 1)};
}

static void set_stance(dilemma *game, size_t location, stance taken)
{
    throng_stock_set(&game->stances[location], taken.turns << 2 | taken.before << 1 | taken.now);
}

/* `in_the_open` is a constant wherever this is inlined. */
static HOT bool read_view(throng_agent *self, const dilemma *game, throng_place centre,
                          int64_t generation, view *seen, bool in_the_open)
{
    *seen = (view){0};
    for (int y = 0; y < VIEW; y++) {
        for (int x = 0; x < VIEW; x++) {
            throng_place there = {centre.x, centre.y, 0};
            if (in_the_open)
                there = (throng_place){centre.x + x - SIGHT, centre.y + y - SIGHT, 0};
            else if (!throng_grid_shift(game->grid, &there, x - SIGHT, y - SIGHT))
                continue;
            throng_grid_enter(self, game->grid, there);
            const stance other = dilemma_stance(game, throng_grid_index(game->grid, there));
            throng_grid_leave(self, game->grid, there);
            if (other.turns < generation)
                return false;
            const bool has_moved = generation != ANY_GENERATION && other.turns > generation;
            seen->inside[y][x] = true;
            seen->cooperates[y][x] = (has_moved ? other.before : other.now) == COOPERATE;
            if (x == SIGHT && y == SIGHT)
                seen->own = other;
        }
    }
    return true;
}

/* False if somebody in sight has yet to reach the generation. */
static bool look_around(throng_agent *self, const dilemma *game, throng_place centre,
                        int64_t generation, view *seen)
{
    return throng_grid_is_open_around(game->grid, centre, SIGHT)
               ? read_view(self, game, centre, generation, seen, true)
               : read_view(self, game, centre, generation, seen, false);
}

static strategy strategy_at(const view *seen, int x, int y)
{
    return seen->cooperates[y][x] ? COOPERATE : DEFECT;
}

static double score_at(const dilemma *game, const view *seen, int x, int y)
{
    int cooperators = 0;
    for (int row = y - 1; row <= y + 1; row++)
        for (int column = x - 1; column <= x + 1; column++)
            cooperators += seen->cooperates[row][column];
    return game->scores[strategy_at(seen, x, y)][cooperators];
}

/* Of each strategy among the nine, or -1 if none of them follows it. */
static void find_best_scores(const dilemma *game, const view *seen, double best[STRATEGIES])
{
    best[COOPERATE] = best[DEFECT] = -1;
    for (int y = SIGHT - 1; y <= SIGHT + 1; y++) {
        for (int x = SIGHT - 1; x <= SIGHT + 1; x++) {
            const double score = seen->inside[y][x] ? score_at(game, seen, x, y) : -1;
            if (score > best[strategy_at(seen, x, y)])
                best[strategy_at(seen, x, y)] = score;
        }
    }
}

static strategy opposite(strategy one)
{
    return one == COOPERATE ? DEFECT : COOPERATE;
}

static stance copy_the_best(throng_agent *self, dilemma *game, const view *seen)
{
    double best[STRATEGIES];
    find_best_scores(game, seen, best);
    const strategy own = seen->own.now;
    const stance next = {seen->own.turns + 1, best[opposite(own)] > best[own] ? opposite(own) : own,
                         own};
    const throng_place here = *throng_my_place(self);
    throng_grid_enter(self, game->grid, here);
    set_stance(game, throng_grid_index(game->grid, here), next);
    throng_grid_leave(self, game->grid, here);
    return next;
}

static void note_switches(throng_agent *self, dilemma *game, strategy to, int64_t count)
{
    throng_level_add(&game->following[to], throng_now(self), count);
    throng_level_add(&game->following[opposite(to)], throng_now(self), -count);
    game->switches += count;
}

throng_wait player_turn_in_step(throng_agent *self)
{
    dilemma *game = throng_shared(self);
    int64_t *generation = throng_state(self);
    view seen;
    /* Only where clocks run free can a neighbour be a generation late. */
    if (!look_around(self, game, *throng_my_place(self), *generation, &seen))
        return throng_sleep(self, 1);
    const stance next = copy_the_best(self, game, &seen);
    throng_count(self, game->switches_to[next.now], next.now != next.before);
    ++*generation;
    return throng_sleep(self, game->turn_length - throng_now(self) % game->turn_length);
}

static throng_wait await_own_clock(throng_agent *self, const dilemma *game, throng_stream *stream)
{
    const double ticks = round(throng_draw_exponential(stream) * (double)game->turn_length);
    return throng_sleep(self, ticks < 0x1p63 ? (throng_time)ticks : THRONG_NEVER);
}

throng_wait player_turn_alone(throng_agent *self)
{
    dilemma *game = throng_shared(self);
    view seen;
    look_around(self, game, *throng_my_place(self), ANY_GENERATION, &seen);
    const stance next = copy_the_best(self, game, &seen);
    if (next.now != next.before) {
        throng_enter(self, &game->guard);
        note_switches(self, game, next.now, 1);
        throng_leave(self, &game->guard);
    }
    return await_own_clock(self, game, throng_random(self));
}

void dilemma_settle(throng_agent *self, void *object)
{
    dilemma *game = object;
    for (strategy to = COOPERATE; to < STRATEGIES; to++) {
        const int64_t total = throng_counter_total(self, game->switches_to[to]);
        note_switches(self, game, to, total - game->settled[to]);
        game->settled[to] = total;
    }
}

/* ---- The start ---- */

/* Returns how many. Every set of that size is as likely as another. */
static int64_t place_defectors(dilemma *game, throng_key key)
{
    const throng_extent *extent = throng_grid_extent(game->grid);
    const stance defector = {0, DEFECT, DEFECT};
    if (game->start == START_NONE)
        return 0;
    if (game->start == START_CENTRE) {
        const throng_place centre = {extent->width / 2, extent->height / 2, 0};
        set_stance(game, throng_grid_index(game->grid, centre), defector);
        return 1;
    }
    throng_stream stream = throng_stream_from(key);
    const int64_t count = llround(game->share * (double)extent->locations);
    uint64_t left = (uint64_t)count;
    for (size_t i = 0; left > 0; i++) {
        if (throng_draw_below(&stream, extent->locations - i) < left) {
            set_stance(game, i, defector);
            left--;
        }
    }
    return count;
}

/* Returns how many more there are. */
static int64_t paint_defectors(dilemma *game)
{
    int64_t more = 0;
    for (size_t k = 0; k < game->at.streak_count; k++) {
        const throng_streak *streak = &game->at.streaks[k];
        const strategy painted = streak->amount > 0 ? DEFECT : COOPERATE;
        const size_t first = throng_grid_index(game->grid, streak->first);
        for (size_t i = first; i < first + (size_t)streak->length; i++) {
            more += (painted == DEFECT) - (dilemma_stance(game, i).now == DEFECT);
            set_stance(game, i, (stance){0, painted, painted});
        }
    }
    return more;
}

void dilemma_begin(throng_agent *self, void *object)
{
    dilemma *game = object;
    const throng_extent *extent = throng_grid_extent(game->grid);
    const throng_key key = throng_section_key(game->section);
    int64_t defectors = place_defectors(game, key);
    defectors += paint_defectors(game);
    throng_level_set(&game->following[DEFECT], 0, defectors);
    throng_level_set(&game->following[COOPERATE], 0, (int64_t)extent->locations - defectors);

    for (throng_place place = {0}; place.y < extent->height; place.y++) {
        for (place.x = 0; place.x < extent->width; place.x++) {
            const throng_handle player = throng_spawn(
                self, game->kind, throng_key_of_child(key, throng_grid_index(game->grid, place)));
            if (!player)
                return;
            *throng_place_of(self, player) = place;
            *(int64_t *)throng_state_of(self, player) = 0;
            throng_release(self, player,
                           game->update == UPDATE_SYNCHRONOUS
                               ? throng_sleep(self, 0)
                               : await_own_clock(self, game, throng_random_of(self, player)));
        }
    }
}

void player_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    static const char *const names[] = {[COOPERATE] = "cooperator", [DEFECT] = "defector"};
    static const char *const best_labels[] = {
        [COOPERATE] = "best cooperator", [DEFECT] = "best defector"};
    const dilemma *game = throng_shared_of(self, agent);
    view seen;
    double best[STRATEGIES];
    look_around(self, game, *throng_place_of(self, agent), ANY_GENERATION, &seen);
    find_best_scores(game, &seen, best);
    report->role = THRONG_ROLE_CREATURE;
    throng_report_title(report, "%s", names[seen.own.now]);
    throng_report_text(report, "before its turn", "%s", names[seen.own.before]);
    throng_report_number(report, "score", score_at(game, &seen, SIGHT, SIGHT), "");
    for (strategy each = COOPERATE; each < STRATEGIES; each++)
        throng_report_number(report, best_labels[each], best[each] < 0 ? NAN : best[each], "");
    throng_report_number(report, "turns", (double)seen.own.turns, "");
}
