#include "match/views.h"

#include <stdlib.h>

#include "base/memory.h"

// The layered views that have been put together.
struct composites {
    uint64_t ready;
    struct scene scenes[FRAY_MAX_SEATS + 1];
};

void view_set_layer(struct view_set *set, uint64_t layered) {
    set->layered = layered;
    if (layered && !set->composites) {
        set->composites = memory_zeroed(sizeof *set->composites);
    }
    if (layered) {
        set->composites->ready = 0;
    }
}

// An item that does not fit, or whose id is taken, is left out.
static void compose(const struct view_set *set, int seat, struct scene *whole) {
    const struct scene *top = &set->scenes[seat];
    struct error ignored;
    scene_clear(whole);
    whole->stage = top->stage;
    for (uint32_t i = 0; i < scene_count(&set->scenes[0]); i++) {
        if (!(view_set_hidden(set, i) & seat_bit(seat))) {
            scene_add(whole, scene_at(&set->scenes[0], i), &ignored);
        }
    }
    for (uint32_t i = 0; i < scene_count(top); i++) {
        bool added = scene_add(whole, scene_at(top, i), &ignored);
        whole->live_count += added && i + top->live_count >= scene_count(top);
    }
}

const struct scene *view_set_scene(const struct view_set *set, int seat) {
    if (seat == 0 || !(set->layered & seat_bit(seat))) {
        return view_set_top(set, seat);
    }
    if (!(set->composites->ready & seat_bit(seat))) {
        compose(set, seat, &set->composites->scenes[seat]);
        set->composites->ready |= seat_bit(seat);
    }
    return &set->composites->scenes[seat];
}

void view_set_copy(struct view_set *to, const struct view_set *from) {
    to->own = from->own;
    to->onlookers = from->onlookers;
    scene_copy(&to->scenes[0], &from->scenes[0]);
    for (uint64_t rest = from->own; rest; rest &= rest - 1) {
        int seat = __builtin_ctzll(rest) + 1;
        scene_copy(&to->scenes[seat], &from->scenes[seat]);
    }
    to->hidden.size = 0;
    buffer_append(&to->hidden, from->hidden.bytes, from->hidden.size);
    view_set_layer(to, from->layered);
}

void view_set_free(struct view_set *set) {
    for (int seat = 0; seat <= FRAY_MAX_SEATS; seat++) {
        scene_free(&set->scenes[seat]);
        if (set->composites) {
            scene_free(&set->composites->scenes[seat]);
        }
    }
    buffer_free(&set->hidden);
    free(set->composites);
    set->composites = NULL;
}

void views_free(struct views *views) {
    view_set_free(&views->sets[0]);
    view_set_free(&views->sets[1]);
    buffer_free(&views->changes);
    buffer_free(&views->cues);
    buffer_free(&views->lasting);
}

struct view_set *views_advance(struct views *views) {
    views->newest = !views->newest;
    views->still = false;
    views->cues.size = 0;
    struct view_set *set = &views->sets[views->newest];
    set->own = set->layered = set->onlookers = 0;
    set->hidden.size = 0;
    return set;
}

void views_stand_still(struct views *views) {
    views->still = true;
    views->changes.size = 0;
    views->cues.size = 0;
}

void views_add_cues(struct views *views, struct span cues) {
    buffer_append(&views->cues, cues.bytes, cues.size);
    cues_keep_lasting(&views->lasting, cues);
}

static bool equal_as_recorded(const struct scene *first, const struct scene *second) {
    struct scene one = scene_as_recorded(first);
    struct scene other = scene_as_recorded(second);
    return scene_equal(&one, &other);
}

// Layers over equal scenes are compared without putting them together.
int views_compare(const struct views *first, const struct views *second, int seat_count,
                  uint64_t ignored) {
    const struct view_set *one = views_newest(first);
    const struct view_set *other = views_newest(second);
    if (!equal_as_recorded(&one->scenes[0], &other->scenes[0])) {
        return 0;
    }
    uint64_t alike = one->layered & other->layered;
    for (uint32_t i = 0; alike && i < scene_count(&one->scenes[0]); i++) {
        alike &= ~(view_set_hidden(one, i) ^ view_set_hidden(other, i));
    }
    for (int seat = 1; seat <= seat_count; seat++) {
        const struct scene *(*scene_of)(const struct view_set *, int) =
            alike & seat_bit(seat) ? view_set_top : view_set_scene;
        if (!(ignored & seat_bit(seat)) &&
            !equal_as_recorded(scene_of(one, seat), scene_of(other, seat))) {
            return seat;
        }
    }
    return -1;
}
