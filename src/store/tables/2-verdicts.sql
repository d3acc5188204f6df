-- The checks of each attempt's work. `excerpt` has the failures first, and `outputFile` all of a long output.
CREATE TABLE attemptChecks (
  id INTEGER PRIMARY KEY,
  attemptId TEXT NOT NULL,
  command TEXT NOT NULL,
  passed INTEGER NOT NULL,
  durationMs INTEGER NOT NULL,
  excerpt TEXT NOT NULL,
  outputFile TEXT,
  at INTEGER NOT NULL
);
CREATE INDEX attemptChecksByAttempt ON attemptChecks (attemptId);
