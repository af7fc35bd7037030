-- House bots that play the open seats of a drop-in match.

ALTER TABLE matches ADD COLUMN fill INTEGER NOT NULL DEFAULT 0; -- The players that they make up.

-- The seat was open at the end, and one of them had it.
ALTER TABLE seats ADD COLUMN substitute INTEGER NOT NULL DEFAULT 0;
