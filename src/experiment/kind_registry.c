/* Loads plugins, and joins their kinds to the rest. */
#include "experiment/kind_registry.h"

#include "base/array.h"
#include "base/memory_file.h"
#include "base/shortage.h"
#include "experiment/shell_words.h"
#include "model/data_file.h"
#include "throng/plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define HOW_TO_BUILD "cc -shared -fPIC FILE.c $(pkg-config --cflags --libs throng) -o FILE.so"

static struct {
    ARRAY_OF(const throng_section_kind *) own; /* a NULL follows the last */
    ARRAY_OF(const throng_plugin *) plugins;
    const throng_section_kind *const *kinds;
    uint64_t digest;
    char *program;
} known;

static bool add_digest(const char *path, throng_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                                "throng: cannot read %.500s: %m\n  let yourself read it", path);
    Bytef block[1 << 16];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        known.digest = throng_key_of_child(known.digest, crc32_z(0, block, size));
    fclose(file);
    return true;
}

static bool add_words(const char *option, const char *path, throng_error *error)
{
    memory_file words;
    if (memory_file_open(&words)) {
        if (option)
            fprintf(words.file, " %s %s", registry_program(), option);
        shell_words_put(words.file, path);
    }
    char *text = memory_file_take(&words);
    if (!text)
        return shortage_refuse(error);
    free(known.program);
    known.program = memmove(text, text + 1, strlen(text));
    return true;
}

static bool add_kinds(const throng_section_kind *const *more, const char *origin,
                      throng_error *error)
{
    for (; *more; more++)
        if (!ARRAY_PUSH(known.own, *more))
            return shortage_refuse(error);
    if (!ARRAY_PUSH(known.own, NULL))
        return shortage_refuse(error);
    known.own.count--;

    throng_error cause = {0};
    const throng_section_kind *const *kinds = throng_kinds_with(known.own.items, &cause);
    if (!kinds)
        return throng_error_set(error, cause.status, "%.300s: %.700s", origin, cause.message);
    throng_kinds_free(known.kinds);
    known.kinds = kinds;
    return true;
}

bool registry_add_program(const throng_section_kind *const *own, throng_error *error)
{
    char path[PATH_MAX];
    if (!own || !*own)
        return true;
    if (!realpath("/proc/self/exe", path))
        return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                                "throng: cannot find this program's file: %m\n  mount /proc");
    return add_kinds(own, basename(path), error) && add_digest(path, error) &&
           add_words(NULL, path, error);
}

static const throng_plugin *open_plugin(const char *path, const char *full, throng_error *error)
{
    void *library = dlopen(full, RTLD_NOW | RTLD_LOCAL);
    const throng_plugin *plugin = library ? dlsym(library, "throng_plugin_kinds") : NULL;
    if (!library)
        throng_error_set(error, THRONG_BAD_MODEL,
                         "%.300s: cannot load the plugin: %.400s\n"
                         "  build it for this version of throng, with `" HOW_TO_BUILD "`",
                         path, dlerror());
    else if (!plugin)
        throng_error_set(error, THRONG_BAD_MODEL,
                         "%.300s: this is no plugin, as it lacks the symbol throng_plugin_kinds\n"
                         "  add `THRONG_PLUGIN(&your_kind);` to its source",
                         path);
    else if (plugin->abi != THRONG_ABI || plugin->layout != THRONG_LAYOUT)
        throng_error_set(error, THRONG_BAD_MODEL,
                         "%.300s: the plugin was built with other headers, of ABI %u, than throng "
                         "%s, of ABI %d\n  build it again, with `" HOW_TO_BUILD "`",
                         path, plugin->abi, THRONG_VERSION, THRONG_ABI);
    else
        return plugin;
    return NULL;
}

bool registry_add_plugin(const char *path, throng_error *error)
{
    char full[PATH_MAX];
    struct stat file;
    if (!realpath(path, full) || stat(full, &file) != 0)
        return throng_error_set(
            error, file_fault_is_ours(errno) ? THRONG_SYSTEM_FAILURE : THRONG_BAD_MODEL,
            "%.500s: cannot read the plugin: %m\n"
            "  give the path of its file; no other folder is searched",
            path);
    if (!S_ISREG(file.st_mode))
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "%.500s: this is no plain file\n  name a plugin, such as bank.so",
                                path);
    const throng_plugin *plugin = open_plugin(path, full, error);
    if (!plugin)
        return false;
    for (size_t i = 0; i < known.plugins.count; i++)
        if (known.plugins.items[i] == plugin)
            return true;
    return (ARRAY_PUSH(known.plugins, plugin) || shortage_refuse(error)) &&
           add_kinds(plugin->kinds, path, error) && add_digest(full, error) &&
           add_words("--plugin", full, error);
}

const throng_section_kind *const *registry_kinds(void)
{
    return known.kinds ? known.kinds : throng_builtin_kinds();
}

uint64_t registry_digest(void)
{
    return known.digest;
}

const char *registry_program(void)
{
    return known.program ? known.program : "throng";
}
