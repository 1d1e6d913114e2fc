/* What each creature tells an inspector. */
#include "ecology/descriptions.h"

#include "ecology/species.h"
#include "ecology/vibilia.h"

static void report_carbon(throng_report *report, const char *label, nanograms amount)
{
    throng_report_number(report, label, (double)amount / THOUSAND, "µg C");
}

static void report_life(throng_report *report, millidays age, nanograms body, nanograms peak,
                        compass_point heading)
{
    static const char *const northings[] = {"north", "", "south"};
    static const char *const eastings[] = {"west", "", "east"};
    throng_report_number(report, "age", (double)age / THOUSAND, "day");
    report_carbon(report, "body", body);
    report_carbon(report, "peak body", peak);
    throng_report_text(report, "heading", "%s%s", northings[throng_heading_dy[heading] + 1],
                       eastings[throng_heading_dx[heading] + 1]);
}

void zooid_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    static const char *const stages[] = {
        [OOZOOID_GROWING] = "growing oozooid", [OOZOOID_REPRODUCING] = "budding oozooid",
        [CHAIN_FEMALE] = "female chain",       [CHAIN_REPRODUCING] = "chain giving birth",
        [CHAIN_MALE] = "male chain",           [ZOOID_DEAD] = "corpse"};
    const zooid *it = throng_state_of(self, agent);
    const salp_category *category = throng_shared_of(self, agent);

    report->role = THRONG_ROLE_CREATURE;
    throng_report_title(report, "%s: %s", category->name, stages[it->stage]);
    if (it->stage == ZOOID_DEAD) {
        throng_report_number(report, "died at the age of", (double)it->age / THOUSAND, "day");
        return;
    }
    report_life(report, it->age, throng_stock_get(&it->body), it->peak, it->heading);
    report_carbon(report, "reserves", throng_stock_get(&it->reserves));
    if (!zooid_is_chain(it))
        throng_report_number(report, "chains released", it->chains_released, "");
    else if (category->fecundation)
        throng_report_text(report, "fertilised", "%s", it->fertilised ? "yes" : "no");
    if (category->sea->vibilia)
        throng_report_number(report, "Vibilia aboard", it->riders, "");
}

void vibilia_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    static const char *const stages[] = {[VIBILIA_LARVA] = "larva",
                                         [VIBILIA_MATURING] = "maturing",
                                         [VIBILIA_SEEKING] = "with larvae to lay",
                                         [VIBILIA_NOT_SEEKING] = "adult",
                                         [VIBILIA_DEAD] = "corpse"};
    const vibilia *her = throng_state_of(self, agent);

    report->role = THRONG_ROLE_CREATURE;
    throng_report_title(report, "Vibilia: %s", stages[her->stage]);
    if (her->stage == VIBILIA_DEAD) {
        throng_report_number(report, "died at the age of", (double)her->age / THOUSAND, "day");
        return;
    }
    report->hidden = her->host != THRONG_NOBODY;
    throng_report_text(report, "doing", "%s", report->hidden ? "riding a host" : "swimming free");
    if (report->hidden) {
        report->place = *throng_place_of(self, her->host);
        throng_report_number(report, "meals on this host", her->meals_eaten, "");
    }
    report_life(report, her->age, her->body, her->peak, her->heading);
    throng_report_number(report, "larvae laid", her->larvae_laid, "");
}

void animal_describe(throng_agent *self, throng_handle agent, throng_report *report)
{
    const animal *it = throng_state_of(self, agent);
    const species *kind = throng_shared_of(self, agent);

    report->role = THRONG_ROLE_CREATURE;
    report->ended = kind->herd && !throng_herd_holds(self, kind->herd, agent);
    throng_report_number(report, "energy", it->energy, "");
    throng_report_number(report, "offspring", it->offspring, "");
}
