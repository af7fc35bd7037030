#include "runner/meter.h"

#include "base/clock.h"

static int64_t clamp(int64_t number, int64_t low, int64_t high) {
    if (number < low) {
        return low;
    }
    return number < high ? number : high;
}

void meter_attach(struct meter *meter, const struct process *process, int turn_ms) {
    *meter = (struct meter){
        .process = process,
        .beat = clamp(turn_ms * CLOCK_MILLISECOND / METER_BEATS_A_TURN,
                      METER_MIN_BEAT_MS * CLOCK_MILLISECOND, METER_MAX_BEAT_MS * CLOCK_MILLISECOND),
    };
}

void meter_start(struct meter *meter, int64_t allowance, int64_t now) {
    meter->allowance = allowance;
    meter->computed = 0;
    meter->slept = 0;
    meter->suspected = 0;
    meter->waited = 0;
    meter->goal = 0;
    meter->looked_at = now;
}

// Charges the processor time since the last reading, and returns it.
static int64_t take_reading(struct meter *meter, int64_t now) {
    int64_t reading = process_cpu_time(meter->process);
    int64_t used = clamp(reading - meter->reading - meter->unread, 0, INT64_MAX);
    meter->reading = reading;
    meter->read_at = now;
    meter->unread = 0;
    meter->computed += used;
    return used;
}

// A look that comes late means that the host stood still, and so may the bot have.
static void charge_beat(struct meter *meter, int64_t now) {
    int64_t interval = now - meter->looked_at;
    int64_t idle = clamp(interval, 0, 2 * meter->beat) - take_reading(meter, now);
    int64_t roll = process_roll(meter->process);
    if (meter->waited > 0 && roll != meter->roll && idle > 0) {
        meter->computed += idle;
        idle = 0;
    }
    meter->roll = roll;
    meter->slept += meter->suspected;
    meter->suspected = idle > meter->beat / 4 && !process_is_runnable(meter->process) ? idle : 0;
    meter->looked_at = now;
    meter->waited += clamp(interval, 0, CLOCK_SECOND);
}

static int64_t allowances(const struct meter *meter, int factor, int spare_ms) {
    return meter->allowance * factor + spare_ms * CLOCK_MILLISECOND;
}

// A bot that loses has idled, and is charged for the whole wait.
static void race(struct meter *meter) {
    if (!meter->goal) {
        meter->goal = clock_processor() + allowances(meter, METER_GOAL_FACTOR, METER_GOAL_SPARE_MS);
    } else if (clock_processor() > meter->goal) {
        meter->slept = meter->waited;
    }
}

enum meter_verdict meter_look(struct meter *meter, int64_t now) {
    if (now - meter->looked_at < meter->beat) {
        return METER_RUNNING;
    }
    if (process_is_awaited(meter->process)) {
        meter->looked_at = now;
        return METER_RUNNING;
    }
    charge_beat(meter, now);
    if (meter->waited > allowances(meter, METER_RACE_FACTOR, METER_RACE_SPARE_MS)) {
        race(meter);
    }
    if (meter_charge(meter) > meter->allowance) {
        return METER_SPENT;
    }
    return meter->waited > allowances(meter, METER_CEILING_FACTOR, METER_CEILING_SPARE_MS)
               ? METER_STARVED
               : METER_RUNNING;
}

bool meter_stop(struct meter *meter, int64_t now) {
    if (meter->waited == 0 && now - meter->read_at < meter->beat) {
        meter->computed = now - meter->looked_at;
        meter->unread += meter->computed;
    } else {
        take_reading(meter, now);
    }
    return meter_charge(meter) <= meter->allowance;
}
