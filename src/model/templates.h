/* Templates: their parameters, and the headers of their parts, which stay unread until a subnet
 * uses them. Those that return a bool fail the model when it is false. */
#ifndef MODEL_TEMPLATES_H
#define MODEL_TEMPLATES_H

#include "model/document.h"
#include "model/loaded.h"

enum { DEEPEST_SUBNETS = 50, MOST_WRITTEN_OUT = 2 * DOCUMENT_MAX_BYTES };
#define TOO_DEEP "subnets are nested more than 50 deep, which is the limit\n  use fewer levels"
#define TOO_LONG                                                                                   \
    "written out in full, the model would be over 128 MiB, which is the limit\n  use fewer "       \
    "subnets, or shorter values"

typedef struct template_part {
    struct template_part *next;
    const document_section *header;
    span name;                  /* after the dot */
    struct override *overrides; /* whose paths are just a key */
} template_part;

/* What one subnet comes to, with the subnets inside it. Both stop growing past their limits. */
typedef struct {
    size_t sections, bytes;
} bulk;

typedef struct template
{
    const char *name;
    uint32_t line;
    setting *parameters; /* with their defaults */
    size_t parameter_count;
    name_index parameter_names;
    setting entry; /* its key is NULL if there is none */
    template_part *parts, *last_part;

    enum { UNWEIGHED, BEING_WEIGHED, WEIGHED } weighing;
    bulk bulk;
    size_t own_bytes; /* without the subnets inside it */
}
template;

/* The document must last until every subnet has been expanded. */
bool templates_collect(throng_model *model, const document *parsed);
/* Whether a header is that of a template or of one of its parts. */
bool templates_own(const document_section *header);

/* These give NULL or false if there is none, and do not fail the model. */
template *template_find(throng_model *model, span name);
bool template_parameter(throng_model *model, const template *plan, span name, size_t *index);
void templates_offer(const throng_model *model, guess *nearest);
/* Leaves a cause and a cure for a name that is none of its parameters. */
void template_refuse_parameter(const template *plan, span name, throng_error *cause);

/* Works out its bulk, and refuses one that contains itself. */
bool template_weigh(throng_model *model, template *plan);

#endif
