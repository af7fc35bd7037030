#include "replay/layers.h"

#include "scene/changes.h"

// The seats that had an item of the spectator's hidden from them in the frame before.
static uint64_t hidden_before(const struct view_set *before, const struct view_set *now,
                              uint32_t place) {
    const struct scene *old = &before->scenes[0];
    const char *id = scene_at(&now->scenes[0], place)->texts[SCENE_ID];
    bool stayed =
        place < scene_count(old) && scene_text_equal(scene_at(old, place)->texts[SCENE_ID], id);
    int old_place = stayed ? (int)place : scene_find(old, id);
    return old_place < 0 ? 0 : view_set_hidden(before, (uint32_t)old_place) & now->layered;
}

// What a seat's own scene is a change from.
static const struct scene *scene_before(const struct view_set *before, const struct view_set *now,
                                        int seat) {
    static const struct scene NOTHING = {0};
    if (!(now->layered & seat_bit(seat))) {
        return view_set_scene(before, seat);
    }
    return before->layered & seat_bit(seat) ? &before->scenes[seat] : &NOTHING;
}

void layers_compare(struct layers *layers, const struct view_set *before,
                    const struct view_set *now) {
    *layers = (struct layers){before, now, .turns = layers->turns};
    layers->turns.size = 0;
    for (uint32_t i = 0; now->layered && i < scene_count(&now->scenes[0]); i++) {
        uint64_t seats = view_set_hidden(now, i) ^ hidden_before(before, now, i);
        buffer_append(&layers->turns, &seats, sizeof seats);
        layers->turning |= seats;
    }
}

static void write_turns(struct buffer *out, const struct layers *layers, int seat) {
    size_t count = layers->turning & seat_bit(seat) ? BUFFER_COUNT(&layers->turns, uint64_t) : 0;
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        if (BUFFER_ITEMS(&layers->turns, uint64_t)[i] & seat_bit(seat)) {
            buffer_varint(out, i + 1 - passed);
            passed = i + 1;
        }
    }
    buffer_byte(out, 0);
}

void layers_encode(struct buffer *out, const struct layers *layers, int seat) {
    if (layers->now->layered & seat_bit(seat)) {
        write_turns(out, layers, seat);
    }
    struct scene before = scene_as_recorded(scene_before(layers->before, layers->now, seat));
    struct scene now = scene_as_recorded(&layers->now->scenes[seat]);
    changes_encode(out, &before, &now);
}

void layers_free(struct layers *layers) {
    buffer_free(&layers->turns);
}

static void read_turns(struct reader *reader, struct view_set *now, int seat) {
    uint32_t count = scene_count(&now->scenes[0]);
    for (uint32_t passed = 0, gap; (gap = reader_bounded(reader, count - passed)) > 0;) {
        passed += gap;
        BUFFER_ITEMS(&now->hidden, uint64_t)[passed - 1] ^= seat_bit(seat);
    }
}

bool layers_decode(struct reader *reader, const struct view_set *before, struct view_set *now,
                   struct arena *scratch) {
    for (uint32_t i = 0; now->layered && i < scene_count(&now->scenes[0]); i++) {
        uint64_t seats = hidden_before(before, now, i);
        buffer_append(&now->hidden, &seats, sizeof seats);
    }
    for (uint64_t rest = now->own; rest; rest &= rest - 1) {
        int seat = __builtin_ctzll(rest) + 1;
        if (now->layered & seat_bit(seat)) {
            read_turns(reader, now, seat);
        }
        if (!changes_decode(reader, scene_before(before, now, seat), &now->scenes[seat], scratch)) {
            return false;
        }
    }
    return true;
}
