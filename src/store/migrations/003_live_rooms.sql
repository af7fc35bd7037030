-- Matches that players come to and go from, and savegames of live matches.

ALTER TABLE matches ADD COLUMN drop_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE matches ADD COLUMN restored INTEGER NOT NULL DEFAULT 0; -- It began from a savegame.
ALTER TABLE matches ADD COLUMN saved INTEGER NOT NULL DEFAULT 0; -- One has been made of it.
ALTER TABLE matches ADD COLUMN standing TEXT; -- The name of its standing room.

CREATE INDEX matches_by_standing ON matches (standing) WHERE standing IS NOT NULL;

-- Until this tick, the seat's view was that of an earlier holder.
ALTER TABLE seats ADD COLUMN since_tick INTEGER NOT NULL DEFAULT 0;

-- A savegame outlives its match.
CREATE TABLE saves (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    match_id TEXT NOT NULL,
    ordinal INTEGER NOT NULL, -- Within that match, from 1.
    tick INTEGER NOT NULL,
    created_ms INTEGER NOT NULL,

    -- What finds its version of the game again.
    game TEXT NOT NULL,
    version TEXT NOT NULL,
    game_file TEXT,
    location TEXT NOT NULL,
    bundled INTEGER NOT NULL,

    terms TEXT NOT NULL, -- The members of a body for POST /api/matches, with the seed.
    file BLOB NOT NULL,
    UNIQUE (match_id, ordinal)
) STRICT;

-- What each player's page has asked to have back.
CREATE TABLE client_states (
    save_number INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    state TEXT NOT NULL, -- JSON
    PRIMARY KEY (save_number, seat)
) STRICT;
