#include "base/date.h"

#include <string.h>
#include <time.h>

struct date date_of(int64_t moment) {
    time_t seconds = moment / 1000;
    struct tm parts;
    struct date date;
    bool known = moment > 0 && gmtime_r(&seconds, &parts) &&
                 strftime(date.text, sizeof date.text, "%FT%TZ", &parts) > 0;
    return known ? date : (struct date){0};
}

bool date_parse(const char *text, int64_t *moment) {
    struct tm parts = {0};
    const char *rest = strptime(text, "%Y-%m-%dT%H:%M:%S", &parts);
    if (rest && *rest == '.') {
        rest += 1 + strspn(rest + 1, "0123456789");
    }
    rest = rest ? strptime(rest, "%z", &parts) : NULL;
    int day = parts.tm_mday;
    long offset = parts.tm_gmtoff;
    *moment = (timegm(&parts) - offset) * 1000;
    return rest && !*rest && parts.tm_mday == day && *moment > 0; // timegm moves 30 February.
}
