/* Finds the words of a model text that name sections, by the rules that loading follows. */
#ifndef EDITOR_MENTIONS_H
#define EDITOR_MENTIONS_H

#include "editor/scopes.h"

typedef enum {
    MENTION_ITEM,    /* a reference, or an item of a list */
    MENTION_MEMBER,  /* after a key's dot, as in route.north */
    MENTION_FORMULA, /* read by a formula */
    MENTION_ADDRESS  /* what a line of [set] changes */
} mention_role;

/* One word. In north.booth.length, north is a mention, and booth is another. */
typedef struct {
    const text_section *section;
    const text_entry *entry;
    const throng_key_def *key; /* a parameter has that of its use; an address has none */
    mention_role role;
    span phrase; /* the item with its number, or the whole dotted name */
    span word;
    bool is_first;               /* of its phrase */
    const text_section *target;  /* NULL if it is a parameter */
    const text_entry *parameter; /* of the template that the section is a part of */
} mention;

/* Set `ini` and perhaps `thorough`, and zero the rest. It lasts until the next edit. */
typedef struct {
    const model_text *ini;
    bool thorough; /* it looks for parts behind parameters too, as in out.booth, which is slower */
    struct parameter_use *uses; /* for each entry, once one is needed */
    int depth;
} mention_reader;

typedef void mention_visitor(void *context, const mention *found);

void mentions_in_entry(mention_reader *index, const text_section *section, const text_entry *entry,
                       mention_visitor *visit, void *context);
/* In file order. */
void mentions_in_all(mention_reader *index, mention_visitor *visit, void *context);
void mention_reader_free(mention_reader *index);

/* The key that a template's parameter ends up in, or NULL if none that can name a section. */
const throng_key_def *parameter_key(mention_reader *index, const text_section *plan,
                                    const text_entry *parameter);
/* Some schedules take one too. */
bool key_takes_formula(const throng_key_def *key);
/* Whether a formula of that key could read the section by its name alone. */
bool key_reads_bare(const throng_key_def *key, const text_section *section);
/* Moves past the next run of letters, digits and _. False if there is none. */
bool take_next_name(span *text, span *name);
/* Whether the word could be read as a unit. */
bool word_is_unit(span word);

#endif
