// A replay's file or, unless it starts as one, its records. It is exported, and a view is derived.
#include <jansson.h>

#include "frame.h"
#include "replay/derive.h"
#include "replay/packer.h"
#include "replay/page_data.h"

static bool find_no_picture(void *data, const struct file *wanted, struct buffer *content) {
    (void)data, (void)wanted, (void)content;
    return false;
}

// It must be JSON, and safe inside a script element. Returns how many frames it has.
static uint32_t export(struct replay *replay) {
    struct buffer data = {0};
    page_data_write(&data, replay, (struct picture_source){.find = find_no_picture});
    json_t *json = json_loads(buffer_string(&data), JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, NULL);
    REQUIRE(json && !memchr(data.bytes, '<', data.size));
    REQUIRE(json_array_size(json_object_get(json, "frames")) == replay->frame_count);
    json_decref(json);
    buffer_free(&data);

    uint32_t frame_count = replay->frame_count;
    replay_free(replay);
    return frame_count;
}

static void derive(struct span file, uint32_t frame_count) {
    struct error error = {0};
    struct replay *whole = replay_decode(file, &error);
    const struct replay_header *header = &whole->header;
    struct vantage vantage = {.view = header->derived ? header->view : header->seat_count,
                              .since = (uint32_t)(file.size / 16 % 3),
                              .public = file.size / 16 % 2};
    struct buffer derived = {0};
    REQUIRE_DONE(derive_replay(&derived, whole, vantage, &error), &error);

    struct replay *view = replay_decode(buffer_span(&derived), &error);
    REQUIRE_DONE(view, &error);
    REQUIRE(export(view) == frame_count);
    buffer_free(&derived);
    replay_free(whole);
}

void fuzz_replay(const uint8_t *bytes, size_t size) {
    static struct packer *packer;
    struct buffer file = {0};
    if (replay_recognize((struct span){bytes, size})) {
        buffer_append(&file, bytes, size);
    } else {
        packer = packer ? packer : packer_open(PACKING_QUICK);
        packer_write(packer, &file, 0, (struct span){bytes, size});
    }

    struct error error = {0};
    struct replay *replay = replay_decode(buffer_span(&file), &error);
    if (!replay) {
        frame_require_refusal(&error);
    } else if (file.size % 16 > 0) {
        export(replay);
    } else { // Only now and then, as packing tightly is slow.
        derive(buffer_span(&file), export(replay));
    }
    buffer_free(&file);
}
