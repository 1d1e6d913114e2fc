/* Reads INI text into a document. inih splits keys from values; the reader in front of it keeps
 * back what inih would silently spoil: indentation, comments, headers and long values. */
#include "model/document.h"

#include <ini.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    document *parsed;
    const char *path;
    throng_error *error;
    const document_critic *critic; /* NULL if the first fault ends the reading */
    span unread;
    span content; /* of the current line: trimmed, and without its comment */
    uint32_t line;
    bool cut_by_semicolon;
    bool awaits_handler; /* still set after inih has seen the line: it is no `key = value` */
    bool failed;
} reader;

THRONG_PRINTF(2, 3) static bool refuse(reader *in, const char *format, ...)
{
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (in->critic && in->critic->notice)
        in->critic->notice(in->critic->context, in->line, cause);
    in->failed = !in->critic;
    return in->failed &&
           throng_error_set(in->error, THRONG_BAD_MODEL, "%s:%u: %s", in->path, in->line, cause);
}

static bool out_of_memory(reader *in)
{
    in->failed = true;
    return throng_error_set(in->error, THRONG_SYSTEM_FAILURE,
                            "%s: out of memory while reading it\n  free some, or shrink the model",
                            in->path);
}

span document_take_line(span *unread)
{
    span line = {unread->start, 0};
    while (line.length < unread->length && line.start[line.length] != '\n' &&
           line.start[line.length] != '\r')
        line.length++;
    *unread = span_after(*unread, line.length);
    if (span_at(*unread, 0) == '\r')
        *unread = span_after(*unread, 1);
    if (span_at(*unread, 0) == '\n')
        *unread = span_after(*unread, 1);
    return line;
}

static bool opens_comment(char byte)
{
    return byte == ';' || byte == '#';
}

/* The quote that closes the line's value and has only a comment after it, or NULL. */
static const char *closing_quote(span line, size_t before)
{
    size_t sign = 0;
    while (sign < before && line.start[sign] != '=' && line.start[sign] != ':')
        sign++;
    const span value = span_skip_spaces(span_after(line, sign + (sign < before)));
    const char quote = span_at(value, 0);
    for (size_t i = 1; (quote == '"' || quote == '\'') && i < value.length; i++) {
        if (value.start[i] != quote)
            continue;
        const span rest = span_skip_spaces(span_after(value, i + 1));
        if (!rest.length || opens_comment(rest.start[0]))
            return value.start + i;
    }
    return NULL;
}

static size_t comment_from(span line, size_t at)
{
    while (at < line.length && !opens_comment(line.start[at]))
        at++;
    return at;
}

span document_uncommented(span line)
{
    const size_t length = comment_from(line, 0);
    const char *quote = length < line.length ? closing_quote(line, length) : NULL;
    return (span){line.start, quote ? comment_from(line, (size_t)(quote - line.start)) : length};
}

static void advance(reader *in)
{
    const span line = document_take_line(&in->unread);
    const size_t length = document_uncommented(line).length;
    in->line++;
    in->content = span_trim((span){line.start, length});
    in->cut_by_semicolon = span_at(line, length) == ';' &&
                           span_end(in->content) == line.start + length &&
                           span_trim(span_after(line, length + 1)).length;
}

static bool check_header(reader *in, const document_section *section, const char *close)
{
    const span header = section->header;
    if (!close)
        return refuse(in, "the header \"%.*s\" is not closed\n  end it with ]", SHOWN(header));
    if (close + 1 != span_end(header))
        return refuse(in,
                      "\"%.*s\" goes on after its header\n"
                      "  put each key on a line of its own, and start a comment with ; or #",
                      SHOWN(header));
    return (section->kind.length && span_path(section->name).length == section->name.length) ||
           refuse(in,
                  "%.*s is not a kind and a name\n"
                  "  write [KIND NAME], as in [queue front_desk]; a name is letters, digits and _",
                  SHOWN(header));
}

static void add_section(reader *in, bool is_legible)
{
    const span header = in->content;
    const char *close = memchr(header.start, ']', header.length);
    const span inside = span_trim(span_between(header.start + 1, close ? close : span_end(header)));
    const span kind = span_name(inside);
    const document_section section = {.header = header,
                                      .kind = kind,
                                      .name = span_skip_spaces(span_after(inside, kind.length)),
                                      .line = in->line,
                                      .first_entry = (uint32_t)in->parsed->entries.count};
    if (is_legible)
        check_header(in, &section, close);
    if (in->failed)
        return;
    if (in->parsed->sections.count == DOCUMENT_MAX_SECTIONS) {
        in->critic = NULL;
        refuse(in, "there are more than 1,000,000 sections, which is the limit\n"
                   "  split the model");
    } else if (!ARRAY_PUSH(in->parsed->sections, section)) {
        out_of_memory(in);
    }
}

static void refuse_unhandled(reader *in)
{
    if (in->awaits_handler)
        refuse(in,
               "\"%.*s\" is neither a header nor a key with a value\n"
               "  write `key = value` on one line, and start a comment with ; or #",
               SHOWN(in->content));
    in->awaits_handler = false;
}

/* Writes as much of the line as fits, without any padding that would push its sign out. */
static void abridge(span line, char *buffer, size_t size)
{
    const span first = span_name(line);
    const span rest = span_skip_spaces(span_after(line, first.length));
    const bool padded = span_at(rest, 0) == '=' || span_at(rest, 0) == ':';
    const span head = padded ? first : line;
    const span tail = {rest.start, padded ? rest.length : 0};
    const size_t kept = head.length < size ? head.length : size - 1;
    const size_t added = tail.length < size - kept ? tail.length : size - kept - 1;
    memcpy(buffer, head.start, kept);
    memcpy(buffer + kept, tail.start, added);
    buffer[kept + added] = '\0';
}

/* Gives inih the start of the next line that should be a `key = value`. */
static char *feed_line(char *buffer, int size, void *stream)
{
    reader *in = stream;
    refuse_unhandled(in);
    while (!in->failed && in->unread.length) {
        advance(in);
        if (!in->content.length)
            continue;
        const bool is_legible =
            span_is_utf8(in->content) ||
            refuse(in, "this line is not UTF-8 text\n  save the file with the encoding UTF-8");
        if (in->content.start[0] == '[') {
            add_section(in, is_legible);
        } else if (is_legible) {
            /* Not all of it: a full buffer makes inih ask for the rest of the line. */
            abridge(in->content, buffer, (size_t)size / 2);
            in->awaits_handler = true;
            return buffer;
        }
    }
    return NULL;
}

static int add_entry(void *user, const char *header, const char *key, const char *cut_value)
{
    (void)header;
    (void)cut_value;
    reader *in = user;
    const span from_sign = span_skip_spaces(span_after(in->content, strlen(key)));
    const document_entry entry = {.key = span_trim((span){in->content.start, strlen(key)}),
                                  .value = span_skip_spaces(span_after(from_sign, 1)),
                                  .line = in->line,
                                  .cut_by_semicolon = in->cut_by_semicolon};
    if (!entry.key.length)
        return false;
    in->awaits_handler = false;
    if (!in->parsed->sections.count)
        return refuse(in,
                      "the key \"%.*s\" comes before any section\n"
                      "  put a header such as [run] above it",
                      SHOWN(entry.key));
    if (!ARRAY_PUSH(in->parsed->entries, entry))
        return out_of_memory(in);
    in->parsed->sections.items[in->parsed->sections.count - 1].entry_count++;
    return true;
}

bool document_salvage(document *parsed, const char *path, span text, const document_critic *critic,
                      throng_error *error)
{
    *parsed = (document){0};
    if (text.length > DOCUMENT_MAX_BYTES)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "%s: it is larger than 64 MiB, which is the limit for a model\n"
                                "  check that this is the right file, or split the model",
                                path);
    if (memchr(text.start, '\0', text.length))
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "%s:1: this is not UTF-8 text, but UTF-16 or a binary file\n"
                                "  save the model as plain text with the encoding UTF-8",
                                path);

    reader in = {.parsed = parsed, .path = path, .error = error, .critic = critic, .unread = text};
    if (ini_parse_stream(feed_line, &in, add_entry, &in) < 0)
        return out_of_memory(&in);
    refuse_unhandled(&in);
    parsed->line_count = in.line;
    return !in.failed;
}

bool document_parse(document *parsed, const char *path, span text, throng_error *error)
{
    return document_salvage(parsed, path, text, NULL, error);
}

void document_free(document *parsed)
{
    free(parsed->sections.items);
    free(parsed->entries.items);
    *parsed = (document){0};
}
