#include "replay/recorder.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/disk.h"
#include "base/files_revisions.h"
#include "base/memory.h"
#include "match/checkpoint.h"
#include "replay/brief.h"
#include "replay/layers.h"
#include "replay/manifest.h"
#include "replay/packer.h"
#include "replay/records.h"
#include "scene/changes.h"

// A cut loses the chunk that it falls in, so the first chunks are short: a brief match keeps most
// of its ticks too. A slow match is flushed by the clock, and a busy one by size.
enum {
    FIRST_FLUSH_TICKS = 4,
    FLUSH_TICKS = 64,
    FLUSH_MS = 5000,
    FLUSH_SIZE = 4 << 20,
};

// Where the records go, unless the caller takes them.
struct destination {
    const char *path;
    int descriptor;
    struct error error; // The first failure to write.
    struct packer *packer;
    struct buffer records, chunk;
    uint64_t chunk_count;
};

struct recorder {
    struct buffer *records;
    struct destination *destination; // Or NULL.
    uint32_t frame_count;
    int64_t flushed_at;

    struct arena arena;
    const struct rules *rules;
    const struct file *last_source;
    const char *level;     // The latest that has been recorded as a source.
    struct buffer scripts; // const struct file *: the same, for each place among the match's.
    struct manifest manifest;
    struct buffer asset_cues;
    struct views views;
    struct layers layers;
    struct brief brief;
    double scores[FRAY_MAX_SEATS + 1];
    uint64_t people;
};

static void write_chunk(struct destination *to) {
    to->chunk.size = 0;
    packer_write(to->packer, &to->chunk, to->chunk_count++, buffer_span(&to->records));
    to->records.size = 0;
    if (to->error.code == ERROR_NONE && !disk_write_all(to->descriptor, buffer_span(&to->chunk))) {
        error_system(&to->error, "cannot write %s", to->path);
    }
}

static bool close_destination(struct destination *to, struct error *error) {
    if (close(to->descriptor) != 0 && to->error.code == ERROR_NONE) {
        error_system(&to->error, "cannot write %s", to->path);
    }
    bool written = to->error.code == ERROR_NONE;
    if (!written) {
        *error = to->error;
    }
    packer_close(to->packer);
    buffer_free(&to->records);
    buffer_free(&to->chunk);
    free(to);
    return written;
}

static void flush(struct recorder *recorder) {
    if (recorder->destination) {
        write_chunk(recorder->destination);
    }
    recorder->flushed_at = clock_now();
}

// The files are shared with other matches, which have other levels and scripts.
static bool is_of_one_match(const struct rules *rules, const struct file *file) {
    return file_is_script(file) || (rules->entities && files_is_spatial(file->name));
}

// A game may require a file at any time.
static void record_sources(struct recorder *recorder) {
    const struct file *last = recorder->last_source;
    for (const struct file *file = last ? last->next : files_first(recorder->rules->files); file;
         file = file->next) {
        if (file->use == FILE_RULES && !is_of_one_match(recorder->rules, file)) {
            records_file(recorder->records, file);
        }
        recorder->last_source = file;
    }
}

static void record_level(struct recorder *recorder, const char *name) {
    for (const struct file *file = files_first(recorder->rules->files); file; file = file->next) {
        if (file->use == FILE_RULES && strcmp(file->name, name) == 0) {
            records_file(recorder->records, file);
        }
    }
}

// A reload puts other files in their places.
static void record_scripts(struct recorder *recorder, const struct match *match) {
    const struct file *file;
    for (size_t i = 0; (file = credits_file(match, i)); i++) {
        if (i == BUFFER_COUNT(&recorder->scripts, const struct file *)) {
            buffer_append(&recorder->scripts, (const void *)&(const struct file *){NULL},
                          sizeof(struct file *));
        }
        const struct file **recorded = &BUFFER_ITEMS(&recorder->scripts, const struct file *)[i];
        if (*recorded != file && file->use == FILE_RULES) {
            records_file(recorder->records, file);
            *recorded = file;
        }
    }
}

void recorder_sources(struct recorder *recorder, const struct match *match) {
    const char *level = match_level_name(match);
    record_sources(recorder);
    if (level && level != recorder->level && files_is_spatial(level)) {
        record_level(recorder, level);
    }
    recorder->level = level;
    record_scripts(recorder, match);
}

struct recorder *recorder_open_buffer(struct buffer *records, const struct replay_header *header,
                                      const struct match *match) {
    struct recorder *recorder = memory_zeroed(sizeof *recorder);
    recorder->records = records;
    recorder->manifest.records = records;
    recorder->rules = match_setup(match)->rules;
    recorder->flushed_at = clock_now();
    records_header(records, header);
    recorder_sources(recorder, match);
    return recorder;
}

// Such a game takes a command from each person in every tick, and draws them all moving.
static bool records_much(const struct rules *rules) {
    return rules->capabilities & CAPABILITY_MOVEMENT;
}

struct recorder *recorder_open(const char *path, const struct replay_header *header,
                               const struct match *match, struct error *error) {
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        error_system(error, "cannot write %s", path);
        return NULL;
    }
    struct destination *to = memory_zeroed(sizeof *to);
    struct recorder *recorder = recorder_open_buffer(&to->records, header, match);
    to->path = arena_string(&recorder->arena, path);
    to->descriptor = descriptor;
    to->packer = packer_open(records_much(recorder->rules) ? PACKING_BRISK : PACKING_TIGHT);
    recorder->destination = to;
    recorder->manifest.keeps_media = true;
    flush(recorder);
    return recorder;
}

static void record_scenes(struct recorder *recorder) {
    struct views *views = &recorder->views;
    struct buffer *out = recorder->records;
    const struct view_set *set = views_newest(views);
    buffer_varint(out, set->own);
    if (set->layered || set->onlookers) {
        buffer_varint(out, set->layered);
        buffer_varint(out, set->onlookers);
    }
    views->changes.size = 0;
    changes_encode(&views->changes, views_before(views, 0), views_now(views, 0));
    buffer_append(out, views->changes.bytes, views->changes.size);
    layers_compare(&recorder->layers, views_previous(views), set);
    for (uint64_t rest = set->own; rest; rest &= rest - 1) {
        layers_encode(out, &recorder->layers, __builtin_ctzll(rest) + 1);
    }
}

static void record_views(struct recorder *recorder, const struct match *match) {
    const struct match_setup *setup = match_setup(match);
    struct views *views = &recorder->views;
    struct buffer *out = recorder->records;
    recorder->asset_cues.size = 0;
    manifest_update(&recorder->manifest, match, views, &recorder->asset_cues);
    views_add_cues(views, buffer_span(&recorder->asset_cues));
    views_add_cues(views, match_cues(match));
    records_cues(out, buffer_span(&views->cues));
    const struct view_set *set = views_newest(views);
    enum record drawn = set->layered || set->onlookers ? RECORD_LAYERED_FRAME : RECORD_FRAME;
    records_frame(out, views->still ? RECORD_STILL_FRAME : drawn, setup->seat_count,
                  recorder->scores, match_standing(match)->scores);
    if (!views->still) {
        record_scenes(recorder);
    }
}

static bool is_flush_due(const struct recorder *recorder) {
    uint32_t count = recorder->frame_count;
    bool on_schedule = count < FLUSH_TICKS
                           ? count >= FIRST_FLUSH_TICKS && (count & (count - 1)) == 0
                           : count % FLUSH_TICKS == 0;
    return on_schedule || recorder->records->size > FLUSH_SIZE ||
           clock_now() - recorder->flushed_at > FLUSH_MS * CLOCK_MILLISECOND;
}

static bool may_stand_still(const struct recorder *recorder, const struct match *match) {
    const fray_game *game = match_setup(match)->rules->game;
    return game->snapshot_rate > 0 && views_are_spatial(match) && recorder->frame_count > 0 &&
           !match_failure(match) &&
           !views_are_due(match_tick(match), game->snapshot_rate, game->tick_rate);
}

void recorder_frame(struct recorder *recorder, struct match *match, bool wanted,
                    uint64_t onlookers) {
    if (!wanted && may_stand_still(recorder, match)) {
        views_stand_still(&recorder->views);
    } else if (!views_render(&recorder->views, match, onlookers)) {
        return;
    }
    recorder_sources(recorder, match);
    record_views(recorder, match);
    uint64_t hash;
    if (is_flush_due(recorder) && match_hash(match, &hash) && !checkpoint_cause(match)) {
        buffer_byte(recorder->records, RECORD_HASH);
        buffer_fixed64(recorder->records, hash);
        flush(recorder);
    }
    recorder->frame_count++;
}

const struct views *recorder_views(const struct recorder *recorder) {
    return &recorder->views;
}

void recorder_incident(struct recorder *recorder, const struct incident *incident) {
    buffer_byte(recorder->records, RECORD_INCIDENT);
    incident_write(recorder->records, incident);
}

void recorder_checkpoint(struct recorder *recorder, uint32_t tick, const char *cause,
                         struct span checkpoint) {
    buffer_byte(recorder->records, RECORD_CHECKPOINT);
    buffer_varint(recorder->records, tick);
    buffer_sized_text(recorder->records, cause);
    buffer_sized(recorder->records, checkpoint.bytes, checkpoint.size);
}

void recorder_miss(struct recorder *recorder, int seat, const char *reason) {
    records_text(recorder->records, RECORD_MISS, seat,
                 (struct span){(const uint8_t *)reason, strlen(reason)});
}

void recorder_log(struct recorder *recorder, int seat, struct span text) {
    records_text(recorder->records, RECORD_LOG, seat, text);
}

static void record_briefly(struct recorder *recorder, const fray_input *input,
                           struct brief_place place) {
    buffer_varint(recorder->records, input->command_count);
    for (uint32_t i = 0; i < input->command_count; i++) {
        brief_write(&recorder->brief, recorder->records, place, &input->commands[i]);
    }
}

void recorder_step(struct recorder *recorder, const struct match *match) {
    const struct match_setup *setup = match_setup(match);
    if (match_people(match) != recorder->people) {
        recorder->people = match_people(match);
        buffer_byte(recorder->records, RECORD_PEOPLE);
        buffer_varint(recorder->records, recorder->people);
    }
    bool is_brief = records_much(setup->rules);
    buffer_byte(recorder->records, is_brief ? RECORD_BRIEF_STEP : RECORD_STEP);
    for (int seat = 1; seat <= setup->seat_count; seat++) {
        struct brief_place place = {&setup->rules->schema.player_action, seat, match_tick(match)};
        if (is_brief) {
            record_briefly(recorder, match_input(match, seat), place);
        } else {
            records_input(recorder->records, place.action, place.tick, match_input(match, seat));
        }
    }
    records_excused(recorder->records, setup->rules->game, match_excused(match));
}

bool recorder_close(struct recorder *recorder, const struct result *result, struct error *error) {
    record_sources(recorder);
    if (result) {
        records_result(recorder->records, result);
    }
    flush(recorder);
    bool written = !recorder->destination || close_destination(recorder->destination, error);
    manifest_free(&recorder->manifest);
    buffer_free(&recorder->asset_cues);
    buffer_free(&recorder->scripts);
    views_free(&recorder->views);
    layers_free(&recorder->layers);
    brief_free(&recorder->brief);
    arena_free(&recorder->arena);
    free(recorder);
    return written;
}
