/* A bounded choice among the next turns of a round. */
#include "engine/leeway.h"

size_t leeway_places(const leeway *choice)
{
    const size_t earned = choice->taken / LEEWAY_TURNS;
    return earned < LEEWAY_MOST ? earned : LEEWAY_MOST;
}

bool leeway_has_room(const leeway *choice)
{
    return choice->count <= leeway_places(choice);
}

void leeway_add(leeway *choice, record *agent, int core)
{
    choice->turns[choice->count++] = (leeway_turn){agent, core, 0};
}

/* Nobody has been overtaken more often than the first. */
static size_t choose(const leeway *choice, int core)
{
    if (choice->turns[0].overtaken < leeway_places(choice))
        for (size_t i = 0; i < choice->count; i++)
            if (choice->turns[i].core == core)
                return i;
    return 0;
}

record *leeway_take(leeway *choice, int core)
{
    if (choice->count == 0)
        return NULL;
    const size_t chosen = choose(choice, core);
    record *agent = choice->turns[chosen].agent;
    for (size_t i = 0; i < chosen; i++)
        choice->turns[i].overtaken++;
    choice->count--;
    for (size_t i = chosen; i < choice->count; i++)
        choice->turns[i] = choice->turns[i + 1];
    choice->taken++;
    return agent;
}
