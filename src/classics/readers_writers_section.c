/* The [readers_writers] section: its picture, keys, metrics and invariants. */
#include "classics/readers_writers.h"

#include <math.h>

/* ---- The picture: readers come from the left to the room in the middle, and writers from the
 * right ---- */

enum { MIDDLE = 5 };

static pose pose_of(throng_agent *self, throng_handle agent, int32_t side)
{
    const visitor *it = throng_state_of(self, agent);
    pose its = {{MIDDLE, (int32_t)it->who.number, 0}, POSE_WAITING};
    if (it->stage == RESTING || it->stage == INSIDE)
        its.manner = it->stage == INSIDE ? POSE_ACTIVE : POSE_IDLE;
    if (it->stage <= ASKING)
        its.place.x += side * (it->stage == ASKING ? 2 : 4);
    return its;
}

static pose reader_pose(throng_agent *self, throng_handle agent)
{
    return pose_of(self, agent, -1);
}

static pose writer_pose(throng_agent *self, throng_handle agent)
{
    return pose_of(self, agent, 1);
}

static void stage(const throng_section *section, reading_room *room)
{
    const int64_t rows =
        room->readers.count > room->writers.count ? room->readers.count : room->writers.count;
    if (!cast_take_picture(section, 2 * MIDDLE + 1, rows + 2))
        return;
    role_dress(&room->readers.part, reader_pose, THRONG_SHAPE_DISC,
               (const char *const[]){"reader resting", "reader waiting", "reading"});
    role_dress(&room->writers.part, writer_pose, THRONG_SHAPE_DART,
               (const char *const[]){"writer resting", "writer waiting", "writing"});
}

static void portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const reading_room *room = object;
    role_paint(self, &room->readers.part, frame);
    role_paint(self, &room->writers.part, frame);
}

static void describe(throng_agent *self, throng_handle agent, const role *part,
                     throng_report *report)
{
    static const char *const stages[] = {[RESTING] = "resting",
                                         [ASKING] = "waiting to enter",
                                         [ASKING_AGAIN] = "inside, and waiting to enter again",
                                         [INSIDE] = "inside"};
    const visitor *it = throng_state_of(self, agent);
    throng_report_title(report, "%s %" PRId64, part->name, it->who.number);
    role_locate(self, part, agent, report);
    throng_report_text(report, "doing", "%s", stages[it->stage]);
    throng_report_number(report, "visits", (double)it->visits, "");
}

static void describe_reader(throng_agent *self, throng_handle agent, throng_report *report)
{
    describe(self, agent, &((reading_room *)throng_shared_of(self, agent))->readers.part, report);
}

static void describe_writer(throng_agent *self, throng_handle agent, throng_report *report)
{
    describe(self, agent, &((reading_room *)throng_shared_of(self, agent))->writers.part, report);
}

/* ---- The section ---- */

static void start(throng_agent *self, void *object)
{
    const reading_room *room = object;
    role_fill(self, &room->readers.part, room->readers.count, room->rest);
    role_fill(self, &room->writers.part, room->writers.count, room->rest);
}

static void keep(throng_archive *archive, void *object)
{
    reading_room *room = object;
    throng_keep_entry(archive, "turnstile", &room->turnstile);
    throng_keep_entry(archive, "read", &room->readers.enter);
    throng_keep_entry(archive, "write", &room->writers.enter);
}

static void keep_visitor(throng_archive *archive, throng_handle agent, void *state)
{
    visitor *it = state;
    member_keep(archive, agent, &it->who);
    it->stage = throng_keep_choice(archive, "stage", it->stage, INSIDE + 1);
    throng_keep(archive, "writes", &it->writes);
    throng_keep(archive, "since", &it->since);
    throng_keep(archive, "visits", &it->visits);
}

static void verify(throng_agent *self, const void *object)
{
    const reading_room *room = object;
    const int64_t reading = throng_level_value(&room->readers.inside);
    const int64_t writing = throng_level_value(&room->writers.inside);
    if (writing > 0 && reading + writing > 1)
        CAST_BREAK(self, room->readers.part.section,
                   "%" PRId64 " are writing while %" PRId64 " are reading\n"
                   "  a barrier let somebody in too soon",
                   writing, reading);
}

#define AT(field) offsetof(reading_room, field)

static const throng_metric_def metrics[] = {
    {"reads", THRONG_METRIC_COUNT, AT(readers.visits), NULL, 0, "Reads begun."},
    {"writes", THRONG_METRIC_COUNT, AT(writers.visits), NULL, 0, "Writes begun."},
    {"reading", THRONG_METRIC_LEVEL, AT(readers.inside), NULL, 0, "Readers inside."},
    {"writing", THRONG_METRIC_LEVEL, AT(writers.inside), NULL, 0, "Writers inside."},
    {"readers_waiting", THRONG_METRIC_LEVEL, AT(readers.waiting), NULL, 0, "Readers kept out."},
    {"writers_waiting", THRONG_METRIC_LEVEL, AT(writers.waiting), NULL, 0, "Writers kept out."},
    {"read_wait", THRONG_METRIC_TALLY, AT(readers.wait), NULL, 1,
     "Time from asking to read until entering."},
    {"write_wait", THRONG_METRIC_TALLY, AT(writers.wait), NULL, 1, "The same for writing."},
    {0}};

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {
        .metrics = metrics, .start = start, .verify = verify, .portray = portray, .keep = keep};
    const throng_kind_def reader = {"reader", sizeof(visitor), reader_step,
                                    .describe = describe_reader, .keep = keep_visitor};
    const throng_kind_def writer = {"writer", sizeof(visitor), writer_step,
                                    .describe = describe_writer, .keep = keep_visitor};
    reading_room *room = throng_section_object(section);
    if (!role_add(&room->readers.part, section, reader) ||
        !role_add(&room->writers.part, section, writer) ||
        !cast_enrol(section, &entity, &room->guard))
        return false;
    room_open(room);
    stage(section, room);
    cast_gauge(section, "reads", CAST_BLUE, true);
    cast_gauge(section, "writes", CAST_ORANGE, true);
    cast_gauge(section, "readers_waiting", CAST_GREEN, true);
    cast_gauge(section, "writers_waiting", CAST_PINK, true);
    return true;
}

static const throng_key_def keys[] = {
    {"readers", THRONG_KEY_INTEGER, AT(readers.count), .fixed = true, .fallback = "2", .min = 0,
     .max = CAST_LIMIT, .help = "How many read."},
    {"writers", THRONG_KEY_INTEGER, AT(writers.count), .fixed = true, .fallback = "1", .min = 0,
     .max = CAST_LIMIT, .help = "How many write."},
    {"visits", THRONG_KEY_LIMIT, AT(visit_limit), .fixed = true, .fallback = "3", .min = 1,
     .max = INFINITY, .help = "How often each does so."},
    {"read", THRONG_KEY_FORMULA, AT(readers.stay), .unit = "time", .fallback = "1",
     .help = "The time that a reader stays."},
    {"write", THRONG_KEY_FORMULA, AT(writers.stay), .unit = "time", .fallback = "1",
     .help = "The time that a writer stays."},
    {"rest", THRONG_KEY_FORMULA, AT(rest), .unit = "time", .fallback = "1",
     .help = "The time before each visit."},
    {"policy", THRONG_KEY_CHOICE, AT(policy), .fallback = "fair",
     .words = "readers_first writers_first fair",
     .help = "Who goes first; fair keeps the order of asking, and the others can starve a side."},
    {"fault", THRONG_KEY_CHOICE, AT(fault), .fixed = true, .fallback = "none",
     .words = "none nested_read",
     .help = "With nested_read, a reader who is inside asks to read again."},
    {0}};

const throng_section_kind throng_readers_writers_kind = {
    .name = "readers_writers",
    .help = "A room that takes any number of readers, or one writer.",
    .object_size = sizeof(reading_room),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .palette = {.heading = "Classics",
                .starter = "readers = 6\nwriters = 3",
                .glyph = "✎",
                .colour = 0xb493d6}};
