// A schedule as bytes. Only what is pending is written, so equal schedules give equal bytes.
#include "match/schedule_private.h"

#include "base/memory.h"

// Far beyond any match, and far enough from overflow for a wait to be added.
#define LATEST_TIME (INT64_C(1) << 62)

static void write_handler(struct buffer *out, const fray_handler *handler) {
    buffer_sized_text(out, handler ? handler->name : "");
}

static void write_timer(struct buffer *out, struct timer *timer) {
    buffer_varint(out, (uint64_t)timer->due);
    buffer_varint(out, timer->round);
    buffer_varint(out, timer->rounds);
    buffer_varint(out, timer->step);
    buffer_varint(out, timer->step_count);
    for (uint32_t i = 0; i < timer->step_count; i++) {
        buffer_varint(out, (uint64_t)timer_steps(timer)[i].wait);
        write_handler(out, timer_steps(timer)[i].handler);
    }
}

static void write_roll(const fray_context *fray, const struct roll *roll, struct buffer *out) {
    for (size_t i = 0; i < ROLL_COUNT(roll); i++) {
        struct entry *entry = &ROLL_ENTRIES(roll)[i];
        if (!entry_is_pending(fray, entry)) {
            continue;
        }
        buffer_varint(out, entry->ticket);
        buffer_varint(out, entry->owner.index);
        buffer_varint(out, entry->owner.generation);
        buffer_sized(out, entry->data, entry->size);
        if (roll == &fray->schedule->timers) {
            write_timer(out, &entry->timer);
        } else {
            buffer_sized_text(out, entry->listener.event);
            write_handler(out, entry->listener.handler);
        }
    }
    buffer_varint(out, 0);
}

void schedule_save(const fray_context *fray, struct buffer *out) {
    buffer_varint(out, fray->schedule->last_ticket);
    write_roll(fray, &fray->schedule->timers, out);
    write_roll(fray, &fray->schedule->listeners, out);
}

static int64_t read_time(struct reader *reader, int64_t most) {
    uint64_t time = reader_varint(reader);
    return time <= (uint64_t)most ? (int64_t)time : reader_fail(reader);
}

static uint32_t read_into(struct reader *reader, void *bytes, uint32_t most) {
    struct span read = reader_bytes(reader, reader_bounded(reader, most));
    if (read.size > 0) {
        memcpy(bytes, read.bytes, read.size);
    }
    return (uint32_t)read.size;
}

// A handler that this version of the game lacks fails the context, which says so.
static const fray_handler *read_handler(fray_context *fray, struct reader *reader) {
    const char *name = reader_text(reader, &fray->scratch);
    return name[0] && !reader->failed ? schedule_find_handler(fray, name) : NULL;
}

static bool read_timer(fray_context *fray, struct reader *reader, struct timer *timer) {
    timer->due = read_time(reader, LATEST_TIME);
    timer->round = reader_bounded(reader, UINT32_MAX);
    timer->rounds = reader_bounded(reader, UINT32_MAX);
    timer->step = reader_bounded(reader, SCHEDULE_MAX_STEPS);
    timer->step_count = reader_bounded(reader, SCHEDULE_MAX_STEPS);
    if (timer->step_count > 1) {
        timer->many = memory_zeroed(timer->step_count * sizeof *timer->many);
    }
    for (uint32_t i = 0; i < timer->step_count; i++) {
        timer_steps(timer)[i].wait = read_time(reader, schedule_parts(fray, SCHEDULE_MAX_WAIT));
        timer_steps(timer)[i].handler = read_handler(fray, reader);
    }
    return timer->step < timer->step_count;
}

static bool read_listener(fray_context *fray, struct reader *reader, struct listener *listener) {
    read_into(reader, listener->event, SCHEDULE_MAX_EVENT_NAME);
    listener->handler = read_handler(fray, reader);
    return listener->handler;
}

static void read_roll(fray_context *fray, struct reader *reader, struct roll *roll, size_t most) {
    fray_ticket before = 0;
    for (fray_ticket ticket = reader_varint(reader); ticket; ticket = reader_varint(reader)) {
        struct entry entry = {.ticket = ticket};
        entry.owner.index = reader_bounded(reader, UINT32_MAX);
        entry.owner.generation = reader_bounded(reader, UINT32_MAX);
        entry.size = read_into(reader, entry.data, FRAY_MAX_ATTACHED);
        bool valid = roll == &fray->schedule->timers ? read_timer(fray, reader, &entry.timer)
                                                     : read_listener(fray, reader, &entry.listener);
        buffer_append(&roll->entries, &entry, sizeof entry);
        if (!valid || ticket <= before || ticket > fray->schedule->last_ticket ||
            ROLL_COUNT(roll) > most) {
            reader_fail(reader);
            return;
        }
        before = ticket;
    }
}

void schedule_load(fray_context *fray, struct reader *reader) {
    struct schedule *schedule = schedule_of(fray);
    schedule->last_ticket = (fray_ticket)read_time(reader, LATEST_TIME);
    read_roll(fray, reader, &schedule->timers, SCHEDULE_MAX_TIMERS);
    read_roll(fray, reader, &schedule->listeners, SCHEDULE_MAX_LISTENERS);
    schedule_queue_timers(schedule);
    schedule_chain_listeners(schedule);
    if (fray->error.code != ERROR_NONE) {
        fray->error.code = ERROR_MISMATCH;
        error_prefix(&fray->error, "the saved match has a timer or a listener, but ");
    }
}
