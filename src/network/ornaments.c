/* The [label] and [picture] sections, which are drawn on the plan and do nothing else. */
#include "throng/network.h"

typedef struct {
    throng_ornament shown;
    throng_points place;
    const throng_raster *file;
} ornament;

static bool add_to_scenery(throng_section *section)
{
    ornament *own = throng_section_object(section);
    if (own->place.count > 1)
        return throng_section_error(section, "position", "it has several points\n  give one: x, y");
    if (own->place.count)
        own->shown.middle = own->place.items[0];
    throng_scenery_add_ornament(throng_section_sim(section), own->shown);
    return !throng_failure(throng_section_sim(section));
}

static bool build_label(throng_section *section)
{
    ornament *own = throng_section_object(section);
    own->shown.opacity = 1;
    if (!own->shown.text)
        own->shown.text = throng_section_name(section);
    return add_to_scenery(section);
}

static bool build_picture(throng_section *section)
{
    ornament *own = throng_section_object(section);
    if (own->file && !own->file->is_picture)
        return throng_section_error(section, "file",
                                    "%s is a grid of numbers, not a picture\n  give a PNG file",
                                    own->file->name);
    if (own->file) {
        own->shown.png = own->file->bytes;
        own->shown.png_size = own->file->size;
    }
    return add_to_scenery(section);
}

static void review_picture(throng_section *section)
{
    if (!throng_section_has(section, "file"))
        throng_section_warn(section, "file",
                            "it shows nothing yet\n  give `file`, a PNG beside the model");
}

/* clang-format off */
#define PLACE_KEYS                                                                                 \
    {"position", THRONG_KEY_POINTS, offsetof(ornament, place), .unit = "m",                        \
     .help = "Where its middle is on the plan: x, y."},                                            \
    THRONG_ROTATION_KEY(offsetof(ornament, shown.rotation))
/* clang-format on */

static const throng_key_def label_keys[] = {
    {"text", THRONG_KEY_TEXT, offsetof(ornament, shown.text),
     .help = "One line of words; without it, the label's name."},
    {"size", THRONG_KEY_NUMBER, offsetof(ornament, shown.size), .unit = "m", .fallback = "6 m",
     .min = 1e-3, .max = 1e6, .help = "The height of its line on the plan."},
    PLACE_KEYS,
    {0}};

static const throng_key_def picture_keys[] = {
    {"file", THRONG_KEY_RASTER, offsetof(ornament, file), .help = "A PNG file beside the model."},
    {"width", THRONG_KEY_NUMBER, offsetof(ornament, shown.size), .unit = "m", .fallback = "200 m",
     .min = 1e-3, .max = 1e6, .help = "How wide it is on the plan; its height follows."},
    {"opacity", THRONG_KEY_NUMBER, offsetof(ornament, shown.opacity), .fallback = "25%", .max = 1,
     .help = "How strongly it shows behind the symbols."},
    PLACE_KEYS,
    {0}};

const throng_section_kind throng_label_kind = {
    .name = "label",
    .help = "Words on the plan of a network.",
    .object_size = sizeof(ornament),
    .keys = label_keys,
    .build = build_label,
    .palette = {.heading = "Notes", .starter = "text = Label", .glyph = "Aa", .colour = 0xe9eef5}};

const throng_section_kind throng_picture_kind = {
    .name = "picture",
    .help = "A picture behind the plan of a network, such as a map or a floor.",
    .object_size = sizeof(ornament),
    .keys = picture_keys,
    .build = build_picture,
    .review = review_picture,
    .palette = {.heading = "Notes", .starter = "width = 200 m", .glyph = "▣", .colour = 0xe9eef5}};
