/* The lookouts on what a followed formula reads. */
#include "network/follower.h"

#include "throng/equations.h"

bool follower_can_follow(const throng_formula *formula)
{
    return !formula ||
           !(throng_formula_draws(formula) || throng_formula_drifts(formula) ||
             throng_formula_reads_clock(formula)) ||
           throng_section_error(throng_formula_section(formula), throng_formula_key(formula)->name,
                                "it reads `now`, a series, a draw or a mean over time, so no event "
                                "marks its change\n"
                                "  put the expression in a [signal], and name that here");
}

size_t formula_count_readings(const throng_formula *formula)
{
    size_t count = 0;
    while (formula && throng_formula_probe(formula, count))
        count++;
    return count;
}

void follower_watch(throng_agent *self, follower *me, const throng_formula *formula,
                    throng_handle agent)
{
    const size_t count = formula_count_readings(formula);
    if (!count || me->lookouts)
        return;
    me->lookouts = throng_alloc(throng_sim_of(self), count, sizeof(throng_lookout *));
    for (size_t i = 0; me->lookouts && i < count; i++)
        me->lookouts[i] = throng_probe_watch(self, throng_formula_probe(formula, i), agent, NULL);
}

void follower_keep(throng_archive *archive, const char *name, follower *me,
                   const throng_formula *formula, throng_handle agent, bool has_changed)
{
    const bool restoring = throng_is_restoring(archive);
    if (restoring && has_changed)
        throng_keep_ignore(archive, name);
    if (!formula || (restoring && has_changed))
        return;
    if (restoring && throng_archive_check(archive, agent))
        follower_watch(throng_archive_self(archive), me, formula, agent);
    const size_t count = throng_keep_row(archive, name, formula_count_readings(formula));
    for (size_t i = 0; me->lookouts && i < count; i++) {
        throng_keep_next(archive);
        throng_keep_lookout(archive, "lookout", me->lookouts[i]);
    }
    throng_keep_close(archive);
}
