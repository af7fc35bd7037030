// Arena: a deathmatch in the style of Quake. This file declares it; docs/arena.md says where the
// rest is.
#include "arena.h"
#include "classes.h"
#include "house/house.h"
#include "messages.h"
#include "scripts/constants.h"
#include "scripts/functions.h"
#include "scripts/hooks.h"
#include "senses/observe.h"

static void begin_level(fray_context *fray, void *state) {
    (void)state;
    figures_check(fray);
    view_begin(fray);
    bout_begin(fray);
}

static void forget(fray_context *fray, void *state, fray_entity *entity) {
    (void)state;
    stock_forget(fray, entity);
}

static const char *const OPTIONS[] = {
    "map: string = foundry -- a name, or the path of a .map or .bsp",
    "frag_limit: int 0..1000 = 20 -- 0 for none",
    "time_limit: float 0..1440 = 10 -- in minutes; 0 for none",
    "teams: int 0..4 -- 0 for a free for all",
    "friendly_fire: bool -- whether weapons harm team mates",
    "rotation: string -- the maps that follow the first, such as: skyway foundry",
    "exits: bool -- whether reaching a map's exit ends it",
    "countdown: float 0..60 = 3 -- seconds before play, once everyone has loaded",
    "intermission: float 0..120 = 8 -- seconds for which the scores are shown",
    "skill: int 0..5 -- of the house bots, from 1 to 5; 0 mixes them",
    "report: bool -- whether to log an account of each map, for its mapper",
    "act_every: int 1..30 = 3 -- ticks between questions to a bot",
    "sv_gravity: float 0..10000 = 800 -- how quickly things fall",
    "gametype: string -- picks a map's entities by their key of this name, such as: ctf",
    NULL,
};

static const fray_key KEYS[] = {
    {"Mouse1", "{\"fire\": true}"}, {"1", "{\"weapon\": 1}"},
    {"2", "{\"weapon\": 2}"},       {"3", "{\"weapon\": 3}"},
    {"4", "{\"weapon\": 4}"},       {"5", "{\"weapon\": 5}"},
    {"6", "{\"weapon\": 6}"},       {"7", "{\"weapon\": 7}"},
    {"8", "{\"weapon\": 8}"},       {0},
};

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "arena",
    .author = "Fray",
    .version = "1.0.0",
    .capabilities = FRAY_STRINGS("entities", "movement", "loading"),
    .players = {1, FRAY_MAX_SEATS},
    .colors = FRAY_STRINGS("#e5484d", "#3e8bff", "#46c46e", "#f5c531", "#b06bff", "#ff8a30",
                           "#2fd0d0", "#ff7ac0", "#a3d13a", "#9a6b45", "#7c86ff", "#f0f0f0",
                           "#1e8f7a", "#b8326e", "#8b96a5", "#ffc9a0"),
    .tick_rate = TICK_RATE,
    .snapshot_rate = 30,
    .max_ticks = 24 * 60 * 60 * TICK_RATE,

    .types = TYPES,
    .player_state = PLAYER_STATE,
    .player_action = PLAYER_ACTION,
    .options = OPTIONS,
    .live_options = FRAY_STRINGS("frag_limit", "time_limit", "friendly_fire", "rotation", "exits",
                                 "countdown", "intermission"),
    .console = FRAY_STRINGS("spectate -- fly about, and only watch", "join -- play again"),
    .keys = KEYS,

    .entities =
        {
            .level = "foundry", // For a `map` that is empty.
            .classes = CLASSES,
            .actors = FRAY_STRINGS("actors/weapons.json", "actors/items.json", "actors/map.json"),
            .traits = TRAITS,
            .data_size = sizeof(struct data),
            .fields = FIELDS,
            .unused_classes = UNUSED_CLASSES,
            .spawn_parameters = SPAWN_PARAMETERS,
            .rewind_ms = 600, // Shorter than a death, so no shot hits a player's next life.

            .prepare = map_admit,
            .client_fields = view_client_fields,
            .remove = forget,
            .populated = map_install,
            .use = map_use,
            .start_frame = bout_begin_tick,
            .move = player_move,
            .post_think = player_end_turn,
            .put_in_server = bout_admit,
            .begin = bout_welcome,
            .disconnect = bout_dismiss,
            .kill = player_kill,
            .fall = player_fall,
            .shutdown = report_write,
        },
    .state.size = sizeof(struct state),
    .house_memory.size = sizeof(struct house_memory),

    .init = begin_level,
    .step = bout_end_tick,
    .command = onlookers_command,
    .observe = observe,
    .render = view_render,
    .house = house_act,

    .scripting = {HOOKS, FUNCTIONS, SCRIPT_TYPES, SCRIPT_CONSTANTS},
};
