/* Finds fonts with fontconfig, and opens each for HarfBuzz and for cairo. */
#include "draw/fonts.h"

#include "base/sanitizer.h"
#include "base/shortage.h"

#include <cairo-ft.h>
#include <stdlib.h>

/* Fontconfig crashes or hangs if an allocation fails. It needs about 3 MB for a few fonts. */
enum { ROOM_FOR_FONTS = 32 << 20 };

static int count_of(const font_family *family)
{
    return family->candidates ? family->candidates->nfont : 0;
}

bool font_family_find(font_family *family, bool bold)
{
    *family = (font_family){0};
    if (shortage_spares(ROOM_FOR_FONTS))
        family->wanted = FcNameParse((const FcChar8 *)(bold ? "sans-serif:bold" : "sans-serif"));
    if (!family->wanted || !FcConfigSubstitute(NULL, family->wanted, FcMatchPattern))
        return false;
    FcDefaultSubstitute(family->wanted);
    FcResult result = FcResultMatch;
    family->candidates = FcFontSort(NULL, family->wanted, FcTrue, NULL, &result);
    family->faces = calloc((size_t)count_of(family) + 1, sizeof(typeface));
    return family->faces && result != FcResultOutOfMemory;
}

void font_family_release(font_family *family)
{
    for (int i = 0; family->faces && i < count_of(family); i++) {
        hb_font_destroy(family->faces[i].shaper);
        cairo_font_face_destroy(family->faces[i].drawn);
    }
    free(family->faces);
    if (family->candidates)
        FcFontSetDestroy(family->candidates);
    if (family->wanted)
        FcPatternDestroy(family->wanted);
    *family = (font_family){0};
}

static const typeface *opened(font_family *family, int rank)
{
    typeface *face = &family->faces[rank];
    if (face->shaper)
        return face;
    FcPattern *font = FcFontRenderPrepare(NULL, family->wanted, family->candidates->fonts[rank]);
    if (!font)
        return NULL;
    FcChar8 *path = NULL;
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    if (FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch) {
        hb_blob_t *file = hb_blob_create_from_file((const char *)path);
        hb_face_t *tables = hb_face_create(file, (unsigned)index);
        *face = (typeface){hb_font_create(tables), cairo_ft_font_face_create_for_pattern(font),
                           hb_face_get_upem(tables)};
        hb_face_destroy(tables);
        hb_blob_destroy(file);
    }
    FcPatternDestroy(font);
    return face->shaper ? face : NULL;
}

const typeface *font_family_face(font_family *family, uint32_t character)
{
    for (int rank = 0; rank < count_of(family); rank++) {
        FcCharSet *has = NULL;
        FcPatternGetCharSet(family->candidates->fonts[rank], FC_CHARSET, 0, &has);
        if (has && FcCharSetHasChar(has, character))
            return opened(family, rank);
    }
    return count_of(family) > 0 ? opened(family, 0) : NULL;
}

#if __has_feature(thread_sanitizer)
/* Threads share fontconfig's caches, and cairo's pools of freed objects, through atomics that
 * ThreadSanitizer cannot see. A window and the picture of --out are drawn at once, each with a
 * context of its own. */
__attribute__((visibility("default"))) const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void)
{
    return "race:libfontconfig.so\nrace:libcairo.so\n";
}
#endif
