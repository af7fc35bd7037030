-- Workers on other machines.

-- One token may serve many workers. An id is never given twice.
CREATE TABLE worker_tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    token BLOB,
    created_ms INTEGER NOT NULL
) STRICT;

-- The SHA-256 of its file, in hexadecimal. The server fills in those that are missing as it starts.
ALTER TABLE uploads ADD COLUMN digest TEXT;
