// What the SDK's own files share. A bot needs none of it, and it may change with any release.
#ifndef FRAY_PRIVATE_H
#define FRAY_PRIVATE_H

#include "fray_bot.h"

// Tables that describe the game's structs, so that one codec serves every game.

enum fray_kind {
    FRAY_KIND_BOOL,
    FRAY_KIND_INT,
    FRAY_KIND_FLOAT,
    FRAY_KIND_STRING,
    FRAY_KIND_ENUM,
    FRAY_KIND_LIST,
    FRAY_KIND_RECORD
};

_Static_assert(sizeof(enum fray_kind) == sizeof(int32_t), "compile without -fshort-enums");

struct fray_field {
    const char *name; // As the game declares it.
    const struct fray_type *type;
    size_t offset;
    bool optional; // It is a pointer to its value, or NULL. A string is that already.
};

struct fray_type {
    enum fray_kind kind;
    size_t size;
    const struct fray_type *element; // Of a list.
    const struct fray_field *fields; // Of a record. A field's number is 1 + its place.
    const char *const *values;       // Of an enum.
    size_t count;                    // Of fields or values.
};

// The layout of every list.
struct fray_list {
    char *items;
    size_t count;
};

extern const struct fray_type FRAY_BOOL_TYPE, FRAY_INT_TYPE, FRAY_FLOAT_TYPE, FRAY_STRING_TYPE;

// The game's enums, records and lists.
extern const struct fray_type FRAY_TYPES[];
#define FRAY_STATE_TYPE (&FRAY_TYPES[0])
#define FRAY_ACTION_TYPE (&FRAY_TYPES[1])

// Where a field's value is, or NULL if it is absent.
const void *fray_field_value(const struct fray_field *field, const void *record);

// The declared string of an enum's value, or "?".
const char *fray_value_name(const struct fray_type *type, int32_t value);

// Memory.

// Bytes that belong to somebody else.
struct fray_span {
    const uint8_t *bytes;
    size_t size;
};

// Bytes that grow. A zeroed buffer is empty.
struct fray_buffer {
    uint8_t *bytes;
    size_t size, capacity;
};

// Makes room for `size` more bytes and returns where they go. The caller adds to `size`.
uint8_t *fray_reserve(struct fray_buffer *buffer, size_t size);
void fray_append(struct fray_buffer *buffer, const void *bytes, size_t size);

// Frees all that fray_allocate has given out.
void fray_free_turn(void);

// Says why the bot cannot go on, and aborts, which shows the calls that led here.
_Noreturn void fray_fail(const char *message);

// Protobuf.

enum fray_wire {
    FRAY_WIRE_VARINT = 0,
    FRAY_WIRE_FIXED64 = 1,
    FRAY_WIRE_SIZED = 2,
    FRAY_WIRE_FIXED32 = 5
};

enum fray_wire fray_wire_of(const struct fray_type *type);

// A zero byte would end a C string, so two bytes that UTF-8 never uses stand for it.
#define FRAY_ZERO_IN_TEXT "\xc0\x80"

// Reads a record as Fray writes it, into a zeroed struct. It skips fields that it does not know.
void fray_decode(const struct fray_type *type, struct fray_span message, void *record);
bool fray_has_field(struct fray_span message, size_t number);

// Appends a record and returns NULL, or returns why it cannot be sent, from the field's path on.
// `dead_stack` is NULL, or an address on the stack below which every function has returned.
const char *fray_encode(struct fray_buffer *out, const struct fray_type *type, const void *record,
                        const void *dead_stack);

// The connection to Fray.

enum fray_flag {
    FRAY_FLAG_MESSAGE,
    FRAY_FLAG_PASS // The payload is the reason for passing a turn.
};

// Sends a frame and waits for the next Turn, whose bytes last until the next call. Returns false
// once Fray has hung up. The first call connects.
bool fray_exchange(enum fray_flag flag, struct fray_span payload, struct fray_span *turn);

#endif
