-- The contest. Its settings are the JSON in the row 'contest' of `settings`.

CREATE TABLE participants (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL, -- The admin's label for them.
    token BLOB, -- NULL once it is revoked.
    current INTEGER -- The version of their code that plays.
) STRICT;

-- The owner of the test opponent's code.
INSERT INTO participants (id, name) VALUES (0, '');

-- The code itself is the file uploads/FOLDER/FILE_NAME. Those that are building are a queue.
CREATE TABLE uploads (
    number INTEGER PRIMARY KEY,
    participant INTEGER NOT NULL REFERENCES participants,
    version INTEGER NOT NULL, -- From 1, for each participant.
    created_ms INTEGER NOT NULL,
    folder TEXT NOT NULL UNIQUE,
    file_name TEXT NOT NULL,
    size INTEGER NOT NULL,
    status TEXT NOT NULL, -- building, ready or failed
    language TEXT,
    trial TEXT, -- The id of its trial match, which may have been removed since.
    UNIQUE (participant, version)
) STRICT;

CREATE TABLE upload_logs (
    upload INTEGER PRIMARY KEY REFERENCES uploads ON DELETE CASCADE,
    log TEXT NOT NULL
) STRICT;

-- A round's pairings follow from this row, its entrants and its results, and so are not stored.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    status TEXT NOT NULL, -- waiting, running, paused, finished or cancelled
    created_ms INTEGER NOT NULL,
    format TEXT NOT NULL,
    amount INTEGER NOT NULL,
    seed TEXT NOT NULL,
    entrant_count INTEGER NOT NULL,
    total INTEGER NOT NULL,
    to_record INTEGER NOT NULL,

    game TEXT NOT NULL,
    version TEXT NOT NULL,
    game_file TEXT, -- Within games/VERSION, if the game is a lone file.
    location TEXT NOT NULL,
    bundled INTEGER NOT NULL,

    seat_count INTEGER NOT NULL,
    options TEXT NOT NULL,
    turn_ms INTEGER NOT NULL,
    max_ticks INTEGER NOT NULL,
    memory_mib INTEGER NOT NULL,
    log_kib INTEGER NOT NULL,

    finished INTEGER NOT NULL DEFAULT 0,
    aborted INTEGER NOT NULL DEFAULT 0,
    recorded INTEGER NOT NULL DEFAULT 0,
    ended_ms INTEGER,
    note TEXT -- Why it has paused itself.
) STRICT;

CREATE INDEX rounds_by_status ON rounds (status);

CREATE TABLE entrants (
    round INTEGER NOT NULL REFERENCES rounds,
    participant INTEGER NOT NULL REFERENCES participants,
    version INTEGER NOT NULL,
    PRIMARY KEY (round, participant)
) STRICT, WITHOUT ROWID;

-- All of this follows from the matches. Round 0 stands for all rounds.
CREATE TABLE standings (
    round INTEGER NOT NULL,
    participant INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    rating REAL NOT NULL,
    low REAL NOT NULL,
    high REAL NOT NULL,
    PRIMARY KEY (round, participant)
) STRICT, WITHOUT ROWID;

CREATE TABLE failures (
    number INTEGER PRIMARY KEY,
    created_ms INTEGER NOT NULL,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    match_id TEXT
) STRICT;

-- Tests that are waiting are a queue. A round's match is stored only once it has ended.
ALTER TABLE matches ADD COLUMN purpose TEXT NOT NULL DEFAULT 'room'; -- or debug, trial, test, round
ALTER TABLE matches ADD COLUMN round INTEGER REFERENCES rounds;
ALTER TABLE matches ADD COLUMN pairing INTEGER;
ALTER TABLE matches ADD COLUMN creator INTEGER; -- Of a room, if that is a participant.

CREATE UNIQUE INDEX matches_by_pairing ON matches (round, pairing) WHERE round IS NOT NULL;
CREATE INDEX matches_by_round ON matches (round) WHERE round IS NOT NULL;
CREATE INDEX matches_by_creator ON matches (creator) WHERE creator IS NOT NULL;

-- A seat's kind may also be 'upload'.
ALTER TABLE seats ADD COLUMN participant INTEGER;
ALTER TABLE seats ADD COLUMN version INTEGER;
ALTER TABLE seats ADD COLUMN purpose TEXT; -- The match's, for this index:

CREATE INDEX seats_by_participant ON seats (participant, purpose, match_number)
WHERE participant IS NOT NULL;

-- A participant's token that the session has shown. It counts while it is theirs.
ALTER TABLE sessions ADD COLUMN participant_token BLOB;
ALTER TABLE sessions ADD COLUMN participant INTEGER;
