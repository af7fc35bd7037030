// What a HUD is made from. Only the end of a changed text is sent, so in each of these the members
// that change most often come last, and a clock is the tick at which it ends.
#include <math.h>

#include "arena.h"
#include "view/pen.h"

enum {
    ROW_POWERED = 1,
    ROW_SPECTATING = 2,
    ROW_LOADING = 4,
};

enum {
    COUNTER_WRAP = 1000,
    VITALS_ROOM = 400,
    BOUT_ROOM = 256 + 6 * MAP_NAME_SIZE + 40 * FRAY_MAX_SEATS,
};

static void write_gun(struct pen *pen, fray_context *fray, const struct gun *gun) {
    pen_string(pen, gun->weapon == WEAPON_MELEE ? "{\"title\":" : ",{\"title\":", gun->title);
    pen_string(pen, ",\"model\":", gun->model);
    pen_string(pen, ",\"sound\":", gun->sound);
    pen_number(pen, ",\"ticks\":", tick_after(fray, gun->delay) - fray_tick(fray));
    pen_number(pen, ",\"limit\":", gun->ammo_limit);
    if (!gun->projectile[0]) {
        pen_number(pen, ",\"range\":", (int)gun->range);
        pen_number(pen, ",\"pellets\":", gun->pellets);
        pen_number(pen, ",\"spread\":", (int)(gun->spread * 10));
    }
    pen_write(pen, "}");
}

void readouts_begin(fray_context *fray) {
    struct pen pen = PEN_ON(state_of(fray)->view.armory);
    pen_write(&pen, "{\"guns\":[");
    for (enum weapon weapon = WEAPON_MELEE; weapon < WEAPON_END; weapon++) {
        struct gun gun = gun_of(fray, weapon);
        write_gun(&pen, fray, &gun);
    }
    if (!pen_finish(&pen, "]}")) {
        fray_fail(fray,
                  "the guns' titles, models and sounds have names that are %zu bytes too long",
                  pen.size + 1 - pen.room);
    }
}

static void draw_armory(fray_context *fray) {
    const char *armory = state_of(fray)->view.armory;
    if (armory[ARMORY_ROOM - 1] == '\0') {
        fray_draw(fray, &(fray_item){.id = "armory", .class_name = "armory", .data = armory});
    }
}

static void write_kit(struct pen *pen, const struct kit *kit) {
    enum weapon held = (uint32_t)kit->weapon % WEAPON_END;
    pen_number(pen, ",\"weapons\":", kit->weapons);
    for (enum weapon weapon = WEAPON_NONE; weapon < WEAPON_END; weapon++) {
        pen_number(pen, weapon ? "," : ",\"stowed\":[", weapon == held ? 0 : kit->ammo[weapon]);
    }
    pen_number(pen, "],\"weapon\":", held);
    pen_number(pen, ",\"power\":", kit->power > 0 ? (int)ceil(fmin(kit->power, COUNTER_WRAP)) : 0);
    pen_number(pen, ",\"armor\":", kit->armor);
}

static void draw_vitals(fray_context *fray, int seat) {
    const struct data *data = data_of(fray_player(fray, seat));
    const struct marks *marks = &state_of(fray)->view.marks[seat];
    char id[16];
    char json[VITALS_ROOM];
    struct pen id_pen = PEN_ON(id);
    struct pen pen = PEN_ON(json);
    pen_number(&id_pen, "vitals", seat);
    pen_number(&pen, "{\"seat\":", seat);
    write_kit(&pen, &data->kit);
    pen_number(&pen, ",\"health\":", data->health);
    pen_number(&pen, ",\"hurt\":", marks->suffered % COUNTER_WRAP);
    pen_number(&pen, ",\"from\":", marks->hurt_yaw);
    pen_number(&pen, ",\"dealt\":", marks->dealt % COUNTER_WRAP);
    pen_number(&pen, ",\"ammo\":", data->kit.ammo[(uint32_t)data->kit.weapon % WEAPON_END]);
    fray_draw(fray, &(fray_item){.id = pen_finish(&id_pen, ""),
                                 .class_name = "vitals",
                                 .data = pen_finish(&pen, "}")});
}

static void write_rows(struct pen *pen, fray_context *fray, const struct bout *bout) {
    const char *before = "[";
    for (int seat = 1, count = fray_seat_count(fray); seat <= count; seat++) {
        if (fray_is_present(fray, seat)) {
            const struct data *data = data_of(fray_player(fray, seat));
            pen_number(pen, before, seat);
            pen_number(pen, ",", data->tally.frags);
            pen_number(pen, ",", data->tally.deaths);
            pen_number(pen, ",",
                       (data->kit.power > 0 ? ROW_POWERED : 0) |
                           (data->tally.spectating ? ROW_SPECTATING : 0) |
                           (bout->loading >> (seat - 1) & 1 ? ROW_LOADING : 0));
            pen_write(pen, "]");
            before = ",[";
        }
    }
}

static void draw_bout(fray_context *fray) {
    static const char *const STAGES[] = {[STAGE_PLAY] = "play",
                                         [STAGE_WAITING] = "waiting",
                                         [STAGE_COUNTDOWN] = "countdown",
                                         [STAGE_INTERMISSION] = "intermission"};
    const struct bout *bout = &state_of(fray)->bout;
    char json[BOUT_ROOM];
    struct pen pen = PEN_ON(json);
    pen_string(&pen, "{\"stage\":", STAGES[bout_stage(bout)]);
    pen_number(&pen, ",\"end\":", bout->end_tick);
    pen_string(&pen, ",\"next\":", bout->next_map[MAP_NAME_SIZE - 1] ? "" : bout->next_map);
    for (int team = 1; team <= MAX_TEAMS; team++) {
        pen_number(&pen, team == 1 ? ",\"teams\":[" : ",", bout->team_frags[team]);
    }
    pen_write(&pen, "],\"rows\":[");
    write_rows(&pen, fray, bout);
    fray_client_data(fray, pen_finish(&pen, "]}"));
}

void readouts_draw(fray_context *fray, int seat) {
    bool is_open = view_is_open(fray, seat);
    draw_armory(fray);
    draw_bout(fray);
    status_draw(fray, fray_world(fray));
    for (int shown = is_open ? 1 : seat; shown <= (is_open ? fray_seat_count(fray) : seat);
         shown++) {
        if (fray_is_present(fray, shown)) {
            draw_vitals(fray, shown);
            status_draw(fray, fray_player(fray, shown));
        }
    }
}
