#include "physics/ray.h"

#include "physics/beam.h"

struct ray {
    fray_vector start, move;
    fray_vector pace; // The share of the move that each unit along an axis takes.
};

// The part of a ray that is within something, as shares of its move.
struct stretch {
    double enter, leave;
};

static double pace_of(double move) {
    return move != 0 ? 1 / move : 1e30;
}

static struct stretch within_slab(struct stretch stretch, double low, double high, double pace) {
    return (struct stretch){greater(stretch.enter, lesser(low * pace, high * pace)),
                            lesser(stretch.leave, greater(low * pace, high * pace))};
}

// The box is a hair larger, so that a ray along the seam of two brushes meets them.
static struct stretch within_box(const struct ray *ray, const struct clip_node *node) {
    const fray_vector hair = {0x1p-10, 0x1p-10, 0x1p-10};
    fray_vector low = fray_subtract(vector_of_floats(node->mins), fray_add(ray->start, hair));
    fray_vector high = fray_subtract(vector_of_floats(node->maxs), fray_subtract(ray->start, hair));
    struct stretch stretch = within_slab((struct stretch){0, 1}, low.x, high.x, ray->pace.x);
    stretch = within_slab(stretch, low.y, high.y, ray->pace.y);
    return within_slab(stretch, low.z, high.z, ray->pace.z);
}

static bool meets_brush(const struct clip *clip, const struct ray *ray, uint32_t place,
                        uint32_t mask) {
    const struct clip_node *node = &clip->nodes[place];
    if (!(node->contents & mask)) {
        return false;
    }
    struct stretch stretch = within_box(ray, node);
    for (uint32_t i = 0; i < node->plane_count && stretch.enter <= stretch.leave; i++) {
        const struct clip_plane *plane = &clip->planes[node->first_plane + i];
        fray_vector normal = vector_of_floats(plane->normal);
        double depth = plane->distance + 0x1p-10 - fray_dot(normal, ray->start);
        stretch = within_slab(stretch, -1e30, depth, pace_of(fray_dot(normal, ray->move)));
    }
    return stretch.enter <= stretch.leave;
}

static bool is_leaf(const struct clip *clip, uint32_t place) {
    return clip->nodes[place].end == place + 1;
}

bool ray_is_blocked(const struct clip *clip, fray_vector start, fray_vector end, uint32_t mask,
                    uint32_t *hint) {
    fray_vector move = fray_subtract(end, start);
    const struct ray ray = {start, move, {pace_of(move.x), pace_of(move.y), pace_of(move.z)}};
    struct clip_part world = clip->parts[0];
    if (*hint < world.end && is_leaf(clip, *hint) && meets_brush(clip, &ray, *hint, mask)) {
        return true;
    }
    const struct beam beam = beam_of(start, move, (fray_vector){0});
    for (uint32_t at = world.first; at < world.end;) {
        const struct clip_node *node = &clip->nodes[at];
        if (!(node->contents & mask) || !beam_meets(&beam, node)) {
            at = node->end;
        } else if (is_leaf(clip, at) && meets_brush(clip, &ray, at, mask)) {
            *hint = at;
            return true;
        } else {
            at++;
        }
    }
    return false;
}
