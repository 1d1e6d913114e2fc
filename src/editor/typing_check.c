/* The copy is edited, sent to a verifier of its own, and put back as it was. */
#include "editor/typing_check.h"

void typing_check_release(typing_check *reader)
{
    if (reader->checker)
        verifier_stop(reader->checker);
    if (reader->copy)
        model_text_destroy(reader->copy);
}

static bool renew_copy(typing_check *reader, const model_text *ini)
{
    if (reader->copy && reader->revision == model_text_revision(ini))
        return true;
    if (reader->copy)
        model_text_destroy(reader->copy);
    reader->copy = model_text_copy(ini);
    reader->revision = model_text_revision(ini);
    return reader->copy;
}

static void send(typing_check *reader, const workbench *bench, const bound_field *bound)
{
    reader->field = bound->hash;
    reader->edits = bound->field.line.edits;
    reader->id = NO_SECTION;
    if (!reader->checker)
        reader->checker = verifier_start(bench->wake, bench->wake_context);
    if (!reader->checker || !renew_copy(reader, bench->ini))
        return;
    const text_section *section = bound_field_section(bench->ini, &bound->place);
    const section_id id = section ? section->id : NO_SECTION;
    model_text_begin(reader->copy, "try");
    if (bound_field_write(bound, reader->copy, &id, section != NULL) &&
        verifier_ask(reader->checker, reader->copy, bench->path)) {
        const text_section *written =
            bound_field_section(reader->copy, &(field_place){.id = id, .kind = bound->place.kind});
        reader->id = written ? written->id : NO_SECTION;
    }
    model_text_abandon(reader->copy);
}

const finding *typing_check_finding(typing_check *reader, const workbench *bench,
                                    const bound_field *bound)
{
    if (!bound->is_dirty || bound->is_due) {
        const text_section *section = bound_field_section(bench->ini, &bound->place);
        return section && bench->found ? verdict_about(bench->found, section->id, bound->place.key)
                                       : NULL;
    }
    if (reader->field != bound->hash || reader->edits != bound->field.line.edits)
        send(reader, bench, bound);
    return reader->id
               ? verdict_about(verifier_latest(reader->checker), reader->id, bound->place.key)
               : NULL;
}
