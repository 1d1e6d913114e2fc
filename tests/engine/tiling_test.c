/* Tiles that run together cannot touch, and every tile runs once. */
#include "engine/tiling.h"
#include "support/testing.h"
#include "throng/random.h"

#include <math.h>
#include <stdlib.h>

TEST(agents_that_could_touch_share_a_tile_or_run_at_different_times)
{
    throng_stream stream = throng_stream_from(1);
    int with_several_tiles = 0;
    for (int plan = 0; plan < 400; plan++) {
        const int32_t width = 1 + (int32_t)throng_draw_below(&stream, plan % 8 ? 400 : INT32_MAX);
        const int32_t height = 1 + (int32_t)throng_draw_below(&stream, plan % 8 ? 400 : 1);
        const int32_t reach = (int32_t)throng_draw_below(&stream, 20);
        const tiling tiles = tiling_plan(width, height, reach, throng_draw_below(&stream, 3000000),
                                         throng_draw_bits(&stream));
        with_several_tiles += tiling_count(&tiles) > 4;

        /* Tiles with the same value here may run at once. */
        size_t *wave = calloc(tiling_count(&tiles), sizeof *wave);
        assert_non_null(wave);
        size_t listed = 0;
        for (size_t w = 0; w < TILE_COLOURS; w++) {
            for (size_t rank = 0; rank < tiling_wave_size(&tiles, w); rank++, listed++) {
                assert_int_equal(wave[tiling_tile(&tiles, w, rank)], 0);
                wave[tiling_tile(&tiles, w, rank)] = w + 1;
            }
        }
        assert_int_equal(listed, tiling_count(&tiles));
        for (int pair = 0; pair < 3000; pair++) {
            const throng_place one = {(int32_t)throng_draw_below(&stream, (uint64_t)width),
                                      (int32_t)throng_draw_below(&stream, (uint64_t)height), 0};
            const int64_t dx = 2 * (int64_t)reach * (int64_t)throng_draw_below(&stream, 2);
            const int64_t dy = 2 * (int64_t)reach * (int64_t)throng_draw_below(&stream, 2);
            const throng_place other = {(int32_t)((one.x + dx) % width),
                                        (int32_t)((one.y + dy) % height), 0};
            const size_t a = tile_of(&tiles, one);
            const size_t b = tile_of(&tiles, other);
            size_t forerunners[TILE_NEIGHBOURS];
            bool awaited = false;
            for (size_t k = tiling_forerunners(&tiles, wave[a] > wave[b] ? a : b, forerunners);
                 k > 0; k--)
                awaited |= forerunners[k - 1] == (wave[a] > wave[b] ? b : a);
            assert_true(a == b || (wave[a] != wave[b] && awaited));
        }
        free(wave);
    }
    assert_true(with_several_tiles > 200);
}

static size_t wave_of(const tiling *tiles, throng_place place)
{
    for (size_t wave = 0;; wave++)
        for (size_t rank = 0; rank < tiling_wave_size(tiles, wave); rank++)
            if (tiling_tile(tiles, wave, rank) == tile_of(tiles, place))
                return wave;
}

TEST(no_place_is_more_often_at_a_cut_and_no_direction_goes_first)
{
    enum { PLANS = 6000, SIDE = 64 };
    for (int32_t x = 0; x < SIDE; x += 9) {
        int cuts = 0;
        int west_first = 0;
        for (uint64_t salt = 0; salt < PLANS; salt++) {
            const tiling tiles = tiling_plan(SIDE, SIDE, 6, 10000000, throng_key_of_child(1, salt));
            const size_t west = wave_of(&tiles, (throng_place){x, 5, 0});
            const size_t east = wave_of(&tiles, (throng_place){(x + 1) % SIDE, 5, 0});
            cuts += west != east;
            west_first += west < east;
        }
        const double expected = PLANS * 4.0 / SIDE; /* a reach of 6 allows four tiles across */
        assert_close(cuts, expected, 5 * sqrt(expected));
        assert_close(west_first, cuts / 2.0, 5 * sqrt(cuts / 4.0));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agents_that_could_touch_share_a_tile_or_run_at_different_times),
        cmocka_unit_test(no_place_is_more_often_at_a_cut_and_no_direction_goes_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
