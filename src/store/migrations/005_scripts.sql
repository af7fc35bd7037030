-- The scripts that matches have run, and those that ranked matches may.

-- Part of the result, as a replay stores it. NULL if there were none.
ALTER TABLE matches ADD COLUMN scripts BLOB;

CREATE TABLE approvals (
    hash INTEGER PRIMARY KEY,
    name TEXT -- What the script was called when it was approved.
) STRICT;
