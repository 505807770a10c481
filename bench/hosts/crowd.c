// Runs the workload through loikka.h, in one call a tick if the argument is "batched", and prints a Timing.
// It reads the body's size, the level's size, and then the boxes, the starts and the keys, each after their count.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "loikka.h"

enum { TILE = 16, MOST_BODIES = 1000, MOST_TICKS = 600 };

static LoikkaInput inputs[MOST_TICKS][MOST_BODIES];
static LoikkaBody bodies[MOST_BODIES];
static LoikkaView views[MOST_BODIES];

static int32_t must(int32_t result) {
    if (result >= 0) return result;
    fprintf(stderr, "%s\n", loikka_error());
    exit(1);
}

static double number(void) {
    double read;
    if (scanf("%lf ", &read) != 1) exit(1);
    return read;
}

static LoikkaWorld read_world(void) {
    LoikkaGrid grid = {.cell_width = TILE, .cell_height = TILE};
    grid.cols = (int32_t)number();
    grid.rows = (int32_t)number();
    LoikkaWorld world = loikka_world_new(&grid, 60);
    for (int boxes = (int)number(); boxes > 0; boxes--) {
        int left = (int)number(), top = (int)number(), right = (int)number(), bottom = (int)number();
        for (int row = top; row < bottom; row++)
            for (int col = left; col < right; col++) must(loikka_world_put(world, "solid", &(LoikkaCell){col, row}, 1));
    }
    return world;
}

int main(int argc, char **argv) {
    int batched = argc > 1 && strcmp(argv[1], "batched") == 0;
    LoikkaPreset preset = loikka_preset_new("default");
    must(loikka_preset_set_number(preset, "body.width", TILE * number()));
    must(loikka_preset_set_number(preset, "body.height", TILE * number()));
    LoikkaWorld world = read_world();
    int count = (int)number();
    for (int i = 0; i < count && i < MOST_BODIES; i++) {
        double x = number(), y = number();
        bodies[i] = must(loikka_body_new(world, preset, TILE * x, TILE * y));
    }
    int ticks = (int)number();
    if (count > MOST_BODIES || ticks > MOST_TICKS) return 1;
    for (int i = 0; i < ticks * count; i++) {
        int key = getchar();
        inputs[i / count][i % count] = ((key & 3) == 0 ? LOIKKA_LEFT : 0) | (key & 2 ? LOIKKA_RIGHT : 0) | (key & 4 ? LOIKKA_JUMP : 0);
    }

    clock_t began = clock();
    for (int tick = 0; tick < ticks; tick++) {
        loikka_world_advance(world);
        if (batched) must(loikka_step_bodies(bodies, count, inputs[tick], count, views, count));
        for (int i = 0; !batched && i < count; i++) must(loikka_body_step(bodies[i], inputs[tick][i], &views[i]));
    }
    printf("{\"CPU\": %f, \"Ends\": [", 1e9 * (double)(clock() - began) / CLOCKS_PER_SEC / ticks / count);
    for (int i = 0; i < count; i++) printf("%s{\"X\": %.17g, \"Y\": %.17g}", i ? "," : "", views[i].x / TILE, views[i].y / TILE);
    puts("]}");
}
