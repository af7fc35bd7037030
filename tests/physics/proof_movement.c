// Random players against the reference: none may end up in a solid, pass through one, or be stopped
// dead where the way is free.
#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "physics/movement.h"
#include "proof.h"

enum {
    RUN_LENGTH = 400, // Commands, before a new player starts somewhere else.
    MAX_TRIES = 10000,
};

static const double NEIGHBOURHOOD = 384;
static const double RUNNING_SPEED = 200;

// It is 14 units or more within any body, so it stays clear of whatever the body slides around.
static const fray_box HEART = {{0, 0, -10}, {0, 0, -10}};

struct player {
    struct proof *proof;
    struct obstacle world;
    struct movement_rules rules;
    struct movement_command command;
    double turning;
    bool hugs_walls;
    struct motion motion;

    fray_vector centre;       // Of its neighbourhood.
    struct buffer neighbours; // struct solid *: all that could stop it there.
};

static void look_around(struct player *player, fray_vector place) {
    player->centre = place;
    player->neighbours.size = 0;
    for (size_t i = 0; i < player->proof->solid_count; i++) {
        struct solid *solid = &player->proof->solids[i];
        if (solid->contents & FRAY_MASK_PLAYER &&
            boxes_are_near(solid->bounds, (fray_box){place, place}, NEIGHBOURHOOD)) {
            buffer_append(&player->neighbours, (const void *)&solid, sizeof(struct solid *));
        }
    }
}

static bool is_blocked(const struct player *player, fray_box box, fray_vector start,
                       fray_vector move, double margin) {
    struct sweep sweep = {box_moved(box, start), move};
    for (size_t i = 0; i < BUFFER_COUNT(&player->neighbours, struct solid *); i++) {
        if (solid_overlap(BUFFER_ITEMS(&player->neighbours, struct solid *)[i], sweep, margin)
                .exists) {
            return true;
        }
    }
    return false;
}

// Anywhere that has room, and something below it.
static bool start_somewhere(struct player *player) {
    static const int TICK_RATES[] = {40, 60, 60, 125};
    struct proof *proof = player->proof;
    enum movement_style style =
        (enum movement_style)random_below(&proof->random, MOVEMENT_STYLE_COUNT);
    player->rules =
        movement_rules_of(style, TICK_RATES[random_below(&proof->random, COUNT_OF(TICK_RATES))]);
    player->hugs_walls = proof_chance(proof, 0.5);
    for (int i = 0; i < MAX_TRIES; i++) {
        fray_vector place = proof_place(proof, proof->solids, proof->solid_count);
        place = fray_add(place, proof_vector(proof, 64));
        look_around(player, place);
        if (!is_blocked(player, movement_body(0), place, (fray_vector){0}, 0.1) &&
            is_blocked(player, HEART, place, (fray_vector){0, 0, -128}, 0)) {
            player->motion = (struct motion){.origin = place};
            return true;
        }
    }
    return false;
}

static double pace_of(const struct motion *motion) {
    return fray_length(vector_flat(motion->velocity));
}

// It keeps leaning on a wall that has turned it aside, and turns away from one that has stopped it.
static double yaw_along_wall(const struct player *player) {
    fray_vector velocity = player->motion.velocity;
    double heading = atan2(velocity.y, velocity.x) * 180 / M_PI;
    if (pace_of(&player->motion) < 20) {
        return player->command.yaw + 10;
    }
    return heading + clamped(remainder(player->command.yaw - heading, 360), -25, 25);
}

// It holds its keys for a while, as a person does, and is sometimes knocked as by a rocket.
static void choose_command(struct player *player) {
    struct proof *proof = player->proof;
    struct movement_command *command = &player->command;
    if (proof_chance(proof, 0.03)) {
        command->forward = proof_chance(proof, 0.8) ? 1 : proof_between(proof, -1, 1);
        command->side = proof_chance(proof, 0.5) ? 0 : round(proof_between(proof, -1.5, 1.5));
        command->pitch = proof_between(proof, -90, 90);
        command->crouch = proof_chance(proof, 0.15);
        player->turning = proof_chance(proof, 0.5) ? 0 : proof_between(proof, -4, 4);
    }
    if (proof_chance(proof, 0.02)) {
        command->yaw = proof_between(proof, 0, 360);
        command->yaw = proof_chance(proof, 0.3) ? 45 * round(command->yaw / 45) : command->yaw;
    }
    if (player->hugs_walls) {
        command->side = 0;
        command->yaw = yaw_along_wall(player);
    }
    command->yaw += player->turning;
    command->jump = proof_chance(proof, command->jump ? 0.7 : 0.015);
    if (proof_chance(proof, 0.004)) {
        fray_vector knock = proof_vector(proof, proof_chance(proof, 0.3) ? 2000 : 600);
        player->motion.velocity = fray_add(player->motion.velocity, knock);
    }
}

static struct movement_report run(const struct player *player, struct motion *motion) {
    struct movement_report report;
    movement_run(&player->rules, (struct space){&player->world, 1}, &player->command, motion,
                 &report);
    return report;
}

static bool goes_on(const struct player *player, struct motion motion) {
    double pace = pace_of(&motion);
    run(player, &motion);
    return pace_of(&motion) > 0.8 * pace;
}

// It has lost most of its speed, though nothing was in its way and a twin just beside it goes on.
// A jump out of the water is meant to do that.
static bool is_snagged(const struct player *player, const struct motion *before) {
    static const fray_vector ASIDE[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}};
    double pace = pace_of(before);
    fray_box body = movement_body(player->motion.flags);
    double seconds = 1.0 / player->rules.tick_rate;
    fray_vector ahead = fray_times(before->velocity, seconds);
    if (!(before->flags & MOTION_GROUNDED)) {
        ahead.z -= player->rules.options[MOVEMENT_GRAVITY] * seconds * seconds / 2;
    }
    if (pace < RUNNING_SPEED || pace_of(&player->motion) > pace / 2 ||
        player->motion.flags & MOTION_VAULTING ||
        is_blocked(player, body, before->origin, ahead, REFERENCE_DOUBT)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(ASIDE); i++) {
        struct motion twin = *before;
        twin.origin = fray_along(twin.origin, ASIDE[i], 0.125);
        run(player, &twin);
        fray_vector move = fray_subtract(twin.origin, before->origin);
        if (pace_of(&twin) > 0.8 * pace && goes_on(player, twin) &&
            !is_blocked(player, body, before->origin, move, REFERENCE_DOUBT)) {
            return true;
        }
    }
    return false;
}

static const char *fault_of(const struct player *player, const struct motion *before) {
    const struct motion *motion = &player->motion;
    if (is_blocked(player, movement_body(motion->flags), motion->origin, (fray_vector){0},
                   -REFERENCE_DOUBT)) {
        return "is inside a solid";
    }
    fray_vector move = fray_subtract(motion->origin, before->origin);
    if (!(fray_length(move) < NEIGHBOURHOOD / 3) ||
        is_blocked(player, HEART, before->origin, move, 0)) {
        return "has gone through a wall";
    }
    return is_snagged(player, before) ? "is snagged" : NULL;
}

static void report_fault(const struct player *player, const struct motion *before,
                         const char *fault) {
    const struct movement_command *command = &player->command;
    proof_fault(player->proof,
                "a player %s: style %d at %d Hz, from " VECTOR_FORMAT " at " VECTOR_FORMAT
                " with flags %u, by %.17g %g %.17g %.17g %d %d, to " VECTOR_FORMAT
                " at " VECTOR_FORMAT,
                fault, player->rules.style, player->rules.tick_rate, VECTOR_PARTS(before->origin),
                VECTOR_PARTS(before->velocity), before->flags, command->forward, command->side,
                command->yaw, command->pitch, command->jump, command->crouch,
                VECTOR_PARTS(player->motion.origin), VECTOR_PARTS(player->motion.velocity));
}

struct tally {
    long commands, grounded, steps, swims;
};

static void play(struct player *player, long most, struct tally *tally) {
    fray_box world = clip_part_box(player->proof->clip, 0);
    const struct motion *motion = &player->motion;
    for (long i = 0; i < most && boxes_are_near(world, box_moved(HEART, motion->origin), 128);
         i++) {
        if (fray_length(fray_subtract(motion->origin, player->centre)) > NEIGHBOURHOOD / 2) {
            look_around(player, motion->origin);
        }
        choose_command(player);
        const struct motion before = *motion;
        struct movement_report report = run(player, &player->motion);
        tally->commands++;
        tally->grounded += (motion->flags & MOTION_GROUNDED) != 0;
        tally->steps += report.step_height > 0;
        tally->swims += report.immersion >= IMMERSION_WAIST;
        const char *fault = fault_of(player, &before);
        if (fault) {
            report_fault(player, &before, fault);
            return;
        }
    }
}

void prove_movement(struct proof *proof, long count) {
    struct player player = {proof, .world.clip = proof->clip};
    struct tally tally = {0};
    while (tally.commands < count && start_somewhere(&player)) {
        long left = count - tally.commands;
        play(&player, left < RUN_LENGTH ? left : RUN_LENGTH, &tally);
    }
    buffer_free(&player.neighbours);
    printf("\"commands\":%ld,\"grounded\":%ld,\"steps\":%ld,\"swims\":%ld", tally.commands,
           tally.grounded, tally.steps, tally.swims);
}

static bool is_spawn(const char *name) {
    return strcmp(name, "info_player_deathmatch") == 0 || strcmp(name, "info_player_start") == 0 ||
           strcmp(name, "team_CTF_redspawn") == 0 || strcmp(name, "team_CTF_bluespawn") == 0;
}

// A player is let go at each spawn for so many commands. Quake III lifts it by 9 units first.
void prove_spawns(struct proof *proof, long count) {
    struct player player = {proof, .world.clip = proof->clip,
                            .rules = movement_rules_of(MOVEMENT_QUAKEWORLD, 60)};
    long spawns = 0;
    long standing = 0;
    for (uint32_t i = 0; i < proof->level->object_count; i++) {
        const fray_level_object *object = &proof->level->objects[i];
        if (!is_spawn(object->class_name)) {
            continue;
        }
        player.motion = (struct motion){.origin = fray_add(object->origin, (fray_vector){0, 0, 9})};
        for (long command = 0; command < count; command++) {
            run(&player, &player.motion);
        }
        look_around(&player, player.motion.origin);
        spawns++;
        standing += player.motion.flags & MOTION_GROUNDED &&
                    !is_blocked(&player, movement_body(0), player.motion.origin, (fray_vector){0},
                                -REFERENCE_DOUBT);
    }
    buffer_free(&player.neighbours);
    printf("\"spawns\":%ld,\"standing\":%ld", spawns, standing);
}
