// Has a match draw its views: each apart, or in a 3D level as layers over the spectator's.
#include "match/views.h"

#include "match/entity_scene.h"
#include "match/match_private.h"
#include "match/walkers.h"

bool views_are_spatial(const struct match *match) {
    const struct entities *entities = match->context.entities;
    return entities && entities->level && entities->in_3d;
}

static void begin_scene(struct match *match, int seat, struct scene *scene) {
    scene_clear(scene);
    match->context.scene = scene;
    context_enter(&match->context, CALL_RENDER, seat);
}

// Adds what comes after the default scene.
static bool finish_scene(struct match *match, int seat) {
    fray_context *context = &match->context;
    if (match->game->render && !match_failure(match)) {
        match->game->render(context, match->state, seat);
    }
    if (context->entities) {
        walkers_draw_own(context->entities, seat);
    }
    return context_leave(context);
}

bool match_render(struct match *match, int seat, struct scene *scene) {
    if (match_failure(match)) {
        scene_clear(scene);
        return false;
    }
    begin_scene(match, seat, scene);
    if (match->context.entities && !match->game->entities.own_scene) {
        fray_draw_default_scene(&match->context);
    }
    return finish_scene(match, seat);
}

static bool render_apart(struct view_set *set, struct match *match, uint64_t seats) {
    if (!match_render(match, 0, &set->scenes[0])) {
        return false;
    }
    for (; seats; seats &= seats - 1) {
        int seat = __builtin_ctzll(seats) + 1;
        if (!match_render(match, seat, &set->scenes[seat])) {
            return false;
        }
        set->own |= scene_equal(&set->scenes[0], &set->scenes[seat]) ? 0 : seat_bit(seat);
    }
    return true;
}

static bool check_ids(const struct view_set *set, struct match *match, int seat) {
    for (uint32_t i = 0; i < scene_count(&set->scenes[seat]); i++) {
        const char *id = scene_at(&set->scenes[seat], i)->texts[SCENE_ID];
        int place = scene_find(&set->scenes[0], id);
        if (place >= 0 && !(BUFFER_ITEMS(&set->hidden, uint64_t)[place] & seat_bit(seat))) {
            return error_set(&match->context.error, ERROR_GAME,
                             "in render: two items have the id '%.80s'", id);
        }
    }
    return true;
}

// What the game draws for a spectator is for no seat.
static bool render_bottom(struct view_set *set, struct match *match, uint64_t seats) {
    begin_scene(match, 0, &set->scenes[0]);
    entities_draw_shared(match->context.entities, seats, &set->hidden);
    bool rendered = finish_scene(match, 0);
    entities_hide_new_items(match->context.entities, UINT64_MAX, &set->hidden);
    return rendered;
}

static bool render_in_layers(struct view_set *set, struct match *match, uint64_t seats) {
    struct entities *entities = match->context.entities;
    if (match_failure(match) || !render_bottom(set, match, seats)) {
        return false;
    }
    uint64_t private = entities_private_seats(entities);
    uint64_t apart = 0;
    for (uint32_t i = 0; i < scene_count(&set->scenes[0]); i++) {
        apart |= BUFFER_ITEMS(&set->hidden, uint64_t)[i] & seats;
    }
    for (; seats; seats &= seats - 1) {
        int seat = __builtin_ctzll(seats) + 1;
        struct scene *top = &set->scenes[seat];
        begin_scene(match, seat, top);
        entities_draw_stage(entities);
        if (private & seat_bit(seat)) {
            entities_draw_private(entities, seat);
        }
        if (!finish_scene(match, seat) || !check_ids(set, match, seat)) {
            return false;
        }
        bool adds = scene_count(top) > 0 || !scene_stage_equal(&top->stage, &set->scenes[0].stage);
        apart |= adds ? seat_bit(seat) : 0;
    }
    set->own = apart;
    view_set_layer(set, apart);
    return true;
}

static void show_empty_stage(struct view_set *set, uint64_t seats) {
    for (; seats; seats &= seats - 1) {
        int seat = __builtin_ctzll(seats) + 1;
        scene_clear(&set->scenes[seat]);
        set->scenes[seat].stage = set->scenes[0].stage;
        set->own |= scene_count(&set->scenes[0]) > 0 ? seat_bit(seat) : 0;
    }
}

bool views_render(struct views *views, struct match *match, uint64_t onlookers) {
    struct view_set *set = views_advance(views);
    const struct match_setup *setup = match_setup(match);
    uint64_t every = UINT64_MAX >> (FRAY_MAX_SEATS - setup->seat_count);
    uint64_t seats = match_own_views(match) & every;
    bool in_layers = views_are_spatial(match) && !match->game->entities.own_scene;
    set->onlookers = in_layers ? onlookers : 0;
    if (!(in_layers ? render_in_layers : render_apart)(set, match, seats & ~set->onlookers)) {
        return false;
    }
    if (setup->discreet && match_hides_things(match)) {
        show_empty_stage(set, match_vacant(match) & every);
    }
    return true;
}
