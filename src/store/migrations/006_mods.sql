-- The names of a match's mods, in their order, as JSON. Its version stands for their files too.

ALTER TABLE matches ADD COLUMN mods TEXT NOT NULL DEFAULT '[]';
