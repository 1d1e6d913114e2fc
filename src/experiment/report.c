/* The frame of a report: its style, its figures, and the sections that all reports end with. */
#include "experiment/report.h"

#include "draw/svg_text.h"
#include "experiment/resolved_model.h"
#include "model/data_file.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_MODEL_SHOWN = 64 << 10 };

static const char STYLE[] =
    "body{font:15px/1.5 system-ui,'Segoe UI',Helvetica,Arial,sans-serif;color:#1c2430;"
    "background:#fff;max-width:1120px;margin:0 auto;padding:40px 28px 56px}\n"
    "h1{font-size:30px;line-height:1.2;margin:0 0 6px;overflow-wrap:anywhere}\n"
    "h2{font-size:19px;margin:44px 0 14px;padding-bottom:6px;border-bottom:1px solid #d9dee5}\n"
    "p{margin:8px 0;max-width:60em}a{color:#0067a3;text-decoration:none}\n"
    ".lead{font-size:17px;color:#46515f}.note,figcaption,footer,dt,small{color:#5b6675;"
    "font-size:13px}\n"
    ".alert{background:#fff4ea;border-left:4px solid #d55e00;padding:10px 14px;max-width:none;"
    "white-space:pre-wrap;overflow-wrap:anywhere}\n"
    "dl{display:flex;flex-wrap:wrap;gap:12px 44px;margin:20px 0;padding:14px 20px;"
    "background:#f3f6f9;border-radius:8px}dd{margin:0;font-size:17px;font-weight:600}\n"
    ".figures{display:flex;flex-wrap:wrap;gap:26px 32px;margin:20px "
    "0}.figures:empty{display:none}figure{margin:0;width:540px;"
    "max-width:100%;break-inside:avoid}figure.wide{width:100%}\n"
    "img{display:block;width:100%;max-width:900px}img.scene{max-width:none;border-radius:8px}"
    "figcaption{margin-top:6px;overflow-wrap:anywhere}figcaption b{color:#1c2430}\n"
    ".table{overflow-x:auto;margin:16px 0}table{border-collapse:collapse;font-size:13.5px;"
    "font-variant-numeric:tabular-nums;border-top:2px solid #1c2430;border-bottom:2px solid "
    "#1c2430}\n"
    "th,td{padding:4px 10px;text-align:right;white-space:nowrap}thead "
    "th{white-space:normal;border-bottom:1px solid "
    "#1c2430;vertical-align:bottom}.sure{font-weight:700}\n"
    ".text{text-align:left}td.prose{text-align:left;white-space:pre-wrap}"
    "tbody tr:nth-child(even){background:#f6f8fa}\n"
    ".values{columns:300px;column-gap:40px;font-size:13.5px;margin:16px 0}.values div{display:flex;"
    "justify-content:space-between;gap:12px;padding:3px 0;border-bottom:1px solid #eceff3;"
    "break-inside:avoid;overflow-wrap:anywhere}.values b{font-weight:400;white-space:nowrap}\n"
    "pre{font:13px/1.45 ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace;background:"
    "#f3f6f9;padding:12px 16px;border-radius:8px;white-space:pre-wrap;overflow-wrap:anywhere}\n"
    "summary{cursor:pointer;color:#0067a3}ul{padding-left:20px}footer{margin-top:44px}\n";

caption caption_of(const char *format, ...)
{
    caption made;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    return made;
}

caption caption_with_unit(const char *name, const char *unit)
{
    return unit && *unit ? caption_of("%s (%s)", name, unit) : caption_of("%s", name);
}

caption caption_of_estimate(double mean, double ci95)
{
    const numeral centre = numeral_within(mean, ci95);
    return isnan(mean + ci95) ? caption_of("%s", centre.text)
                              : caption_of("%s ± %s", centre.text, numeral_within(ci95, ci95).text);
}

void report_put(report *out, const char *markup, ...)
{
    FILE *file = out->page.file;
    va_list arguments;
    va_start(arguments, markup);
    for (const char *slot = NULL; file && (slot = strstr(markup, "%s")); markup = slot + 2) {
        fwrite(markup, 1, (size_t)(slot - markup), file);
        svg_text_escape(file, va_arg(arguments, const char *));
    }
    va_end(arguments);
    if (file)
        fputs(markup, file);
}

void report_open(report *out, const char *folder, const char *title, throng_error *error)
{
    *out = (report){.folder = folder, .error = error};
    if (!memory_file_open(&out->page))
        return;
    fprintf(out->page.file,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<style>\n%s</style>\n",
            STYLE);
    report_put(out, "<title>%s</title>\n</head>\n<body>\n<h1>%s</h1>\n", title, title);
}

void report_fact(report *out, const char *name, const char *value)
{
    report_put(out, "<div><dt>%s</dt><dd>%s</dd></div>\n", name, value);
}

/* ---- Figures ---- */

static void put_base64(FILE *file, const unsigned char *bytes, size_t size)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? bytes[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? DIGITS[group >> (18 - 6 * i) & 63] : '=', file);
    }
}

/* It leaves the caption open. */
static void put_figure(report *out, bool wide, bool is_scene, const memory_file *image,
                       const char *legend)
{
    report_put(out, "<figure%s><img%s alt=\"%s\" src=\"data:image/%s;base64,",
               wide ? " class=wide" : "", is_scene ? " class=scene" : "", legend,
               is_scene ? "png" : "svg+xml");
    if (out->page.file)
        put_base64(out->page.file, (const unsigned char *)image->bytes, image->size);
    report_put(out, "\">\n<figcaption><b>Figure %s.</b> %s",
               numeral_full((double)++out->figures).text, legend);
}

static memory_file *write_plate(report *out, const char *path, const plate *shown,
                                snapshot_format format, memory_file *drawn)
{
    if (memory_file_open(drawn) && !snapshot_put_page(drawn->file, plate_page(shown), format))
        memory_file_close(drawn); /* so that the next closing fails */
    folder_put_gathered(out->folder, path, drawn, out->error);
    return drawn;
}

void report_plate(report *out, const char *name, const plate *shown, const char *legend)
{
    enum { LONGEST_NAME = 200 };
    const caption stem = strlen(name) > LONGEST_NAME
                             ? caption_of(REPORT_PLOTS "/figure-%zu", out->figures + 1)
                             : caption_of(REPORT_PLOTS "/%s", name);
    const caption svg = caption_of("%s.svg", stem.text), pdf = caption_of("%s.pdf", stem.text);
    memory_file drawn;
    free(write_plate(out, pdf.text, shown, SNAPSHOT_PDF, &drawn)->bytes);
    write_plate(out, svg.text, shown, SNAPSHOT_SVG, &drawn);
    put_figure(out, plate_is_wide(shown), false, &drawn, legend);
    report_put(out,
               " <a href=\"%s\">SVG</a>&nbsp;·&nbsp;<a href=\"%s\">PDF</a></figcaption></figure>\n",
               svg.text, pdf.text);
    free(drawn.bytes);
}

void report_scene(report *out, const char *name, throng_sim *sim, const char *title,
                  const char *legend)
{
    throng_keyframe *frame = throng_keyframe_make(sim);
    memory_file drawn;
    if (memory_file_open(&drawn) && !(frame && snapshot_put(drawn.file, sim, frame, title)))
        memory_file_close(&drawn);
    throng_keyframe_free(frame);
    folder_put_gathered(out->folder, name, &drawn, out->error);
    put_figure(out, true, true, &drawn, legend);
    report_put(out, " <a href=\"%s\">PNG</a></figcaption></figure>\n", name);
    free(drawn.bytes);
}

/* ---- The end ---- */

void report_repeating(report *out, const char *advice, const char *command)
{
    report_put(out, "<h2>To repeat it</h2>\n<p>%s</p>\n<pre>%s</pre>\n", advice, command);
    file_bytes model = {0};
    const bool read =
        file_read_bounded(folder_path(out->folder, RESOLVED_MODEL_NAME).text, &model) &&
        ARRAY_PUSH(model, '\0');
    if (!read && file_fault_is_ours(errno))
        folder_check(out->folder, REPORT_NAME, errno, out->error);
    else if (read && model.count <= MOST_MODEL_SHOWN + 1)
        report_put(out, "<details><summary>The model</summary>\n<pre>%s</pre></details>\n",
                   model.items);
    free(model.items);
    report_put(out, "<h2>Files</h2>\n<ul>\n");
}

void report_files(report *out, const folder_entry *entries, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (folder_has(out->folder, entries[i].name))
            report_put(out, "<li><a href=\"%s\">%s</a>: %s</li>\n", entries[i].name,
                       entries[i].name, entries[i].holds);
}

bool report_publish(report *out)
{
    static const folder_entry own[] = {
        {RESOLVED_MODEL_NAME,
         "the model with its overrides and seed; its data files are beside it"},
        {REPORT_PLOTS, "each plot as SVG and PDF"}};
    rmdir(folder_path(out->folder, REPORT_PLOTS).text); /* only if it is empty */
    report_files(out, own, COUNT_OF(own));
    report_put(out,
               "</ul>\n<footer>Made by throng " THRONG_VERSION ".</footer>\n</body>\n</html>\n");
    folder_put_gathered(out->folder, REPORT_NAME, &out->page, out->error);
    free(out->page.bytes);
    return out->error->status == THRONG_OK;
}
