/* Finds a model's data files, reads them as text, and remembers which they were. */
#include "model/data_file.h"

#include "base/path.h"
#include "model/document.h"
#include "model/loaded.h"

#include <errno.h>
#include <iconv.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { READ_SIZE = 16 << 10, MOST_UTF8_PER_BYTE = 3 };

bool file_read_bounded(const char *path, file_bytes *content)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    bool read = true;
    while (read && !feof(file) && content->count <= DOCUMENT_MAX_BYTES) {
        read = ARRAY_RESERVE(*content, content->count + READ_SIZE);
        if (read)
            content->count += fread(content->items + content->count, 1, READ_SIZE, file);
        read = read && !ferror(file);
    }
    const int reason = errno;
    fclose(file);
    errno = reason;
    return read;
}

bool file_fault_is_ours(int reason)
{
    return reason == ENOMEM || reason == EIO || reason == EMFILE || reason == ENFILE;
}

bool data_file_refuse(compilation *job, const data_file *file, uint32_t line, const char *format,
                      ...)
{
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    /* A quoted cell can hold anything, and the message goes to a terminal. */
    const char *cure = strstr(cause, "\n  ");
    for (char *at = cause; *at; at++)
        if (at != cure && ((unsigned char)*at < ' ' || *at == '\x7F'))
            *at = ' ';
    return compilation_refuse(job, "%s:%u: %s", file->path, line, cause);
}

static const char *path_beside_model(throng_model *model, const char *name)
{
    const int folder = (int)path_folder_length(model->path);
    if (!folder || name[0] == '/')
        return name;
    const size_t size = (size_t)folder + strlen(name) + 1;
    char *path = ARENA_NEW(&model->memory, char, size);
    if (path)
        snprintf(path, size, "%.*s%s", folder, model->path, name);
    return path;
}

static bool load(compilation *job, data_file *file)
{
    file_bytes content = {0};
    const bool read = file_read_bounded(file->path, &content);
    const int reason = errno;
    const bool fits = content.count <= DOCUMENT_MAX_BYTES;
    if (read && fits)
        file->source.bytes = span_copy(&job->model->memory, (span){content.items, content.count});
    file->source.size = content.count;
    free(content.items);

    char words[128];
    if (!read && file_fault_is_ours(reason))
        return model_fail(job->model, THRONG_SYSTEM_FAILURE,
                          "cannot read %s: %s\n  try again when the system has recovered",
                          file->path, strerror_r(reason, words, sizeof words));
    if (!read)
        return compilation_refuse(
            job,
            "cannot read %s: %s\n"
            "  put the data file beside the model, or give its path from there",
            file->path, strerror_r(reason, words, sizeof words));
    if (!fits)
        return compilation_refuse(job,
                                  "%s is larger than 64 MiB, which is the limit for a data file\n"
                                  "  save only the columns and rows that the model needs",
                                  file->path);
    return true;
}

static bool fetch(compilation *job, data_file *file)
{
    const throng_model *model = job->model;
    for (size_t i = 0; i < model->given_file_count; i++) {
        if (strcmp(model->given_files[i].name, file->source.name) == 0) {
            file->source = model->given_files[i];
            return true;
        }
    }
    if (!model->sealed)
        return load(job, file);
    return compilation_refuse(job, "%s was not stored with the model\n  store the two together",
                              file->source.name);
}

static bool starts_with(span text, const char *bytes)
{
    return text.length >= strlen(bytes) && memcmp(text.start, bytes, strlen(bytes)) == 0;
}

/* Leaves no text if the bytes are not in the encoding. */
static bool convert(compilation *job, const char *encoding, span *text)
{
    size_t unread = text->length;
    size_t room = MOST_UTF8_PER_BYTE * unread;
    char *from = (char *)text->start;
    char *to = ARENA_NEW(&job->model->memory, char, room);
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return compilation_out_of_memory(job);
    const char *start = to;
    const bool converted = to && iconv(converter, &from, &unread, &to, &room) != (size_t)-1;
    iconv_close(converter);
    *text = converted ? span_between(start, to) : (span){0};
    return start || compilation_out_of_memory(job);
}

/* Spreadsheets save "CSV UTF-8", "Unicode text" and plain "CSV". */
bool data_file_decode(compilation *job, data_file *file)
{
    if (file->text.start)
        return true;
    span text = {file->source.bytes, file->source.size};
    const bool wide = starts_with(text, "\xFF\xFE") || starts_with(text, "\xFE\xFF");
    if (!span_is_utf8(text) && !convert(job, wide ? "UTF-16" : "WINDOWS-1252", &text))
        return false;
    if (!text.start || memchr(text.start, '\0', text.length))
        return data_file_refuse(job, file, 1,
                                "this is a workbook, or text in an encoding that is not known\n"
                                "  save the sheet as \"CSV UTF-8\"");
    file->text = span_after(text, starts_with(text, "\uFEFF") ? strlen("\uFEFF") : 0);
    return true;
}

data_file *data_file_fetch(compilation *job, span name)
{
    throng_model *model = job->model;
    data_file **link = &model->data_files;
    for (; *link; link = &(*link)->next)
        if (strlen((*link)->source.name) == name.length && starts_with(name, (*link)->source.name))
            return *link;

    data_file *file = ARENA_NEW(&model->memory, data_file, 1);
    if (!file || !(file->source.name = span_copy(&model->memory, name)) ||
        !(file->path = path_beside_model(model, file->source.name))) {
        compilation_out_of_memory(job);
        return NULL;
    }
    if (!fetch(job, file))
        return NULL;
    if (!file->source.bytes) {
        compilation_out_of_memory(job);
        return NULL;
    }
    return *link = file;
}

data_file *data_file_open(compilation *job, span name)
{
    data_file *file = data_file_fetch(job, name);
    return file && data_file_decode(job, file) ? file : NULL;
}

const throng_data_file *throng_model_data_file(const throng_model *model, size_t index)
{
    const data_file *file = model->data_files;
    for (; file && index; index--)
        file = file->next;
    return file ? &file->source : NULL;
}
