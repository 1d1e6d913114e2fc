/* The list is a file with a path on each line. It is a convenience, so no failure is reported. */
#include "editor/recents.h"

#include "editor/state_folder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char FILE_NAME[] = "recent";

recent_list recents_read(void)
{
    recent_list paths = {0};
    char line[PATH_MAX];
    FILE *file = state_path(line, FILE_NAME) == 0 ? fopen(line, "re") : NULL;
    if (!file)
        return paths;
    while (paths.count < MAX_RECENTS && fgets(line, sizeof line, file)) {
        *strchrnul(line, '\n') = '\0';
        char *path = line[0] == '/' && access(line, F_OK) == 0 ? strdup(line) : NULL;
        if (path && !ARRAY_PUSH(paths, path))
            free(path);
    }
    fclose(file);
    return paths;
}

void recents_free(recent_list *paths)
{
    for (size_t i = 0; i < paths->count; i++)
        free(paths->items[i]);
    free(paths->items);
    *paths = (recent_list){0};
}

void recents_note(const char *path)
{
    char list[PATH_MAX];
    draft next;
    if (strchr(path, '\n') || state_path(list, FILE_NAME) || state_make_way(list) ||
        state_draft(&next, list))
        return;
    recent_list earlier = recents_read();
    fprintf(next.file, "%s\n", path);
    for (size_t i = 0; i < earlier.count; i++)
        if (strcmp(earlier.items[i], path) != 0)
            fprintf(next.file, "%s\n", earlier.items[i]);
    recents_free(&earlier);
    draft_publish(&next);
}
