// Which map comes next.
#include <stdio.h>

#include "arena.h"

// The upper half of the server flags counts the names of the rotation that are used up.
enum {
    TURN_UNIT = 1 << 16
};

static const char SEPARATORS[] = " ,;\t";

bool rotation_choose(fray_context *fray, const char *map) {
    if (strlen(map) >= MAP_NAME_SIZE) {
        fray_log(fray, "warning: the map '%.80s' is skipped: its name has more than %d bytes", map,
                 MAP_NAME_SIZE - 1);
        return false;
    }
    const char *fault = fray_check_level(fray, map);
    if (fault) {
        fray_log(fray, "warning: the map '%.80s' is skipped: %s", map, fault);
    } else {
        snprintf(state_of(fray)->bout.next_map, MAP_NAME_SIZE, "%s", map);
    }
    return !fault;
}

// Returns the next name, or NULL, and moves past it.
static const char *take_name(fray_context *fray, const char **list) {
    const char *start = *list + strspn(*list, SEPARATORS);
    size_t size = strcspn(start, SEPARATORS);
    *list = start + size;
    return size > 0 ? memcpy(fray_scratch(fray, size + 1), start, size) : NULL;
}

bool rotation_advance(fray_context *fray) {
    fray_value option = option_of(fray, OPTION_ROTATION);
    const char *list = option.count > 0 ? option.text : "";
    uint32_t flags = fray_server_flags(fray);
    const char *name = take_name(fray, &list);
    for (uint32_t turn = 1; name && turn < TURN_UNIT; turn++, name = take_name(fray, &list)) {
        if (turn > flags / TURN_UNIT && rotation_choose(fray, name)) {
            fray_set_server_flags(fray, turn * TURN_UNIT + flags % TURN_UNIT);
            return true;
        }
    }
    return false;
}
