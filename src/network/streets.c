/* The [streets] section: a grid of crossings and two-way streets, written out as branches and
 * paths.
 */
#include "network/path.h"

enum { MAX_CROSSINGS = 90000 };

typedef struct {
    int64_t columns, rows;
    double spacing, speed, clearance;
    throng_time restart_delay;
    throng_points position, closed, exits_at;
    throng_shares exits;

    bool *shut;         /* by crossing, row by row; also those that no street reaches */
    station **branches; /* likewise; NULL where it is shut */
} streets;

/* North is up the page. */
static const struct {
    const char *name;
    int dx, dy;
} HEADINGS[] = {{"east", 1, 0}, {"south", 0, 1}, {"west", -1, 0}, {"north", 0, -1}};

static bool is_open(const streets *grid, int64_t column, int64_t row)
{
    return column >= 0 && column < grid->columns && row >= 0 && row < grid->rows &&
           !grid->shut[row * grid->columns + column];
}

static bool leads_on(const streets *grid, int64_t column, int64_t row, size_t heading)
{
    return is_open(grid, column + HEADINGS[heading].dx, row + HEADINGS[heading].dy);
}

static bool find_crossing(const throng_section *section, const char *key, throng_point named,
                          size_t *index)
{
    const streets *grid = throng_section_object(section);
    if (named.x != floor(named.x) || named.y != floor(named.y) || named.x < 0 || named.y < 0 ||
        named.x >= (double)grid->columns || named.y >= (double)grid->rows)
        return throng_section_error(section, key,
                                    "(%g, %g) is not a crossing\n"
                                    "  give a column from 0 to %d and a row from 0 to %d",
                                    named.x, named.y, (int)grid->columns - 1, (int)grid->rows - 1);
    *index = (size_t)(named.y * (double)grid->columns + named.x);
    return true;
}

static bool close_crossings(const throng_section *section, streets *grid)
{
    for (size_t i = 0, index = 0; i < grid->closed.count; i++) {
        if (!find_crossing(section, "closed", grid->closed.items[i], &index))
            return false;
        grid->shut[index] = true;
    }
    bool any_open = false;
    for (int64_t i = 0; i < grid->columns * grid->rows; i++) {
        bool reached = false;
        for (size_t heading = 0; heading < COUNT_OF(HEADINGS); heading++)
            reached |= leads_on(grid, i % grid->columns, i / grid->columns, heading);
        grid->shut[i] |= !reached;
        any_open |= !grid->shut[i];
    }
    return any_open || throng_section_error(section, NULL,
                                            "it has no street\n"
                                            "  leave at least two neighbouring crossings open");
}

/* ---- Writing the parts ---- */

static throng_point place_of(const streets *grid, int64_t column, int64_t row)
{
    const throng_point corner = grid->position.count ? grid->position.items[0] : (throng_point){0};
    return (throng_point){corner.x + (double)column * grid->spacing,
                          corner.y + (double)row * grid->spacing};
}

/* It is drawn to the right of the middle, and short of the crossings, so that both ways show. */
static void write_street(FILE *parts, const streets *grid, int column, int row, size_t heading)
{
    const int dx = HEADINGS[heading].dx, dy = HEADINGS[heading].dy;
    const double margin = grid->spacing / 25;
    const throng_point from = place_of(grid, column, row);
    const throng_point to = place_of(grid, column + dx, row + dy);
    fprintf(parts,
            "[path %s_%d_%d]\nmotion=self_propelled\nlength=%.15g\nspeed=%.17g\nclearance=%.15g\n"
            "points=(%.9g, %.9g), (%.9g, %.9g)\nto=at_%d_%d\n",
            HEADINGS[heading].name, column, row, grid->spacing, grid->speed, grid->clearance,
            from.x + margin * (dx - dy), from.y + margin * (dy + dx), to.x - margin * (dx + dy),
            to.y - margin * (dy - dx), column + dx, row + dy);
}

static void write_crossing(FILE *parts, const streets *grid, int column, int row, double delay)
{
    const throng_point place = place_of(grid, column, row);
    fprintf(parts, "[branch at_%d_%d]\nposition=%.15g, %.15g\nchoose=fastest\nto", column, row,
            place.x, place.y);
    const char *before = "=";
    for (size_t heading = 0; heading < COUNT_OF(HEADINGS); heading++) {
        if (leads_on(grid, column, row, heading)) {
            fprintf(parts, "%s%s_%d_%d", before, HEADINGS[heading].name, column, row);
            before = ", ";
        }
    }
    fputc('\n', parts);
    for (size_t heading = 0; heading < COUNT_OF(HEADINGS); heading++) {
        if (leads_on(grid, column, row, heading)) {
            write_street(parts, grid, column, row, heading);
            fprintf(parts, "restart_delay=%.17g\n", delay);
        }
    }
}

static bool expand(throng_section *section, FILE *parts)
{
    streets *grid = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    if (grid->columns * grid->rows > MAX_CROSSINGS)
        return throng_section_error(section, "rows",
                                    "%d by %d crossings are more than the limit of %d\n"
                                    "  make it smaller",
                                    (int)grid->columns, (int)grid->rows, MAX_CROSSINGS);
    if (grid->spacing == 0 || grid->speed == 0)
        return throng_section_error(section, grid->speed == 0 ? "speed" : "spacing",
                                    "it is 0\n  give a value above 0");
    if (grid->position.count > 1)
        return throng_section_error(section, "position", "it has several points\n  give one: x, y");
    grid->shut = throng_alloc(sim, (size_t)(grid->columns * grid->rows), sizeof *grid->shut);
    if (!grid->shut || !close_crossings(section, grid))
        return false;
    const double delay =
        (double)grid->restart_delay / (double)throng_sim_settings(sim)->ticks_per_unit;
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            if (is_open(grid, column, row))
                write_crossing(parts, grid, column, row, delay);
    return true;
}

/* ---- Exits ---- */

/* Its branches follow one another, in the order in which they were written. */
static bool find_branches(const throng_section *section, streets *grid)
{
    const size_t count = (size_t)(grid->columns * grid->rows);
    grid->branches = throng_alloc(throng_section_sim(section), count, sizeof(station *));
    const throng_section *branch = throng_section_first(section, throng_branch_kind.name);
    while (throng_section_parent(branch) != section)
        branch = throng_section_next(branch);
    for (size_t i = 0; grid->branches && i < count; i++) {
        if (!grid->shut[i]) {
            grid->branches[i] = station_of(branch);
            branch = throng_section_next(branch);
        }
    }
    return grid->branches;
}

static station *nearest_crossing(const streets *grid, throng_point place)
{
    station *nearest = NULL;
    double least = INFINITY;
    for (int64_t i = 0; i < grid->columns * grid->rows; i++) {
        station *crossing = grid->branches[i];
        if (!crossing)
            continue;
        const double x = crossing->place.items[0].x - place.x;
        const double y = crossing->place.items[0].y - place.y;
        if (!nearest || x * x + y * y < least) {
            least = x * x + y * y;
            nearest = crossing;
        }
    }
    return nearest;
}

static station *crossing_of_exit(const throng_section *section, const streets *grid, size_t rank)
{
    const throng_section *stop = grid->exits.items[rank].target;
    size_t index = 0;
    if (grid->exits_at.count == 0) {
        if (station_of(stop)->place.count > 0)
            return nearest_crossing(grid, station_of(stop)->place.items[0]);
        throng_section_error(section, "exits",
                             "nothing says at which crossing %s is\n"
                             "  give it a `position`, or list the crossings in `exits_at`",
                             throng_section_name(stop));
        return NULL;
    }
    if (!find_crossing(section, "exits_at", grid->exits_at.items[rank], &index))
        return NULL;
    if (!grid->branches[index])
        throng_section_error(section, "exits_at",
                             "no street leads to the crossing of %s\n  choose an open one",
                             throng_section_name(stop));
    return grid->branches[index];
}

static bool add_stop(station *crossing, throng_section *stop, throng_sim *sim)
{
    throng_shares *to = &crossing->onward.to;
    for (size_t i = 0; i < to->count; i++)
        if (to->items[i].target == stop)
            return true;
    throng_share *more = throng_alloc(sim, to->count + 1, sizeof *more);
    if (!more)
        return false;
    for (size_t i = 0; i <= to->count; i++)
        more[i] =
            (throng_share){i < to->count ? to->items[i].target : stop, 1 / (double)(to->count + 1)};
    to->items = more;
    to->count++;
    return true;
}

/* Before any branch reads its stops. */
static bool build(throng_section *section)
{
    streets *grid = throng_section_object(section);
    if (grid->exits_at.count > 0 && grid->exits_at.count != grid->exits.count)
        return throng_section_error(section, "exits_at",
                                    "it has %zu crossings for %zu exits\n  give one for each",
                                    grid->exits_at.count, grid->exits.count);
    if (!find_branches(section, grid))
        return false;
    for (size_t i = 0; i < grid->exits.count; i++) {
        station *crossing = crossing_of_exit(section, grid, i);
        if (!crossing ||
            !add_stop(crossing, grid->exits.items[i].target, throng_section_sim(section)))
            return false;
    }
    return true;
}

static const throng_key_def keys[] = {
    {"columns", THRONG_KEY_INTEGER, offsetof(streets, columns), .fixed = true, .required = true,
     .min = 1, .max = MAX_CROSSINGS, .help = "Crossings from west to east, numbered from 0."},
    {"rows", THRONG_KEY_INTEGER, offsetof(streets, rows), .fixed = true, .required = true, .min = 1,
     .max = MAX_CROSSINGS, .help = "Crossings from north to south, numbered from 0."},
    {"spacing", THRONG_KEY_NUMBER, offsetof(streets, spacing), .fixed = true, .unit = "m",
     .required = true, .max = PATH_LONGEST, .help = "The length of each street."},
    {"speed", THRONG_KEY_NUMBER, offsetof(streets, speed), .fixed = true, .unit = "m/time",
     .required = true, .max = INFINITY, .help = "The speed limit."},
    {"clearance", THRONG_KEY_NUMBER, offsetof(streets, clearance), .fixed = true, .unit = "m",
     .fallback = "0", .max = PATH_LONGEST, .help = "The least gap between vehicles."},
    {"restart_delay", THRONG_KEY_TIME, offsetof(streets, restart_delay), .fixed = true,
     .fallback = "0", .help = "How long a vehicle takes to follow the one before it."},
    {"closed", THRONG_KEY_POINTS, offsetof(streets, closed), .fixed = true,
     .help = "Crossings that are left out, with their streets: (column, row), ..."},
    {"exits", THRONG_KEY_LIST, offsetof(streets, exits), .fixed = true, .words = STOP_KINDS,
     .required = true,
     .help =
         "The stops that items can leave it for, each at the crossing nearest to its position."},
    {"exits_at", THRONG_KEY_POINTS, offsetof(streets, exits_at), .fixed = true,
     .help = "Or at these crossings, one for each exit: (column, row), ..."},
    {"position", THRONG_KEY_POINTS, offsetof(streets, position), .fixed = true, .unit = "m",
     .help = "Where crossing (0, 0) is on the plan: x, y."},
    {0}};

const throng_section_kind throng_streets_kind = {
    .name = "streets",
    .help =
        "A grid of two-way streets. Items enter at a crossing, NAME.at_COLUMN_ROW, and take the "
        "quickest way to their goal.",
    .object_size = sizeof(streets),
    .keys = keys,
    .expand = expand,
    .build = build,
    .palette = {.heading = "Paths",
                .starter = "columns = 3\nrows = 3\nspacing = 50 m\nspeed = 30 km/h"}};
