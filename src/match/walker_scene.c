// What a predicting client is told in its seat's scene: its exact motion, and what is solid nearby.
// What changes in every tick is in the items' numbers, which cost a byte or two each.
#include "match/walkers.h"

#include <stdio.h>

#include "base/json.h"
#include "match/entity_space.h"

enum {
    PAUSE_UNIT = 256, // The flags and the pause share one number.
    MAX_SOLIDS = 64,
};

// How far around a player solids are told of: so many units, and its way in so many seconds.
static const double NEAR_UNITS = 128, NEAR_SECONDS = 0.5;

static double bounded(double number) {
    return clamped(number, -ENTITY_MAX_LENGTH, ENTITY_MAX_LENGTH);
}

// It rounds as a command does before it begins.
static void set_vector(struct scene_item *item, const enum scene_number places[3],
                       fray_vector vector) {
    const double axes[] = {vector.x, vector.y, vector.z};
    for (int i = 0; i < 3; i++) {
        item->numbers[places[i]] = (int32_t)__builtin_floor(bounded(axes[i]) * SCENE_UNIT + 0.5);
    }
}

static const enum scene_number POSITION[] = {SCENE_X, SCENE_Y, SCENE_Z};
static const enum scene_number SIZE[] = {SCENE_WIDTH, SCENE_HEIGHT, SCENE_DEPTH};
static const enum scene_number ANGLES[] = {SCENE_PITCH, SCENE_ROTATION, SCENE_ROLL};

static void write_vector(struct buffer *out, const char *key, fray_vector vector) {
    const double axes[] = {bounded(vector.x), bounded(vector.y), bounded(vector.z)};
    json_member_numbers(out, key, axes, 3);
}

static struct buffer *begin_data(fray_context *fray) {
    fray->words.size = 0;
    json_open_object(&fray->words);
    return &fray->words;
}

static void add_with_data(fray_context *fray, struct scene_item *item, const char *id) {
    buffer_byte(&fray->words, '}');
    item->texts[SCENE_ID] = id;
    item->texts[SCENE_DATA] = buffer_string(&fray->words);
    fray->scene->live_count += scene_add(fray->scene, item, &fray->error);
}

// Members that change more often come later, as only a text's changed end is sent.
static void draw_self(const struct entities *entities, const struct entity_record *player) {
    fray_context *fray = entities->fray;
    const fray_entity *entity = &player->entity;
    struct walker walker = entities->walkers[entity->seat];
    struct movement_rules rules = walker_rules_for(entities, entity);
    struct scene_item item = SCENE_BLANK_ITEM;
    item.numbers[SCENE_SINCE] = (int32_t)(walker.sequence & INT32_MAX);
    if (walker_is_steered(entities, entity)) {
        struct motion motion = walker_motion(player);
        walker_notice_turn(&walker, entity, fray->tick);
        set_vector(&item, POSITION, motion.origin);
        set_vector(&item, SIZE, motion.velocity);
        item.numbers[SCENE_FRAME] =
            (int32_t)(1 + motion.flags % PAUSE_UNIT + motion.pause % PAUSE_UNIT * PAUSE_UNIT);
    }
    struct buffer *data = begin_data(fray);
    json_member_text(data, "id", player->id);
    json_member_integer(data, "style", rules.style);
    json_member_numbers(data, "options", rules.options, MOVEMENT_OPTION_COUNT);
    json_member_numbers(data, "turn",
                        (const double[]){walker.turn_tick, walker.turn.x, walker.turn.y}, 3);
    json_member_integer(data, "warps", entity->warps);
    json_member_integer(data, "ground", entity->ground.index);
    add_with_data(fray, &item, "@self");
}

static void draw_solid(const struct entities *entities, const struct obstacle *obstacle) {
    const struct entity_record *record = entities->records[obstacle->id];
    struct scene_item item = SCENE_BLANK_ITEM;
    struct buffer *data = begin_data(entities->fray);
    set_vector(&item, POSITION, obstacle->origin);
    if (obstacle->clip) {
        set_vector(&item, ANGLES, obstacle->angles);
        json_member_integer(data, "part", obstacle->part);
        json_member_text(data, "item", record->id);
    } else {
        json_member_integer(data, "contents", obstacle->contents);
        write_vector(data, "mins", obstacle->box.mins);
        write_vector(data, "maxs", obstacle->box.maxs);
    }
    if (record->entity.movetype == FRAY_MOVE_TYPE_PUSH && !record->stalled) {
        write_vector(data, "spin", record->entity.spin);
        write_vector(data, "velocity", record->entity.velocity);
        if (record->goal_kind != GOAL_NONE) {
            write_vector(data, record->goal_kind == GOAL_ORIGIN ? "goal" : "goalAngles",
                         record->goal);
        }
    }
    char id[ENTITY_ID_SIZE];
    snprintf(id, sizeof id, "@solid%u", obstacle->id);
    add_with_data(entities->fray, &item, id);
}

// A client has the level, but no model's mesh.
static void draw_solids(struct entities *entities, const fray_entity *player) {
    double far = NEAR_UNITS + NEAR_SECONDS * bounded(fray_length(player->velocity));
    fray_box near = box_around(player->origin, (fray_vector){far, far, far});
    struct space space = entities_space(entities, &near, UINT32_MAX, player);
    for (uint32_t i = 1; i < space.count && i <= MAX_SOLIDS && !entities_failed(entities); i++) {
        const struct obstacle *obstacle = &space.obstacles[i];
        if (!obstacle->clip || obstacle->clip == space.obstacles[0].clip) {
            draw_solid(entities, obstacle);
        }
    }
}

void walkers_draw_own(struct entities *entities, int seat) {
    if (seat == 0 || !entities->walkers || !entities->walkers[seat].predicts ||
        entities_failed(entities)) {
        return;
    }
    const struct entity_record *player = entities->records[seat];
    draw_self(entities, player);
    if (entities_in_3d(entities) && player->entity.movetype == FRAY_MOVE_TYPE_WALK) {
        draw_solids(entities, &player->entity);
    }
}
