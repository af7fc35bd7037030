// Connect Four as a native game: the rules, picture and house bot of games/connect4, in C.
#include <fray/fray.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLUMNS = 7,
    ROWS = 6,
    CELLS = COLUMNS * ROWS,
    WINNING_LENGTH = 4,
};

// A record's fields are found by their place in its declaration, at the end of this file.
enum {
    STATE_BOARD,
    STATE_YOU,
    STATE_FIELDS,
};

enum {
    ACTION_COLUMN,
    ACTION_FIELDS,
};

struct point {
    int x, y;
};

struct line {
    struct point from, to;
};

// Row by row from the top left: 0, or the seat of the cell's disc.
struct board {
    uint8_t cells[CELLS];
};

// It holds no pointer, so it is hashed and saved as it is.
struct state {
    struct board board;
    int seat; // Whose turn it is.
    int discs;
    int winner;       // Or 0.
    struct line line; // The winner's.
};

static int opponent(int seat) {
    return 3 - seat;
}

// Off the board there are no discs.
static int disc_at(const struct board *board, struct point at) {
    bool inside = at.x >= 0 && at.x < COLUMNS && at.y >= 0 && at.y < ROWS;
    return inside ? board->cells[at.y * COLUMNS + at.x] : 0;
}

static bool is_open(const struct board *board, int column) {
    return board->cells[column] == 0;
}

// Where a disc comes to rest in an open column.
static struct point landing(const struct board *board, int column) {
    struct point at = {column, ROWS - 1};
    while (disc_at(board, at)) {
        at.y--;
    }
    return at;
}

// The last of the seat's discs that follow a cell in one direction.
static struct point run_end(const struct board *board, int seat, struct point at, int dx, int dy) {
    while (disc_at(board, (struct point){at.x + dx, at.y + dy}) == seat) {
        at.x += dx;
        at.y += dy;
    }
    return at;
}

// Whether the seat's disc would complete a line at a cell. If so, `line` receives its ends.
static bool wins(const struct board *board, int seat, struct point at, struct line *line) {
    static const struct point directions[] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    for (size_t i = 0; i < sizeof directions / sizeof *directions; i++) {
        struct point from = run_end(board, seat, at, -directions[i].x, -directions[i].y);
        struct point to = run_end(board, seat, at, directions[i].x, directions[i].y);
        if (to.x - from.x + 1 >= WINNING_LENGTH || to.y - from.y + 1 >= WINNING_LENGTH) {
            *line = (struct line){from, to};
            return true;
        }
    }
    return false;
}

static fray_value drop_action(fray_context *fray, int column) {
    fray_value action = fray_record(fray, ACTION_FIELDS);
    action.items[ACTION_COLUMN] = fray_int(column);
    return action;
}

static void init(fray_context *fray, void *data) {
    (void)fray;
    struct state *state = data;
    state->seat = 1;
}

static void waiting_for(fray_context *fray, const void *data) {
    const struct state *state = data;
    fray_ask(fray, state->seat);
}

static fray_value observe(fray_context *fray, const void *data, int seat) {
    const struct state *state = data;
    fray_value board = fray_list(fray, CELLS);
    for (int cell = 0; cell < CELLS; cell++) {
        board.items[cell] = fray_int(state->board.cells[cell]);
    }
    fray_value view = fray_record(fray, STATE_FIELDS);
    view.items[STATE_BOARD] = board;
    view.items[STATE_YOU] = fray_int(seat);
    return view;
}

static fray_value legal(fray_context *fray, const void *data, int seat) {
    (void)seat;
    const struct state *state = data;
    fray_value actions = fray_list(fray, COLUMNS);
    actions.count = 0; // A list may end up shorter than it was made.
    for (int column = 0; column < COLUMNS; column++) {
        if (is_open(&state->board, column)) {
            actions.items[actions.count++] = drop_action(fray, column);
        }
    }
    return actions;
}

static void declare_winner(fray_context *fray, int seat, const char *reason) {
    fray_set_score(fray, seat, 1);
    fray_finish(fray, reason);
}

static void step(fray_context *fray, void *data, const fray_input *inputs) {
    struct state *state = data;
    int seat = state->seat;
    const fray_value *action = inputs[seat].action;
    if (!action) {
        declare_winner(fray, opponent(seat), "a missed turn loses");
        return;
    }

    // The engine has checked the action against `legal`, so its column is open.
    struct point at = landing(&state->board, action->items[ACTION_COLUMN].integer);
    state->board.cells[at.y * COLUMNS + at.x] = (uint8_t)seat;
    state->seat = opponent(seat);
    state->discs++;
    if (wins(&state->board, seat, at, &state->line)) {
        state->winner = seat;
        declare_winner(fray, seat, "four in a line");
    } else if (state->discs == CELLS) {
        fray_set_score(fray, 1, 0.5);
        fray_set_score(fray, 2, 0.5);
        fray_finish(fray, "the board is full");
    }
}

static void save(fray_context *fray, const void *state) {
    fray_write(fray, state, sizeof(struct state));
}

// A savegame may come from anybody.
static void load(fray_context *fray, void *data, const uint8_t *bytes, size_t size) {
    struct state *state = memcpy(data, bytes, size == sizeof *state ? size : 0);
    bool sound = state->seat == 1 || state->seat == 2;
    int discs = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        sound = sound && state->board.cells[cell] <= 2;
        discs += state->board.cells[cell] > 0;
    }
    if (!sound || discs != state->discs) {
        fray_fail(fray, "the saved board is damaged");
    }
}

// An unplayed disc waits out of sight, to fall into place.
static void draw_disc(fray_context *fray, const struct board *board, struct point at) {
    static const char *const pictures[] = {NULL, "red.svg", "yellow.svg"};
    int seat = disc_at(board, at);
    char id[32];
    snprintf(id, sizeof id, "disc%d", at.y * COLUMNS + at.x + 1);
    fray_item disc = {
        .id = id,
        .asset = pictures[seat],
        .position = {.x = at.x + 0.5, .y = seat ? at.y + 0.5 : -1},
    };
    fray_draw(fray, &disc);
}

static void draw_click_area(fray_context *fray, int column) {
    fray_item area = {
        .position = {.x = column + 0.5},
        .size = {.x = 1, .y = ROWS + 1},
        .action = drop_action(fray, column),
    };
    fray_draw(fray, &area);
}

static void draw_winning_line(fray_context *fray, struct line line) {
    fray_vector ends[] = {{.x = line.from.x, .y = line.from.y}, {.x = line.to.x, .y = line.to.y}};
    fray_item item = {
        .shape = FRAY_SHAPE_LINE,
        .position = {.x = 1, .y = 1},
        .points = ends,
        .point_count = 2,
    };
    fray_draw(fray, &item);
}

static void render(fray_context *fray, const void *data, int seat) {
    (void)seat;
    const struct state *state = data;
    fray_grid(fray, COLUMNS + 1, ROWS + 1);
    for (int cell = 0; cell < CELLS; cell++) {
        draw_disc(fray, &state->board, (struct point){cell % COLUMNS, cell / COLUMNS});
    }
    fray_item frame = {
        .id = "board",
        .asset = "board.svg",
        .size = {.x = COLUMNS + 1, .y = ROWS + 1},
    };
    fray_draw(fray, &frame);
    for (int column = 0; column < COLUMNS; column++) {
        if (is_open(&state->board, column)) {
            draw_click_area(fray, column);
        }
    }
    if (state->winner) {
        draw_winning_line(fray, state->line);
    }
}

// Best is to win, then to block, then to play near the middle without opening a win above.
static double column_worth(const struct board *board, int seat, int column) {
    struct point at = landing(board, column);
    struct point above = {at.x, at.y - 1};
    struct line line;
    if (wins(board, seat, at, &line)) {
        return 1000;
    }
    if (wins(board, opponent(seat), at, &line)) {
        return 100;
    }
    bool opens_win = above.y >= 0 && wins(board, opponent(seat), above, &line);
    return (opens_win ? -10 : 0) - abs(column - COLUMNS / 2);
}

static fray_value house(fray_context *fray, void *memory, const fray_value *view) {
    (void)memory;
    struct board board;
    for (int cell = 0; cell < CELLS; cell++) {
        board.cells[cell] = (uint8_t)view->items[STATE_BOARD].items[cell].integer;
    }

    int seat = view->items[STATE_YOU].integer;
    int best = -1;
    double best_worth = 0;
    for (int column = 0; column < COLUMNS; column++) {
        if (!is_open(&board, column)) {
            continue;
        }
        double worth = column_worth(&board, seat, column) + fray_random_fraction(fray) * 4;
        if (best < 0 || worth > best_worth) {
            best = column;
            best_worth = worth;
        }
    }
    return drop_action(fray, best);
}

const fray_game fray_native_game = {
    .contract = FRAY_CONTRACT,
    .name = "connect4-c",
    .author = "Fray",
    .version = "1.0.0",
    .players = {.min = 2, .max = 2},
    .colors = FRAY_STRINGS("#f2545b", "#ffc93c"),
    .player_state = FRAY_STRINGS(
        "board: int[] 0..2 -- 42 cells, row by row from the top left: 0, or the seat of its disc",
        "you: int 1..2 -- your seat; seat 1 moves first"),
    .player_action =
        FRAY_STRINGS("column: int 0..6 -- where to drop your disc, counted from the left"),
    .state = {.size = sizeof(struct state), .save = save, .load = load},
    .init = init,
    .step = step,
    .waiting_for = waiting_for,
    .observe = observe,
    .legal = legal,
    .render = render,
    .house = house,
    .one_view = true,
};
