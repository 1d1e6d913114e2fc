/* Reads an ESRI ASCII grid: a header of keys, then the values row by row from the north. Spaces,
 * tabs or semicolons separate them, and a comma is a decimal mark. */
#include "model/raster_file.h"

#include "model/cell.h"
#include "model/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { LONGEST_NUMERAL = 63, BILLION = 1000000000 };

/* In the order of KEYS. */
typedef enum {
    NCOLS,
    NROWS,
    XLLCORNER,
    YLLCORNER,
    XLLCENTER,
    YLLCENTER,
    CELLSIZE,
    DX,
    DY,
    NODATA_VALUE,
    HEADER_KEYS
} header_key;

static const char KEYS[] =
    "ncols nrows xllcorner yllcorner xllcenter yllcenter cellsize dx dy nodata_value";

typedef struct {
    compilation *job;
    const data_file *file;
    span rest, word; /* the word is the next to be read, and empty at the end */
    uint32_t line;   /* of the word */
    char mark;       /* the decimal mark that the values have shown, or 0 */
    double header[HEADER_KEYS];
    bool given[HEADER_KEYS];
} scanner;

#define REFUSE(in, ...) data_file_refuse((in)->job, (in)->file, (in)->line, __VA_ARGS__)

static bool separates(char byte)
{
    return (unsigned char)byte <= ' ' || byte == ';';
}

static void next_word(scanner *in)
{
    const char *at = in->rest.start, *const end = span_end(in->rest);
    uint32_t line = in->line;
    for (; at < end && separates(*at); at++)
        line += *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
    const char *const start = at;
    while (at < end && !separates(*at))
        at++;
    in->word = span_between(start, at);
    in->rest = span_between(at, end);
    if (in->word.length)
        in->line = line;
}

static bool parse_number(span word, double *value)
{
    const bool negative = span_at(word, 0) == '-';
    word = span_after(word, negative || span_at(word, 0) == '+');
    if (!ascii_is_digit(span_at(word, 0)) && span_position(word, "nan na") >= 0) {
        *value = NAN;
        return true;
    }
    char plain[LONGEST_NUMERAL];
    if (!word.length || word.length > sizeof plain)
        return false;
    for (size_t i = 0; i < word.length; i++)
        plain[i] = (char)(word.start[i] == ',' ? '.' : word.start[i]);
    span text = {plain, word.length};
    number read = {0};
    if (!number_take(&text, &read) || text.length || !isfinite(read.value))
        return false;
    *value = negative ? -read.value : read.value;
    return true;
}

static bool take_number(scanner *in, double *value)
{
    if (!parse_number(in->word, value))
        return REFUSE(in,
                      "\"%.*s\" is not a number\n"
                      "  separate values by spaces, write no thousands marks, and mark a gap with "
                      "the NODATA_value",
                      SHOWN(in->word));
    const bool point = memchr(in->word.start, '.', in->word.length);
    if (point || memchr(in->word.start, ',', in->word.length)) {
        if (in->mark == (point ? ',' : '.'))
            return REFUSE(in,
                          "\"%.*s\" has a %s, but earlier values mark decimals with a %s\n"
                          "  use one decimal mark, and no thousands marks",
                          SHOWN(in->word), point ? "point" : "comma", point ? "comma" : "point");
        in->mark = point ? '.' : ',';
    }
    next_word(in);
    return true;
}

/* ---- The header ---- */

static int key_of(span word)
{
    static const header_key meant[] = {XLLCENTER, YLLCENTER, NODATA_VALUE};
    const int other = span_position(word, "xllcentre yllcentre nodata");
    return other >= 0 ? (int)meant[other] : span_position(word, KEYS);
}

static bool check_entry(scanner *in, header_key key, span name)
{
    double value = NAN;
    const bool is_number = parse_number(in->word, &value);
    if (in->given[key])
        return REFUSE(in, "%.*s is given twice\n  keep one", SHOWN(name));
    const bool counts = key == NCOLS || key == NROWS, measures = key >= CELLSIZE && key <= DY;
    if (key == NODATA_VALUE ? is_number
        : counts            ? value >= 1 && value == floor(value)
        : measures          ? value > 0 && value < BILLION
                            : fabs(value) < BILLION)
        return true;
    return REFUSE(in, "%.*s cannot be \"%.*s\"\n  give %s", SHOWN(name), SHOWN(in->word),
                  counts     ? "a whole number above 0"
                  : measures ? "a number above 0, in metres or degrees"
                             : "a number");
}

/* Lines above the first key are a title. */
static bool read_header(scanner *in)
{
    for (next_word(in); in->word.length && key_of(in->word) < 0;)
        next_word(in);
    if (!in->word.length)
        in->line = 1;
    for (int key; in->word.length && (key = key_of(in->word)) >= 0;) {
        const span name = in->word;
        next_word(in);
        in->mark = 0; /* some programs write only the header in the user's language */
        if (!check_entry(in, (header_key)key, name) || !take_number(in, &in->header[key]))
            return false;
        in->given[key] = true;
    }
    in->mark = 0;
    double first;
    if (span_name(in->word).length == in->word.length && in->word.length &&
        !ascii_is_digit(in->word.start[0]) && !parse_number(in->word, &first))
        return REFUSE(in, "\"%.*s\" is not a key of an ESRI ASCII header\n  they are: %s",
                      SHOWN(in->word), KEYS);
    return (in->given[NCOLS] && in->given[NROWS]) ||
           REFUSE(in,
                  "this is neither a PNG nor an ESRI ASCII grid, as it has no %s\n"
                  "  begin it with lines such as `ncols 200` and `nrows 100`",
                  in->given[NCOLS] ? "nrows" : "ncols");
}

/* The format does not name its units. Cells of under a metre near a projection's origin are rare.
 */
static bool looks_like_degrees(const throng_georeference *where, const throng_raster *raster)
{
    return where->cell_width < 1 && where->west >= -181 && where->north <= 91 &&
           where->west + where->cell_width * raster->width <= 361 &&
           where->north - where->cell_height * raster->height >= -91;
}

static void locate(const scanner *in, throng_raster *raster)
{
    const double *value = in->header;
    const bool *given = in->given;
    throng_georeference *where = &raster->georeference;
    if (!given[CELLSIZE] && !(given[DX] && given[DY]))
        return;
    where->known = true;
    where->cell_width = value[given[DX] ? DX : CELLSIZE];
    where->cell_height = value[given[DY] ? DY : CELLSIZE];
    where->west = given[XLLCENTER] ? value[XLLCENTER] - where->cell_width / 2 : value[XLLCORNER];
    where->north =
        (given[YLLCENTER] ? value[YLLCENTER] - where->cell_height / 2 : value[YLLCORNER]) +
        where->cell_height * raster->height;
    where->in_degrees = looks_like_degrees(where, raster);
}

/* ---- The values ---- */

/* Without the key, the format takes -9999. A float's extreme is often printed in two precisions. */
static bool is_nodata(const scanner *in, double value)
{
    const double nodata = in->given[NODATA_VALUE] ? in->header[NODATA_VALUE] : -9999;
    return value == nodata || (fabs(nodata) > FLT_MAX / 2 && fabs(value / nodata - 1) < 1e-4);
}

/* What the values show of their commas. */
typedef struct {
    span doubtful; /* the first such as 1,200 */
    uint32_t line;
    bool are_decimal, has_whole;
} comma_habits;

static void note_commas(comma_habits *seen, span word, uint32_t line, double value)
{
    if (!memchr(word.start, ',', word.length)) {
        seen->has_whole |= fabs(value) > 0;
    } else if (!seen->are_decimal) {
        seen->are_decimal = !cell_shape_of(word).doubtful;
        if (!seen->line) {
            seen->doubtful = word;
            seen->line = line;
        }
    }
}

/* Rows may be wrapped or run together, but if there is a line for each, each must be whole. */
static bool read_values(scanner *in, const throng_raster *raster, double *values)
{
    const size_t width = (size_t)raster->width, wanted = width * (size_t)raster->height;
    size_t count = 0, lines = 0, odd_length = 0;
    uint32_t odd_line = 0;
    comma_habits commas = {0};
    for (; in->word.length; lines++) {
        const uint32_t line = in->line;
        const size_t before = count;
        for (double value = 0; in->word.length && in->line == line; count++) {
            const span word = in->word;
            if (!take_number(in, &value))
                return false;
            value = is_nodata(in, value) ? NAN : value;
            note_commas(&commas, word, line, value);
            if (count < wanted)
                values[count] = value;
        }
        if (!odd_line && count - before != width) {
            odd_line = line;
            odd_length = count - before;
        }
    }
    if (commas.line && commas.has_whole && !commas.are_decimal)
        return data_file_refuse(in->job, in->file, commas.line,
                                "the comma in \"%.*s\" could mark decimals or thousands\n"
                                "  export with decimal points, and no thousands marks",
                                SHOWN(commas.doubtful));
    if (odd_line && lines == (size_t)raster->height)
        return data_file_refuse(in->job, in->file, odd_line,
                                "this row has %zu values, but ncols is %zu\n"
                                "  give one for each column, and the NODATA_value for a gap",
                                odd_length, width);
    if (count == wanted && lines == width && odd_line && odd_length == (size_t)raster->height)
        return data_file_refuse(in->job, in->file, odd_line,
                                "there are %zu rows of %zu values, but ncols is %zu\n"
                                "  exchange ncols and nrows",
                                lines, odd_length, width);
    return count == wanted || REFUSE(in,
                                     "there are %zu values, but ncols x nrows is %zu\n"
                                     "  correct the header, or export the whole file again",
                                     count, wanted);
}

bool raster_from_ascii(compilation *job, const data_file *file, throng_raster *raster)
{
    scanner in = {.job = job, .file = file, .rest = file->text, .line = 1};
    if (!read_header(&in))
        return false;
    double *values = raster_allocate(job, file, raster, in.header[NCOLS], in.header[NROWS]);
    if (!values)
        return false;
    locate(&in, raster);
    return read_values(&in, raster, values);
}
