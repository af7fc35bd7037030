-- The scripts that matches have run, and those that ranked matches may.

-- Part of the result, as a replay stores it. NULL if there were none.
ALTER TABLE matches ADD COLUMN scripts BLOB;
