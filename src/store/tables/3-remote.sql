-- src/tasks/epics.ts explains these columns.
ALTER TABLE epics ADD COLUMN runsOn TEXT;
ALTER TABLE epics ADD COLUMN owner TEXT;
ALTER TABLE epics ADD COLUMN submittedBy TEXT;
ALTER TABLE epics ADD COLUMN providerLimit TEXT;
ALTER TABLE epics ADD COLUMN requestContext TEXT;

-- The remote worker that ran it.
ALTER TABLE checks ADD COLUMN ranOn TEXT;

-- One row for each epic that has been granted to a remote worker. src/tasks/grants.ts explains the columns.
CREATE TABLE grants (
  epicId TEXT PRIMARY KEY REFERENCES epics (id) ON DELETE CASCADE,
  home TEXT NOT NULL,
  accepted INTEGER NOT NULL DEFAULT 0,
  abandoned INTEGER NOT NULL DEFAULT 0,
  heardAt INTEGER NOT NULL,
  triedAt INTEGER NOT NULL DEFAULT 0,
  failure TEXT,
  missingCode TEXT,
  digest TEXT NOT NULL DEFAULT '',
  eventId INTEGER NOT NULL DEFAULT 0,
  notice TEXT NOT NULL DEFAULT '',
  agents TEXT NOT NULL DEFAULT '[]',
  folders TEXT NOT NULL DEFAULT '[]',
  atRest INTEGER NOT NULL DEFAULT 0,
  moreLogs INTEGER NOT NULL DEFAULT 0
);

-- The remote workers that were there when Redis was last asked.
CREATE TABLE remoteWorkers (
  name TEXT NOT NULL,
  checks INTEGER NOT NULL,
  epics INTEGER NOT NULL,
  version TEXT NOT NULL,
  seenAt INTEGER NOT NULL
);

-- An earlier release knows nothing of other machines, and would run their epics here too.
CREATE TRIGGER remoteEpicsHaveNoWorkers BEFORE INSERT ON workers
WHEN (SELECT runsOn FROM epics WHERE id = NEW.epicId) NOT NULL
BEGIN SELECT RAISE(ABORT, 'the epic is for another machine; upgrade Hekate, or run the command again'); END;

-- A command that found the epic ungranted must not steer it here once it has been granted: its owner would never hear.
CREATE TRIGGER grantedEpicsAreCopies
BEFORE UPDATE OF status, runsOn, budget, flatRateBudget, needsApproval, question, replan ON epics
WHEN OLD.owner NOT NULL AND NEW.owner NOT NULL
BEGIN SELECT RAISE(ABORT, 'another machine has just taken the epic; nothing was changed, so run the command again'); END;

CREATE TRIGGER grantedTasksAreCopies BEFORE UPDATE ON tasks
WHEN (SELECT owner FROM epics WHERE id = OLD.epicId) NOT NULL
BEGIN SELECT RAISE(ABORT, 'another machine has just taken the epic; nothing was changed, so run the command again'); END;
