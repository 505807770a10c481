// Solves a level, and plays the route: cc example.c -L. -lloikka -Wl,-rpath,'$ORIGIN' -o example
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "loikka.h"

static const char *map = "..........o...\n"
                         "..........##.G\n"
                         "S...##......##\n"
                         "######^^######\n";

static int32_t must(int32_t result) {
    if (result >= 0) return result;
    fprintf(stderr, "%s\n", loikka_error());
    exit(1);
}

int main(void) {
    LoikkaLevel level = must(loikka_level_parse("map", map, (int32_t)strlen(map), ""));
    LoikkaPreset feel = must(loikka_preset_new("celeste"));
    LoikkaGame game = must(loikka_game_new(level, feel));
    LoikkaSolution solution = must(loikka_solve(game, LOIKKA_ASK_COLLECT, 0, 0));
    char verdict[1024];
    must(loikka_solution_text(solution, verdict, sizeof verdict));
    puts(verdict);

    LoikkaInput route[1000];
    int32_t ticks = must(loikka_solution_inputs(solution, route, 1000));
    LoikkaState state = must(loikka_game_start(game));
    LoikkaView hero = {0};
    for (int32_t tick = 0; tick < ticks; tick++) {
        must(loikka_game_step(game, state, route[tick], &hero));
        if (hero.events & LOIKKA_JUMPED) printf("jumped at %.1f, %.1f\n", hero.x, hero.y);
        if (hero.events & LOIKKA_TOOK_BONUS) puts("took the coin");
    }
    LoikkaHandle all[] = {level, feel, game, solution, state};
    for (int i = 0; i < 5; i++) must(loikka_release(all[i]));
    return hero.outcome == LOIKKA_OUTCOME_FINISHED ? 0 : 1;
}
