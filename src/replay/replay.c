#include "replay/replay.h"

#include <math.h>
#include <stdlib.h>

#include "base/disk.h"
#include "base/memory.h"
#include "replay/layers.h"
#include "replay/packer.h"
#include "scene/changes.h"
#include "schema/protobuf.h"

static enum record stop(struct replay *replay, const char *what) {
    error_set(&replay->damage, ERROR_DAMAGED, "the replay is %s", what);
    if (replay->frame_count > 0) {
        error_append(&replay->damage, " after tick %u", replay->tick);
    } else {
        error_append(&replay->damage, " before its first tick");
    }
    return RECORD_NONE;
}

static bool read_chunk(struct replay *replay) {
    if (!unpacker_read(replay->unpacker, &replay->chunks, replay->chunk_count++, &replay->chunk)) {
        return stop(replay, replay->chunks.failed ? "cut short" : "damaged");
    }
    replay_supply(replay, buffer_span(&replay->chunk));
    return true;
}

static bool read_header(struct replay *replay, struct error *error) {
    bool whole = reader_byte(&replay->records) == RECORD_HEADER &&
                 replay_header_decode(&replay->records, &replay->header, &replay->arena) &&
                 schema_parse(&replay->schema, &replay->header.game, error);
    replay->tick = replay->header.first_tick;
    return whole || error_set(error, ERROR_DAMAGED, REPLAY_BAD_HEADER);
}

static bool read_start(struct replay *replay, struct error *error) {
    replay->unpacker = unpacker_open();
    replay->size = replay->bytes.size;
    replay->chunks = reader_of(buffer_span(&replay->bytes));
    return unpacker_read_start(&replay->chunks, error) &&
           (read_chunk(replay) || error_set(error, ERROR_DAMAGED, REPLAY_BAD_HEADER)) &&
           read_header(replay, error);
}

struct replay *replay_open(const char *path, struct error *error) {
    struct replay *replay = memory_zeroed(sizeof *replay);
    if (!disk_read(path, DISK_MAX_FILE_SIZE, &replay->bytes, error) ||
        !(read_start(replay, error) || error_prefix(error, "cannot open %s: ", path))) {
        replay_free(replay);
        return NULL;
    }
    return replay;
}

struct replay *replay_decode(struct span bytes, struct error *error) {
    struct replay *replay = memory_zeroed(sizeof *replay);
    buffer_append(&replay->bytes, bytes.bytes, bytes.size);
    if (!read_start(replay, error)) {
        replay_free(replay);
        return NULL;
    }
    return replay;
}

struct replay *replay_follow(struct span first_records, struct error *error) {
    struct replay *replay = memory_zeroed(sizeof *replay);
    replay_supply(replay, first_records);
    if (!read_header(replay, error)) {
        replay_free(replay);
        return NULL;
    }
    return replay;
}

void replay_supply(struct replay *replay, struct span records) {
    replay->records = reader_of(records);
}

void replay_free(struct replay *replay) {
    if (replay) {
        unpacker_close(replay->unpacker);
        schema_free(&replay->schema);
        views_free(&replay->views);
        brief_free(&replay->brief);
        buffer_free(&replay->bytes);
        buffer_free(&replay->chunk);
        buffer_free(&replay->cues);
        buffer_free(&replay->gaps);
        arena_free(&replay->arena);
        arena_free(&replay->scratch);
        free(replay);
    }
}

bool replay_check_whole(const struct replay *replay, struct error *error) {
    if (!replay->header.derived) {
        return true;
    }
    if (replay->header.view > 0) {
        error_set(error, ERROR_MISMATCH, "it holds only seat %d's view", replay->header.view);
    } else {
        error_set(error, ERROR_MISMATCH, "it holds only the spectator's view");
    }
    return error_append(error, ", without the seed or all of the actions, so it can be watched "
                               "but not played again; the match's host has the whole replay");
}

static bool decode_file(struct reader *reader, struct arena *arena, struct file *file) {
    file->use = reader_bounded(reader, FILE_ASSET);
    file->name = reader_text(reader, arena);
    file->hash = reader_fixed64(reader);
    return !reader->failed;
}

static bool read_file(struct replay *replay, struct reader *reader) {
    return decode_file(reader, &replay->scratch, &replay->file);
}

static bool skip_kind(struct reader *reader, enum record kind) {
    return reader->left > 0 && *reader->next == kind && reader_byte(reader);
}

bool replay_peek_file(struct replay *replay, struct reader *ahead, struct file *file) {
    return skip_kind(ahead, RECORD_FILE) && decode_file(ahead, &replay->scratch, file);
}

// What every kind of frame begins with, once the views have moved on.
static void read_scores(struct replay *replay, struct reader *reader) {
    for (int seat = 1; seat <= replay->header.seat_count; seat++) {
        int64_t change = reader_signed(reader);
        double score =
            change & 1 ? reader_double(reader) : replay->scores[seat] + (double)change / 2;
        replay->scores[seat] = isfinite(score) ? score : reader_fail(reader);
    }
    views_add_cues(&replay->views, buffer_span(&replay->cues));
    replay->cues.size = 0;
}

// One that has turned out to be damaged does not count.
static bool count_frame(struct replay *replay) {
    if (replay->records.failed) {
        return false;
    }
    replay->tick = replay->header.first_tick + replay->frame_count++;
    return true;
}

static bool read_views(struct replay *replay, struct reader *reader, bool in_layers) {
    struct view_set *set = views_advance(&replay->views);
    const struct view_set *before = views_previous(&replay->views);
    read_scores(replay, reader);
    set->own = reader_varint(reader) & UINT64_MAX >> (FRAY_MAX_SEATS - replay->header.seat_count);
    uint64_t layered = in_layers ? reader_varint(reader) & set->own : 0;
    set->onlookers = in_layers ? reader_varint(reader) : 0;
    if (!changes_decode(reader, &before->scenes[0], &set->scenes[0], &replay->scratch)) {
        return false;
    }
    view_set_layer(set, layered);
    return layers_decode(reader, before, set, &replay->scratch) && count_frame(replay);
}

static bool read_frame(struct replay *replay, struct reader *reader) {
    return read_views(replay, reader, false);
}

static bool read_layered_frame(struct replay *replay, struct reader *reader) {
    return read_views(replay, reader, true);
}

static bool read_still_frame(struct replay *replay, struct reader *reader) {
    views_stand_still(&replay->views);
    read_scores(replay, reader);
    return replay->frame_count > 0 && count_frame(replay);
}

static bool read_cues(struct replay *replay, struct reader *reader) {
    struct span cues = reader_sized(reader);
    struct reader list = reader_of(cues);
    for (struct cue cue; cue_read(&list, &cue);) {
        if (cue.seat > replay->header.seat_count) {
            return false;
        }
    }
    replay->cues.size = 0;
    buffer_append(&replay->cues, cues.bytes, cues.size);
    return !list.failed;
}

static bool read_incident(struct replay *replay, struct reader *reader) {
    return incident_read(reader, &replay->scratch, &replay->incident);
}

static bool read_text(struct replay *replay, struct reader *reader) {
    replay->seat = (int)reader_bounded(reader, (uint32_t)replay->header.seat_count);
    replay->text = reader_sized(reader);
    return true;
}

static bool read_command(struct replay *replay, struct reader *reader, int seat, bool is_brief,
                         fray_command *command) {
    const struct type *type = &replay->schema.player_action;
    struct value_path path = {.name = type->name};
    struct arena *arena = &replay->scratch;
    struct error ignored;
    bool decoded;
    if (is_brief) {
        decoded = brief_read(&replay->brief, reader, (struct brief_place){type, seat, replay->tick},
                             arena, command);
    } else {
        command->sequence = replay->tick + (uint32_t)reader_signed(reader);
        command->seen_tick = replay->tick + (uint32_t)reader_signed(reader);
        decoded =
            protobuf_decode(type, reader_sized(reader), &path, arena, &command->action, &ignored);
    }
    return decoded && value_validate(type, &command->action, &path, arena, &ignored);
}

static bool read_inputs(struct replay *replay, struct reader *reader, bool is_brief) {
    for (int seat = 1; seat <= replay->header.seat_count; seat++) {
        uint32_t count = reader_bounded(reader, MATCH_MAX_COMMANDS);
        fray_command *commands = ARENA_ARRAY(&replay->scratch, fray_command, count);
        for (uint32_t i = 0; i < count; i++) {
            if (!read_command(replay, reader, seat, is_brief, &commands[i])) {
                return false;
            }
        }
        replay->inputs[seat] =
            (fray_input){count ? &commands[count - 1].action : NULL, commands, count};
    }
    replay->excused = replay->header.game.tick_rate > 0 ? reader_varint(reader) : 0;
    return true;
}

static bool read_step(struct replay *replay, struct reader *reader) {
    return read_inputs(replay, reader, false);
}

static bool read_brief_step(struct replay *replay, struct reader *reader) {
    return read_inputs(replay, reader, true);
}

static bool read_people(struct replay *replay, struct reader *reader) {
    replay->people = reader_varint(reader);
    return true;
}

static bool read_hash(struct replay *replay, struct reader *reader) {
    replay->hash = reader_fixed64(reader);
    return true;
}

static bool read_result(struct replay *replay, struct reader *reader) {
    replay->has_result = result_decode(reader, &replay->result) &&
                         replay->result.seat_count == replay->header.seat_count;
    return replay->has_result;
}

static bool read_checkpoint(struct replay *replay, struct reader *reader) {
    struct gap gap = {.tick = reader_bounded(reader, INT32_MAX)};
    gap.cause = reader_text(reader, &replay->arena);
    replay->checkpoint = reader_sized(reader);
    buffer_append(&replay->gaps, &gap, reader->failed ? 0 : sizeof gap);
    return true;
}

bool replay_is_superseded(struct replay *replay) {
    struct reader ahead = replay->records;
    while (replay_peek_file(replay, &ahead, &(struct file){0})) {
    }
    return skip_kind(&ahead, RECORD_CHECKPOINT);
}

static enum record meaning_of(enum record stored) {
    if (stored == RECORD_LAYERED_FRAME || stored == RECORD_STILL_FRAME) {
        return RECORD_FRAME;
    }
    return stored == RECORD_BRIEF_STEP ? RECORD_STEP : stored;
}

enum record replay_next(struct replay *replay) {
    static bool (*const READERS[])(struct replay *, struct reader *) = {
        [RECORD_FILE] = read_file,
        [RECORD_FRAME] = read_frame,
        [RECORD_MISS] = read_text,
        [RECORD_STEP] = read_step,
        [RECORD_LOG] = read_text,
        [RECORD_HASH] = read_hash,
        [RECORD_RESULT] = read_result,
        [RECORD_CUES] = read_cues,
        [RECORD_INCIDENT] = read_incident,
        [RECORD_PEOPLE] = read_people,
        [RECORD_LAYERED_FRAME] = read_layered_frame,
        [RECORD_STILL_FRAME] = read_still_frame,
        [RECORD_BRIEF_STEP] = read_brief_step,
        [RECORD_CHECKPOINT] = read_checkpoint,
    };
    if (replay->damage.code != ERROR_NONE) {
        return RECORD_NONE;
    }
    if (replay->has_result) {
        bool more = replay->records.left > 0 || replay->chunks.left > 0;
        return more ? stop(replay, "followed by stray bytes") : RECORD_NONE;
    }
    while (replay->records.left == 0) {
        if (!replay->unpacker || !read_chunk(replay)) {
            return RECORD_NONE;
        }
    }
    arena_reset(&replay->scratch);
    enum record record = reader_byte(&replay->records);
    bool whole = record < COUNT_OF(READERS) && READERS[record] &&
                 READERS[record](replay, &replay->records) && !replay->records.failed;
    return whole ? meaning_of(record) : stop(replay, "damaged");
}
