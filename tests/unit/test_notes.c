// What a server and its workers tell each other.
#include "unit.h"

#include "runner/booking.h"
#include "runner/note.h"

enum {
    NOTE_COUNT = 500
};

static const uint8_t FILLING[300] = "any bytes\0at all";

static struct note draw_note(struct random *random) {
    struct note note = {.kind = (enum note_kind)random_below(random, NOTE_KIND_COUNT)};
    note.slot = random_word(random);
    note.seat = (int)random_below(random, FRAY_MAX_SEATS + 1);
    note.tether = random_word(random);
    note.number = random_word(random);
    note.payload = (struct span){FILLING, random_below(random, sizeof FILLING)};
    return note;
}

static void assert_same(const struct note *got, const struct note *expected) {
    assert_int_equal(got->kind, expected->kind);
    assert_int_equal(got->slot, expected->slot);
    assert_int_equal(got->seat, expected->seat);
    assert_int_equal(got->tether, expected->tether);
    assert_int_equal(got->number, expected->number);
    assert_span(got->payload, expected->payload);
}

static void notes_come_whole_however_their_bytes_arrive(void **state) {
    struct random writing = seeded("notes");
    struct random reading = writing;
    struct random cutting = seeded("cuts");
    struct buffer wire = {0};
    for (int i = 0; i < NOTE_COUNT; i++) {
        struct note note = draw_note(&writing);
        note_write(&wire, &note);
    }
    int count = 0;
    for (size_t taken = 0, arrived = 0; taken < wire.size;) {
        arrived += random_below(&cutting, 400);
        arrived = arrived < wire.size ? arrived : wire.size;
        struct reader reader = reader_of((struct span){wire.bytes + taken, arrived - taken});
        for (struct note note; note_read(&reader, &note); count++) {
            struct note expected = draw_note(&reading);
            assert_same(&note, &expected);
        }
        assert_false(reader.failed);
        taken = arrived - reader.left;
    }
    assert_int_equal(count, NOTE_COUNT);
    buffer_free(&wire);
}

static void nonsense_fails_the_reader(void **state) {
    static const struct span WRONG[] = {
        SPAN("\xff\xff\xff\xff"),         // Too large.
        SPAN("\x05\0\0\0\x7f\0\0\0\0"),   // No such kind.
        SPAN("\x05\0\0\0\0\0\x41\0\0"),   // No such seat.
        SPAN("\x02\0\0\0\0\0\0\0\0\0\0"), // Too short for its numbers.
    };
    for (size_t i = 0; i < COUNT_OF(WRONG); i++) {
        struct reader reader = reader_of(WRONG[i]);
        assert_false(note_read(&reader, &(struct note){0}));
        assert_true(reader.failed);
    }
}

static void a_booking_is_read_only_if_it_is_whole(void **state) {
    struct booking booking = {.seed = "walnut",
                              .options = "{}",
                              .tempo = {.pace_ms = 250, .person_ms = 9},
                              .seat_count = 1,
                              .seats[1] = {GUEST_UPLOAD, "Zoë", "bot.zip"}};
    struct buffer bytes = {0};
    struct arena arena = {0};
    struct booking got;
    booking_encode(&bytes, &booking);
    for (size_t size = 0; size < bytes.size; size++) {
        assert_false(booking_decode((struct span){bytes.bytes, size}, &got, &arena));
    }
    assert_true(booking_decode(buffer_span(&bytes), &got, &arena));
    assert_int_equal(got.tempo.person_ms, 9);
    assert_string_equal(got.seats[1].name, "Zoë");
    assert_string_equal(got.seats[1].path, "bot.zip");
    arena_free(&arena);
    buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(notes_come_whole_however_their_bytes_arrive),
        cmocka_unit_test(nonsense_fails_the_reader),
        cmocka_unit_test(a_booking_is_read_only_if_it_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
