#include "runner/booking.h"

#include "match/approvals.h"
#include "runner/trial.h"

void booking_encode(struct buffer *out, const struct booking *booking) {
    buffer_sized_text(out, booking->seed);
    buffer_sized_text(out, booking->options);
    buffer_varint(out, booking->max_ticks);
    buffer_byte(out, booking->tempo.real_time);
    buffer_varint(out, (uint64_t)booking->tempo.snapshot_rate);
    buffer_varint(out, (uint64_t)booking->tempo.pace_ms);
    buffer_byte(out, booking->tempo.steady);
    buffer_varint(out, (uint64_t)booking->tempo.turn_ms);
    buffer_varint(out, (uint64_t)booking->tempo.person_ms);
    buffer_varint(out, (uint64_t)booking->uploads.turn_ms);
    buffer_varint(out, (uint64_t)booking->uploads.memory_mib);
    buffer_varint(out, (uint64_t)booking->uploads.log_kib);
    approvals_encode(out, &booking->scripts);
    buffer_byte(out, booking->trial);
    buffer_byte(out, booking->public);
    buffer_byte(out, booking->drop_in);
    buffer_byte(out, booking->revised);
    buffer_varint(out, booking->vacant);
    buffer_sized(out, booking->savegame.bytes, booking->savegame.size);
    buffer_varint(out, (uint64_t)booking->seat_count);
    for (int seat = 1; seat <= booking->seat_count; seat++) {
        buffer_varint(out, booking->seats[seat].guest);
        buffer_sized_text(out, booking->seats[seat].name);
        buffer_sized_text(out, booking->seats[seat].path);
    }
}

bool booking_decode(struct span bytes, struct booking *booking, struct arena *arena) {
    struct reader reader = reader_of(bytes);
    booking->seed = reader_text(&reader, arena);
    booking->options = reader_text(&reader, arena);
    booking->max_ticks = reader_bounded(&reader, UINT32_MAX);
    booking->tempo.real_time = reader_byte(&reader);
    booking->tempo.snapshot_rate = (int)reader_bounded(&reader, INT32_MAX);
    booking->tempo.pace_ms = (int)reader_bounded(&reader, INT32_MAX);
    booking->tempo.steady = reader_byte(&reader);
    booking->tempo.turn_ms = (int)reader_bounded(&reader, INT32_MAX);
    booking->tempo.person_ms = (int)reader_bounded(&reader, INT32_MAX);
    booking->uploads.turn_ms = (int)reader_bounded(&reader, INT32_MAX);
    booking->uploads.memory_mib = (int)reader_bounded(&reader, INT32_MAX);
    booking->uploads.log_kib = (int)reader_bounded(&reader, INT32_MAX);
    booking->scripts = approvals_decode(&reader, arena);
    booking->trial = reader_byte(&reader);
    booking->public = reader_byte(&reader);
    booking->drop_in = reader_byte(&reader);
    booking->revised = reader_byte(&reader);
    booking->vacant = reader_varint(&reader);
    struct span savegame = reader_sized(&reader);
    booking->savegame =
        (struct span){(uint8_t *)arena_copy(arena, savegame.bytes, savegame.size), savegame.size};
    booking->seat_count = (int)reader_bounded(&reader, FRAY_MAX_SEATS);
    for (int seat = 1; seat <= booking->seat_count; seat++) {
        booking->seats[seat].guest = reader_bounded(&reader, GUEST_UPLOAD);
        booking->seats[seat].name = reader_text(&reader, arena);
        booking->seats[seat].path = reader_text(&reader, arena);
    }
    return reader_finished(&reader);
}

static bool are_seats_sound(const struct booking *booking) {
    uint64_t strays = booking->vacant;
    for (int seat = 1; seat <= booking->seat_count; seat++) {
        if (booking->seats[seat].guest == GUEST_SUBSTITUTE && !booking->drop_in) {
            return false;
        }
        strays &= ~seat_bit(seat);
    }
    return !strays && (!booking->trial || booking->seats[TRIAL_SEAT].guest == GUEST_UPLOAD);
}

bool booking_suits(const struct booking *booking, const fray_game *game) {
    int rate = booking->tempo.snapshot_rate;
    return booking->seat_count >= game->players.min && booking->seat_count <= game->players.max &&
           (!booking->tempo.real_time || (rate >= 1 && rate <= game->tick_rate)) &&
           are_seats_sound(booking);
}

uint64_t booking_pages(const struct booking *booking) {
    uint64_t pages = 0;
    for (int seat = 1; seat <= booking->seat_count; seat++) {
        pages |= booking->seats[seat].guest == GUEST_PERSON ? seat_bit(seat) : 0;
    }
    return pages & ~booking->vacant;
}
