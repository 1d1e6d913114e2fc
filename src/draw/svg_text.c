/* Writes <text> elements, in which whatever a name holds stays character data. */
#include "draw/svg_text.h"

#include <string.h>

void svg_text_escape(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(file, "&#%d;", *text);
        else
            putc(*text, file);
    }
}

void svg_text_add(void *elements, cairo_t *cr, const text_line *line)
{
    if (line->width <= 0 || !cairo_in_clip(cr, line->width / 2, -line->size / 3))
        return;
    cairo_matrix_t place;
    cairo_get_matrix(cr, &place);
    fprintf(elements,
            "<text transform=\"matrix(%g %g %g %g %g %g)\" font-size=\"%g\" textLength=\"%g\">",
            place.xx, place.yx, place.xy, place.yy, place.x0, place.y0, line->size, line->width);
    svg_text_escape(elements, line->text);
    fputs("</text>\n", elements);
}

void svg_text_merge(FILE *file, const char *document, const char *elements)
{
    /* cairo numbers the page by how many surfaces the process has made before. */
    static const char PAGE[] = "</defs>\n<g id=\"surface";
    const char *end = strrchr(document, '<'), *page = strstr(document, PAGE);
    if (page) {
        const char *number = page + strlen(PAGE);
        fwrite(document, 1, (size_t)(number - document), file);
        document = number + strspn(number, "0123456789");
    }
    fwrite(document, 1, (size_t)(end - document), file);
    fprintf(file, "<g font-family=\"sans-serif\" fill-opacity=\"0\">\n%s</g>\n%s", elements, end);
}
