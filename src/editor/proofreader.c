/* The copy is edited, sent to a verifier of its own, and put back as it was. */
#include "editor/proofreader.h"

void proofreader_release(proofreader *reader)
{
    if (reader->checker)
        verifier_stop(reader->checker);
    if (reader->copy)
        manuscript_destroy(reader->copy);
}

static bool renew_copy(proofreader *reader, const manuscript *script)
{
    if (reader->copy && reader->revision == manuscript_revision(script))
        return true;
    if (reader->copy)
        manuscript_destroy(reader->copy);
    throng_error error = {0};
    reader->copy = manuscript_create(manuscript_text(script), manuscript_kinds(script), &error);
    reader->revision = manuscript_revision(script);
    return reader->copy;
}

static void send(proofreader *reader, const workbench *bench, const blank *gap)
{
    reader->blank = gap->hash;
    reader->edits = gap->field.line.edits;
    reader->id = NO_PASSAGE;
    if (!reader->checker)
        reader->checker = verifier_start(bench->wake, bench->wake_context);
    if (!reader->checker || !renew_copy(reader, bench->script))
        return;
    const passage *section = blank_section(bench->script, &gap->place);
    const passage_id id =
        section ? manuscript_holding(reader->copy, section->line)->id : NO_PASSAGE;
    manuscript_begin(reader->copy, "try");
    if (blank_write(gap, reader->copy, &id, section != NULL) &&
        verifier_ask(reader->checker, reader->copy, bench->path)) {
        const passage *written =
            blank_section(reader->copy, &(blank_place){.id = id, .kind = gap->place.kind});
        reader->id = written ? written->id : NO_PASSAGE;
    }
    manuscript_abandon(reader->copy);
}

const finding *proofreader_finding(proofreader *reader, const workbench *bench, const blank *gap)
{
    if (!gap->is_dirty || gap->is_due) {
        const passage *section = blank_section(bench->script, &gap->place);
        return section && bench->found ? verdict_about(bench->found, section->id, gap->place.key)
                                       : NULL;
    }
    if (reader->blank != gap->hash || reader->edits != gap->field.line.edits)
        send(reader, bench, gap);
    return reader->id ? verdict_about(verifier_latest(reader->checker), reader->id, gap->place.key)
                      : NULL;
}
