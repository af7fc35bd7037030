// The order of an entity game's calls, as docs/entities.md gives it: one list, for a game in C and
// for its twin in entity_order/game.lua.
#include "match_fixture.h"

#include "match/incident.h"
#include "schema/value.h"

static const char EXPECTED[] = "# a match starts, with seat 2 vacant\n"
                               "prepare player\n"
                               "prepare player\n"
                               "client_fields\n"
                               "init first.tmj with flags 0 and 0 frames\n"
                               "prepare world\n"
                               "spawn world\n"
                               "prepare ghost\n"
                               "remove ghost\n"
                               "prepare ball\n"
                               "spawn ball\n"
                               "prepare wall\n"
                               "spawn wall\n"
                               "prepare pad\n"
                               "spawn pad\n"
                               "prepare coin\n"
                               "spawn coin\n"
                               "prepare_player 1, red, team 1\n"
                               "connect 1 with 0 ammo and 0 keys\n"
                               "spawn player\n"
                               "put_in_server 1\n"
                               "begin 1\n"
                               "join 1\n"
                               "# a tick, in which seat 1 walks onto the pad\n"
                               "start_frame 1 at 0\n"
                               "think player at 0\n"
                               "think ball at 0.025\n"
                               "prepare spark\n"
                               "spawn spark\n"
                               "touch ball wall with a trace\n"
                               "touch wall ball with a trace\n"
                               "blocked ball wall\n"
                               "pre_think 1 with 2 commands\n"
                               "move 1 by 8\n"
                               "move 1 by 9\n"
                               "touch pad player\n"
                               "post_think 1\n"
                               "step\n"
                               "# seat 2 joins, and types kill and retouch\n"
                               "prepare_player 2, blue, team 2\n"
                               "connect 2 with 0 ammo and 0 keys\n"
                               "spawn player\n"
                               "put_in_server 2\n"
                               "begin 2\n"
                               "join 2\n"
                               "kill 2\n"
                               "# a tick, in which the pad sees what rests on it\n"
                               "start_frame 2 at 0.1\n"
                               "think player at 0.1\n"
                               "think spark at 0.1\n"
                               "remove spark\n"
                               "touch pad player\n"
                               "touch pad coin\n"
                               "pre_think 1 with 0 commands\n"
                               "post_think 1\n"
                               "pre_think 2 with 0 commands\n"
                               "post_think 2\n"
                               "step\n"
                               "# seat 2 leaves\n"
                               "leave 2\n"
                               "disconnect 2\n"
                               "remove player\n"
                               "prepare player\n"
                               "# the match is saved and put away\n"
                               "shutdown stopped\n"
                               "# the savegame goes on\n"
                               "prepare_player 1, red, team 1, restored\n"
                               "begin 1, restored\n"
                               "# a tick, in which the coin is left alone\n"
                               "start_frame 3 at 0.2\n"
                               "pre_think 1 with 0 commands\n"
                               "touch pad player\n"
                               "post_think 1\n"
                               "step\n"
                               "# the level changes\n"
                               "shutdown level_change\n"
                               "prepare player\n"
                               "prepare player\n"
                               "client_fields\n"
                               "init second.tmj with flags 5 and 0 frames\n"
                               "prepare world\n"
                               "spawn world\n"
                               "prepare coin\n"
                               "spawn coin\n"
                               "prepare_player 1, red, team 1\n"
                               "connect 1 with 7 ammo and 0 keys\n"
                               "spawn player\n"
                               "put_in_server 1\n"
                               "begin 1\n"
                               "join 1\n"
                               "# the game finishes\n"
                               "shutdown finished\n"
                               "# the match is put away\n";

struct own {
    int32_t ammo, keys;
};

static bool is_a(const fray_entity *entity, const char *class_name) {
    return strcmp(entity->class_name, class_name) == 0;
}

static void spawn(fray_context *fray, void *state, fray_entity *self) {
    fray_log(fray, "spawn %s", self->class_name);
}

static void think(fray_context *fray, void *state, fray_entity *self) {
    fray_log(fray, "think %s at %g", self->class_name, fray_time(fray));
    if (is_a(self, "ball")) {
        fray_entity *spark = fray_entity_create(fray, "spark");
        spark->next_think = fray_time(fray);
        fray_entity_spawn(fray, spark);
    } else if (is_a(self, "spark")) {
        fray_entity_remove(fray, self);
    }
}

static void touch(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                  const fray_trace *trace) {
    fray_log(fray, "touch %s %s%s", self->class_name, other->class_name,
             trace ? " with a trace" : "");
}

static void blocked(fray_context *fray, void *state, fray_entity *self, fray_entity *other,
                    const fray_trace *trace) {
    fray_log(fray, "blocked %s %s", self->class_name, other->class_name);
}

static const char *const *client_fields(fray_context *fray, void *state) {
    static const char *const FIELDS[] = {"ammo", NULL};
    fray_log(fray, "client_fields");
    return FIELDS;
}

static void init(fray_context *fray, void *state) {
    fray_log(fray, "init %s with flags %u and %d frames", fray_current_level(fray)->name,
             fray_server_flags(fray), *(int *)state);
}

static bool prepare(fray_context *fray, void *state, fray_entity *entity) {
    fray_log(fray, "prepare %s", entity->class_name);
    return !is_a(entity, "ghost");
}

static void removed(fray_context *fray, void *state, fray_entity *entity) {
    fray_log(fray, "remove %s", entity->class_name);
}

static void start_frame(fray_context *fray, void *state) {
    fray_log(fray, "start_frame %d at %g", ++*(int *)state, fray_time(fray));
}

static void pre_think(fray_context *fray, void *state, fray_entity *player,
                      const fray_input *input) {
    fray_log(fray, "pre_think %d with %u commands", player->seat, input->command_count);
}

static void move(fray_context *fray, void *state, fray_entity *player,
                 const fray_command *command) {
    fray_log(fray, "move %d by %d", player->seat, command->action.items[0].integer);
    player->origin.x += command->action.items[0].integer;
}

static void post_think(fray_context *fray, void *state, fray_entity *player,
                       const fray_input *input) {
    fray_log(fray, "post_think %d", player->seat);
}

static void step(fray_context *fray, void *state, const fray_input *inputs) {
    fray_log(fray, "step");
}

static void prepare_player(fray_context *fray, void *state, fray_entity *player, bool restored) {
    fray_log(fray, "prepare_player %d, %s, team %d%s", player->seat, player->color, player->team,
             restored ? ", restored" : "");
}

static void connected(fray_context *fray, void *state, fray_entity *player) {
    const struct own *own = player->data;
    fray_log(fray, "connect %d with %d ammo and %d keys", player->seat, own->ammo, own->keys);
}

static void put_in_server(fray_context *fray, void *state, fray_entity *player) {
    fray_log(fray, "put_in_server %d", player->seat);
    *(struct own *)player->data = (struct own){.ammo = 7, .keys = 3};
    player->origin.y = 100;
    player->solid = FRAY_SOLID_BOX;
    player->next_think = fray_time(fray);
}

static void begin(fray_context *fray, void *state, fray_entity *player, bool restored) {
    fray_log(fray, "begin %d%s", player->seat, restored ? ", restored" : "");
}

static void join(fray_context *fray, void *state, int seat) {
    fray_log(fray, "join %d", seat);
}

static void leave(fray_context *fray, void *state, int seat) {
    fray_log(fray, "leave %d", seat);
}

static void killed(fray_context *fray, void *state, fray_entity *player) {
    fray_log(fray, "kill %d", player->seat);
}

static void disconnect(fray_context *fray, void *state, fray_entity *player) {
    fray_log(fray, "disconnect %d", player->seat);
}

static void shut_down(fray_context *fray, void *state, fray_shutdown reason) {
    fray_log(fray, "shutdown %s",
             FRAY_STRINGS("finished", "level_change", "stopped", "failed")[reason]);
}

static void command(fray_context *fray, void *state, int seat, const char *name,
                    const char *argument) {
    if (strcmp(name, "retouch") == 0) {
        fray_force_retouch(fray, 1);
    } else if (strcmp(name, "next") == 0) {
        fray_set_server_flags(fray, 5);
        fray_change_level(fray, "second.tmj");
    } else {
        fray_finish(fray, NULL);
    }
}

#define CLASS(name) \
    { name, .spawn = spawn, .think = think, .touch = touch, .blocked = blocked }

static const fray_game NATIVE = {
    .contract = FRAY_CONTRACT,
    .name = "order",
    .author = "Tests",
    .version = "1",
    .players = {2, 2},
    .teams = 2,
    .colors = FRAY_STRINGS("red", "blue"),
    .tick_rate = 10,
    .capabilities = FRAY_STRINGS("entities", "commands"),
    .console = FRAY_STRINGS("retouch", "next", "finish"),
    .player_action = FRAY_STRINGS("push: int"),
    .state = {.size = sizeof(int)},
    .init = init,
    .step = step,
    .join = join,
    .leave = leave,
    .command = command,
    .observe = observe_nothing,
    .entities =
        {
            .classes = (const fray_class[]){CLASS("world"),
                                            CLASS("player"),
                                            CLASS("ghost"),
                                            CLASS("ball"),
                                            CLASS("wall"),
                                            CLASS("pad"),
                                            CLASS("coin"),
                                            CLASS("spark"),
                                            {0}},
            .data_size = sizeof(struct own),
            .fields = (const fray_field[]){FRAY_FIELD(struct own, ammo, "int"),
                                           FRAY_FIELD(struct own, keys, "int"),
                                           {0}},
            .spawn_parameters = FRAY_STRINGS("ammo"),
            .level = "first.tmj",
            .client_fields = client_fields,
            .prepare = prepare,
            .remove = removed,
            .start_frame = start_frame,
            .pre_think = pre_think,
            .move = move,
            .post_think = post_think,
            .prepare_player = prepare_player,
            .connect = connected,
            .put_in_server = put_in_server,
            .begin = begin,
            .kill = killed,
            .disconnect = disconnect,
            .shutdown = shut_down,
        },
};

static void note(struct fixture *fixture, const char *text) {
    buffer_format(&fixture->log, "# %s\n", text);
}

static void happen(struct fixture *fixture, enum incident_kind kind, int seat, const char *name) {
    assert_true(incident_apply(fixture->match, &(struct incident){kind, seat, name, ""}));
    assert_sound(fixture->match);
}

// Seat 1 sends a command for each push, up to a zero.
static void tick(struct fixture *fixture, const int *pushes) {
    uint64_t asked;
    match_ask(fixture->match, &asked);
    for (; *pushes; pushes++) {
        fray_value action = value_container(FRAY_RECORD, 1, &fixture->arena);
        action.items[0] = fray_int(*pushes);
        assert_true(
            match_submit(fixture->match, 1, (fray_command){.action = action}, &fixture->error));
    }
    match_step(fixture->match);
    assert_sound(fixture->match);
}

static void play_until_saved(struct fixture *fixture, struct buffer *saved) {
    note(fixture, "a match starts, with seat 2 vacant");
    fixture->setup.vacant = seat_bit(2);
    fixture->match = match_start(&fixture->setup);
    note(fixture, "a tick, in which seat 1 walks onto the pad");
    tick(fixture, (const int[]){8, 9, 0});
    note(fixture, "seat 2 joins, and types kill and retouch");
    happen(fixture, INCIDENT_JOIN, 2, "Ada");
    happen(fixture, INCIDENT_COMMAND, 2, "kill");
    happen(fixture, INCIDENT_COMMAND, 2, "retouch");
    note(fixture, "a tick, in which the pad sees what rests on it");
    tick(fixture, (const int[]){0});
    note(fixture, "seat 2 leaves");
    happen(fixture, INCIDENT_LEAVE, 2, "");
    note(fixture, "the match is saved and put away");
    assert_true(match_save(fixture->match, saved));
    match_free(fixture->match);
}

static void assert_order(const fray_game *native) {
    struct fixture fixture = {0};
    struct buffer saved = {0};
    fixture_open(&fixture, "tests/unit/entity_order", native, 2);
    assert_true(fixture.rules.drop_in);
    play_until_saved(&fixture, &saved);
    note(&fixture, "the savegame goes on");
    fixture.match = match_resume(&fixture.setup, buffer_span(&saved));
    note(&fixture, "a tick, in which the coin is left alone");
    tick(&fixture, (const int[]){0});
    note(&fixture, "the level changes");
    happen(&fixture, INCIDENT_COMMAND, 1, "next");
    note(&fixture, "the game finishes");
    happen(&fixture, INCIDENT_COMMAND, 1, "finish");
    note(&fixture, "the match is put away");
    match_free(fixture.match);
    fixture.match = NULL;
    assert_string_equal(buffer_string(&fixture.log), EXPECTED);
    buffer_free(&saved);
    fixture_close(&fixture);
}

static void a_game_in_c_is_called_in_the_documented_order(void **state) {
    assert_order(&NATIVE);
}

static void a_game_in_lua_is_called_in_the_same_order(void **state) {
    assert_order(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_in_c_is_called_in_the_documented_order),
        cmocka_unit_test(a_game_in_lua_is_called_in_the_same_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
