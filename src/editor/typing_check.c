/* The copy is edited, sent to a verifier of its own, and put back as it was. */
#include "editor/typing_check.h"

void typing_check_release(typing_check *reader)
{
    if (reader->checker)
        verifier_stop(reader->checker);
    if (reader->copy)
        manuscript_destroy(reader->copy);
}

static bool renew_copy(typing_check *reader, const manuscript *script)
{
    if (reader->copy && reader->revision == manuscript_revision(script))
        return true;
    if (reader->copy)
        manuscript_destroy(reader->copy);
    reader->copy = manuscript_copy(script);
    reader->revision = manuscript_revision(script);
    return reader->copy;
}

static void send(typing_check *reader, const workbench *bench, const bound_field *bound)
{
    reader->field = bound->hash;
    reader->edits = bound->field.line.edits;
    reader->id = NO_PASSAGE;
    if (!reader->checker)
        reader->checker = verifier_start(bench->wake, bench->wake_context);
    if (!reader->checker || !renew_copy(reader, bench->script))
        return;
    const passage *section = bound_field_section(bench->script, &bound->place);
    const passage_id id = section ? section->id : NO_PASSAGE;
    manuscript_begin(reader->copy, "try");
    if (bound_field_write(bound, reader->copy, &id, section != NULL) &&
        verifier_ask(reader->checker, reader->copy, bench->path)) {
        const passage *written =
            bound_field_section(reader->copy, &(field_place){.id = id, .kind = bound->place.kind});
        reader->id = written ? written->id : NO_PASSAGE;
    }
    manuscript_abandon(reader->copy);
}

const finding *typing_check_finding(typing_check *reader, const workbench *bench,
                                    const bound_field *bound)
{
    if (!bound->is_dirty || bound->is_due) {
        const passage *section = bound_field_section(bench->script, &bound->place);
        return section && bench->found ? verdict_about(bench->found, section->id, bound->place.key)
                                       : NULL;
    }
    if (reader->field != bound->hash || reader->edits != bound->field.line.edits)
        send(reader, bench, bound);
    return reader->id
               ? verdict_about(verifier_latest(reader->checker), reader->id, bound->place.key)
               : NULL;
}
