#include "match/entity_space.h"

#include "assets/level.h"

uint32_t entity_stopped_by(const fray_entity *entity) {
    if (entity->stopped_by) {
        return (uint32_t)entity->stopped_by;
    }
    if (entity->movetype == FRAY_MOVE_TYPE_WALK) {
        return FRAY_MASK_PLAYER;
    }
    if (entity_is_solid(entity)) {
        return FRAY_MASK_SHOT;
    }
    return entity_falls(entity) ? FRAY_CONTENTS_SOLID : 0;
}

struct obstacle entity_obstacle(struct entities *entities, const fray_entity *entity,
                                struct place place) {
    struct obstacle obstacle = {
        .id = entity->handle.index,
        .origin = place.parts[PLACE_ORIGIN],
        .box = {place.parts[PLACE_MINS], place.parts[PLACE_MAXS]},
        .contents = entity->contents ? (uint32_t)entity->contents : FRAY_CONTENTS_BODY,
    };
    if (entity_is_brushes(entity) && (uint32_t)entity->part < entities->level->part_count) {
        obstacle.clip = &level_of(entities->level)->clip;
        obstacle.part = (uint32_t)entity->part;
    } else if (entity->solid == FRAY_SOLID_MESH && entity->model) {
        obstacle.clip = context_mesh(entities->fray, entity->model);
    }
    if (obstacle.clip) {
        struct clip_part run = obstacle.clip->parts[obstacle.part];
        obstacle.angles = entity_is_solid(entity) ? place.parts[PLACE_ANGLES] : entity->angles;
        obstacle.contents = run.first < run.end ? obstacle.clip->nodes[run.first].contents : 0;
    }
    return obstacle;
}

// Has room for every entity, and holds the fixed world.
static struct obstacle *open_space(struct entities *entities) {
    struct obstacle *obstacles =
        (void *)buffer_reserve(&entities->obstacles, entities->count * sizeof *obstacles);
    obstacles[0] = (struct obstacle){.clip = &level_of(entities->level)->clip};
    return obstacles;
}

struct space entities_space(struct entities *entities, const fray_box *reach, uint32_t mask,
                            const fray_entity *mover) {
    size_t count;
    struct entity_record *const *near = roster_find(entities, reach, mask & ROLE_CONTENTS, &count);
    struct obstacle *obstacles = open_space(entities);
    uint32_t kept = 1;
    for (size_t i = 0; i < count; i++) {
        const fray_entity *other = &near[i]->entity;
        if (!mover || !entities_ignore_each_other(mover, other)) {
            obstacles[kept++] = entity_obstacle(entities, other, place_of(other));
        }
    }
    return (struct space){obstacles, kept};
}

fray_box query_reach(const struct trace_query *query) {
    return box_union(box_moved(query->box, query->start), box_moved(query->box, query->end));
}

struct trace entities_trace(struct entities *entities, const struct trace_query *query,
                            const fray_entity *mover) {
    fray_box reach = query_reach(query);
    return space_trace(entities_space(entities, &reach, query->mask, mover), query);
}

// The roster knows only the present, so it is asked what is solid, and not where.
struct trace entities_trace_at(struct entities *entities, const struct trace_query *query,
                               const fray_entity *mover, uint32_t tick) {
    tick = history_clamp(entities, tick);
    if (history_is_present(&entities->history, tick)) {
        return entities_trace(entities, query, mover);
    }
    fray_box reach = box_grown(query_reach(query), 1);
    struct squad_set squads;
    if (lookout_begin(entities, &squads)) {
        lookout_keep_near(entities, &reach, &tick, &squads);
    }
    size_t count;
    struct entity_record *const *solids =
        roster_find_among(entities, &squads, query->mask & ROLE_CONTENTS, &count);
    struct obstacle *obstacles = open_space(entities);
    uint32_t kept = 1;
    for (size_t i = 0; i < count; i++) {
        const fray_entity *other = &solids[i]->entity;
        if (history_has(&entities->history, solids[i], tick) &&
            (!mover || !entities_ignore_each_other(mover, other))) {
            obstacles[kept] =
                entity_obstacle(entities, other, *history_place(entities, solids[i], tick));
            fray_box bounds = obstacle_bounds(&obstacles[kept]);
            kept += boxes_meet(&bounds, &reach);
        }
    }
    return space_trace((struct space){obstacles, kept}, query);
}

fray_trace entities_publish(struct entities *entities, const struct trace *trace,
                            fray_vector velocity) {
    bool met = trace->fraction < 1 || trace->starts_inside;
    return (fray_trace){
        .fraction = trace->fraction,
        .end_position = trace->end,
        .normal = trace->normal,
        .velocity = velocity,
        .entity = met ? entities_lend(entities, entities->records[trace->id]) : NULL,
        .contents = trace->contents,
        .starts_inside = trace->starts_inside,
        .stuck = trace->stuck,
    };
}
