-- A script is known by its SHA-256, which its earlier hash cannot be turned into.

DROP TABLE approvals;

CREATE TABLE approvals (
    digest BLOB PRIMARY KEY,
    name TEXT -- What the script was called when it was approved.
) STRICT, WITHOUT ROWID;

UPDATE matches SET scripts = NULL WHERE scripts IS NOT NULL;
