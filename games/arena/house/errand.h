// Where a house bot is going, and why.
#pragma once

#include <fray/navigation.h>

struct bot;

enum purpose {
    PURPOSE_NONE,
    PURPOSE_FETCH,     // An item.
    PURPOSE_HUNT,      // Its clue.
    PURPOSE_PATROL,    // A place where it may meet somebody.
    PURPOSE_OBJECTIVE, // The game's.
};

// Times are in seconds of the match.
struct errand {
    uint32_t purpose;
    uint32_t spot; // In the atlas, of what it fetches.
    fray_vector goal;
    double seconds;  // Of travel that are left.
    double review;   // When it thinks again.
    double deadline; // When it gives up.
    double company;  // When it last had a foe, or came to life.
    double hunts_from;

    fray_vector haunt; // It has been near this place since that time.
    double haunt_since;

    fray_course course;
};

// Drops an errand that is done or hopeless, and now and then looks for a better one.
void errand_review(struct bot *bot);

fray_steering errand_steer(struct bot *bot);

// Whether it would rather stand and fight than go on.
bool errand_allows_delay(const struct bot *bot);

// For how many seconds it has got nowhere.
double errand_stalled_for(const struct bot *bot);
