// The functions of the contract that a game calls: fray/context.h and fray/scene.h.
#include "match/context.h"

#include <math.h>
#include <stdio.h>

#include "base/text.h"
#include "scene/draw.h"
#include "schema/value.h"

#define CALL_BIT(call) (1U << (call))

enum {
    CHANGING_CALLS =
        CALL_BIT(CALL_INIT) | CALL_BIT(CALL_STEP) | CALL_BIT(CALL_JOIN) | CALL_BIT(CALL_LEAVE),
};

void fray_fail(fray_context *fray, const char *format, ...) {
    if (fray->error.code == ERROR_NONE) {
        va_list list;
        va_start(list, format);
        error_set_list(&fray->error, ERROR_GAME, format, list);
        va_end(list);
    }
}

// Whether a function may go ahead: in one of these calls, and before any mistake.
static bool permit(fray_context *fray, unsigned calls, const char *function) {
    if (!(calls & CALL_BIT(fray->call))) {
        fray_fail(fray, "%s cannot be called from %s", function, call_name(fray->call));
    }
    return fray->error.code == ERROR_NONE;
}

static bool check_seat(fray_context *fray, int seat) {
    if (seat < 1 || seat > fray->setup.seat_count) {
        fray_fail(fray, "expected a seat from 1 to %d, got %d", fray->setup.seat_count, seat);
    }
    return fray->error.code == ERROR_NONE;
}

int fray_seat_count(const fray_context *fray) {
    return fray->setup.seat_count;
}

int fray_team(const fray_context *fray, int seat) {
    return seat > 0 ? seat_team(fray->setup.rules->game->teams, seat) : 0;
}

uint32_t fray_tick(const fray_context *fray) {
    return fray->tick;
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
    if (permit(fray, CALL_BIT(CALL_WAITING_FOR), "fray_ask") && check_seat(fray, seat)) {
        fray->asked |= seat_bit(seat);
    }
}

void fray_set_score(fray_context *fray, int seat, double score) {
    if (!isfinite(score)) {
        fray_fail(fray, "seat %d's score: expected a finite number", seat);
    }
    if (permit(fray, CHANGING_CALLS, "set_score") && check_seat(fray, seat)) {
        fray->standing->scores[seat] = score + 0.0; // There is only one zero.
    }
}

void fray_finish(fray_context *fray, const char *reason) {
    if (permit(fray, CHANGING_CALLS, "finish")) {
        char *kept = fray->standing->reason;
        size_t size = reason ? strnlen(reason, REASON_SIZE - 1) : 0;
        memcpy(kept, reason ? reason : "", size);
        kept[size] = '\0';
        text_mend(kept, size);
        fray->standing->finished = true;
    }
}

void fray_write(fray_context *fray, const void *bytes, size_t size) {
    if (permit(fray, CALL_BIT(CALL_SAVE), "fray_write")) {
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
    if (permit(fray, CALL_BIT(CALL_RENDER), "grid")) {
        draw_grid(fray->scene, columns, rows, &fray->error);
    }
}

void fray_background(fray_context *fray, const char *color) {
    if (permit(fray, CALL_BIT(CALL_RENDER), "background")) {
        draw_background(fray->scene, color, &fray->error);
    }
}

void fray_draw(fray_context *fray, const fray_item *item) {
    if (permit(fray, CALL_BIT(CALL_RENDER), "draw")) {
        draw_item(fray->scene, item, &fray->setup.rules->schema.player_action, &fray->scratch,
                  &fray->error);
    }
}
