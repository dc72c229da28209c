/* Value noise in three octaves. It uses integers alone, so every machine draws the same. */
#include "generate/families/terrain.h"

/* An octave's heights lie between 0 and PEAK, and each counts half as much as the one before. */
enum { OCTAVES = 3, PEAK = 1 << 12, WALL_HEIGHT = 7 * PEAK * 53 / 100 };
enum { MIN_FINEST_GAP = 2, MAX_FINEST_GAP = 8, MIN_HILLS_ACROSS = 4 };

typedef struct {
    uint64_t seed;
    int32_t side, finest_gap; /* between the points that have a random height */
} terrain;

static int32_t point_height(uint64_t seed, int32_t row, int32_t col) {
    return (int32_t)rng_below(&(rng){seed + ((uint64_t)row << 40) + ((uint64_t)col << 20)}, PEAK);
}

static int32_t blend(int32_t from, int32_t to, int32_t at, int32_t length) {
    return (from * (length - at) + to * at) / length;
}

static int32_t octave_height(uint64_t seed, int32_t gap, int32_t row, int32_t col) {
    int32_t sides[2];
    for (int32_t i = 0; i < 2; i++)
        sides[i] = blend(point_height(seed, row / gap, col / gap + i),
                         point_height(seed, row / gap + 1, col / gap + i), row % gap, gap);
    return blend(sides[0], sides[1], col % gap, gap);
}

static int32_t height(const terrain *t, int32_t row, int32_t col) {
    int32_t sum = 0;
    for (int octave = 0; octave < OCTAVES; octave++)
        sum += octave_height(t->seed + (uint64_t)octave, t->finest_gap << octave, row, col)
               << octave;
    /* Without the slopes, rock would close off a corner on most boards. */
    const int32_t slope = greater(t->finest_gap << (OCTAVES - 1), t->side / 4);
    const int32_t to_corner = lesser(row + col, abs(2 * (t->side - 1) - row - col));
    return to_corner < slope ? blend(sum / 2, sum, to_corner, slope) : sum;
}

void terrain_draw(board *b, rng *random) {
    const int32_t gap =
        clamp((b->rows / MIN_HILLS_ACROSS) >> (OCTAVES - 1), MIN_FINEST_GAP, MAX_FINEST_GAP);
    const terrain t = {rng_next(random), b->rows, gap};
    for (int32_t row = 0; row < b->rows; row++) {
        uint8_t *line = b->wall + board_index(b, row, 0);
        for (int32_t col = 0, left = height(&t, row, 0); col < b->cols; col += gap) {
            const int32_t right = height(&t, row, col + gap);
            for (int32_t i = 0; i < lesser(gap, b->cols - col); i++)
                line[col + i] = left * (gap - i) + right * i > WALL_HEIGHT * gap;
            left = right;
        }
    }
}
