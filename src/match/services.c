// The functions of the contract that a game calls: fray/context.h and fray/scene.h.
#include "match/context.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "scene/draw.h"
#include "schema/value.h"

void fray_fail(fray_context *fray, const char *format, ...) {
    if (fray->error.code == ERROR_NONE) {
        va_list list;
        va_start(list, format);
        error_set_list(&fray->error, ERROR_GAME, format, list);
        va_end(list);
    }
}

int fray_seat_count(const fray_context *fray) {
    return fray->setup.seat_count;
}

int fray_team(const fray_context *fray, int seat) {
    return seat > 0 ? seat_team(setup_team_count(&fray->setup), seat) : 0;
}

uint32_t fray_tick(const fray_context *fray) {
    return fray->tick;
}

double fray_time(const fray_context *fray) {
    int rate = fray->setup.rules->game->tick_rate;
    return fray->clock_set ? fray->clock : (double)fray->tick / (rate > 0 ? rate : 1);
}

bool fray_is_present(const fray_context *fray, int seat) {
    return seat >= 1 && seat <= fray->setup.seat_count && !(fray->vacant & seat_bit(seat));
}

const fray_value *fray_options(const fray_context *fray) {
    return fray->setup.options->items;
}

void *fray_game_data(const fray_context *fray) {
    return fray->setup.rules->game->data;
}

void *fray_scratch(fray_context *fray, size_t size) {
    return arena_allocate(&fray->scratch, size);
}

fray_value fray_list(fray_context *fray, uint32_t count) {
    return value_container(FRAY_LIST, count, &fray->scratch);
}

fray_value fray_record(fray_context *fray, uint32_t count) {
    return value_container(FRAY_RECORD, count, &fray->scratch);
}

static struct random *current_random(fray_context *fray) {
    if (CALL_BIT(fray->call) & (CHANGING_CALLS | CALL_BIT(CALL_HOUSE))) {
        return &fray->random;
    }
    if (!fray->glancing) {
        // Saved streams are numbered by seat alone, so they never meet these.
        uint64_t stream = (uint64_t)fray->tick << 32 | fray->call << 16 | (uint32_t)fray->seat;
        random_start(&fray->glance, &fray->setup.key, stream);
        fray->glancing = true;
    }
    return &fray->glance;
}

uint64_t fray_random_bits(fray_context *fray) {
    return random_bits(current_random(fray));
}

uint64_t fray_random_below(fray_context *fray, uint64_t bound) {
    return random_below(current_random(fray), bound);
}

double fray_random_fraction(fray_context *fray) {
    return random_fraction(current_random(fray));
}

void fray_ask(fray_context *fray, int seat) {
    if (context_permit(fray, CALL_BIT(CALL_WAITING_FOR), "fray_ask") &&
        context_check_seat(fray, seat)) {
        fray->asked |= seat_bit(seat);
    }
}

double fray_score(fray_context *fray, int seat) {
    if (!fray->standing) {
        fray_fail(fray, "score cannot be called from %s", call_name(fray->call));
    }
    return context_check_seat(fray, seat) ? fray->standing->scores[seat] : 0;
}

void fray_set_score(fray_context *fray, int seat, double score) {
    if (!isfinite(score)) {
        fray_fail(fray, "seat %d's score: expected a finite number", seat);
    }
    if (context_permit(fray, CHANGING_CALLS, "set_score") && context_check_seat(fray, seat)) {
        fray->standing->scores[seat] = score + 0.0; // There is only one zero.
    }
}

void fray_finish(fray_context *fray, const char *reason) {
    if (context_permit(fray, CHANGING_CALLS, "finish")) {
        char *kept = fray->standing->reason;
        size_t size = reason ? strnlen(reason, REASON_SIZE - 1) : 0;
        memcpy(kept, reason ? reason : "", size);
        kept[size] = '\0';
        text_mend(kept, size);
        fray->standing->finished = true;
    }
}

void fray_write(fray_context *fray, const void *bytes, size_t size) {
    if (context_permit(fray, CALL_BIT(CALL_SAVE), "fray_write")) {
        buffer_append(fray->saved, bytes, size);
    }
}

const uint8_t *fray_file(fray_context *fray, const char *name, size_t *size) {
    struct error ignored;
    bool translating = fray->call == CALL_REQUEST || fray->call == CALL_REPLY;
    const struct file *file = files_read(fray->setup.rules->files, name,
                                         translating ? FILE_TRANSLATION : FILE_RULES, &ignored);
    *size = file ? file->content.size : 0;
    return file ? file->content.bytes : NULL;
}

void fray_log(fray_context *fray, const char *format, ...) {
    struct buffer line = {0};
    va_list list;
    va_start(list, format);
    buffer_format_list(&line, format, list);
    va_end(list);
    buffer_byte(&line, '\n');
    log_write(&fray->setup.log, fray->owner, (const char *)line.bytes, line.size);
    buffer_free(&line);
}

void fray_grid(fray_context *fray, double columns, double rows) {
    if (context_permit(fray, CALL_BIT(CALL_RENDER), "grid")) {
        draw_grid(fray->scene, columns, rows, &fray->error);
    }
}

void fray_background(fray_context *fray, const char *color) {
    if (context_permit(fray, CALL_BIT(CALL_RENDER), "background")) {
        draw_background(fray->scene, color, &fray->error);
    }
}

void fray_camera(fray_context *fray, fray_vector position) {
    if (context_permit(fray, CALL_BIT(CALL_RENDER), "camera")) {
        draw_camera(fray->scene, position, &fray->error);
    }
}

void fray_client_data(fray_context *fray, const char *json) {
    if (context_permit(fray, CALL_BIT(CALL_RENDER), "data")) {
        draw_client_data(fray->scene, json, &fray->error);
    }
}

void fray_draw(fray_context *fray, const fray_item *item) {
    if (context_permit(fray, CALL_BIT(CALL_RENDER), "draw")) {
        draw_item(fray->scene, item, &fray->setup.rules->schema.player_action, &fray->scratch,
                  &fray->error);
    }
}
