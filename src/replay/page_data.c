#include "replay/page_data.h"

#include "assets/depot.h"
#include "base/hash.h"
#include "base/json.h"
#include "replay/assets.h"
#include "replay/chapters.h"
#include "scene/changes.h"
#include "schema/value_json.h"

// The parts of the viewer's JSON (docs/viewer.md), each without its brackets.
struct page {
    struct replay *replay;
    struct picture_source pictures;
    struct buffer wanted; // struct file: the media that it names.
    struct arena names;
    struct buffer assets, frames;
    struct buffer actions, misses, logs; // Of the frame that is still open.
    uint64_t own;                        // The seats that have ever had a view of their own.
    struct buffer streams[FRAY_MAX_SEATS + 1];
    bool spatial; // Some frame is in three dimensions.
    bool packed;  // The first one is, so chapters take the place of streams and actions.
    struct chapters chapters;
};

static void add_asset(struct page *page, const struct file *wanted) {
    const struct picture_source *source = &page->pictures;
    const char *media_type = assets_media_type(wanted->name);
    struct buffer content = {0};
    bool may_be_served = source->served_depot && assets_foreign_name(wanted);
    bool is_embedded =
        media_type && !(may_be_served && depot_touch(source->served_depot, wanted->hash)) &&
        (depot_get(NULL, wanted->hash, &content) || source->find(source->data, wanted, &content));
    bool is_served = may_be_served && !is_embedded; // Or will be, once a worker has brought it.
    if (media_type && (is_served || is_embedded)) {
        json_write_comma(&page->assets);
        json_write_text(&page->assets, wanted->name);
        if (is_served) { // The rest of its name only says what type it has.
            buffer_format(&page->assets, ":\"/assets/" HASH_FORMAT "/medium%s\"", wanted->hash,
                          strrchr(wanted->name, '.'));
        } else {
            buffer_format(&page->assets, ":\"data:%s;base64,", media_type);
            buffer_base64(&page->assets, buffer_span(&content));
            buffer_byte(&page->assets, '"');
        }
    }
    buffer_free(&content);
}

static void note_asset(struct page *page) {
    struct file file = page->replay->file;
    file.name = arena_string(&page->names, file.name);
    buffer_append(&page->wanted, &file, sizeof file);
}

static void add_assets(struct page *page) {
    for (size_t i = 0; i < BUFFER_COUNT(&page->wanted, struct file); i++) {
        add_asset(page, &BUFFER_ITEMS(&page->wanted, struct file)[i]);
    }
    buffer_free(&page->wanted);
    arena_free(&page->names);
}

// Writes a part as a member of the open object, and empties it.
static void move_part(struct buffer *out, const char *key, const char *brackets,
                      struct buffer *part) {
    json_write_key(out, key);
    buffer_byte(out, (uint8_t)brackets[0]);
    buffer_append(out, part->bytes, part->size);
    buffer_byte(out, (uint8_t)brackets[1]);
    buffer_free(part);
}

static void close_frame(struct page *page) {
    if (page->packed) {
        chapters_end_frame(&page->chapters, buffer_span(&page->actions));
        page->actions.size = 0;
    }
    if (page->frames.size > 0) {
        move_part(&page->frames, "actions", "[]", &page->actions);
        move_part(&page->frames, "misses", "[]", &page->misses);
        move_part(&page->frames, "logs", "[]", &page->logs);
        buffer_byte(&page->frames, '}');
    }
}

// A seat shares the spectator's stream until their views first differ.
static void extend_streams(struct page *page) {
    const struct views *views = &page->replay->views;
    uint64_t own = views_own(views) | cues_private_seats(buffer_span(&views->cues));
    for (int seat = page->replay->header.seat_count; seat >= 0; seat--) {
        struct buffer *stream = &page->streams[seat];
        if (seat > 0 && own & ~page->own & seat_bit(seat)) {
            page->own |= seat_bit(seat);
            buffer_append(stream, page->streams[0].bytes, page->streams[0].size);
        }
        if (seat == 0 || page->own & seat_bit(seat)) {
            json_write_comma(stream);
            buffer_format(stream, "{\"index\":%u", page->replay->frame_count - 1);
            cues_write_member(stream, buffer_span(&views->cues), seat, NULL);
            changes_write_members(stream, views_before(views, seat), views_now(views, seat), NULL);
            buffer_byte(stream, '}');
        }
    }
}

static bool shows_level_in_space(const struct views *views, int seat_count) {
    for (int seat = 0; seat <= seat_count; seat++) {
        bool own = seat == 0 || views_own(views) & seat_bit(seat);
        for (uint32_t i = 0; own && i < scene_count(views_now(views, seat)); i++) {
            if (scene_at(views_now(views, seat), i)->numbers[SCENE_KIND] == SCENE_PART) {
                return true;
            }
        }
    }
    return false;
}

static void add_frame(struct page *page) {
    close_frame(page);
    json_write_comma(&page->frames);
    buffer_format(&page->frames, "{\"tick\":%u,\"scores\":[", page->replay->tick);
    for (int seat = 1; seat <= page->replay->header.seat_count; seat++) {
        json_write_comma(&page->frames);
        json_write_number(&page->frames, page->replay->scores[seat]);
    }
    buffer_byte(&page->frames, ']');
    const struct replay *replay = page->replay;
    page->spatial =
        page->spatial || shows_level_in_space(&replay->views, replay->header.seat_count);
    page->packed |= page->spatial && replay->frame_count == 1;
    if (page->packed) {
        chapters_begin_frame(&page->chapters, replay);
    } else {
        extend_streams(page);
    }
}

static void add_text(struct buffer *out, const struct replay *replay, const char *key) {
    struct span text = replay->text;
    json_write_comma(out);
    buffer_format(out, "{\"seat\":%d,\"%s\":", replay->seat, key);
    json_write_string(out, (const char *)text.bytes,
                      text.size - (text.size > 0 && text.bytes[text.size - 1] == '\n'));
    buffer_byte(out, '}');
}

static void add_actions(struct buffer *out, const struct replay *replay) {
    for (int seat = 1; seat <= replay->header.seat_count; seat++) {
        for (uint32_t i = 0; i < replay->inputs[seat].command_count; i++) {
            json_write_comma(out);
            buffer_format(out, "{\"seat\":%d,\"action\":", seat);
            value_write_json(out, &replay->schema.player_action,
                             &replay->inputs[seat].commands[i].action);
            buffer_byte(out, '}');
        }
    }
}

static void read_records(struct page *page) {
    struct replay *replay = page->replay;
    for (enum record record; (record = replay_next(replay)) != RECORD_NONE;) {
        if (record == RECORD_FILE && replay->file.use == FILE_ASSET) {
            note_asset(page);
        } else if (record == RECORD_FRAME) {
            add_frame(page);
        } else if (record == RECORD_STEP) {
            add_actions(&page->actions, replay);
        } else if (record == RECORD_MISS) {
            add_text(&page->misses, replay, "reason");
        } else if (record == RECORD_LOG) {
            add_text(&page->logs, replay, "text");
        }
    }
    close_frame(page);
}

static void write_header(struct buffer *out, const struct replay_header *header) {
    const fray_game *game = &header->game;
    buffer_text(out, "\"game\":{\"name\":");
    json_write_text(out, game->name);
    json_write_key(out, "author");
    json_write_text(out, game->author);
    json_write_key(out, "version");
    json_write_text(out, game->version);
    buffer_format(out, ",\"tickRate\":%d,\"colors\":[", game->tick_rate);
    for (const char *const *color = game->colors; *color; color++) {
        json_write_comma(out);
        json_write_text(out, *color);
    }
    buffer_text(out, "]},\"seed\":");
    if (header->derived) {
        buffer_text(out, "null");
    } else {
        json_write_text(out, header->seed);
    }
    json_write_key(out, "options");
    json_write_document(out, header->options);
    buffer_text(out, ",\"players\":[");
    for (int seat = 1; seat <= header->seat_count; seat++) {
        json_write_comma(out);
        buffer_text(out, "{\"name\":");
        json_write_text(out, header->players[seat - 1]);
        buffer_format(out, ",\"team\":%d}", seat_team(game->teams, seat));
    }
    buffer_byte(out, ']');
}

static void write_views(struct buffer *out, const struct replay_header *header) {
    buffer_text(out, ",\"views\":[");
    for (int seat = 0; seat <= header->seat_count; seat++) {
        if (!header->derived || seat == header->view) {
            json_write_comma(out);
            json_write_integer(out, seat);
        }
    }
    buffer_byte(out, ']');
}

static void write_streams(struct buffer *out, struct page *page) {
    struct buffer places = {0};
    int count = 0;
    buffer_text(out, ",\"streams\":[");
    for (int seat = 0; seat <= page->replay->header.seat_count; seat++) {
        bool own = seat == 0 || page->own & seat_bit(seat);
        json_write_comma(&places);
        json_write_integer(&places, own ? count++ : 0);
        if (own) {
            buffer_text(out, seat > 0 ? ",[" : "[");
            buffer_append(out, page->streams[seat].bytes, page->streams[seat].size);
            buffer_byte(out, ']');
            buffer_free(&page->streams[seat]);
        }
    }
    buffer_byte(out, ']');
    move_part(out, "streamOf", "[]", &places);
}

static void write_result(struct buffer *out, const struct replay *replay) {
    const struct result *result = &replay->result;
    buffer_format(out, "{\"end\":\"%s\",\"ticks\":%u,\"reason\":", match_end_name(result->end),
                  result->ticks);
    json_write_text(out, result->reason);
    json_write_key(out, "hash");
    if (replay->header.derived) {
        buffer_text(out, "null");
    } else {
        json_write_hash(out, result->hash);
    }
    buffer_text(out, ",\"players\":[");
    for (int seat = 1; seat <= result->seat_count; seat++) {
        const struct seat_result *own = &result->seats[seat];
        json_write_comma(out);
        buffer_format(out, "{\"rank\":%d,\"missed\":%u,\"outcome\":\"%s\",\"score\":", own->rank,
                      own->missed, outcome_name(own->outcome));
        json_write_number(out, own->score);
        buffer_byte(out, '}');
    }
    buffer_text(out, "]}");
}

static void write_data(struct buffer *out, struct page *page) {
    const struct replay *replay = page->replay;
    read_records(page);
    add_assets(page);
    buffer_byte(out, '{');
    write_header(out, &replay->header);
    move_part(out, "assets", "{}", &page->assets);
    move_part(out, "frames", "[]", &page->frames);
    write_views(out, &replay->header);
    write_streams(out, page);
    if (page->packed) {
        chapters_finish(&page->chapters, replay, out);
    }
    json_write_key(out, "result");
    if (replay->has_result) {
        write_result(out, replay);
    } else {
        buffer_text(out, "null");
    }
    json_write_key(out, "damage");
    if (replay->damage.code != ERROR_NONE) {
        struct error sentence = replay->damage;
        sentence.message[0] = 'T'; // It starts with "the replay".
        error_append(&sentence, ".");
        json_write_text(out, sentence.message);
    } else {
        buffer_text(out, "null");
    }
    buffer_byte(out, '}');
    buffer_free(&page->actions); // These are left over if there was no frame to take them.
    buffer_free(&page->misses);
    buffer_free(&page->logs);
}

bool page_data_write(struct buffer *out, struct replay *replay, struct picture_source pictures) {
    struct page page = {.replay = replay, .pictures = pictures};
    write_data(out, &page);
    return page.spatial;
}
