/* Keeping lists of agents, and refusing changes that the state cannot follow. */
#include "network/keeping.h"

#include "network/attendant.h"

bool keep_required_agent(throng_archive *archive, const char *name, const throng_kind *kind,
                         throng_handle *field)
{
    throng_keep_agent(archive, name, kind, field);
    return throng_archive_check(archive, *field);
}

static throng_handle *link_of(throng_agent *self, throng_handle agent, size_t offset)
{
    return (throng_handle *)((char *)throng_state_of(self, agent) + offset);
}

throng_handle keep_chain(throng_archive *archive, const char *name, const throng_kind *kind,
                         throng_handle *first, size_t offset)
{
    throng_agent *self = throng_archive_self(archive);
    const bool restoring = throng_is_restoring(archive);
    size_t count = 0;
    throng_handle last = THRONG_NOBODY;
    for (throng_handle each = *first; each && !restoring; each = *link_of(self, each, offset)) {
        last = each; /* also if the save fails half way, since the run goes on */
        count++;
    }
    throng_handle *link = first;
    for (count = throng_keep_list(archive, name, count); count > 0; count--) {
        throng_handle next = *link;
        throng_keep_next(archive);
        if (!keep_required_agent(archive, "agent", kind, &next) ||
            !throng_archive_check(archive,
                                  !restoring || (next != last && !*link_of(self, next, offset))))
            break;
        if (restoring)
            last = *link = next;
        link = link_of(self, next, offset);
    }
    throng_keep_close(archive);
    return last;
}

void attendant_keep(throng_archive *archive, const char *name, const throng_kind *kind,
                    throng_handle *attendant, void *charge)
{
    throng_keep_agent(archive, name, kind, attendant);
    if (*attendant && throng_is_restoring(archive))
        *(void **)throng_state_of(throng_archive_self(archive), *attendant) = charge;
}

void attendant_check(throng_archive *archive, throng_handle agent, void *state)
{
    (void)agent;
    throng_archive_check(archive, *(void **)state);
}

bool keep_is_same(throng_archive *archive, const char *name, uint64_t value)
{
    uint64_t saved = value;
    throng_keep(archive, name, &saved);
    return saved == value || !throng_archive_check(archive, true);
}

void refuse_change(throng_archive *archive, const throng_section *section, const char *key,
                   const char *cause)
{
    if (throng_is_branching(archive))
        throng_section_error(section, key,
                             "%s\n  leave it as it was, or run the model from the start", cause);
    throng_archive_check(archive, false);
}

void keep_lasting_key(throng_archive *archive, const throng_section *section, const char *key,
                      bool given)
{
    if (!keep_is_same(archive, key, given) && !given)
        refuse_change(archive, section, key,
                      "a restored run can give it another value, but cannot do without it");
}

void keep_founding_key(throng_archive *archive, const throng_section *section, const char *key,
                       bool given)
{
    if (!keep_is_same(archive, key, given))
        refuse_change(archive, section, key,
                      "a restored run can give it another value, but cannot add or remove it");
}
