// Arena: players who run, jump and swim through a Quake map together.
#include "arena.h"

static void start(fray_context *fray, void *state) {
    (void)state;
    fray_precache(fray, &(fray_precaching){.name = PLAYER_MODEL});
}

static bool has_reached(fray_context *fray, int64_t frags) {
    for (int seat = 1; seat <= fray_seat_count(fray); seat++) {
        if (data_of(fray_player(fray, seat))->frags >= frags) {
            return true;
        }
    }
    return false;
}

static void mind_limits(fray_context *fray, void *state, const fray_input *inputs) {
    (void)state;
    (void)inputs;
    const fray_value *options = fray_options(fray);
    int64_t frags = options[OPTION_FRAG_LIMIT].integer;
    double minutes = options[OPTION_TIME_LIMIT].number;
    if (frags > 0 && has_reached(fray, frags)) {
        fray_finish(fray, "the frag limit was reached");
    } else if (minutes > 0 && fray_tick(fray) + 1 >= minutes * 60 * TICK_RATE) {
        fray_finish(fray, "time is up");
    }
}

#define FIXED "{\"solid\": \"part\"}"
#define MOVING(fields) "{\"solid\": \"part\", \"movetype\": \"push\", " fields "}"

static const fray_class CLASSES[] = {
    {.name = "info_player_deathmatch"},
    {.name = "team_spawn"},
    {"team_CTF_redspawn", .extends = "team_spawn"},
    {"team_CTF_bluespawn", .extends = "team_spawn"},
    {"team_CTF_redplayer", .extends = "team_spawn"},
    {"team_CTF_blueplayer", .extends = "team_spawn"},
    {"info_player_team1", .extends = "team_spawn"},
    {"info_player_team2", .extends = "team_spawn"},
    {.name = "info_player_start"},
    {"info_player_coop", .extends = "info_player_start"},

    {"func_wall", .fields = FIXED},
    {"func_static", .fields = FIXED},
    {"func_rotating", MOVING("\"speed\": 100"), .spawn = rotor_spawn},
    {"mover", .think = mover_return, .blocked = mover_give_way, .arrived = mover_arrive},
    {"func_door", MOVING("\"speed\": 200, \"wait\": 2"), door_spawn, .extends = "mover"},
    {"func_plat", MOVING("\"speed\": 150, \"wait\": 1"), lift_spawn, .extends = "mover"},
    {"sensor", "{\"solid\": \"trigger\", \"visible\": false}", .touch = sensor_touch},
    {0},
};

static const fray_field FIELDS[] = {
    FRAY_FIELD(struct data, health, "int"),
    FRAY_FIELD(struct data, spawnflags, "int"),
    FRAY_FIELD(struct data, speed, "float -10000..10000 -- units or degrees a second"),
    FRAY_FIELD(struct data, wait, "float -- seconds until it returns; negative for never"),
    FRAY_FIELD(struct data, lip, "float -10000..10000 = 8 -- how much of it stays in view"),
    FRAY_FIELD(struct data, height, "float -10000..10000 -- how far a lift goes down"),
    {0},
};

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "arena",
    .author = "Fray",
    .version = "1.0.0",
    .capabilities = FRAY_STRINGS("entities", "movement"),
    .players = {1, FRAY_MAX_SEATS},
    .colors = FRAY_STRINGS("#e5484d", "#3e8bff", "#46c46e", "#f5c531", "#b06bff", "#ff8a30",
                           "#2fd0d0", "#ff7ac0", "#a3d13a", "#9a6b45", "#7c86ff", "#f0f0f0",
                           "#1e8f7a", "#b8326e", "#8b96a5", "#ffc9a0"),
    .tick_rate = TICK_RATE,
    .snapshot_rate = 30,
    .max_ticks = 24 * 60 * 60 * TICK_RATE,

    .types =
        (const fray_type[]){{"Vector", .fields = FRAY_STRINGS("x: float", "y: float", "z: float")},
                            {0}},
    .player_state = FRAY_STRINGS("origin: Vector -- 24 above your feet; z is up",
                                 "velocity: Vector -- in units a second", "health: int",
                                 "yaw: float", "pitch: float", "grounded: bool",
                                 "water_level: int 0..3 -- dry, feet, waist or eyes"),
    .player_action = FRAY_STRINGS("forward: float -1..1", "side: float -1..1 -- to the right",
                                  "yaw: float -- degrees to the left of +x",
                                  "pitch: float -- degrees downward, used up to 89 either way",
                                  "jump: bool", "crouch: bool", "fire: bool", "weapon: int"),
    .options = FRAY_STRINGS("map: string = foundry -- a name, or the path of a .map or .bsp",
                            "frag_limit: int 0..1000 = 20 -- 0 for none",
                            "time_limit: float 0..1440 = 10 -- in minutes; 0 for none",
                            "act_every: int 1..1 = 1 -- ticks between questions to a bot"),
    .live_options = FRAY_STRINGS("frag_limit", "time_limit"),

    .entities =
        {
            .level = "foundry", // For a `map` that is empty.
            .classes = CLASSES,
            .data_size = sizeof(struct data),
            .fields = FIELDS,
            .post_think = player_pose,
            .put_in_server = player_enter,
            .kill = player_fall,
            .fall = player_fall,
        },
    .house_memory.size = sizeof(struct house_memory),

    .init = start,
    .step = mind_limits,
    .observe = player_observe,
    .house = house_act,
};
