#include "match/walkers.h"

#include <math.h>

#include "base/memory.h"
#include "match/entity_physics.h"
#include "match/walker_rules.h"

static uint32_t ticks_in(const struct entities *entities, int milliseconds) {
    return (uint32_t)ceil(entities->rules->tick_rate * milliseconds / 1000);
}

void walkers_create(struct entities *entities) {
    const struct match_setup *setup = &entities->fray->setup;
    if (setup->rules->walkers) {
        entities->walkers = memory_zeroed(((size_t)setup->seat_count + 1) * sizeof(struct walker));
    }
}

void walkers_renew(struct entities *entities, int seat) {
    if (entities->walkers) {
        entities->walkers[seat] = (struct walker){0};
    }
}

uint32_t walkers_allowance(const struct entities *entities, int seat) {
    return entities && entities->walkers ? entities->walkers[seat].credit + 1 : UINT32_MAX;
}

void walkers_begin_tick(struct entities *entities, const fray_input *inputs, uint64_t excused) {
    const fray_context *fray = entities->fray;
    for (int seat = 1; entities->walkers && seat <= fray->setup.seat_count; seat++) {
        if (inputs[seat].command_count == 0 && fray->asked & seat_bit(seat)) {
            entities->walkers[seat].predicts = excused & seat_bit(seat);
        }
    }
}

bool walker_is_steered(const struct entities *entities, const fray_entity *player) {
    return entities_in_3d(entities) &&
           (player->movetype == FRAY_MOVE_TYPE_WALK || player->movetype == FRAY_MOVE_TYPE_SPECTATE);
}

struct motion walker_motion(const struct entity_record *player) {
    const fray_entity *entity = &player->entity;
    uint32_t flags = entity->movetype == FRAY_MOVE_TYPE_SPECTATE
                         ? MOTION_SPECTATING
                         : player->motion_flags & ~(uint32_t)MOTION_SPECTATING;
    return (struct motion){entity->origin, entity->velocity, flags, player->motion_pause};
}

struct movement_rules walker_rules_of_world(const struct entities *entities) {
    struct movement_rules rules = walker_rules_now(&entities->fray->setup);
    rules.options[MOVEMENT_GRAVITY] *= physics_gravity_share(&entities->records[0]->entity);
    return rules;
}

struct movement_rules walker_rules_for(const struct entities *entities, const fray_entity *player) {
    struct movement_rules rules = walker_rules_of_world(entities);
    rules.options[MOVEMENT_GRAVITY] *= physics_gravity_share(player);
    return rules;
}

// Whatever the numbers were, these are finite, and the yaw is within half a turn.
static fray_vector view_of(double pitch, double yaw) {
    return (fray_vector){clamped(pitch, -MOVEMENT_MAX_PITCH, MOVEMENT_MAX_PITCH),
                         isfinite(yaw) ? remainder(yaw, 360) : 0, 0};
}

void walker_notice_turn(struct walker *walker, const fray_entity *player, uint32_t tick) {
    fray_vector view = view_of(player->angles.x, player->angles.y);
    if (!fray_same(view, walker->view)) {
        walker->view = walker->turn = view;
        walker->turn_tick = tick;
    }
}

static void keep_motion(struct entities *entities, struct entity_record *player,
                        const struct motion *motion, const struct movement_report *report) {
    fray_entity *entity = entities_lend(entities, player);
    fray_box body = movement_body(motion->flags);
    player->motion_flags = motion->flags;
    player->motion_pause = motion->pause;
    entity->origin = motion->origin;
    entity->velocity = motion->velocity;
    entity->mins = body.mins;
    entity->maxs = body.maxs;
    entity->eye = movement_eye_height(motion->flags);
    entity->ground = motion->flags & MOTION_GROUNDED
                         ? entities->records[report->ground]->entity.handle
                         : (fray_handle){0};
    entity->water_level = (int)report->immersion;
    entity->liquid = (int)report->liquid;
    entity->crouched = motion->flags & MOTION_CROUCHED;
    entity->jumped = entity->jumped || report->jumped;
    entity->landing_speed = greater(entity->landing_speed, report->landing_speed);
}

// Runs a command in the player's own view. A spectator touches nothing.
static void move(struct entities *entities, struct entity_record *player,
                 struct movement_command command) {
    if (entities_failed(entities) || !walker_is_steered(entities, &player->entity)) {
        return;
    }
    struct walker *walker = &entities->walkers[player->entity.seat];
    walker_notice_turn(walker, &player->entity, entities->fray->tick);
    command.pitch = walker->view.x;
    command.yaw = walker->view.y;

    struct movement_rules rules = walker_rules_for(entities, &player->entity);
    struct motion motion = walker_motion(player);
    struct movement_report report;
    fray_vector start = motion.origin;
    fray_box reach = movement_reach(&rules, &motion);
    movement_run(&rules, entities_space(entities, &reach, UINT32_MAX, &player->entity), &command,
                 &motion, &report);
    keep_motion(entities, player, &motion, &report);
    if (!(motion.flags & MOTION_SPECTATING)) {
        entities_pass(entities, player, start);
    }
    for (uint32_t i = 0; i < report.touch_count; i++) {
        entities_touch(entities, player, &report.touches[i].trace, report.touches[i].velocity);
    }
}

// A command that was made before its player saw a turn would undo it, so it looks the new way.
static void take_view(struct entities *entities, struct entity_record *player,
                      const struct movement_command *command, uint32_t seen_tick) {
    struct walker *walker = &entities->walkers[player->entity.seat];
    fray_vector own = view_of(command->pitch, command->yaw);
    if (!walker_is_steered(entities, &player->entity)) {
        walker->view = own;
        return;
    }
    walker_notice_turn(walker, &player->entity, entities->fray->tick);
    walker->view = seen_tick < walker->turn_tick ? walker->turn : own;
    player->entity.angles.x = walker->view.x;
    player->entity.angles.y = walker->view.y;
}

static void run_command(struct entities *entities, struct entity_record *player,
                        const fray_command *given) {
    fray_context *fray = entities->fray;
    struct movement_command command = walker_command_of(fray->setup.rules, &given->action);
    take_view(entities, player, &command, given->seen_tick);
    entities_command_player(entities, player, given);
    move(entities, player, command);
}

static uint32_t most_arrears(const struct entities *entities) {
    return WALKER_WAIT_COST * ticks_in(entities, WALKER_MAX_ARREARS_MS);
}

// Were waits free, a seat that sent a command now and then would fall in slow motion.
static bool may_wait(const struct entities *entities, const struct walker *walker) {
    return walker->predicts && walker->silence < ticks_in(entities, WALKER_PATIENCE_MS) &&
           walker->arrears + WALKER_WAIT_COST <= most_arrears(entities);
}

static void pay(struct walker *walker, uint32_t amount) {
    walker->arrears -= amount < walker->arrears ? amount : walker->arrears;
}

void walkers_take_turn(struct entities *entities, struct entity_record *player,
                       const fray_input *input) {
    struct walker *walker = &entities->walkers[player->entity.seat];
    player->entity.jumped = false;
    player->entity.landing_speed = 0;
    for (uint32_t i = 0; i < input->command_count && !entities_failed(entities); i++) {
        run_command(entities, player, &input->commands[i]);
        walker->sequence = input->commands[i].sequence;
    }
    if (input->command_count > 0) {
        walker->credit -= input->command_count - 1;
        walker->silence = 0;
        pay(walker, 1 + WALKER_WAIT_COST * (input->command_count - 1));
    } else if (may_wait(entities, walker)) {
        walker->credit += walker->credit < ticks_in(entities, WALKER_MAX_CREDIT_MS);
        walker->silence++;
        walker->arrears += WALKER_WAIT_COST;
    } else {
        pay(walker, 1);
        move(entities, player, (struct movement_command){.crouch = player->entity.crouched});
    }
}

void walkers_save(const struct entities *entities, struct buffer *out) {
    for (int seat = 1; entities->walkers && seat <= entities->fray->setup.seat_count; seat++) {
        const struct walker *walker = &entities->walkers[seat];
        buffer_varint(out, walker->credit);
        buffer_varint(out, walker->silence);
        buffer_varint(out, walker->sequence);
        buffer_varint(out, walker->arrears);
        buffer_byte(out, walker->predicts);
        vector_write(out, walker->view);
        vector_write(out, walker->turn);
        buffer_varint(out, walker->turn_tick);
    }
}

static fray_vector read_view(struct reader *reader) {
    fray_vector angles = vector_read(reader);
    return view_of(angles.x, angles.y);
}

void walkers_load(struct entities *entities, struct reader *reader) {
    for (int seat = 1; entities->walkers && seat <= entities->fray->setup.seat_count; seat++) {
        struct walker *walker = &entities->walkers[seat];
        walker->credit = reader_bounded(reader, ticks_in(entities, WALKER_MAX_CREDIT_MS));
        walker->silence = reader_bounded(reader, ticks_in(entities, WALKER_PATIENCE_MS));
        walker->sequence = reader_bounded(reader, UINT32_MAX);
        walker->arrears = reader_bounded(reader, most_arrears(entities));
        walker->predicts = reader_bounded(reader, 1);
        walker->view = read_view(reader);
        walker->turn = read_view(reader);
        walker->turn_tick = reader_bounded(reader, INT32_MAX);
    }
}
