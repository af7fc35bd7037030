// The bots of test_c_client.py, in one program: its argument names the one to play. What it prints
// after "note " is for the test.
#include <assert.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

#include "fray_bot.h"

#define NOTE(...) printf("note %s\n", fray_format(__VA_ARGS__))

static void look(const FrayClient *client) {
    NOTE("tick %d, seat %d, count %d, miss '%s'", client->tick, client->seat, client->state->count,
         client->last_miss);
    assert(client->done == (client->result != NULL));
    if (client->done) {
        const FrayResult *result = client->result;
        assert(result->scores.count == 1 && result->ranks.count == 1);
        NOTE("%s '%s', score %g, rank %d", result->end, result->reason, result->scores.items[0],
             result->ranks.items[0]);
    }
}

static PlayerAction count_on(const PlayerState *state) {
    look(fray_current_client());
    return (PlayerAction){.count = state->count + 1};
}

static void callback(void) {
    fray_run_bot((FrayBot){.choose = count_on, .on_end = look});
    NOTE("left");
}

static void loop(void) {
    for (FrayClient *client; (client = fray_connect());) {
        const PlayerState *state = client->state;
        while (!client->done) {
            state = fray_do_action(client, count_on(state));
        }
        look(client);
    }
    NOTE("left");
}

static void greet(const FrayClient *client) {
    NOTE("start at tick %d", client->tick);
}

static PlayerAction echo(const PlayerState *state) {
    return (PlayerAction){.taunt = state->taunt};
}

static void hooked(void) {
    fray_run_bot((FrayBot){.choose = echo, .on_start = greet});
}

static void ignore(int number) {
    (void)number;
}

static void interrupted(void) {
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 500}, {0, 500}}, NULL);
    fray_run(echo);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
}

static void timed(void) {
    FrayClient *client = fray_connect();
    NOTE("%d %d %d %f", client->time_ms, client->bank_ms, client->used_ms,
         fray_time_left_ms(client));
    fray_do_action(client, player_action_default());
}

static void defaults(void) {
    FrayClient *client = fray_connect();
    fray_do_action(client, player_action_default());
    fray_do_action(client, (PlayerAction){0});
    fray_do_action(client, (PlayerAction){.taunt = ""});
    fray_do_action(client, (PlayerAction){.path = point_list_new(1), .words = string_list_new(1)});
    NOTE("%s %s %d", side_name(SIDE_RIGHT), side_name((Side)SIDE_COUNT), SIDE_COUNT);
}

static void mistaken(void) {
    static Node ring = {.next = &ring};
    static int32_t one[1];
    static char long_text[(1 << 20) + 2];
    static Point many[1 << 18];
    memset(long_text, 'a', sizeof long_text - 1);
    PlayerAction actions[] = {
        {.fire = false},
        {.count = 10},
        {.aim = NAN},
        {.side = (Side)7},
        {.taunt = "\xff"},
        {.taunt = long_text},
        {.words = {(const char *[]){"a", NULL}, 2}},
        {.rows = {(IntList[]){{one, 1}, {NULL, 3}}, 2}},
        {.rows = {(IntList[]){{one, 1 << 30}}, 1}},
        {.path = {many, 1 << 18}},
        {.from = &ring},
        {.count = 1},
    };
    memset(&actions[0].fire, 2, 1);
    FrayClient *client = fray_connect();
    for (const PlayerAction *action = actions; !client->done; action++) {
        fray_do_action(client, *action);
        NOTE("%s", client->last_miss);
    }
}

static PlayerAction dangle(const PlayerState *state) {
    const FrayClient *client = fray_current_client();
    char text[32];
    Point points[1] = {{1, 2}};
    Node node = {0};
    snprintf(text, sizeof text, "count %d", state->count);
    void *volatile locals[] = {text, points, &node}; // So that the compiler sees no mistake.
    PlayerAction actions[] = {
        {.taunt = locals[0]},
        {.path = {locals[1], 1}},
        {.from = locals[2]},
        {.taunt = fray_format("%s", text), .path = FRAY_LIST(Point, points[0], {.y = 4})},
    };
    NOTE("%s", client->last_miss);
    return actions[client->tick];
}

static void dangling(void) {
    fray_run(dangle);
}

static void pass_in_loop(void) {
    FrayClient *client = fray_connect();
    fray_pass_turn(client, "nothing to do");
    NOTE("%s", client->last_miss);
    fray_pass_turn(client, NULL);
    NOTE("%s", client->last_miss);
    fray_do_action(client, (PlayerAction){0});
}

static PlayerAction pass_twice(const PlayerState *state) {
    const FrayClient *client = fray_current_client();
    if (client->tick > 0) {
        NOTE("%s", client->last_miss);
    }
    return client->tick == 2 ? echo(state) : fray_pass(client->tick == 0 ? "nothing to do" : "");
}

static void pass_in_callback(void) {
    fray_run(pass_twice);
}

static void endless(void) {
    for (FrayClient *client = fray_connect();;) {
        fray_do_action(client, (PlayerAction){0});
    }
}

static void connect_twice(void) {
    fray_connect();
    fray_connect();
}

static void too_early(void) {
    fray_current_client();
}

static void keep_state(void) {
    FrayClient *client = fray_connect();
    const PlayerState *first = client->state;
    fray_do_action(client, (PlayerAction){0});
    NOTE("%d", first->count);
}

// The crashes. Each happens on the line that is marked with its name.

static const char *scenario;

static int descend(volatile int *depth) { // overflow
    volatile int below = *depth + 1;
    return below > 0 ? descend(&below) + below : 0;
}

static PlayerAction crash(const PlayerState *state) {
    printf("last words");
    if (strcmp(scenario, "null") == 0) {
        return (PlayerAction){.from = state->from->next}; // null
    }
    if (strcmp(scenario, "library") == 0) {
        return (PlayerAction){.count = (int32_t)strlen((char *)state->from) + 1}; // library
    }
    assert(strcmp(scenario, "assertion") != 0); // assertion
    return (PlayerAction){.count = descend(&(int){0})};
}

int main(int count, char **words) {
#define SCENARIO(name) \
    { #name, name }
    static const struct {
        const char *name;
        void (*play)(void);
    } SCENARIOS[] = {
        SCENARIO(callback),      SCENARIO(loop),       SCENARIO(hooked),
        SCENARIO(interrupted),   SCENARIO(timed),      SCENARIO(defaults),
        SCENARIO(mistaken),      SCENARIO(dangling),   SCENARIO(endless),
        SCENARIO(pass_in_loop),  SCENARIO(too_early),  SCENARIO(pass_in_callback),
        SCENARIO(connect_twice), SCENARIO(keep_state),
    };
    scenario = words[count - 1];
    for (size_t i = 0; i < sizeof SCENARIOS / sizeof *SCENARIOS; i++) {
        if (strcmp(SCENARIOS[i].name, scenario) == 0) {
            SCENARIOS[i].play();
            return 0;
        }
    }
    fray_run(crash);
    return 0;
}
