#include "replay/brief.h"

#include <math.h>

#include "base/memory.h"
#include "schema/protobuf.h"

// What has changed. A bit for each plain field follows these.
enum {
    CHANGED_SEQUENCE = 1 << 0,
    CHANGED_SEEN = 1 << 1,
    CHANGED_REST = 1 << 2,
    FIRST_FIELD_BIT = 3,
    MAX_PLAIN_FIELDS = 32,
};

// A float is stored as a change in so many parts of one, if it is a whole number of them. A page
// sends angles in the first kind.
static const double PARTS[] = {128, 100, 1000};
static const double MAX_COUNTED = 1e9;
enum {
    IN_FULL = COUNT_OF(PARTS),
    MANNER_COUNT,
};

// A seat's last command.
struct precedent {
    uint32_t sequence, seen; // Less its tick.
    fray_value *fields;      // Only the plain ones are kept up.
    struct buffer rest;      // The others, in protobuf.
};

static bool is_plain(const struct type *action, uint32_t place) {
    const struct member *field = &action->members[place];
    fray_kind kind = field->type->kind;
    return place < MAX_PLAIN_FIELDS && !field->optional &&
           (kind == FRAY_BOOL || kind == FRAY_INT || kind == FRAY_ENUM || kind == FRAY_FLOAT);
}

static uint64_t field_bit(uint32_t place) {
    return UINT64_C(1) << (FIRST_FIELD_BIT + place);
}

static struct precedent *precedent_of(struct brief *brief, struct brief_place place) {
    if (!brief->seats) {
        brief->seats = ARENA_ARRAY(&brief->arena, struct precedent, FRAY_MAX_SEATS + 1);
    }
    struct precedent *last = &brief->seats[place.seat];
    if (!last->fields) {
        last->fields = ARENA_ARRAY(&brief->arena, fray_value, place.action->member_count + 1);
        for (uint32_t i = 0; i < place.action->member_count; i++) {
            last->fields[i].kind = place.action->members[i].type->kind;
        }
    }
    return last;
}

static bool are_same_floats(double first, double second) {
    return first == second && signbit(first) == signbit(second);
}

static bool are_same(const fray_value *first, const fray_value *second) {
    if (first->kind == FRAY_FLOAT) {
        return are_same_floats(first->number, second->number);
    }
    return first->kind == FRAY_BOOL ? first->boolean == second->boolean
                                    : first->integer == second->integer;
}

static int64_t count_parts(double number, double parts) {
    return fabs(number) < MAX_COUNTED ? (int64_t)floor(number * parts + 0.5) : 0;
}

static void write_float(struct buffer *out, double before, double after) {
    for (int manner = 0; manner < IN_FULL; manner++) {
        int64_t count = count_parts(after, PARTS[manner]);
        if (are_same_floats((double)count / PARTS[manner], after)) {
            buffer_signed(out,
                          (count - count_parts(before, PARTS[manner])) * MANNER_COUNT + manner);
            return;
        }
    }
    buffer_signed(out, IN_FULL);
    buffer_double(out, after);
}

static double read_float(struct reader *reader, double before) {
    int64_t coded = reader_signed(reader);
    int manner = (int)((uint64_t)coded % MANNER_COUNT);
    if (manner == IN_FULL) {
        return reader_double(reader);
    }
    int64_t count = count_parts(before, PARTS[manner]) + (coded - manner) / MANNER_COUNT;
    return (double)count / PARTS[manner];
}

// Wraps around, so that any two numbers have a change.
static void write_change(struct buffer *out, uint32_t before, uint32_t after) {
    buffer_signed(out, (int32_t)(after - before));
}

static uint32_t read_change(struct reader *reader, uint32_t before) {
    return before + (uint32_t)reader_signed(reader);
}

// Returns the plain fields that differ, and leaves the others in `brief->rest`.
static uint64_t take_apart(struct brief *brief, const struct type *type, const fray_value *action,
                           const struct precedent *last) {
    arena_reset(&brief->scratch);
    fray_value rest = value_container(FRAY_RECORD, action->count, &brief->scratch);
    uint64_t changed = 0;
    for (uint32_t i = 0; i < action->count; i++) {
        if (!is_plain(type, i)) {
            rest.items[i] = action->items[i];
        } else if (!are_same(&action->items[i], &last->fields[i])) {
            changed |= field_bit(i);
        }
    }
    brief->rest.size = 0;
    protobuf_encode(&brief->rest, type, &rest);
    return changed;
}

static void write_fields(struct buffer *out, const fray_value *action, uint64_t changed,
                         struct precedent *last) {
    for (uint32_t i = 0; changed >= field_bit(i); i++) {
        const fray_value *field = &action->items[i];
        if (!(changed & field_bit(i))) {
            continue;
        }
        if (field->kind == FRAY_FLOAT) {
            write_float(out, last->fields[i].number, field->number);
        } else if (field->kind != FRAY_BOOL) {
            write_change(out, (uint32_t)last->fields[i].integer, (uint32_t)field->integer);
        }
        last->fields[i] = *field;
    }
}

void brief_write(struct brief *brief, struct buffer *out, struct brief_place place,
                 const fray_command *command) {
    struct precedent *last = precedent_of(brief, place);
    uint32_t sequence = command->sequence - place.tick;
    uint32_t seen = command->seen_tick - place.tick;
    uint64_t changed = take_apart(brief, place.action, &command->action, last);
    changed |= (sequence != last->sequence ? CHANGED_SEQUENCE : 0) |
               (seen != last->seen ? CHANGED_SEEN : 0) |
               (span_equal(buffer_span(&brief->rest), buffer_span(&last->rest)) ? 0 : CHANGED_REST);
    buffer_varint(out, changed);
    if (changed & CHANGED_SEQUENCE) {
        write_change(out, last->sequence, sequence);
    }
    if (changed & CHANGED_SEEN) {
        write_change(out, last->seen, seen);
    }
    if (changed & CHANGED_REST) {
        buffer_sized(out, brief->rest.bytes, brief->rest.size);
        last->rest.size = 0;
        buffer_append(&last->rest, brief->rest.bytes, brief->rest.size);
    }
    last->sequence = sequence;
    last->seen = seen;
    write_fields(out, &command->action, changed, last);
}

static void read_field(struct reader *reader, fray_value *field) {
    if (field->kind == FRAY_FLOAT) {
        field->number = read_float(reader, field->number);
    } else if (field->kind == FRAY_BOOL) {
        field->boolean = !field->boolean;
    } else {
        field->integer = (int32_t)read_change(reader, (uint32_t)field->integer);
    }
}

bool brief_read(struct brief *brief, struct reader *reader, struct brief_place place,
                struct arena *arena, fray_command *command) {
    struct precedent *last = precedent_of(brief, place);
    uint64_t changed = reader_varint(reader);
    last->sequence =
        changed & CHANGED_SEQUENCE ? read_change(reader, last->sequence) : last->sequence;
    last->seen = changed & CHANGED_SEEN ? read_change(reader, last->seen) : last->seen;
    if (changed & CHANGED_REST) {
        struct span rest = reader_sized(reader);
        last->rest.size = 0;
        buffer_append(&last->rest, rest.bytes, rest.size);
    }
    *command = (fray_command){place.tick + last->sequence, .seen_tick = place.tick + last->seen};
    struct value_path path = {.name = place.action->name};
    struct error ignored;
    if (!protobuf_decode(place.action, buffer_span(&last->rest), &path, arena, &command->action,
                         &ignored)) {
        return false;
    }
    for (uint32_t i = 0; i < place.action->member_count; i++) {
        if (!is_plain(place.action, i)) {
            continue;
        }
        if (changed & field_bit(i)) {
            read_field(reader, &last->fields[i]);
        }
        command->action.items[i] = last->fields[i];
    }
    return true;
}

void brief_free(struct brief *brief) {
    for (int seat = 0; brief->seats && seat <= FRAY_MAX_SEATS; seat++) {
        buffer_free(&brief->seats[seat].rest);
    }
    buffer_free(&brief->rest);
    arena_free(&brief->arena);
    arena_free(&brief->scratch);
}
