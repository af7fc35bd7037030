-- Matches with their replays, and the browsers that may play them. Times are milliseconds since
-- 1970. A token or a cookie is never stored: only its SHA-256 digest is.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value ANY NOT NULL
) STRICT, WITHOUT ROWID;

-- Cookies ignore ports, so two servers on one host must not use one name.
INSERT INTO settings VALUES ('cookie_name', 'fray_' || lower(hex(randomblob(4))));

CREATE TABLE matches (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    game TEXT NOT NULL,
    version TEXT NOT NULL,
    seed TEXT NOT NULL,
    options TEXT NOT NULL,
    public INTEGER NOT NULL,
    created_ms INTEGER NOT NULL,
    seat_count INTEGER NOT NULL,
    team_count INTEGER NOT NULL,
    status TEXT NOT NULL, -- waiting, running, finished or aborted
    ended_ms INTEGER,

    -- The result, once there is one.
    ending TEXT, -- finished, tick_limit or aborted
    host_failed INTEGER,
    ticks INTEGER,
    hash INTEGER,
    reason TEXT
) STRICT;

-- Each holds runs of matches in the order of their numbers. A list merges the runs that it wants.
CREATE INDEX matches_by_status ON matches (status, public);
CREATE INDEX matches_by_game ON matches (game, status, public);

CREATE TABLE seats (
    match_number INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    kind TEXT NOT NULL, -- human, remote, open, house or random
    name TEXT,
    token BLOB NOT NULL,

    -- The result, once there is one.
    score REAL,
    missed INTEGER,
    rank INTEGER,
    outcome TEXT, -- win, draw or loss; NULL if the match was aborted

    PRIMARY KEY (match_number, seat)
) STRICT, WITHOUT ROWID;

-- The versions of games that any match has used.
CREATE TABLE versions (
    version TEXT PRIMARY KEY
) STRICT, WITHOUT ROWID;

CREATE TABLE replay_pieces (
    match_number INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    place INTEGER NOT NULL, -- From 0.
    bytes BLOB NOT NULL,
    PRIMARY KEY (match_number, place)
) STRICT;

CREATE TABLE sessions (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    cookie BLOB NOT NULL UNIQUE,
    admin_token BLOB, -- The one that it has shown, if any. It counts while it is the admin's.
    expires_ms INTEGER NOT NULL
) STRICT;

CREATE INDEX sessions_by_expiry ON sessions (expires_ms);

-- The seats' tokens that a session has shown. Each counts while it is still that seat's.
CREATE TABLE grants (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    match_number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    token BLOB NOT NULL,
    PRIMARY KEY (session, match_number, seat)
) STRICT, WITHOUT ROWID;

CREATE VIEW held_seats AS
SELECT session, match_number, seat FROM grants CROSS JOIN seats USING (match_number, seat, token);
