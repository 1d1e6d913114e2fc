/* Rasters as programs and people save them: the right values the right way up, or the cause. */
#include "support/program.h"
#include "throng/throng.h"

#include <math.h>
#include <png.h>
#include <string.h>
#include <unistd.h>

#define CORNER "xllcorner 1000\nyllcorner 5000\ncellsize 10\n"
#define HEADER "ncols 3\nnrows 2\n" CORNER

typedef struct {
    throng_model *model;
    const throng_raster *map;
    throng_error error;
} loaded;

static loaded load(void)
{
    static const throng_key_def keys[] = {{.name = "map", THRONG_KEY_RASTER}, {0}};
    static const throng_section_kind atlas = {
        .name = "atlas", .object_size = sizeof(const throng_raster *), .keys = keys};
    static const throng_section_kind *const kinds[] = {&atlas, NULL};
    static const char text[] = "[atlas]\nmap = \"a map\"";
    loaded got = {0};
    got.model = throng_model_parse("model.ini", text, strlen(text),
                                   &(throng_load_options){.kinds = kinds}, &got.error);
    if (got.model)
        got.map =
            *(const throng_raster **)throng_section_object(throng_model_section(got.model, 0));
    return got;
}

static loaded load_text(const char *text)
{
    write_file("a map", text);
    return load();
}

TEST(esri_files_in_every_spelling_give_the_same_map)
{
    static const char *const spellings[] = {
        HEADER "NODATA_value -1\n1.5 2 -3\n4 -1 600\n",
        "\uFEFFNCOLS         3\r\nNROWS         2\r\nXLLCORNER 1000\r\nYLLCORNER 5000\r\n"
        "CELLSIZE 10\r\nNODATA_VALUE -1\r\n 1.5 2 -3 \r\n 4 -1 600 \r\n\r\n",
        "nrows 2\rncols 3\rxllcenter 1005,0\ryllcenter 5005,0\rcellsize 10,0\r"
        "1,5 2,0 -3,0\r4,0 -9999 600,0",
        HEADER "1,500 2,000 -3,000\n4,000 -9999 600,000\n",
        "Depths off the cape\n\n" HEADER "\n1.5\t2\t-3\n\n4\tnan\t6e2\n",
        "ncols;3;\nnrows;2;\nxllcorner;1000;\nyllcorner;5000;\ndx;10;\ndy;10;\n"
        "1,5;2;-3\n4;-9999;600\n",
        HEADER "nodata_value -3.4028235e+38\n1.5 +2 -3 4\n-3.40282346638528859812e+38\n600"};
    static const double values[] = {1.5, 2, -3, 4, NAN, 600};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        const loaded got = load_text(spellings[i]);
        assert_string_equal(got.error.message, "");
        assert_non_null(got.map);
        assert_true(got.map->width == 3 && got.map->height == 2 && !got.map->is_picture);
        for (size_t k = 0; k < 6; k++)
            assert_true(isnan(values[k]) ? isnan(got.map->values[k])
                                         : got.map->values[k] == values[k]);
        assert_true(got.map->low == -3 && got.map->high == 600);
        const throng_georeference where = got.map->georeference;
        assert_true(where.known && !where.in_degrees && where.cell_height == 10);
        assert_true(where.west == 1000 && where.north == 5020);
        throng_model_destroy(got.model);
    }
}

TEST(a_faulty_esri_file_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {HEADER "1 2 3\n4 5\n", "a map:7: this row has 2 values, but ncols is 3"},
        {HEADER "1 2 3 4\n5 6\n", "a map:6: this row has 4 values"},
        {HEADER "1 2 3\n", "a map:6: there are 3 values, but ncols x nrows is 6"},
        {HEADER "1 2 3\n4 5 6\n7 8 9\n", "there are 9 values"},
        {HEADER "1 2\n3 4\n5 6\n", "exchange ncols and nrows"},
        {HEADER "1 2 3\n4 5O 6\n", "a map:7: \"5O\" is not a number"},
        {HEADER "1,2,3\n4,5,6\n", "separate values by spaces"},
        {HEADER "1.5 2 3\n4 1,234 6\n", "a map:7: \"1,234\" has a comma"},
        {HEADER "-80 -950 -1,200\n0 -700 -2,350\n", "a map:6: the comma in \"-1,200\" could mark"},
        {HEADER "-9999 -9999 -9999\n-9999 -9999 -9999\n", "all of a map is NODATA"},
        {HEADER "cellsize 3\n1 2 3\n4 5 6\n", "a map:6: cellsize is given twice"},
        {"ncols 3\nnrows 2\ncelsize 1\n1 2 3\n4 5 6", "a map:3: \"celsize\" is not a key"},
        {"ncols 2.5\nnrows 2\n", "a map:1: ncols cannot be \"2.5\""},
        {"ncols 3\nnrows 2\ncellsize 0\n", "cellsize cannot be \"0\""},
        {"ncols 1e9\nnrows 1e9\n1", "the limit for a map is 2^25 cells"},
        {"1 2 3\n4 5 6\n", "a map:1: this is neither a PNG nor an ESRI ASCII grid"},
        {"", "neither a PNG nor"},
        {"\xFF\xD8\xFF\xE0", "is a JPEG file"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const loaded got = load_text(cases[i][0]);
        assert_null(got.model);
        assert_contains(got.error.message, "model.ini:2: [atlas] map: ");
        assert_contains(got.error.message, cases[i][1]);
    }
}

/* 3 x 2 pixels, all white but for a black one in the north-east, and in the south-west a clear one
 * if there is alpha, or else one of the darkest grey that there is. */
static void write_png(int type, int bits, int interlace)
{
    const int full = (1 << bits) - 1, alpha = (type & PNG_COLOR_MASK_ALPHA) != 0;
    const int greys[2][3] = {{full, full, 0}, {1, full, full}};
    const int samples = (type == PNG_COLOR_TYPE_PALETTE || !(type & PNG_COLOR_MASK_COLOR)) ? 1 : 3;
    png_byte bytes[2][3 * 4 * 2];
    for (int y = 0; y < 2; y++) {
        png_byte *next = bytes[y];
        for (int i = 0; i < 3 * (samples + alpha); i++) {
            const int x = i / (samples + alpha);
            const int value = i % (samples + alpha) < samples ? greys[y][x] : x || !y ? full : 0;
            if (bits == 16)
                *next++ = (png_byte)(value >> 8);
            *next++ = (png_byte)value;
        }
    }
    FILE *file = fopen("a map", "wb");
    assert_non_null(file);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 3, 2, bits, type, interlace, 0, 0);
    png_color palette[256];
    for (int i = 0; type == PNG_COLOR_TYPE_PALETTE && i <= full; i++)
        memset(&palette[i], 255 * i / full, sizeof *palette);
    if (type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, palette, full + 1);
    png_set_gAMA(png, info, 1);
    png_set_rows(png, info, (png_bytep[]){bytes[0], bytes[1]});
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
}

TEST(every_kind_of_png_keeps_its_samples_and_north_at_the_top)
{
    static const struct {
        int type, least_bits, most_bits;
    } kinds[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                 {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16}};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        for (int bits = kinds[i].least_bits; bits <= kinds[i].most_bits; bits *= 2)
            for (int interlace = 0; interlace < 2; interlace++) {
                write_png(kinds[i].type, bits, interlace);
                const loaded got = load();
                assert_non_null(got.map);
                const double *value = got.map->values;
                assert_true(got.map->width == 3 && got.map->is_picture && !got.map->blue);
                assert_true(value[0] == 1 && value[2] == 0 && value[5] == 1);
                if (kinds[i].type & PNG_COLOR_MASK_ALPHA)
                    assert_true(isnan(value[3]));
                else
                    assert_close(value[3], 1.0 / ((1 << bits) - 1), 1e-12);
                throng_model_destroy(got.model);
            }
}

TEST(a_png_that_is_cut_short_anywhere_is_refused)
{
    write_png(PNG_COLOR_TYPE_RGB, 8, 0);
    const loaded whole = load();
    assert_non_null(whole.model);
    const size_t size = throng_model_data_file(whole.model, 0)->size;
    throng_model_destroy(whole.model);
    for (size_t length = size - 1; length >= 4; length--) {
        assert_int_equal(truncate("a map", (off_t)length), 0);
        assert_contains(load().error.message, "a map is a damaged PNG");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(esri_files_in_every_spelling_give_the_same_map),
        PROGRAM_TEST(a_faulty_esri_file_is_refused_with_its_line),
        PROGRAM_TEST(every_kind_of_png_keeps_its_samples_and_north_at_the_top),
        PROGRAM_TEST(a_png_that_is_cut_short_anywhere_is_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
