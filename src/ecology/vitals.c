/* The final state of a salp or a Vibilia. Ages are in days, and carbon is in µg. */
#include "ecology/vitals.h"

static bool examine_zooid(throng_agent *self, throng_handle agent, throng_vitals *vitals)
{
    static const char *const states[] = {
        [OOZOOID_GROWING] = "growing", [OOZOOID_REPRODUCING] = "reproducing",
        [CHAIN_FEMALE] = "female",     [CHAIN_REPRODUCING] = "reproducing",
        [CHAIN_MALE] = "male",         [ZOOID_DEAD] = NULL};
    const zooid *it = throng_state_of(self, agent);

    *vitals = (throng_vitals){.kind = zooid_is_chain(it) ? "chain" : "oozooid",
                              .state = states[it->stage],
                              .measures = {(double)it->age / THOUSAND,
                                           (double)throng_stock_get(&it->body) / THOUSAND,
                                           (double)throng_stock_get(&it->reserves) / THOUSAND}};
    return it->stage != ZOOID_DEAD;
}

static bool examine_vibilia(throng_agent *self, throng_handle agent, throng_vitals *vitals)
{
    static const char *const states[] = {[VIBILIA_LARVA] = "larva",
                                         [VIBILIA_MATURING] = "maturing",
                                         [VIBILIA_SEEKING] = "seeking",
                                         [VIBILIA_NOT_SEEKING] = "not_seeking",
                                         [VIBILIA_DEAD] = NULL};
    const vibilia *her = throng_state_of(self, agent);

    *vitals =
        (throng_vitals){.kind = "vibilia",
                        .state = states[her->stage],
                        .measures = {(double)her->age / THOUSAND, (double)her->body / THOUSAND},
                        .host = her->host};
    return her->stage != VIBILIA_DEAD;
}

void zooids_trace(const salp_category *category)
{
    static const char *const forms[] = {"oozooid", "chain", NULL};

    throng_kind_trace(category->kind,
                      &(throng_lineage_def){.category = category->name,
                                            .measures = {"age", "body_ug", "reserves_ug"},
                                            .parts = forms,
                                            .examine = examine_zooid});
}

void vibilia_trace(const vibilia_species *species)
{
    static const char *const larvae[] = {"larva", NULL};

    throng_kind_trace(species->kind, &(throng_lineage_def){.measures = {"age", "body_ug"},
                                                           .parts = larvae,
                                                           .examine = examine_vibilia});
}
