/* A blueprint is the text of a model file, written a line at a time. */
#include "throng/blueprint.h"

#include "base/memory_file.h"
#include "base/shortage.h"

#include <locale.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct throng_blueprint {
    memory_file text;
    locale_t plain;
    throng_error failure;
};

static const char NAME[] = "blueprint";

throng_blueprint *throng_blueprint_create(void)
{
    throng_blueprint *plan = calloc(1, sizeof *plan);
    if (!plan)
        return NULL;
    memory_file_open(&plan->text);
    plan->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (plan->text.file && plan->plain)
        return plan;
    throng_blueprint_destroy(plan);
    return NULL;
}

void throng_blueprint_destroy(throng_blueprint *plan)
{
    if (!plan)
        return;
    memory_file_close(&plan->text);
    if (plan->plain)
        freelocale(plan->plain);
    free(plan->text.bytes);
    free(plan);
}

/* A header if there is no key. */
static THRONG_PRINTF(3, 0) void add_line(throng_blueprint *plan, const char *key,
                                         const char *format, va_list arguments)
{
    const locale_t usual = uselocale(plan->plain);
    char *text = NULL;
    const int length = vasprintf(&text, format, arguments);
    uselocale(usual);
    if (length < 0) {
        shortage_refuse(&plan->failure);
        return;
    }
    if (strpbrk(text, "\r\n") || (key && strpbrk(key, "\r\n")))
        throng_error_set(&plan->failure, THRONG_BAD_MODEL,
                         "%s: \"%.*s\" runs over several lines\n  make a call for each", NAME,
                         (int)strcspn(text, "\r\n"), text);
    else if (key)
        fprintf(plan->text.file, "%s = %s\n", key, text);
    else
        fprintf(plan->text.file, "[%s]\n", text);
    free(text);
}

void throng_blueprint_section(throng_blueprint *plan, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (plan)
        add_line(plan, NULL, format, arguments);
    va_end(arguments);
}

void throng_blueprint_key(throng_blueprint *plan, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (plan)
        add_line(plan, key, format, arguments);
    va_end(arguments);
}

const char *throng_blueprint_text(throng_blueprint *plan)
{
    if (plan && (fflush(plan->text.file) != 0 || ferror(plan->text.file)))
        shortage_refuse(&plan->failure);
    return plan && !plan->failure.status ? plan->text.bytes : NULL;
}

throng_model *throng_blueprint_load(throng_blueprint *plan, const throng_load_options *options,
                                    throng_error *error)
{
    static const throng_load_options usual = {0};
    const char *text = throng_blueprint_text(plan);
    if (text)
        return throng_model_parse(NAME, text, plan->text.size, options ? options : &usual, error);
    if (plan)
        *error = plan->failure;
    else
        shortage_refuse(error);
    return NULL;
}
