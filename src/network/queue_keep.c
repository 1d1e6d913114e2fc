/* Keeping a queue and its servers. Who is filed where is worked out anew. */
#include "network/attendant.h"
#include "network/queue.h"

static const char *const activity_names[ACTIVITIES] = {
    [WORKING] = "working", [BLOCKED] = "blocked",   [DOWN] = "down",
    [IDLE] = "idle",       [OFF_DUTY] = "off_duty",
};

static void keep_times(throng_archive *archive, const char *name, throng_time *by_activity)
{
    throng_keep_group(archive, name);
    for (activity doing = 0; doing < ACTIVITIES; doing++)
        throng_keep(archive, activity_names[doing], &by_activity[doing]);
    throng_keep_close(archive);
}

static void keep_terms(throng_archive *archive, const throng_section *section, const terms *given)
{
    keep_lasting_key(archive, section, "shifts", given->shifts.count);
    keep_lasting_key(archive, section, "uptime", given->uptime);
}

static void enrol_staff(throng_archive *archive, queue *q)
{
    throng_agent *self = throng_archive_self(archive);
    for (throng_handle each = q->staff; each; each = server_of(self, each)->colleague)
        q->hired++;
    if (!throng_archive_check(archive, !q->posts || q->hired == q->servers))
        return;
    uint32_t rank = (uint32_t)q->hired;
    for (throng_handle each = q->staff; each; each = server_of(self, each)->colleague) {
        server *worker = server_of(self, each);
        worker->me = each;
        worker->rank = --rank;
        worker->post = q->posts ? q->posts_by_rank[rank] : NULL;
        worker->terms = worker->post ? &worker->post->terms : &q->terms;
        if (worker->post)
            worker->post->agent = each;
    }
}

/* Where it is a metric it is restored after this, unless a branch has just made it one. */
static void count_those_on_duty(throng_agent *self, queue *q)
{
    const throng_time from = throng_now(self) - throng_observed_time(self);
    throng_level_set(&q->on_duty, from, q->hired - q->census[OFF_DUTY].count);
    throng_level_restart(&q->on_duty, from);
}

void queue_keep(throng_archive *archive, void *object)
{
    queue *q = object;
    const station *at = &q->line.at;
    line_keep(archive, &q->line);
    keep_terms(archive, at->section, &q->terms);
    keep_lasting_key(archive, at->section, "resend", q->resend);
    if (!keep_is_same(archive, "unlimited", q->hires_on_demand))
        refuse_change(archive, at->section, "servers",
                      "a restored run can change their number, but not to or from `unlimited`");
    keep_chain(archive, "servers", at->net->servers, &q->staff, offsetof(server, colleague));
    lineup_keep(archive, "idle_servers", at->net->servers, &q->idle);
    for (activity doing = 0; doing < ACTIVITIES; doing++) {
        throng_keep_group(archive, activity_names[doing]);
        throng_keep(archive, "count", &q->census[doing].count);
        throng_keep(archive, "moment", &q->census[doing].moment);
        throng_keep_close(archive);
    }
    throng_keep(archive, "contested", &q->contested);
    throng_keep(archive, "most_to_come", &q->most_to_come);
    throng_keep(archive, "next_shift", &q->next_shift);
    throng_keep(archive, "changers", &q->changers);
    attendant_keep(archive, "foreman", at->net->foremen, &q->foreman, q);
    roster_keep(archive, q, NULL);
    throng_keep(archive, "buffered", &q->buffered);
    if (q->buffer)
        throng_keep_entry(archive, "inner_room", &q->inner_room);
    if (!throng_is_restoring(archive))
        return;
    enrol_staff(archive, q);
    if (throng_archive_check(archive, q->census[OFF_DUTY].count >= 0 &&
                                          q->census[OFF_DUTY].count <= q->hired))
        count_those_on_duty(throng_archive_self(archive), q);
}

void post_keep(throng_archive *archive, void *object)
{
    post *named = object;
    queue *q = throng_section_object(named->of);
    throng_handle agent = named->agent;
    if (keep_required_agent(archive, "server", q->line.at.net->servers, &agent))
        throng_archive_check(archive, agent == named->agent);
    keep_terms(archive, named->section, &named->terms);
    keep_times(archive, "spent_in_warmup", named->spent_in_warmup);
    throng_keep(archive, "returns", &named->returns);
    roster_keep(archive, q, named);
}

static void keep_job(throng_archive *archive, server *worker)
{
    worker->job = throng_keep_choice(archive, "job", worker->job, JOB_BLOCKED + 1);
    throng_keep(archive, "started", &worker->started);
    throng_keep(archive, "buffered_at", &worker->buffered_at);
    throng_keep(archive, "leg", &worker->leg);
    station_keep_pointer(archive, "next_stop", &worker->next_stop);
    throng_keep(archive, "ends", &worker->ends);
    throng_keep(archive, "left", &worker->left);
    throng_keep(archive, "job_rank", &worker->job_rank);
    throng_keep(archive, "job_ticket", &worker->job_ticket);
    throng_archive_check(archive, worker->job == JOB_BLOCKED
                                      ? worker->next_stop != NULL
                                      : worker->job == JOB_NONE || worker->hands.item);
}

void server_keep(throng_archive *archive, throng_handle agent, void *state)
{
    server *worker = state;
    if (!carrier_keep(archive, agent, &worker->hands) ||
        !throng_archive_check(archive, worker->hands.home->type == THRONG_NODE_QUEUE))
        return;
    queue *q = (queue *)worker->hands.home;
    if (!throng_archive_check(archive, worker->post ? worker->post->of == q->line.at.section
                                                    : worker->terms == &q->terms))
        return;
    worker->stage = throng_keep_choice(archive, "stage", worker->stage, SERVER_STAGES);
    worker->activity = throng_keep_choice(archive, "activity", worker->activity, ACTIVITIES);
    keep_job(archive, worker);
    throng_keep(archive, "dozing", &worker->dozing);
    throng_keep(archive, "rostered", &worker->rostered);
    throng_keep(archive, "broken", &worker->broken);
    throng_keep(archive, "mechanic_dozing", &worker->mechanic_dozing);
    throng_keep(archive, "since", &worker->since);
    keep_times(archive, "spent", worker->spent);
    /* A named server may have lost a service of its own, and gone back to its queue's. */
    const bool anew = worker->post && throng_section_changed(worker->post->section, "service");
    throng_keep_durations(archive, "services", &worker->services,
                          anew && throng_is_restoring(archive) ? NULL : worker->terms->service);
    if (!throng_is_restoring(archive))
        return;
    q->stuck += worker->job == JOB_BLOCKED;
    q->paused += worker->job == JOB_PAUSED;
    q->rostered_count += worker->rostered && q->terms.shifts.count;
    if (q->managed)
        staff_file_later(q, worker);
}
