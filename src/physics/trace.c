#include "physics/trace.h"

#include "physics/beam.h"
#include "physics/passage.h"

static const double POINT_REACH = 1.0 / 1024;

// A move of a box's centre, measured from an obstacle's origin.
struct stroke {
    fray_vector start, move, reach;
};

struct tracing {
    struct stroke stroke;
    uint32_t mask, id;
    const fray_axes *axes; // Of an obstacle that is turned; else NULL.
    struct trace trace;
    uint32_t inside; // The contents that it starts in.
};

static bool cut_by_plane(struct passage *passage, const struct stroke *stroke, fray_vector normal,
                         double distance) {
    double start =
        fray_dot(normal, stroke->start) - distance - fray_dot(vector_abs(normal), stroke->reach);
    return passage_cut(passage, normal, start, start + fray_dot(normal, stroke->move));
}

static bool cut_by_box(struct passage *passage, const struct stroke *stroke, fray_box box) {
    fray_vector over = fray_subtract(fray_subtract(stroke->start, stroke->reach), box.maxs);
    fray_vector under = fray_subtract(box.mins, fray_add(stroke->start, stroke->reach));
    fray_vector move = stroke->move;
    return passage_cut(passage, (fray_vector){0, 0, 1}, over.z, over.z + move.z) &&
           passage_cut(passage, (fray_vector){0, 0, -1}, under.z, under.z - move.z) &&
           passage_cut(passage, (fray_vector){1, 0, 0}, over.x, over.x + move.x) &&
           passage_cut(passage, (fray_vector){-1, 0, 0}, under.x, under.x - move.x) &&
           passage_cut(passage, (fray_vector){0, 1, 0}, over.y, over.y + move.y) &&
           passage_cut(passage, (fray_vector){0, -1, 0}, under.y, under.y - move.y);
}

// The two planes that hold a turned box between them, across one of its edges and an upright one.
static bool cut_by_bevels(struct passage *passage, const struct stroke *stroke, fray_box box,
                          const fray_axes *axes, fray_vector across) {
    if (fray_dot(across, across) < 1e-12) {
        return true;
    }
    fray_vector normal = fray_unit(across);
    fray_vector own = axes_undo(axes, normal);
    double centre = fray_dot(own, box_centre(box));
    double reach = fray_dot(vector_abs(own), box_reach(box));
    return cut_by_plane(passage, stroke, normal, centre + reach) &&
           cut_by_plane(passage, stroke, fray_times(normal, -1), reach - centre);
}

static bool cut_by_turned_edges(struct passage *passage, const struct stroke *stroke, fray_box box,
                                const fray_axes *axes) {
    const fray_vector edges[] = {axes->forward, axes->left, axes->up};
    const fray_vector upright[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    bool meets = true;
    for (int i = 0; meets && i < 9; i++) {
        meets = cut_by_bevels(passage, stroke, box, axes, fray_cross(edges[i / 3], upright[i % 3]));
    }
    return meets;
}

// This is exact for a turned brush that is a box. Any other has bevels only for when it is upright,
// so its slanted edges can stop a box early, though never outside its own turned bounds.
static bool cut_by_turned_box(struct passage *passage, const struct stroke *stroke, fray_box box,
                              const fray_axes *axes) {
    return cut_by_plane(passage, stroke, axes->up, box.maxs.z) &&
           cut_by_plane(passage, stroke, fray_times(axes->up, -1), -box.mins.z) &&
           cut_by_plane(passage, stroke, axes->forward, box.maxs.x) &&
           cut_by_plane(passage, stroke, fray_times(axes->forward, -1), -box.mins.x) &&
           cut_by_plane(passage, stroke, axes->left, box.maxs.y) &&
           cut_by_plane(passage, stroke, fray_times(axes->left, -1), -box.mins.y) &&
           cut_by_box(passage, stroke, box_turned(box, axes)) &&
           cut_by_turned_edges(passage, stroke, box, axes);
}

static void meet(struct tracing *tracing, const struct passage *passage, uint32_t contents) {
    struct trace *trace = &tracing->trace;
    double fraction = greater(passage->enter, 0);
    bool stops = passage->starts_outside
                     ? passage->enter < passage->leave && fraction < trace->fraction
                     : !passage->ends_outside && !trace->stuck;
    if (stops) {
        trace->fraction = fraction;
        trace->normal = passage->normal;
        trace->is_cramped = passage->starts_outside && passage->clearance < TRACE_GAP / 2;
        trace->stuck = !passage->starts_outside;
    }
    if (stops || (!passage->starts_outside && trace->fraction == 1)) {
        trace->id = tracing->id;
        trace->contents = contents;
    }
    tracing->inside |= passage->starts_outside ? 0 : contents;
}

static void meet_brush(struct tracing *tracing, const struct clip *clip,
                       const struct clip_node *brush) {
    const struct stroke *stroke = &tracing->stroke;
    const fray_axes *axes = tracing->axes;
    struct passage passage = PASSAGE_WHOLE;
    bool meets = axes ? cut_by_turned_box(&passage, stroke, clip_node_box(brush), axes)
                      : cut_by_box(&passage, stroke, clip_node_box(brush));
    for (uint32_t i = 0; meets && i < brush->plane_count; i++) {
        const struct clip_plane *plane = &clip->planes[brush->first_plane + i];
        fray_vector normal = vector_of_floats(plane->normal);
        meets = cut_by_plane(&passage, stroke, axes ? axes_apply(axes, normal) : normal,
                             plane->distance);
    }
    if (meets) {
        meet(tracing, &passage, brush->contents);
    }
}

// The stroke, along its obstacle's own axes.
static struct beam beam_through(const struct tracing *tracing) {
    const struct stroke *stroke = &tracing->stroke;
    if (!tracing->axes) {
        return beam_of(stroke->start, stroke->move, stroke->reach);
    }
    fray_axes spread = axes_abs(tracing->axes);
    return beam_of(axes_undo(tracing->axes, stroke->start), axes_undo(tracing->axes, stroke->move),
                   axes_undo(&spread, stroke->reach));
}

static void meet_part(struct tracing *tracing, const struct clip *clip, struct clip_part part) {
    struct beam beam = beam_through(tracing);
    beam.share = (float)tracing->trace.fraction;
    for (uint32_t at = part.first; at < part.end;) {
        const struct clip_node *node = &clip->nodes[at];
        if (!(node->contents & tracing->mask) || !beam_meets(&beam, node)) {
            at = node->end;
        } else if (node->end == ++at) {
            meet_brush(tracing, clip, node);
            beam.share = (float)tracing->trace.fraction;
        }
    }
}

static void meet_obstacle(struct tracing *tracing, const struct obstacle *obstacle) {
    fray_axes axes;
    struct passage passage = PASSAGE_WHOLE;
    if (obstacle->clip) {
        if (!fray_same(obstacle->angles, (fray_vector){0})) {
            axes = fray_axes_of(obstacle->angles);
            tracing->axes = &axes;
        }
        meet_part(tracing, obstacle->clip, obstacle->clip->parts[obstacle->part]);
        tracing->axes = 0;
    } else if (obstacle->contents & tracing->mask &&
               cut_by_box(&passage, &tracing->stroke, obstacle->box)) {
        meet(tracing, &passage, obstacle->contents);
    }
}

static struct tracing follow(struct space space, const struct trace_query *query) {
    fray_vector reach = box_reach(query->box);
    fray_vector centre = fray_add(query->start, box_centre(query->box));
    struct tracing tracing = {
        .stroke.move = fray_subtract(query->end, query->start),
        .stroke.reach = {greater(reach.x, POINT_REACH), greater(reach.y, POINT_REACH),
                         greater(reach.z, POINT_REACH)},
        .mask = query->mask,
        .trace.fraction = 1,
    };
    for (uint32_t i = 0; i < space.count; i++) {
        tracing.id = space.obstacles[i].id;
        tracing.stroke.start = fray_subtract(centre, space.obstacles[i].origin);
        meet_obstacle(&tracing, &space.obstacles[i]);
    }
    return tracing;
}

struct trace space_trace(struct space space, const struct trace_query *query) {
    struct tracing tracing = follow(space, query);
    struct trace trace = tracing.trace;
    trace.starts_inside = tracing.inside != 0;
    trace.end = query->end;
    if (trace.fraction < 1) {
        trace.end = fray_along(query->start, tracing.stroke.move, trace.fraction);
        trace.normal = fray_unit(trace.normal); // A float's length is too far from 1 to slide by.
    }
    return trace;
}

uint32_t space_contents(struct space space, fray_vector place, fray_box box) {
    return follow(space, &(struct trace_query){place, place, box, UINT32_MAX}).inside;
}

fray_box obstacle_bounds(const struct obstacle *obstacle) {
    fray_box box = obstacle->clip ? clip_part_box(obstacle->clip, obstacle->part) : obstacle->box;
    if (obstacle->clip && !fray_same(obstacle->angles, (fray_vector){0})) {
        fray_axes axes = fray_axes_of(obstacle->angles);
        box = box_turned(box, &axes);
    }
    return (fray_box){fray_add(obstacle->origin, box.mins), fray_add(obstacle->origin, box.maxs)};
}
