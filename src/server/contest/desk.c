#include "server/contest/desk.h"

#include "base/clock.h"
#include "server/throttle.h"

struct desk *desk_of(struct contest *contest, int participant) {
    while (BUFFER_COUNT(&contest->desks, struct desk) <= (size_t)participant) {
        buffer_append(&contest->desks, &(struct desk){0}, sizeof(struct desk));
    }
    return &BUFFER_ITEMS(&contest->desks, struct desk)[participant];
}

bool desk_charge(struct visit *visit, enum quota quota) {
    static const char *const NAMES[QUOTA_COUNT] = {"uploads", "tests", "matches"};
    struct contest *contest = visit->server->contest;
    const int hourly[QUOTA_COUNT] = {contest->settings.uploads_per_hour,
                                     contest->settings.tests_per_hour, DESK_MATCHES_PER_HOUR};
    if (!visit->caller.participant) {
        return true;
    }
    int64_t wait = allowance_take(&desk_of(contest, visit->caller.participant)->whole_at[quota],
                                  hourly[quota], 3600 * CLOCK_SECOND / hourly[quota], clock_now());
    if (wait > 0) {
        visit->retry_seconds = (int)(wait / CLOCK_SECOND) + 1;
        visit_refuse(visit, 429, "you have used your %d %s an hour; try again in %d s",
                     hourly[quota], NAMES[quota], visit->retry_seconds);
    }
    return wait == 0;
}
