/* The script's rings, and the compiler, which merges early starts with the changes of state. */
#include "animation/script.h"

#include <stdlib.h>

enum { PROGRAM_CAPACITY = 2 * SCRIPT_CAPACITY };

bool script_make(script *text, const throng_scenery *scenery)
{
    *text = (script){.scenery = scenery,
                     .ring = calloc(SCRIPT_CAPACITY, sizeof(sequence)),
                     .program = calloc(PROGRAM_CAPACITY, sizeof(instruction))};
    return text->ring && text->program;
}

void script_release(script *text)
{
    free(text->ring);
    free(text->program);
    *text = (script){0};
}

void script_write(script *text, const cue *next)
{
    script_at(text, text->written++)->shows = *next;
}

void script_rewind(script *text, edit_rules rules, anchor from)
{
    text->rules = rules;
    text->pen = from;
    text->compiled = text->edited = text->set_out = text->played;
    text->executed = text->instructions;
    text->unresolved = false;
}

static void emit(script *text, double time, uint64_t index, instruction_type type)
{
    text->program[text->instructions++ % PROGRAM_CAPACITY] = (instruction){time, index, type};
}

static const sequence *next_to_set_out(script *text)
{
    for (; text->set_out < text->edited; text->set_out++)
        if (script_at(text, text->set_out)->kind == SEQUENCE_RIGHT_BOUNDED)
            return script_at(text, text->set_out);
    return NULL;
}

void script_compile(script *text, double frontier)
{
    if (text->unresolved && script_at(text, text->open)->start < frontier)
        text->unresolved = false;
    while (text->compiled < text->edited) {
        const sequence *early = next_to_set_out(text), *due = script_at(text, text->compiled);
        const bool sets_out = early && (early == due || early->start < due->instant);
        const double time = sets_out ? early->start : due->instant;
        if (time >= frontier)
            return;
        if (sets_out)
            emit(text, time, text->set_out++, INSTRUCTION_SET_OUT);
        else
            emit(text, time, text->compiled++, INSTRUCTION_HAPPEN);
    }
}

const instruction *script_peek(const script *text)
{
    return text->executed < text->instructions ? &text->program[text->executed % PROGRAM_CAPACITY]
                                               : NULL;
}

void script_pop(script *text)
{
    text->played += script_peek(text)->type == INSTRUCTION_HAPPEN;
    text->executed++;
}
