/* Holds the place of what is not written yet, so that the window links. */
#include "editor/panes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN
verifier *verifier_start(void (*wake)(void *context), void *context)
{
    static char vacant;
    return (void *)&vacant;
}

void verifier_stop(verifier *checker)
{
}

bool verifier_ask(verifier *checker, const manuscript *script, const char *path)
{
    return true;
}

const verdict *verifier_latest(verifier *checker)
{
    static verdict none;
    return &none;
}

const finding *verdict_about(const verdict *found, passage_id id, const char *key)
{
    return NULL;
}

// NOLINTEND
