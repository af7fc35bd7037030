// What scripts print, and what is said of them.
//
// Prints have an allowance well within the log's own, so that no flood can drown a warning.
#include "match/addons/addon.h"

static void say(const struct addons *addons, struct span text) {
    log_write(&addons->fray->setup.log, LOG_SCRIPT_SEAT, (const char *)text.bytes, text.size);
}

void addons_warn(const struct addons *addons, const char *format, ...) {
    struct buffer line = {0};
    va_list list;
    va_start(list, format);
    buffer_text(&line, "warning: ");
    buffer_format_list(&line, format, list);
    buffer_byte(&line, '\n');
    va_end(list);
    say(addons, buffer_span(&line));
    buffer_free(&line);
}

// The warning counts too, or a flood in every tick would be one of warnings.
static void refuse_print(struct addon *addon) {
    struct addons *addons = addon->all;
    addons->printed_in_level += ADDON_MAX_TICK_PRINTS - addons->printed_in_tick;
    addons->printed_in_tick = ADDON_MAX_TICK_PRINTS + 1;
    addons_warn(addons, "%s: scripts may print %d KiB in a tick; the rest is dropped",
                addon_title(addon), ADDON_MAX_TICK_PRINTS >> 10);
}

void addon_print(struct addon *addon, struct span line) {
    struct addons *addons = addon->all;
    if (addons->printed_in_tick > ADDON_MAX_TICK_PRINTS ||
        addons->printed_in_level >= ADDON_MAX_LEVEL_PRINTS) {
        return;
    }
    if (line.size > ADDON_MAX_TICK_PRINTS - addons->printed_in_tick) {
        refuse_print(addon);
    } else {
        addons->printed_in_tick += line.size;
        addons->printed_in_level += line.size;
        say(addons, line);
    }
    if (addons->printed_in_level >= ADDON_MAX_LEVEL_PRINTS) {
        addons_warn(addons, "%s: scripts may print %d KiB on a level; the rest is dropped",
                    addon_title(addon), ADDON_MAX_LEVEL_PRINTS >> 10);
    }
}
