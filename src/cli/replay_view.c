// fray replay view, and the chore that converts replays for the server.
#include <stdio.h>
#include <stdlib.h>

#include "base/disk.h"
#include "cli/command.h"
#include "cli/output.h"
#include "replay/derive.h"
#include "replay/gallery.h"
#include "replay/page_data.h"

enum {
    VIEW,
    SINCE,
    PUBLIC,
    PICTURES,
    DEPOT
};

static bool read_seat(const char *text, int *seat, struct error *error) {
    char *end;
    long number = strtol(text, &end, 10);
    *seat = (int)number;
    return (end != text && !*end && number >= 0 && number <= FRAY_MAX_SEATS) ||
           error_set(error, ERROR_USAGE,
                     "expected a seat's number, or 0 for the spectator, got '%s'", text);
}

static bool view(struct arguments *arguments, struct error *error) {
    const char *path = arguments->words[2];
    int seat;
    if (!read_seat(arguments->words[1], &seat, error)) {
        return false;
    }
    if (disk_is_same(arguments->words[0], path)) {
        return error_set(error, ERROR_USAGE,
                         "the view would replace the replay; name another file");
    }
    struct replay *replay = replay_open(arguments->words[0], error);
    struct buffer file = {0};
    bool written = replay && derive_replay(&file, replay, (struct vantage){.view = seat}, error) &&
                   disk_write(path, buffer_span(&file), error);
    if (written) {
        output_warning(&replay->damage);
        output_message("Wrote %s.", path);
    }
    buffer_free(&file);
    replay_free(replay);
    return written;
}

static bool find_in_gallery(void *gallery, const struct file *wanted, struct buffer *content) {
    return gallery_find(gallery, wanted->hash, content);
}

// Each of these two replaces a replay's bytes.
static bool narrow(struct buffer *bytes, struct vantage vantage, struct error *error) {
    struct replay *replay = replay_decode(buffer_span(bytes), error);
    bytes->size = 0;
    bool derived = replay && derive_replay(bytes, replay, vantage, error);
    replay_free(replay);
    return derived;
}

static bool turn_into_json(struct buffer *bytes, const char *folder, const char *depot,
                           struct error *error) {
    struct replay *replay = replay_decode(buffer_span(bytes), error);
    if (!replay) {
        return false;
    }
    struct gallery gallery = {0};
    gallery_add_folder(&gallery, folder);
    bytes->size = 0;
    page_data_write(bytes, replay, (struct picture_source){find_in_gallery, &gallery, depot});
    gallery_free(&gallery);
    replay_free(replay);
    return true;
}

static bool convert(struct arguments *arguments, struct error *error) {
    const char *folder = arguments_text(arguments, PICTURES);
    int64_t seat = -1;
    int64_t since = 0;
    bool public = arguments_text(arguments, PUBLIC);
    struct buffer bytes = {0};
    bool converted =
        arguments_number(arguments, VIEW, 0, FRAY_MAX_SEATS, &seat, error) &&
        arguments_number(arguments, SINCE, 0, UINT32_MAX, &since, error) &&
        disk_read("/dev/stdin", DISK_MAX_FILE_SIZE, &bytes, error) &&
        (seat < 0 || narrow(&bytes, (struct vantage){(int)seat, (uint32_t)since, public}, error)) &&
        (!folder || turn_into_json(&bytes, folder, arguments_text(arguments, DEPOT), error));
    if (converted) {
        output_bytes(buffer_span(&bytes));
    }
    buffer_free(&bytes);
    return converted || error_prefix(error, "cannot open the replay: ");
}

const struct command REPLAY_VIEW_COMMAND = {
    .name = "replay view",
    .words = "FILE SEAT OUT",
    .summary = "make a replay that holds only one seat's view",
    .details = "It can be watched and handed on: it has no seed, and nothing of the other seats.\n"
               "SEAT is 0 for the spectator's view.",
    .least_words = 3,
    .most_words = 3,
    .flags = (const struct flag[]){{0}},
    .run = view,
};

const struct command REPLAY_CONVERT_COMMAND = {
    .name = "replay convert",
    .words = "",
    .summary = "convert a replay from standard input to standard output",
    .flags =
        (const struct flag[]){
            [VIEW] = {"--view", "SEAT", "keep only this view"},
            [SINCE] = {"--since", "TICK", "and of that, nothing before this tick"},
            [PUBLIC] = {"--public", NULL, "but put the spectator's view in its place"},
            [PICTURES] = {"--json", "FOLDER", "write the viewer's JSON, with pictures from here"},
            [DEPOT] = DEPOT_FLAG,
            {0},
        },
    .hidden = true,
    .run = convert,
};
