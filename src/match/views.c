#include "match/views.h"

const struct scene *view_set_scene(const struct view_set *set, int seat) {
    return &set->scenes[seat > 0 && set->own & seat_bit(seat) ? seat : 0];
}

void view_set_copy(struct view_set *to, const struct view_set *from) {
    to->own = from->own;
    scene_copy(&to->scenes[0], &from->scenes[0]);
    for (uint64_t rest = from->own; rest; rest &= rest - 1) {
        int seat = __builtin_ctzll(rest) + 1;
        scene_copy(&to->scenes[seat], &from->scenes[seat]);
    }
}

void view_set_free(struct view_set *set) {
    for (int seat = 0; seat <= FRAY_MAX_SEATS; seat++) {
        scene_free(&set->scenes[seat]);
    }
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
    views->sets[views->newest].own = 0;
    views->cues.size = 0;
    return &views->sets[views->newest];
}

void views_add_cues(struct views *views, struct span cues) {
    buffer_append(&views->cues, cues.bytes, cues.size);
    cues_keep_lasting(&views->lasting, cues);
}

static uint64_t blind_seats(const struct match *match) {
    return match_setup(match)->discreet && match_hides_things(match) ? match_vacant(match) : 0;
}

bool views_render(struct views *views, struct match *match) {
    struct view_set *set = views_advance(views);
    const struct match_setup *setup = match_setup(match);
    uint64_t blind = blind_seats(match);
    uint64_t own_views = match_own_views(match) | blind;
    int last = own_views ? setup->seat_count : 0;
    for (int seat = 0; seat <= last; seat++) {
        if (seat > 0 && !(own_views & seat_bit(seat))) {
            continue;
        }
        if (seat > 0 && blind & seat_bit(seat)) {
            scene_clear(&set->scenes[seat]);
            set->scenes[seat].stage = set->scenes[0].stage;
        } else if (!match_render(match, seat, &set->scenes[seat])) {
            return false;
        }
        if (seat > 0 && !scene_equal(&set->scenes[0], &set->scenes[seat])) {
            set->own |= seat_bit(seat);
        }
    }
    return true;
}

int views_compare(const struct views *first, const struct views *second, int seat_count,
                  uint64_t ignored) {
    for (int seat = 0; seat <= seat_count; seat++) {
        struct scene one = scene_as_recorded(views_now(first, seat));
        struct scene other = scene_as_recorded(views_now(second, seat));
        if (!(seat > 0 && ignored & seat_bit(seat)) && !scene_equal(&one, &other)) {
            return seat;
        }
    }
    return -1;
}
