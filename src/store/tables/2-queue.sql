-- The checks that run on this machine, or wait to. src/checks/admission.ts and queue.ts explain the columns.
CREATE TABLE checkQueue (
  id INTEGER PRIMARY KEY,
  urgency TEXT NOT NULL,
  places INTEGER NOT NULL,
  exclusiveIn TEXT,
  queuedAt INTEGER NOT NULL,
  running INTEGER NOT NULL DEFAULT 0,
  shared INTEGER NOT NULL DEFAULT 0
);

-- The share of the machine's processors that a repository's command uses, and how long it last took alone.
CREATE TABLE checkLoads (
  gitDir TEXT NOT NULL,
  command TEXT NOT NULL,
  load REAL NOT NULL,
  aloneMs INTEGER,
  PRIMARY KEY (gitDir, command)
);

ALTER TABLE checks ADD COLUMN outputFile TEXT;

ALTER TABLE tasks ADD COLUMN clashedOn TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tasks ADD COLUMN changedFiles TEXT NOT NULL DEFAULT '[]';
