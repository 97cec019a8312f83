BEGIN IMMEDIATE;

-- A log with no encounter is a draft: still being written, or being cleared away.
CREATE TABLE IF NOT EXISTS logs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    encounter TEXT UNIQUE,
    started REAL NOT NULL,
    version INTEGER NOT NULL DEFAULT 0 -- counts changes, for other servers on this folder
);

CREATE TABLE IF NOT EXISTS entries (
    log INTEGER NOT NULL REFERENCES logs,
    seq INTEGER NOT NULL,
    key TEXT NOT NULL,
    payload BLOB NOT NULL,
    PRIMARY KEY (log, seq),
    UNIQUE (log, key)
);

CREATE TABLE IF NOT EXISTS log_values (
    log INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (log, name)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS presence (
    encounter TEXT NOT NULL,
    node TEXT NOT NULL,
    note TEXT NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (encounter, node)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS library (
    id TEXT NOT NULL UNIQUE,
    item BLOB NOT NULL
);

COMMIT;
