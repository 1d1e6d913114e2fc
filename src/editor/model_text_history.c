/* The edits that lead back and forth from a model text's present state, in steps of undo. */
#include "editor/model_text_state.h"

#include <stdlib.h>
#include <string.h>

static void edit_free(edit *dropped)
{
    free(dropped->other_way);
    free(dropped->deed);
}

static void forget_undone(model_text *ini)
{
    while (ini->history.count > ini->done)
        edit_free(&ini->history.items[--ini->history.count]);
}

static void forget_shelved(model_text *ini)
{
    while (ini->shelved.count)
        edit_free(&ini->shelved.items[--ini->shelved.count]);
}

void model_text_free_history(model_text *ini)
{
    ini->done = 0;
    forget_undone(ini);
    forget_shelved(ini);
    free(ini->shelved.items);
    free(ini->history.items);
    free(ini->marks.items);
    free(ini->pair_deed);
}

static void shelve_undone(model_text *ini)
{
    const size_t count = ini->history.count - ini->done;
    if (!count)
        return;
    forget_shelved(ini);
    if (ini->depth && ARRAY_RESERVE(ini->shelved, count)) {
        memcpy(ini->shelved.items, ini->history.items + ini->done, count * sizeof(edit));
        ini->shelved.count = count;
        ini->shelved_at = ini->history.count = ini->done;
    }
    forget_undone(ini);
}

static void restore_shelved(model_text *ini)
{
    if (!ini->shelved.count || ini->history.count != ini->shelved_at)
        return;
    memcpy(ini->history.items + ini->shelved_at, ini->shelved.items,
           ini->shelved.count * sizeof(edit));
    ini->history.count += ini->shelved.count;
    ini->shelved.count = 0;
}

static bool insert_move(model_text *ini, const text_splice *splices, size_t count)
{
    if (!ARRAY_RESERVE(ini->history, ini->history.count + 1))
        return model_text_lack_memory(ini);
    reversal *back = model_text_advance(ini, splices, count, NULL);
    if (!back)
        return false;
    edit *place = ini->history.items + ini->done;
    memmove(place + 1, place, (ini->history.count++ - ini->done++) * sizeof *place);
    *place = (edit){back, .home = ini->home, .is_move = true};
    return true;
}

bool model_text_splice(model_text *ini, const text_splice *splices, size_t count, const char *deed)
{
    if (ini->is_moving)
        return insert_move(ini, splices, count);
    const bool opens_step = !ini->pair_has_step || !ini->done;
    edit made = {.deed = opens_step ? strdup(ini->pair_deed ? ini->pair_deed : deed) : NULL,
                 .home = ini->home};
    if ((opens_step && !made.deed) || !ARRAY_RESERVE(ini->history, ini->done + 1))
        model_text_lack_memory(ini);
    else
        made.other_way = model_text_advance(ini, splices, count, NULL);
    if (!made.other_way) {
        free(made.deed);
        return false;
    }
    shelve_undone(ini);
    ini->history.items[ini->done++] = made;
    ini->history.count = ini->done;
    ini->pair_has_step = ini->depth > 0;
    return true;
}

static bool flip(model_text *ini, size_t index)
{
    edit *made = &ini->history.items[index];
    const reversal *way = made->other_way;
    reversal *back = model_text_advance(ini, way->splices, way->count, way->ids);
    if (!back)
        return false;
    free(made->other_way);
    made->other_way = back;
    ini->done = index < ini->done ? index : index + 1;
    return true;
}

/* ---- Moves ---- */

/* How many edits come before the moves that end at an index. */
static size_t before_moves(const model_text *ini, size_t index)
{
    while (index && ini->history.items[index - 1].is_move)
        index--;
    return index;
}

static bool drop_moves(model_text *ini, size_t kept)
{
    while (ini->done > kept) {
        if (!flip(ini, ini->done - 1))
            return false;
        edit *place = ini->history.items + ini->done;
        edit_free(place);
        memmove(place, place + 1, (--ini->history.count - ini->done) * sizeof *place);
    }
    return true;
}

size_t model_text_home(const model_text *ini)
{
    return ini->done ? ini->history.items[ini->done - 1].home : 0;
}

bool model_text_move(model_text *ini, size_t home, bool (*make)(void *context), void *context)
{
    const size_t left = ini->home, done = ini->done;
    ini->home = home;
    ini->is_moving = true;
    const bool moved = make(context);
    ini->is_moving = false;
    if (!moved) {
        drop_moves(ini, done);
        ini->home = left;
    }
    return moved;
}

/* ---- Steps ---- */

void model_text_begin(model_text *ini, const char *deed)
{
    if (ini->marks.count == ini->depth && !ARRAY_PUSH(ini->marks, ini->done))
        model_text_lack_memory(ini);
    if (ini->depth++ == 0)
        ini->pair_deed = strdup(deed);
}

void model_text_end(model_text *ini)
{
    ini->depth -= ini->depth > 0;
    if (ini->marks.count > ini->depth)
        ini->marks.count = ini->depth;
    if (ini->depth)
        return;
    forget_shelved(ini);
    free(ini->pair_deed);
    ini->pair_deed = NULL;
    ini->pair_has_step = false;
}

void model_text_abandon(model_text *ini)
{
    const bool is_marked = ini->depth && ini->marks.count == ini->depth;
    const size_t mark = is_marked ? ini->marks.items[ini->depth - 1] : ini->done;
    while (ini->done > mark && flip(ini, ini->done - 1)) {
        ini->pair_has_step &= !ini->history.items[ini->done].deed;
        forget_undone(ini);
    }
    restore_shelved(ini);
    model_text_end(ini);
}

bool model_text_conclude(model_text *ini, bool done)
{
    (done ? model_text_end : model_text_abandon)(ini);
    return done;
}

/* That of the step that an edit belongs to. */
static const char *deed_of(const model_text *ini, size_t index)
{
    while (ini->history.items[index].is_move)
        index++;
    while (!ini->history.items[index].deed)
        index--;
    return ini->history.items[index].deed;
}

const char *model_text_undoable(const model_text *ini)
{
    const size_t done = before_moves(ini, ini->done);
    return done ? deed_of(ini, done - 1) : NULL;
}

const char *model_text_redoable(const model_text *ini)
{
    return ini->done < ini->history.count ? deed_of(ini, ini->done) : NULL;
}

/* Whether a step ends with the edits that are done. */
static bool is_between_steps(const model_text *ini)
{
    const edit *next = ini->history.items + ini->done;
    return before_moves(ini, ini->done) == ini->done &&
           (ini->done == ini->history.count || next->deed || next->is_move);
}

bool model_text_undo(model_text *ini)
{
    if (!model_text_undoable(ini))
        return model_text_refuse(ini, "there is nothing to undo\n  this is how it was opened");
    ini->pair_has_step = false;
    if (!drop_moves(ini, before_moves(ini, ini->done)))
        return false;
    while (flip(ini, ini->done - 1))
        if (is_between_steps(ini))
            return true;
    return false;
}

bool model_text_redo(model_text *ini)
{
    if (ini->done == ini->history.count)
        return model_text_refuse(ini, "there is nothing to redo\n  redo follows an undo");
    ini->pair_has_step = false;
    if (!drop_moves(ini, before_moves(ini, ini->done)))
        return false;
    while (flip(ini, ini->done))
        if (is_between_steps(ini))
            return true;
    return false;
}
