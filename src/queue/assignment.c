#include "queue/assignment.h"

#include <sys/utsname.h>

#include "base/disk.h"
#include "base/hash.h"
#include "base/secret.h"
#include "match/rules.h"
#include "replay/format.h"
#include "runner/note.h"

void assignment_encode(struct buffer *out, const struct assignment *assignment) {
    buffer_sized_text(out, assignment->version);
    buffer_sized_text(out, assignment->entry);
    buffer_sized_text(out, assignment->location);
    buffer_byte(out, assignment->trusted);
    booking_encode(out, &assignment->booking);
}

bool assignment_admits_name(const char *name) {
    return name[0] != '.' && name[0] != '/' && !strstr(name, "/.") && *disk_name_of(name);
}

static size_t count_digits(const char *text) {
    return strspn(text, "0123456789abcdef");
}

static bool admits_uploads(const struct booking *booking) {
    bool admitted = true;
    for (int seat = 1; admitted && seat <= booking->seat_count; seat++) {
        const char *path = booking->seats[seat].path;
        admitted = booking->seats[seat].guest != GUEST_UPLOAD ||
                   (count_digits(path) == DIGEST_DIGITS && path[DIGEST_DIGITS] == '/' &&
                    assignment_admits_name(path));
    }
    return admitted;
}

bool assignment_decode(struct span bytes, struct assignment *assignment, struct arena *arena) {
    struct reader reader = reader_of(bytes);
    const char *version = assignment->version = reader_text(&reader, arena);
    const char *entry = assignment->entry = reader_text(&reader, arena);
    assignment->location = reader_text(&reader, arena);
    assignment->trusted = reader_byte(&reader);
    return !reader.failed && *version && !version[count_digits(version)] &&
           (!*entry || assignment_admits_name(entry)) &&
           booking_decode(reader_bytes(&reader, reader.left), &assignment->booking, arena) &&
           admits_uploads(&assignment->booking);
}

// Between two releases, the numbers tell most builds apart that could not work together.
const char *assignment_build(struct arena *arena) {
    struct utsname system = {0};
    uname(&system);
    return arena_format(arena, "%s (%d.%d.%d.%d) for %s", FRAY_VERSION, FRAY_CONTRACT,
                        SIMULATION_VERSION, REPLAY_FORMAT, NOTE_KIND_COUNT, system.machine);
}

const char *assignment_hash_mounts(struct files *mounted, struct arena *arena) {
    struct buffer content = {0};
    uint64_t hash = 0;
    for (const char *const *name = files_list(mounted, "maps", "", arena); *name; name++) {
        content.size = 0;
        if (files_is_spatial(*name) || files_is_tiled(*name)) {
            files_load(mounted, *name, &content, &(struct error){0});
            hash = hash_more(hash_more(hash, *name, strlen(*name)), content.bytes, content.size);
        }
    }
    buffer_free(&content);
    return arena_format(arena, HASH_FORMAT, hash);
}
