// Plays suite.txt through loikka.h, and writes what it sees to seen.bin. ../suite_test.go says what each case is.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "loikka.h"

static FILE *suite, *seen;
static char file[1 << 20];

static int32_t must(int32_t result) {
    if (result < 0) fprintf(stderr, "%s\n", loikka_error()), exit(1);
    return result;
}

#define EXPECT(condition) if (!(condition)) fprintf(stderr, "line %d: %s\n", __LINE__, loikka_error()), exit(1)
#define SEE(...) fwrite((double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__}, 1, seen)

static char *word(void) {
    static char words[8][256];
    static int turn;
    char *next = words[turn++ % 8];
    return fscanf(suite, "%255s", next) == 1 ? next : NULL;
}

static int number(void) { return atoi(word()); }

static int32_t read_file(const char *name) {
    FILE *f = fopen(name, "rb");
    size_t size = fread(file, 1, sizeof file, f);
    fclose(f);
    return (int32_t)size;
}

static void see_view(LoikkaView v) { SEE(v.x, v.y, v.vx, v.vy, v.impact, v.events, v.grounded, v.facing); }

static void see_saved(LoikkaValue value) {
    int32_t size = must(loikka_save(value, file, sizeof file));
    for (int i = 0; i < size; i++) SEE((unsigned char)file[i]);
}

static LoikkaWorld flat_world(LoikkaPreset preset) {
    double tile, rate;
    must(loikka_preset_number(preset, "tile", &tile));
    must(loikka_preset_number(preset, "tick_rate", &rate));
    LoikkaWorld world = loikka_world_new(&(LoikkaGrid){.cell_width = tile, .cell_height = tile}, (int32_t)rate);
    must(loikka_world_add(world, "solid", -1e5, 0, 2e5, 100));
    return world;
}

static void trace(void) {
    LoikkaPreset preset = loikka_preset_new(word());
    LoikkaWorld world = flat_world(preset);
    LoikkaBody alone = loikka_body_new(world, preset, 0, 0), batched = loikka_clone(alone);
    for (int ticks = number(); ticks > 0; ticks--) {
        LoikkaInput input = number();
        LoikkaView view;
        loikka_world_advance(world);
        must(loikka_body_step(alone, input, &view));
        see_view(view);
        must(loikka_step_bodies(&batched, 1, &input, 1, &view, 1));
        see_view(view);
    }
    see_saved(alone);
}

static void replay(void) {
    LoikkaReplay replay = loikka_replay_parse("replay", file, read_file(word()));
    LoikkaGame game = loikka_replay_game(replay);
    LoikkaState state = loikka_replay_start(replay), snapshot = loikka_clone(state);
    static LoikkaInput inputs[10000];
    for (int tick = 0, ticks = must(loikka_replay_inputs(replay, inputs, 10000)); tick < ticks; tick++) {
        LoikkaView view;
        LoikkaContact c[16];
        LoikkaChange changes[16];
        must(loikka_game_step(game, state, inputs[tick], &view));
        see_view(view);
        for (int i = 0, n = must(loikka_character_contacts(state, c, 16)); i < n; i++) SEE(c[i].side, c[i].thing, c[i].col, c[i].row);
        for (int i = 0, n = must(loikka_state_changes(state, changes, 16)); i < n; i++) SEE(changes[i].thing, changes[i].x);
    }
    LoikkaThing things[100];
    for (int i = 0, n = must(loikka_state_things(state, things, 100)); i < n; i++) SEE(things[i].x, things[i].present);
    see_saved(state);
    must(loikka_copy(state, snapshot));
    see_saved(state);
    SEE(loikka_replay_check(replay));
}

static void trip(void) {
    LoikkaPreset preset = loikka_preset_new("default");
    LoikkaGame game = loikka_game_new(loikka_level_read(word(), NULL), preset);
    LoikkaWorld world = loikka_game_world(game);
    LoikkaView view;
    must(loikka_character_view(loikka_game_start(game), &view));
    LoikkaBody body = loikka_body_new(world, preset, view.x, view.y);
    LoikkaField field = loikka_field_new(loikka_graph_new(world, preset));
    LoikkaAgent agent = loikka_agent_new();
    int x = number(), y = number();
    must(loikka_field_go_to(field, x, y));
    for (int ticks = number(); ticks > 0; ticks--) {
        loikka_world_advance(world);
        loikka_field_work(field, 2000);
        LoikkaInput input = must(loikka_agent_steer(agent, field, body));
        must(loikka_body_step(body, input, &view));
        SEE(input, view.x, view.y, loikka_agent_trip(agent) == LOIKKA_TRIP_ARRIVED);
    }
}

static void flight(void) {
    LoikkaSky sky = loikka_sky_new(0, &(LoikkaVector){2, 0, 0}, &(LoikkaBlock){-5, 0, -5, 5, 20, 5}, 1, NULL, 0, NULL, 0, NULL, 0);
    LoikkaFlyer flyer = loikka_flyer_new(sky, loikka_bird_new(word()), 0, 20, 0, 0);
    for (int ticks = number(); ticks > 0; ticks--) {
        double y = number() / 1024.0, turn = number() / 1024.0;
        LoikkaFlight f;
        must(loikka_flyer_step(flyer, &(LoikkaHand){.x = -0.75, .y = y, .qx = turn, .qw = 1}, &(LoikkaHand){.x = 0.75, .y = y / 2, .qx = turn, .qw = 1}, &f));
        SEE(f.x, f.y, f.z, f.qw, f.heading, (f.events & LOIKKA_WING_FLAPPED) != 0);
    }
    see_saved(flyer);
}

static void solve(void) {
    LoikkaLevel level = loikka_level_parse("level", file, read_file(word()), "");
    LoikkaSolution solution = loikka_solve(loikka_game_new(level, loikka_preset_new(word())), 0, 0, 0);
    static LoikkaInput inputs[10000];
    static LoikkaPoint path[10000];
    SEE(loikka_solution_verdict(solution) == LOIKKA_VERDICT_SOLVED);
    for (int i = 0, n = must(loikka_solution_inputs(solution, inputs, 10000)); i < n; i++) SEE(inputs[i]);
    int32_t points = must(loikka_solution_path(solution, path, 10000));
    SEE(path[points - 1].x);
}

static void see_fault(int32_t status) { SEE(status, strstr(loikka_error(), word()) != NULL); }

static void *fail_elsewhere(void *unused) {
    EXPECT(loikka_preset_new("elsewhere") == LOIKKA_BAD_INPUT && strstr(loikka_error(), "elsewhere"));
    return unused;
}

static void faults(void) {
    LoikkaPreset preset = loikka_preset_new("default");
    LoikkaWorld world = flat_world(preset);
    LoikkaBody freed = loikka_body_new(world, preset, 0, 0);
    must(loikka_release(freed));
    LoikkaBody pair[] = {loikka_body_new(world, preset, 0, 0), loikka_body_new(world, preset, 0, 0)};
    LoikkaView views[2];
    see_fault(loikka_body_step(freed, 0, views));
    see_fault(loikka_step_bodies(pair, 2, (LoikkaInput[]){0}, 1, views, 2));
    see_fault(loikka_level_parse("bad.txt", "S.G\n#?#\n", 8, ""));

    // What only C can get wrong.
    pthread_t other;
    pthread_create(&other, NULL, fail_elsewhere, NULL);
    pthread_join(other, NULL);
    EXPECT(strstr(loikka_error(), "bad.txt"));
    char text[4] = "xxx";
    EXPECT(loikka_preset_get(preset, "tile", NULL, 0) == 2 && loikka_preset_get(preset, "tile", text, 2) == LOIKKA_SHORT_BUFFER && text[0] == 'x');
    EXPECT(loikka_preset_get(preset, "tile", text, 3) == 2 && strcmp(text, "16") == 0);
    EXPECT(loikka_save(pair[0], text, 4) == LOIKKA_SHORT_BUFFER && loikka_save(pair[0], text, -1) == LOIKKA_SHORT_BUFFER);
    EXPECT(loikka_body_step(world, 0, NULL) == LOIKKA_WRONG_HANDLE && loikka_release(freed) == LOIKKA_STALE_HANDLE);
    EXPECT(loikka_world_new(NULL, 60) == LOIKKA_BAD_INPUT && loikka_load(pair[0], text, -1) == LOIKKA_BAD_INPUT);
    EXPECT(loikka_body_new(world, preset, strtod("nan", NULL), 0) == LOIKKA_BAD_INPUT && loikka_library_version() == LOIKKA_VERSION);
}

static long resident(void) {
    long size, pages;
    FILE *f = fopen("/proc/self/statm", "r");
    EXPECT(fscanf(f, "%ld %ld", &size, &pages) == 2);
    fclose(f);
    return 4096 * pages;
}

static void churn(void) {
    LoikkaPreset preset = loikka_preset_new("default");
    LoikkaWorld world = flat_world(preset);
    long before = loikka_handle_count(), memory = 0;
    for (int i = 0, count = number(); i < count; i++) {
        if (i == count / 10) memory = resident();
        must(loikka_release(loikka_body_new(world, preset, 0, 0)));
    }
    SEE(loikka_handle_count() - before, resident() - memory < 16 << 20);
}

int main(void) {
    static const struct { const char *name; void (*play)(void); } cases[] = {
        {"trace", trace}, {"replay", replay}, {"trip", trip}, {"flight", flight}, {"solve", solve}, {"faults", faults}, {"churn", churn},
    };
    suite = fopen("suite.txt", "r");
    seen = fopen("seen.bin", "wb");
    for (const char *name; (name = word());) {
        size_t i = 0;
        while (i + 1 < sizeof cases / sizeof *cases && strcmp(cases[i].name, name) != 0) i++;
        cases[i].play();
    }
    return fclose(seen);
}
