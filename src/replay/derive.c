#include "replay/derive.h"

#include <jansson.h>

#include "base/disk.h"
#include "replay/packer.h"
#include "replay/records.h"
#include "scene/changes.h"

enum {
    CHUNK_SIZE = 64 << 10
};

struct picture {
    uint64_t hash;
    bool named; // In the new replay.
};

struct derivation {
    struct replay *replay;
    struct vantage vantage;
    struct buffer *out;
    struct packer *packer;
    struct buffer records, cues, scratch;
    uint64_t chunk_count;
    double scores[FRAY_MAX_SEATS + 1];
    struct scene names;     // Of the pictures, as a set: each is an item's id.
    struct buffer pictures; // struct picture, in the same order.
};

static void flush(struct derivation *derivation) {
    packer_write(derivation->packer, derivation->out, derivation->chunk_count++,
                 buffer_span(&derivation->records));
    derivation->records.size = 0;
}

// The last part of the game's path is left, as a hint to whoever exports it.
static void write_header(struct derivation *derivation) {
    struct replay_header header = derivation->replay->header;
    header.derived = true;
    header.view = derivation->vantage.view;
    header.location = disk_name_of(header.location);
    header.mounts = header.mods = NULL;
    header.seed = "";
    header.savegame = (struct span){0};
    header.scripts.approved_count = 0;
    records_header(&derivation->records, &header);
}

static void note_picture(struct derivation *derivation) {
    const struct file *file = &derivation->replay->file;
    if (file->use == FILE_ASSET && scene_add_name(&derivation->names, file->name)) {
        buffer_append(&derivation->pictures, &(struct picture){.hash = file->hash},
                      sizeof(struct picture));
    }
}

static void name_picture(struct derivation *derivation, const char *name) {
    int place = name ? scene_find(&derivation->names, name) : -1;
    struct picture *picture =
        place >= 0 ? &BUFFER_ITEMS(&derivation->pictures, struct picture)[place] : NULL;
    if (picture && !picture->named) {
        picture->named = true;
        records_file(&derivation->records,
                     &(struct file){.name = name, .use = FILE_ASSET, .hash = picture->hash});
    }
}

// Only those that this view shows: even a picture's name may tell what another seat holds.
static void name_pictures(struct derivation *derivation, const struct scene *scene) {
    for (uint32_t i = 0; i < scene_count(scene); i++) {
        const struct scene_item *item = scene_at(scene, i);
        if (item->numbers[SCENE_KIND] == SCENE_ASSET) {
            name_picture(derivation, item->texts[SCENE_CONTENT]);
        }
    }
}

static void name_media(struct derivation *derivation, struct span description) {
    json_t *asset = json_loadb((const char *)description.bytes, description.size, 0, NULL);
    const json_t *media = json_object_get(asset, "media");
    struct arena scratch = {0};
    for (size_t i = 0; i < json_array_size(media); i++) {
        const char *name = json_string_value(json_array_get(media, i));
        const char *hash = json_string_value(json_array_get(json_object_get(asset, "hashes"), i));
        name_picture(derivation, name && hash ? arena_format(&scratch, "%s/%s", hash, name) : name);
    }
    arena_free(&scratch);
    json_decref(asset);
}

static void write_cues(struct derivation *derivation) {
    const struct replay *replay = derivation->replay;
    derivation->cues.size = 0;
    cues_select(
        &derivation->cues,
        vantage_cues(derivation->vantage, &replay->views, replay->tick, &derivation->scratch),
        derivation->vantage.view);
    struct reader reader = reader_of(buffer_span(&derivation->cues));
    for (struct cue cue; cue_read(&reader, &cue);) {
        if (cue.type == CUE_ASSET) {
            name_media(derivation, cue.data);
        }
    }
    records_cues(&derivation->records, buffer_span(&derivation->cues));
}

static void write_frame(struct derivation *derivation) {
    const struct replay *replay = derivation->replay;
    const struct scene *scene = vantage_now(derivation->vantage, &replay->views, replay->tick);
    const struct scene *before = vantage_before(derivation->vantage, &replay->views, replay->tick);
    bool still = replay->views.still && scene == before;
    name_pictures(derivation, scene);
    write_cues(derivation);
    records_frame(&derivation->records, still ? RECORD_STILL_FRAME : RECORD_FRAME,
                  replay->header.seat_count, derivation->scores, replay->scores);
    if (!still) {
        buffer_varint(&derivation->records, 0); // No seat has a view of its own.
        changes_encode(&derivation->records, before, scene);
    }
}

static bool is_own(const struct derivation *derivation, int seat) {
    return seat > 0 && seat == derivation->vantage.view &&
           derivation->replay->tick >= derivation->vantage.since;
}

static void write_step(struct derivation *derivation) {
    const struct replay *replay = derivation->replay;
    buffer_byte(&derivation->records, RECORD_STEP);
    for (int seat = 1; seat <= replay->header.seat_count; seat++) {
        records_input(&derivation->records, &replay->schema.player_action, replay->tick,
                      is_own(derivation, seat) ? &replay->inputs[seat] : &(fray_input){0});
    }
    records_excused(&derivation->records, &replay->header.game, 0);
}

static void write_result(struct derivation *derivation) {
    struct result result = derivation->replay->result;
    result.hash = 0;
    records_result(&derivation->records, &result);
}

static void take_record(struct derivation *derivation, enum record record) {
    const struct replay *replay = derivation->replay;
    if (record == RECORD_FILE) {
        note_picture(derivation);
    } else if (record == RECORD_FRAME) {
        write_frame(derivation);
    } else if (record == RECORD_STEP && derivation->vantage.view > 0) {
        write_step(derivation);
    } else if ((record == RECORD_MISS || record == RECORD_LOG) &&
               is_own(derivation, replay->seat)) {
        records_text(&derivation->records, record, replay->seat, replay->text);
    } else if (record == RECORD_RESULT) {
        write_result(derivation);
    }
}

static bool check_view(const struct replay_header *header, int view, struct error *error) {
    if (view > header->seat_count) {
        return error_set(error, ERROR_USAGE, "there is no seat %d: the match had %d", view,
                         header->seat_count);
    }
    return !header->derived || header->view == view ||
           error_set(error, ERROR_USAGE, "the replay holds only view %d", header->view);
}

bool derive_replay(struct buffer *out, struct replay *replay, struct vantage vantage,
                   struct error *error) {
    if (!check_view(&replay->header, vantage.view, error)) {
        return false;
    }
    struct derivation derivation = {replay, vantage, out, .packer = packer_open(PACKING_TIGHT)};
    write_header(&derivation);
    flush(&derivation);
    for (enum record record; (record = replay_next(replay)) != RECORD_NONE;) {
        take_record(&derivation, record);
        if (derivation.records.size >= CHUNK_SIZE) {
            flush(&derivation);
        }
    }
    if (derivation.records.size > 0) {
        flush(&derivation);
    }
    packer_close(derivation.packer);
    buffer_free(&derivation.records);
    buffer_free(&derivation.cues);
    buffer_free(&derivation.scratch);
    buffer_free(&derivation.pictures);
    scene_free(&derivation.names);
    return true;
}
