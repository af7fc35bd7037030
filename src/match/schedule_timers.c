// Timers and sequences. A timer is a sequence of one step.
#include "match/schedule_private.h"

#include <math.h>

#include "base/memory.h"
#include "match/addons/shares.h"
#include "match/entity_table.h"

// Whatever would come round again sooner than this waits for the next tick, so every tick ends.
static const double SHORTEST_WAIT = 0.001;

// A time this near to a tick's start, in ticks, was meant to be it.
static const double ROUNDING = 1e-6;

static int rate_of(const fray_context *fray) {
    int rate = fray->setup.rules->game->tick_rate;
    return rate > 0 ? rate : 1;
}

int64_t schedule_parts(const fray_context *fray, double seconds) {
    double ticks = seconds * rate_of(fray);
    double whole = floor(ticks + ROUNDING);
    double rest = ticks - whole < ROUNDING ? 0 : ticks - whole;
    return (int64_t)whole * PARTS_OF_A_TICK + (int64_t)(rest * (double)PARTS_OF_A_TICK + 0.5);
}

static double seconds_of(const fray_context *fray, int64_t parts) {
    int64_t whole = parts / PARTS_OF_A_TICK;
    return ((double)whole + (double)(parts % PARTS_OF_A_TICK) / (double)PARTS_OF_A_TICK) /
           rate_of(fray);
}

static int64_t present_time(const fray_context *fray) {
    return schedule_parts(fray, fray_time(fray));
}

// The start of the first tick that has not begun.
static int64_t next_tick(const fray_context *fray) {
    return ((int64_t)fray->tick + (fray->call == CALL_STEP)) * PARTS_OF_A_TICK;
}

struct queued {
    int64_t due;
    fray_ticket ticket;
};

static bool comes_before(struct queued first, struct queued second) {
    return first.due != second.due ? first.due < second.due : first.ticket < second.ticket;
}

static void queue_push(struct buffer *queue, const struct entry *entry) {
    struct queued added = {entry->timer.due, entry->ticket};
    size_t place = BUFFER_COUNT(queue, struct queued);
    buffer_append(queue, &added, sizeof added);
    struct queued *heap = BUFFER_ITEMS(queue, struct queued);
    for (; place > 0 && comes_before(added, heap[(place - 1) / 2]); place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = added;
}

static struct queued queue_pop(struct buffer *queue) {
    struct queued *heap = BUFFER_ITEMS(queue, struct queued);
    struct queued first = heap[0];
    queue->size -= sizeof first;
    size_t count = BUFFER_COUNT(queue, struct queued);
    size_t place = 0;
    for (size_t child = 1; child < count; child = 2 * place + 1) {
        child += child + 1 < count && comes_before(heap[child + 1], heap[child]);
        if (!comes_before(heap[child], heap[count])) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = heap[count];
    return first;
}

void schedule_queue_timers(struct schedule *schedule) {
    schedule->queue.size = 0;
    for (size_t i = 0; i < ROLL_COUNT(&schedule->timers); i++) {
        queue_push(&schedule->queue, &ROLL_ENTRIES(&schedule->timers)[i]);
    }
}

static bool read_step(fray_context *fray, const fray_step *given, const char *function,
                      struct step *step) {
    if (!(given->wait >= 0 && given->wait <= SCHEDULE_MAX_WAIT)) {
        fray_fail(fray, "%s: expected a wait of 0 to %d seconds, got %.15g", function,
                  SCHEDULE_MAX_WAIT, given->wait);
        return false;
    }
    step->wait = schedule_parts(fray, given->wait);
    step->handler = given->handler ? schedule_find_handler(fray, given->handler) : NULL;
    return fray->error.code == ERROR_NONE;
}

static fray_ticket start(fray_context *fray, const struct step *steps, uint32_t count,
                         uint32_t rounds, const fray_attachment *attachment) {
    struct schedule *schedule = schedule_of(fray);
    struct entry *entry = schedule_add(fray, &schedule->timers, attachment);
    if (!entry) {
        return 0;
    }
    struct timer *timer = &entry->timer;
    *timer = (struct timer){.rounds = rounds, .step_count = count};
    timer->many = count > 1 ? memory_zeroed(count * sizeof *steps) : NULL;
    memcpy(timer_steps(timer), steps, count * sizeof *steps);
    timer->due = present_time(fray) + steps[0].wait;
    if (steps[0].wait < schedule_parts(fray, SHORTEST_WAIT) && timer->due < next_tick(fray)) {
        timer->due = next_tick(fray);
    }
    queue_push(&schedule->queue, entry);
    return entry->ticket;
}

static fray_ticket start_timer(fray_context *fray, const char *function, fray_step given,
                               uint32_t rounds, const fray_attachment *attachment) {
    struct step step;
    given.handler = given.handler ? given.handler : "";
    return context_permit(fray, CHANGING_CALLS, function) &&
                   read_step(fray, &given, function, &step)
               ? start(fray, &step, 1, rounds, attachment)
               : 0;
}

fray_ticket fray_after(fray_context *fray, double seconds, const char *handler,
                       const fray_attachment *attachment) {
    return start_timer(fray, "after", (fray_step){seconds, handler}, 1, attachment);
}

fray_ticket fray_every(fray_context *fray, double seconds, const char *handler,
                       const fray_attachment *attachment) {
    return start_timer(fray, "every", (fray_step){seconds, handler}, FRAY_FOREVER, attachment);
}

fray_ticket fray_sequence(fray_context *fray, const fray_step *steps, uint32_t rounds,
                          const fray_attachment *attachment) {
    uint32_t count = 0;
    while (steps && count <= SCHEDULE_MAX_STEPS &&
           (steps[count].handler || steps[count].wait != 0)) {
        count++;
    }
    if (count == 0 || count > SCHEDULE_MAX_STEPS || rounds == 0) {
        fray_fail(fray, "sequence: expected 1 to %d steps, and at least one round",
                  SCHEDULE_MAX_STEPS);
        return 0;
    }
    struct step read[SCHEDULE_MAX_STEPS];
    bool valid = context_permit(fray, CHANGING_CALLS, "sequence");
    for (uint32_t i = 0; valid && i < count; i++) {
        valid = read_step(fray, &steps[i], "sequence", &read[i]);
    }
    return valid ? start(fray, read, count, rounds, attachment) : 0;
}

double fray_time_left(const fray_context *fray, fray_ticket ticket) {
    const struct entry *entry =
        fray->schedule ? roll_find_pending(fray, &fray->schedule->timers, ticket) : NULL;
    if (!entry) {
        return FRAY_NEVER;
    }
    int64_t left = entry->timer.due - present_time(fray);
    return left > 0 ? seconds_of(fray, left) : 0;
}

static bool is_too_short(const fray_context *fray, struct timer *timer) {
    int64_t missing = schedule_parts(fray, SHORTEST_WAIT);
    for (uint32_t i = 0; missing > 0 && i < timer->step_count; i++) {
        missing -= timer_steps(timer)[i].wait;
    }
    return missing > 0;
}

// Moves on to the next step, and returns whether there is one.
static bool advance(const fray_context *fray, struct timer *timer) {
    timer->step = (timer->step + 1) % timer->step_count;
    timer->round += timer->step == 0;
    timer->due += timer_steps(timer)[timer->step].wait;
    if (timer->step == 0 && is_too_short(fray, timer) && timer->due < next_tick(fray)) {
        timer->due = next_tick(fray);
    }
    return timer->rounds == FRAY_FOREVER || timer->round < timer->rounds;
}

// The timer has moved on before its handler runs, which may then cancel it or start others.
static void take_step(fray_context *fray, struct entry *entry) {
    struct timer *timer = &entry->timer;
    const fray_handler *handler = timer_steps(timer)[timer->step].handler;
    fray_cause cause = {.round = timer->round, .step = timer->step};
    fray->clock = seconds_of(fray, timer->due);
    if (advance(fray, timer)) {
        queue_push(&fray->schedule->queue, entry);
    } else {
        roll_end(&fray->schedule->timers, entry);
    }
    if (handler) {
        fray->clock_set = true;
        schedule_call(fray, handler, entry, cause);
        fray->clock_set = false;
    }
}

static bool has_due(const fray_context *fray) {
    const struct buffer *queue = &fray->schedule->queue;
    return queue->size > 0 && BUFFER_ITEMS(queue, struct queued)->due < next_tick(fray);
}

void schedule_run_timers(fray_context *fray) {
    struct schedule *schedule = fray->schedule;
    for (int calls = 0; schedule && fray->error.code == ERROR_NONE && has_due(fray);) {
        struct entry *entry =
            roll_find_pending(fray, &schedule->timers, queue_pop(&schedule->queue).ticket);
        bool is_scripts = entry && timer_steps(&entry->timer)[0].handler == &ADDON_HANDLER;
        if (is_scripts && !share_take_timer_step(fray->addons, entry->data[0])) {
            roll_end(&schedule->timers, entry);
        } else if (entry && !is_scripts && ++calls > SCHEDULE_MAX_TICK_CALLS) {
            fray_fail(fray, "timers came due more than %d times in one tick",
                      SCHEDULE_MAX_TICK_CALLS);
        } else if (entry) {
            take_step(fray, entry);
        }
        if (fray->entities) {
            loans_recall(fray->entities, 0);
        }
    }
}
