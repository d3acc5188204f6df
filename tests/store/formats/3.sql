PRAGMA user_version = 3;
PRAGMA application_id = 1212896325;
CREATE TABLE formats (version INTEGER PRIMARY KEY, oldestReader INTEGER NOT NULL);
CREATE TABLE epics (
  id TEXT PRIMARY KEY,
  title TEXT NOT NULL,
  request TEXT NOT NULL,
  brief TEXT NOT NULL DEFAULT '',
  fingerprint TEXT NOT NULL,
  repo TEXT NOT NULL,
  gitDir TEXT NOT NULL,
  base TEXT NOT NULL,
  baseBranch TEXT,
  branch TEXT NOT NULL,
  branchBehind INTEGER NOT NULL DEFAULT 0,
  status TEXT NOT NULL,
  reason TEXT NOT NULL DEFAULT '',
  recipe TEXT NOT NULL,
  providers TEXT NOT NULL,
  searchPath TEXT NOT NULL,
  baseline TEXT NOT NULL DEFAULT 'unknown',
  allowRed INTEGER NOT NULL DEFAULT 0,
  needsApproval INTEGER NOT NULL DEFAULT 0,
  budget REAL,
  replan TEXT,
  sessionId TEXT,
  transcript TEXT,
  beadsId TEXT,
  notes TEXT NOT NULL DEFAULT '[]',
  unmet TEXT NOT NULL DEFAULT '[]',
  crashes INTEGER NOT NULL DEFAULT 0,
  notBefore INTEGER,
  wakeAt INTEGER,
  stuck INTEGER NOT NULL DEFAULT 0,
  tidy INTEGER NOT NULL DEFAULT 0,
  createdAt INTEGER NOT NULL,
  plannedAt INTEGER,
  endedAt INTEGER
, laterRequests TEXT NOT NULL DEFAULT '[]', flatRateBudget REAL, question TEXT, answers TEXT NOT NULL DEFAULT '', assumptions TEXT NOT NULL DEFAULT '[]', runsOn TEXT, owner TEXT, submittedBy TEXT, providerLimit TEXT, requestContext TEXT);
CREATE INDEX epicsByAge ON epics (createdAt);
CREATE INDEX epicsByRepository ON epics (gitDir, createdAt);
CREATE INDEX untidyEpics ON epics (createdAt) WHERE tidy = 0;
CREATE INDEX laggingEpics ON epics (createdAt) WHERE branchBehind = 1;
CREATE TABLE tasks (
  id TEXT PRIMARY KEY,
  epicId TEXT NOT NULL REFERENCES epics (id) ON DELETE CASCADE,
  key TEXT NOT NULL,
  position INTEGER NOT NULL,
  origin TEXT NOT NULL,
  title TEXT NOT NULL,
  description TEXT NOT NULL,
  complexity INTEGER NOT NULL,
  kind TEXT NOT NULL,
  files TEXT NOT NULL,
  acceptance TEXT NOT NULL,
  dependsOn TEXT NOT NULL,
  priority INTEGER NOT NULL DEFAULT 2,
  pin TEXT,
  beadsId TEXT,
  state TEXT NOT NULL DEFAULT 'ready',
  reason TEXT NOT NULL DEFAULT '',
  notBefore INTEGER,
  provider TEXT,
  outgrew TEXT,
  faults INTEGER NOT NULL DEFAULT 0,
  conflicts INTEGER NOT NULL DEFAULT 0,
  crashes INTEGER NOT NULL DEFAULT 0,
  sessionId TEXT,
  feedback TEXT,
  wantsTip INTEGER NOT NULL DEFAULT 0,
  base TEXT,
  tree TEXT,
  mergeParent TEXT,
  worktree TEXT,
  worktreeReady INTEGER NOT NULL DEFAULT 0,
  summary TEXT NOT NULL DEFAULT '',
  subject TEXT,
  approvedTree TEXT,
  queuedAt INTEGER,
  landedAs TEXT,
  checked INTEGER NOT NULL DEFAULT 0,
  notes TEXT NOT NULL DEFAULT '[]',
  createdAt INTEGER NOT NULL,
  endedAt INTEGER
, byBeads INTEGER NOT NULL DEFAULT 0, clashedOn TEXT NOT NULL DEFAULT '[]', changedFiles TEXT NOT NULL DEFAULT '[]', commitBody TEXT, alreadyDone INTEGER NOT NULL DEFAULT 0, trailers TEXT NOT NULL DEFAULT '[]', commitMessage TEXT, edited INTEGER NOT NULL DEFAULT 1, covered INTEGER, unseenFiles TEXT NOT NULL DEFAULT '[]', leastLevel INTEGER NOT NULL DEFAULT 0, follows TEXT, sessionRuntime TEXT NOT NULL DEFAULT 'claude');
CREATE INDEX tasksByEpic ON tasks (epicId, position);
CREATE TABLE attempts (
  id TEXT PRIMARY KEY,
  taskId TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  provider TEXT NOT NULL,
  model TEXT NOT NULL,
  sessionId TEXT,
  outcome TEXT,
  detail TEXT NOT NULL DEFAULT '',
  startedAt INTEGER NOT NULL,
  spawnedAt INTEGER,
  endedAt INTEGER
, unexplained INTEGER NOT NULL DEFAULT 0, base TEXT, tree TEXT, onWeakerModel INTEGER NOT NULL DEFAULT 0);
CREATE INDEX attemptsByTask ON attempts (taskId);
CREATE TABLE workers (
  id TEXT PRIMARY KEY,
  role TEXT NOT NULL,
  -- One worker at most for each task, for each role of an epic, and one sleeper.
  seat TEXT NOT NULL UNIQUE,
  epicId TEXT,
  taskId TEXT,
  provider TEXT,
  claimedAt INTEGER NOT NULL,
  claimant TEXT,
  process TEXT,
  agent TEXT,
  tool TEXT,
  activeAt INTEGER,
  stopping INTEGER NOT NULL DEFAULT 0,
  finished INTEGER NOT NULL DEFAULT 0,
  error TEXT
);
CREATE TABLE landings (
  epicId TEXT PRIMARY KEY REFERENCES epics (id) ON DELETE CASCADE,
  oldTip TEXT NOT NULL,
  newTip TEXT NOT NULL,
  commits TEXT NOT NULL,
  checked INTEGER NOT NULL
);
CREATE TABLE checks (
  epicId TEXT NOT NULL REFERENCES epics (id) ON DELETE CASCADE,
  tree TEXT NOT NULL,
  command TEXT NOT NULL,
  passed INTEGER NOT NULL,
  output TEXT NOT NULL,
  durationMs INTEGER NOT NULL,
  at INTEGER NOT NULL, outputFile TEXT, ranOn TEXT,
  PRIMARY KEY (epicId, tree, command)
);
CREATE TABLE messages (
  id INTEGER PRIMARY KEY,
  taskId TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  text TEXT NOT NULL,
  deliveredAt INTEGER
, question TEXT);
CREATE INDEX messagesByTask ON messages (taskId);
CREATE TABLE news (
  id INTEGER PRIMARY KEY,
  epicId TEXT NOT NULL REFERENCES epics (id) ON DELETE CASCADE,
  text TEXT NOT NULL
, taskId TEXT);
CREATE TABLE usage (
  id INTEGER PRIMARY KEY,
  provider TEXT NOT NULL,
  role TEXT NOT NULL,
  epicId TEXT,
  taskId TEXT,
  attemptId TEXT,
  sessionId TEXT,
  flatRate INTEGER NOT NULL,
  at INTEGER NOT NULL,
  requests INTEGER NOT NULL DEFAULT 0,
  input INTEGER NOT NULL DEFAULT 0,
  cached INTEGER NOT NULL DEFAULT 0,
  cacheWrite INTEGER NOT NULL DEFAULT 0,
  output INTEGER NOT NULL DEFAULT 0,
  usd REAL NOT NULL DEFAULT 0,
  claudeUsd REAL NOT NULL DEFAULT 0
, estimated INTEGER NOT NULL DEFAULT 0, model TEXT, windowShare REAL);
CREATE INDEX usageByEpic ON usage (epicId);
CREATE INDEX usageByTask ON usage (taskId);
CREATE INDEX usageBySession ON usage (sessionId);
CREATE TABLE quotaWindows (
  provider TEXT NOT NULL,
  unit TEXT NOT NULL,
  used REAL NOT NULL,
  resetsAt INTEGER NOT NULL,
  PRIMARY KEY (provider, unit)
);
CREATE TABLE health (
  provider TEXT PRIMARY KEY,
  state TEXT NOT NULL DEFAULT 'ready',
  reason TEXT NOT NULL DEFAULT '',
  until INTEGER NOT NULL DEFAULT 0,
  failures INTEGER NOT NULL DEFAULT 0,
  keyPrint TEXT,
  slots INTEGER,
  shrunkAt INTEGER NOT NULL DEFAULT 0,
  utilisation REAL,
  utilisationResetsAt INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE results (
  id INTEGER PRIMARY KEY,
  at INTEGER NOT NULL,
  provider TEXT NOT NULL,
  complexity INTEGER NOT NULL,
  kind TEXT NOT NULL,
  tests INTEGER NOT NULL,
  files INTEGER NOT NULL,
  first INTEGER NOT NULL,
  success INTEGER NOT NULL,
  durationMs INTEGER NOT NULL,
  usd REAL NOT NULL
, model TEXT, onWeakerModel INTEGER NOT NULL DEFAULT 0);
CREATE INDEX resultsByProvider ON results (provider, id);
CREATE TABLE reviews (
  epicId TEXT NOT NULL REFERENCES epics (id) ON DELETE CASCADE,
  question TEXT NOT NULL,
  provider TEXT NOT NULL,
  taskId TEXT,
  tree TEXT NOT NULL,
  verdict TEXT,
  trouble TEXT NOT NULL,
  failures INTEGER NOT NULL,
  retryAt INTEGER NOT NULL,
  durationMs INTEGER NOT NULL,
  at INTEGER NOT NULL,
  expiresAt INTEGER NOT NULL,
  PRIMARY KEY (epicId, question, provider)
);
CREATE TABLE firstOpinions (
  id INTEGER PRIMARY KEY,
  taskId TEXT NOT NULL UNIQUE,
  reviewer TEXT NOT NULL,
  sort TEXT NOT NULL,
  settled INTEGER NOT NULL
);
CREATE INDEX firstOpinionsBySort ON firstOpinions (reviewer, sort, id);
CREATE TABLE holds (
  taskId TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  tree TEXT NOT NULL,
  matter TEXT NOT NULL,
  approved INTEGER NOT NULL,
  PRIMARY KEY (taskId, tree, matter)
);
CREATE TABLE findings (
  taskId TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  text TEXT NOT NULL,
  tree TEXT NOT NULL,
  PRIMARY KEY (taskId, text)
);
CREATE TABLE summaries (
  sessionId TEXT PRIMARY KEY,
  at INTEGER NOT NULL
);
CREATE TABLE shortcutSessions (
  sessionId TEXT PRIMARY KEY,
  mode TEXT,
  agentPath TEXT,
  changedAt INTEGER NOT NULL
);
CREATE TABLE shortcutLoads (
  sessionId TEXT NOT NULL REFERENCES shortcutSessions ON DELETE CASCADE,
  path TEXT NOT NULL,
  UNIQUE (sessionId, path)
);
CREATE TABLE events (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  at INTEGER NOT NULL,
  kind TEXT NOT NULL,
  epicId TEXT,
  taskId TEXT,
  sessionId TEXT,
  data TEXT NOT NULL
);
CREATE INDEX eventsByEpic ON events (epicId, id);
CREATE INDEX epicsByEnd ON epics (endedAt);
CREATE TABLE tallies (
  name TEXT NOT NULL,
  labels TEXT NOT NULL,
  count INTEGER NOT NULL,
  sum REAL NOT NULL,
  PRIMARY KEY (name, labels)
) WITHOUT ROWID;
CREATE TABLE alerts (
  key TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  message TEXT NOT NULL,
  command TEXT,
  epicId TEXT,
  taskId TEXT,
  provider TEXT,
  -- From then on it is stale, even if no process has run to clear it.
  until INTEGER,
  -- The user's session has yet to hear of it.
  untold INTEGER NOT NULL
);
CREATE TABLE notices (
  id INTEGER PRIMARY KEY,
  alert TEXT NOT NULL
);
CREATE TABLE outbox (
  only INTEGER PRIMARY KEY CHECK (only = 1),
  sentId INTEGER NOT NULL,
  -- Until then a sender is at work, and no other is started.
  busyUntil INTEGER NOT NULL DEFAULT 0,
  -- Of the event after `sentId`.
  refusals INTEGER NOT NULL DEFAULT 0,
  failedAt INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE ownValues (
  key TEXT PRIMARY KEY,
  value TEXT NOT NULL,
  expiresAt INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  -- When Redis was last seen to hold it still.
  auditedAt INTEGER NOT NULL DEFAULT 0,
  kind TEXT AS (substr(key, 1, instr(key, ':')))
);
CREATE INDEX ownValuesByRevision ON ownValues (revision);
CREATE INDEX ownValuesByExpiry ON ownValues (expiresAt);
CREATE INDEX ownValuesByAudit ON ownValues (kind, auditedAt);
CREATE TABLE peerValues (
  key TEXT NOT NULL,
  home TEXT NOT NULL,
  value TEXT NOT NULL,
  expiresAt INTEGER NOT NULL,
  PRIMARY KEY (key, home)
);
CREATE INDEX peerValuesByExpiry ON peerValues (expiresAt);
CREATE TABLE peers (
  home TEXT PRIMARY KEY,
  revision INTEGER NOT NULL
);
CREATE TABLE redisLink (
  seed TEXT NOT NULL,
  address TEXT,
  reached INTEGER NOT NULL DEFAULT 0,
  failure TEXT,
  -- Syncs in a row that ran out of time.
  timeouts INTEGER NOT NULL DEFAULT 0,
  triedAt INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE checkouts (
  path TEXT PRIMARY KEY,
  root TEXT,
  origin TEXT
);
CREATE TABLE lessons (
  number INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  root TEXT,
  origin TEXT,
  source TEXT NOT NULL,
  advice TEXT NOT NULL,
  error TEXT NOT NULL,
  signature TEXT,
  command TEXT,
  task TEXT,
  topic TEXT NOT NULL,
  learnedAt INTEGER NOT NULL,
  fadesAt INTEGER NOT NULL,
  hits INTEGER NOT NULL DEFAULT 0,
  helps INTEGER NOT NULL DEFAULT 0,
  peerHits INTEGER NOT NULL DEFAULT 0,
  peerHelps INTEGER NOT NULL DEFAULT 0,
  kept INTEGER AS (source = 'user' OR helps + peerHelps > 0)
);
CREATE INDEX lessonsBySignature ON lessons (signature, kept, learnedAt);
CREATE INDEX lessonsByCommand ON lessons (command, kept, learnedAt);
CREATE INDEX lessonsByFading ON lessons (fadesAt) WHERE NOT kept;
CREATE VIRTUAL TABLE lessonWords USING fts5 (
  error, advice, command, topic,
  content = lessons, content_rowid = number, tokenize = 'porter unicode61'
);
CREATE TRIGGER lessonIndexed AFTER INSERT ON lessons BEGIN
  INSERT INTO lessonWords (rowid, error, advice, command, topic)
  VALUES (new.number, new.error, new.advice, new.command, new.topic);
END;
CREATE TRIGGER lessonUnindexed AFTER DELETE ON lessons BEGIN
  INSERT INTO lessonWords (lessonWords, rowid, error, advice, command, topic)
  VALUES ('delete', old.number, old.error, old.advice, old.command, old.topic);
END;
CREATE TABLE forgottenLessons (
  id TEXT PRIMARY KEY,
  forgottenAt INTEGER NOT NULL
);
CREATE TABLE lessonArrivals (key TEXT PRIMARY KEY);
CREATE TRIGGER lessonArrived AFTER INSERT ON peerValues WHEN new.key GLOB 'lesson:*' BEGIN
  DELETE FROM lessonArrivals WHERE key = new.key;
  INSERT INTO lessonArrivals VALUES (new.key);
END;
CREATE TRIGGER lessonChanged AFTER UPDATE ON peerValues WHEN new.key GLOB 'lesson:*' BEGIN
  DELETE FROM lessonArrivals WHERE key = new.key;
  INSERT INTO lessonArrivals VALUES (new.key);
END;
CREATE TABLE givenLessons (
  session TEXT NOT NULL,
  lesson TEXT NOT NULL REFERENCES lessons (id) ON DELETE CASCADE,
  helped INTEGER NOT NULL DEFAULT 0,
  givenAt INTEGER NOT NULL,
  PRIMARY KEY (session, lesson)
);
CREATE INDEX givenLessonsByLesson ON givenLessons (lesson);
CREATE INDEX givenLessonsByTime ON givenLessons (givenAt);
CREATE TABLE openFailures (
  session TEXT NOT NULL,
  command TEXT NOT NULL,
  error TEXT NOT NULL,
  changes TEXT NOT NULL DEFAULT '[]',
  matched TEXT NOT NULL,
  failedAt INTEGER NOT NULL,
  PRIMARY KEY (session, command, error)
);
CREATE TABLE beadsSyncs (
  epicId TEXT PRIMARY KEY REFERENCES epics (id) ON DELETE CASCADE,
  asked INTEGER NOT NULL DEFAULT 0,
  claimed INTEGER NOT NULL DEFAULT 0,
  finished INTEGER NOT NULL DEFAULT 0,
  seen TEXT NOT NULL DEFAULT '',
  nextAt INTEGER NOT NULL DEFAULT 0,
  failures INTEGER NOT NULL DEFAULT 0,
  down INTEGER NOT NULL DEFAULT 0,
  done INTEGER NOT NULL DEFAULT 0
, note TEXT);
CREATE INDEX openBeadsSyncs ON beadsSyncs (epicId) WHERE done = 0;
CREATE TABLE beadsLinks (
  epicId TEXT NOT NULL REFERENCES epics (id) ON DELETE CASCADE,
  issueId TEXT NOT NULL,
  told TEXT NOT NULL,
  closed INTEGER NOT NULL,
  wording TEXT NOT NULL,
  taskWording TEXT NOT NULL,
  blockers TEXT NOT NULL, closedByAgent INTEGER NOT NULL DEFAULT 0, changedBlockers TEXT NOT NULL DEFAULT '[]',
  PRIMARY KEY (epicId, issueId)
);
CREATE TABLE checkQueue (
  id INTEGER PRIMARY KEY,
  urgency TEXT NOT NULL,
  places INTEGER NOT NULL,
  exclusiveIn TEXT,
  queuedAt INTEGER NOT NULL,
  running INTEGER NOT NULL DEFAULT 0,
  shared INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE checkLoads (
  gitDir TEXT NOT NULL,
  command TEXT NOT NULL,
  load REAL NOT NULL,
  aloneMs INTEGER,
  PRIMARY KEY (gitDir, command)
);
CREATE TABLE returnedFlags (
  taskId TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  subject TEXT NOT NULL,
  round INTEGER NOT NULL,
  PRIMARY KEY (taskId, subject)
);
CREATE TABLE remarks (
  epicId TEXT NOT NULL REFERENCES epics (id) ON DELETE CASCADE,
  taskId TEXT REFERENCES tasks (id) ON DELETE CASCADE,
  kind TEXT NOT NULL,
  text TEXT NOT NULL
);
CREATE INDEX remarksByEpic ON remarks (epicId);
CREATE TABLE modelOutages (
  provider TEXT NOT NULL,
  model TEXT NOT NULL,
  reason TEXT NOT NULL,
  until INTEGER NOT NULL,
  PRIMARY KEY (provider, model)
);
CREATE TABLE windowReadings (
  provider TEXT PRIMARY KEY,
  used REAL NOT NULL,
  resetsAt INTEGER NOT NULL,
  at INTEGER NOT NULL
);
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
CREATE TABLE remoteWorkers (
  name TEXT NOT NULL,
  checks INTEGER NOT NULL,
  epics INTEGER NOT NULL,
  version TEXT NOT NULL,
  seenAt INTEGER NOT NULL
);
CREATE TRIGGER remoteEpicsHaveNoWorkers BEFORE INSERT ON workers
WHEN (SELECT runsOn FROM epics WHERE id = NEW.epicId) NOT NULL
BEGIN SELECT RAISE(ABORT, 'the epic is for another machine; upgrade Hekate, or run the command again'); END;
CREATE TRIGGER grantedEpicsAreCopies
BEFORE UPDATE OF status, runsOn, budget, flatRateBudget, needsApproval, question, replan ON epics
WHEN OLD.owner NOT NULL AND NEW.owner NOT NULL
BEGIN SELECT RAISE(ABORT, 'another machine has just taken the epic; nothing was changed, so run the command again'); END;
CREATE TRIGGER grantedTasksAreCopies BEFORE UPDATE ON tasks
WHEN (SELECT owner FROM epics WHERE id = OLD.epicId) NOT NULL
BEGIN SELECT RAISE(ABORT, 'another machine has just taken the epic; nothing was changed, so run the command again'); END;
INSERT OR REPLACE INTO formats VALUES (1, 1);
INSERT OR REPLACE INTO formats VALUES (2, 1);
INSERT OR REPLACE INTO formats VALUES (3, 1);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-f705', 'Sample epic', '', '', '999499d1d237f4a3', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', 'main', 'hekate/sample-epic-f705', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798734801474, 1798734801476, 1798734802819, '[]', 200.0, NULL, '', '[]', NULL, NULL, NULL, NULL, NULL);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-6efd', 'Sample epic', '', '', 'f61b994f219b39c3', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', 'main', 'hekate/sample-epic-6efd', 0, 'paused', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798734803166, 1798734803167, NULL, '[]', 200.0, NULL, '', '[]', NULL, NULL, NULL, NULL, NULL);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-e5a4', 'Sample epic', '', '', 'a579e1f61126f636', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', 'main', 'hekate/sample-epic-e5a4', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798734804941, 1798734804942, 1798734806436, '[]', 200.0, NULL, '', '[]', 'box', 'box', NULL, NULL, NULL);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-f705.done', 'sample-epic-f705', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 094d8f27', NULL, 'deepseek', NULL, 0, 0, 0, 'd40f1163-4f8d-495b-b080-c12c920e36e1', NULL, 0, 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798734802429, '094d8f271677dbf0f0e560e243dd9d20591f177a', 1, '[]', 1798734801477, 1798734802616, 0, '[]', '["done.txt"]', NULL, 0, '[]', 'Do done

Wrote done.txt.

Hekate-Task: sample-epic-f705.done
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-6efd.first', 'sample-epic-6efd', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 4abc789c', NULL, 'deepseek', NULL, 0, 0, 0, 'c81355d7-d152-4d87-9cea-ce9e79160773', NULL, 0, 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798734803984, '4abc789c41838359c6e3f8d9abc1738795259b0c', 1, '[]', 1798734803169, 1798734804139, 0, '[]', '["first.txt"]', NULL, 0, '[]', 'Do first

Wrote first.txt.

Hekate-Task: sample-epic-6efd.first
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-6efd.half', 'sample-epic-6efd', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-6efd.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, '1c7f2271-2cdc-4ec7-af85-7023aa97e85f', NULL, 0, '4abc789c41838359c6e3f8d9abc1738795259b0c', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-6efd/sample-epic-6efd-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798734803169, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-6efd.last', 'sample-epic-6efd', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-6efd.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798734803169, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-e5a4.elsewhere', 'sample-epic-e5a4', 'elsewhere', 0, 'plan', 'Do elsewhere', 'The whole description of elsewhere.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 54b86ff1', NULL, 'deepseek', NULL, 0, 0, 0, '26de70d7-c786-4081-a7ec-92c843ff8c31', NULL, 0, 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', '2ebf6c95f80e86cdaad822ec81747eb8b0b6388f', NULL, NULL, 0, 'Wrote elsewhere.txt.', NULL, NULL, 1798734806055, '54b86ff136e8b37ed420ede8ce2d87c1545cb78b', 1, '[]', 1798734804943, 1798734806236, 0, '[]', '["elsewhere.txt"]', NULL, 0, '[]', 'Do elsewhere

Wrote elsewhere.txt.

Hekate-Task: sample-epic-e5a4.elsewhere
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO attempts VALUES ('d320d855098f', 'sample-epic-f705.done', 'deepseek', 'deepseek-flash', 'd40f1163-4f8d-495b-b080-c12c920e36e1', 'landed', '', 1798734801714, 1798734801912, 1798734802223, 0, 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 0);
INSERT OR REPLACE INTO attempts VALUES ('1d82039ff503', 'sample-epic-6efd.first', 'deepseek', 'deepseek-flash', 'c81355d7-d152-4d87-9cea-ce9e79160773', 'landed', '', 1798734803403, 1798734803581, 1798734803812, 0, 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 0);
INSERT OR REPLACE INTO attempts VALUES ('19db05f34f99', 'sample-epic-6efd.half', 'deepseek', 'deepseek-flash', '1c7f2271-2cdc-4ec7-af85-7023aa97e85f', 'stopped', '', 1798734804209, 1798734804404, 1798734804637, 0, '4abc789c41838359c6e3f8d9abc1738795259b0c', '4221b04763e441ba3b22007376ccf79855517b13', 0);
INSERT OR REPLACE INTO attempts VALUES ('e60be280a5d5', 'sample-epic-e5a4.elsewhere', 'deepseek', 'deepseek-flash', '26de70d7-c786-4081-a7ec-92c843ff8c31', 'landed', '', 1798734805463, 1798734805633, 1798734805959, 0, 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', '2ebf6c95f80e86cdaad822ec81747eb8b0b6388f', 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-f705', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 11, 1798734801634, NULL, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-f705', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 15, 1798734802303, NULL, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-6efd', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 11, 1798734803321, NULL, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-6efd', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 10, 1798734803883, NULL, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-6efd.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-f705', 'Epic sample-epic-f705 is complete, on the branch hekate/sample-epic-f705. See it with `hekate diff sample-epic-f705`, and take it with `hekate merge sample-epic-f705`.', NULL);
INSERT OR REPLACE INTO news VALUES (2, 'sample-epic-e5a4', 'Epic sample-epic-e5a4 is complete, on the branch hekate/sample-epic-e5a4. See it with `hekate diff sample-epic-e5a4`, and take it with `hekate merge sample-epic-e5a4`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-f705', 'sample-epic-f705.done', 'd320d855098f', 'd40f1163-4f8d-495b-b080-c12c920e36e1', 0, 1798734801824, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-f705', 'sample-epic-f705.done', NULL, '65dff3de-f937-4e9a-b814-16fcf828ff2f', 0, 1798734802332, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'agent', 'sample-epic-6efd', 'sample-epic-6efd.first', '1d82039ff503', 'c81355d7-d152-4d87-9cea-ce9e79160773', 0, 1798734803500, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'reviewer', 'sample-epic-6efd', 'sample-epic-6efd.first', NULL, 'a7e5ffbe-a093-40dc-a851-486b214959d1', 0, 1798734803905, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'agent', 'sample-epic-6efd', 'sample-epic-6efd.half', '19db05f34f99', '1c7f2271-2cdc-4ec7-af85-7023aa97e85f', 0, 1798734804338, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (6, 'deepseek', 'agent', 'sample-epic-e5a4', 'sample-epic-e5a4.elsewhere', 'e60be280a5d5', '26de70d7-c786-4081-a7ec-92c843ff8c31', 0, 1798734805551, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO results VALUES (1, 1798734802618, 'deepseek', 2, 'feature', 0, 0, 1, 1, 509, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO results VALUES (2, 1798734804142, 'deepseek', 2, 'feature', 0, 0, 1, 1, 409, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-f705', '8fc25e8a5b07c6c9', 'deepseek', 'sample-epic-f705.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 95, 1798734802426, 1798735402426);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-6efd', '3775fb1c79a0760a', 'deepseek', 'sample-epic-6efd.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 76, 1798734803981, 1798735403981);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-f705.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-6efd.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798734801474, 'epic_created', 'sample-epic-f705', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798734801477, 'epic_active', 'sample-epic-f705', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-f705"}');
INSERT OR REPLACE INTO events VALUES (3, 1798734801478, 'tasks_added', 'sample-epic-f705', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798734801634, 'check_ran', 'sample-epic-f705', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":11}');
INSERT OR REPLACE INTO events VALUES (5, 1798734801714, 'attempt_started', 'sample-epic-f705', 'sample-epic-f705.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798734801906, 'session_start', NULL, 'sample-epic-f705.done', 'd40f1163-4f8d-495b-b080-c12c920e36e1', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-f705/sample-epic-f705-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798734801912, 'agent_started', 'sample-epic-f705', 'sample-epic-f705.done', 'd40f1163-4f8d-495b-b080-c12c920e36e1', '{"provider":"deepseek","duration_ms":198}');
INSERT OR REPLACE INTO events VALUES (8, 1798734802303, 'check_ran', 'sample-epic-f705', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":15}');
INSERT OR REPLACE INTO events VALUES (9, 1798734802392, 'session_start', NULL, NULL, '65dff3de-f937-4e9a-b814-16fcf828ff2f', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/d320d855098f","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (10, 1798734802427, 'review_done', 'sample-epic-f705', 'sample-epic-f705.done', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":95}');
INSERT OR REPLACE INTO events VALUES (11, 1798734802429, 'task_verified', 'sample-epic-f705', 'sample-epic-f705.done', NULL, '{"prefetch_hit":false,"waited_ms":206,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (12, 1798734802617, 'attempt_ended', 'sample-epic-f705', 'sample-epic-f705.done', 'd40f1163-4f8d-495b-b080-c12c920e36e1', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":509}');
INSERT OR REPLACE INTO events VALUES (13, 1798734802619, 'task_landed', 'sample-epic-f705', 'sample-epic-f705.done', NULL, '{"commit":"094d8f271677dbf0f0e560e243dd9d20591f177a","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (14, 1798734802819, 'epic_complete', 'sample-epic-f705', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-f705"}');
INSERT OR REPLACE INTO events VALUES (15, 1798734803064, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"6fc08650e23a","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798734803166, 'epic_created', 'sample-epic-6efd', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798734803168, 'epic_active', 'sample-epic-6efd', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-6efd"}');
INSERT OR REPLACE INTO events VALUES (18, 1798734803169, 'tasks_added', 'sample-epic-6efd', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798734803321, 'check_ran', 'sample-epic-6efd', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":11}');
INSERT OR REPLACE INTO events VALUES (20, 1798734803403, 'attempt_started', 'sample-epic-6efd', 'sample-epic-6efd.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798734803574, 'session_start', NULL, 'sample-epic-6efd.first', 'c81355d7-d152-4d87-9cea-ce9e79160773', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-6efd/sample-epic-6efd-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798734803581, 'agent_started', 'sample-epic-6efd', 'sample-epic-6efd.first', 'c81355d7-d152-4d87-9cea-ce9e79160773', '{"provider":"deepseek","duration_ms":178}');
INSERT OR REPLACE INTO events VALUES (23, 1798734803883, 'check_ran', 'sample-epic-6efd', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":10}');
INSERT OR REPLACE INTO events VALUES (24, 1798734803952, 'session_start', NULL, NULL, 'a7e5ffbe-a093-40dc-a851-486b214959d1', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/1d82039ff503","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (25, 1798734803982, 'review_done', 'sample-epic-6efd', 'sample-epic-6efd.first', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":76}');
INSERT OR REPLACE INTO events VALUES (26, 1798734803984, 'task_verified', 'sample-epic-6efd', 'sample-epic-6efd.first', NULL, '{"prefetch_hit":false,"waited_ms":172,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (27, 1798734804141, 'attempt_ended', 'sample-epic-6efd', 'sample-epic-6efd.first', 'c81355d7-d152-4d87-9cea-ce9e79160773', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":409}');
INSERT OR REPLACE INTO events VALUES (28, 1798734804143, 'task_landed', 'sample-epic-6efd', 'sample-epic-6efd.first', NULL, '{"commit":"4abc789c41838359c6e3f8d9abc1738795259b0c","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (29, 1798734804209, 'attempt_started', 'sample-epic-6efd', 'sample-epic-6efd.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (30, 1798734804399, 'session_start', NULL, 'sample-epic-6efd.half', '1c7f2271-2cdc-4ec7-af85-7023aa97e85f', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-6efd/sample-epic-6efd-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (31, 1798734804404, 'agent_started', 'sample-epic-6efd', 'sample-epic-6efd.half', '1c7f2271-2cdc-4ec7-af85-7023aa97e85f', '{"provider":"deepseek","duration_ms":195}');
INSERT OR REPLACE INTO events VALUES (32, 1798734804495, 'task_told', 'sample-epic-6efd', 'sample-epic-6efd.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (33, 1798734804543, 'epic_paused', 'sample-epic-6efd', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-6efd"}');
INSERT OR REPLACE INTO events VALUES (34, 1798734804637, 'worker_reaped', 'sample-epic-6efd', 'sample-epic-6efd.half', NULL, '{"worker":"19db05f34f99","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (35, 1798734804637, 'attempt_ended', 'sample-epic-6efd', 'sample-epic-6efd.half', '1c7f2271-2cdc-4ec7-af85-7023aa97e85f', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":428}');
INSERT OR REPLACE INTO events VALUES (36, 1798734804941, 'epic_created', 'sample-epic-e5a4', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (37, 1798734804942, 'epic_active', 'sample-epic-e5a4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-e5a4"}');
INSERT OR REPLACE INTO events VALUES (38, 1798734804943, 'tasks_added', 'sample-epic-e5a4', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (39, 1798734805103, 'epic_granted', 'sample-epic-e5a4', NULL, NULL, '{"worker":"box"}');
INSERT OR REPLACE INTO events VALUES (40, 1798734805169, 'epic_accepted', 'sample-epic-e5a4', NULL, NULL, '{"worker":"box","from":"host"}');
INSERT OR REPLACE INTO events VALUES (41, 1798734805394, 'check_ran', 'sample-epic-e5a4', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":11}');
INSERT OR REPLACE INTO events VALUES (42, 1798734805463, 'attempt_started', 'sample-epic-e5a4', 'sample-epic-e5a4.elsewhere', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (43, 1798734805634, 'agent_started', 'sample-epic-e5a4', 'sample-epic-e5a4.elsewhere', '26de70d7-c786-4081-a7ec-92c843ff8c31', '{"provider":"deepseek","duration_ms":170}');
INSERT OR REPLACE INTO events VALUES (44, 1798734806036, 'check_ran', 'sample-epic-e5a4', NULL, NULL, '{"tree":"2ebf6c95f80e86cdaad822ec81747eb8b0b6388f","command":"true","passed":true,"duration_ms":14}');
INSERT OR REPLACE INTO events VALUES (45, 1798734806055, 'task_verified', 'sample-epic-e5a4', 'sample-epic-e5a4.elsewhere', NULL, '{"prefetch_hit":false,"waited_ms":96,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (46, 1798734806237, 'attempt_ended', 'sample-epic-e5a4', 'sample-epic-e5a4.elsewhere', '26de70d7-c786-4081-a7ec-92c843ff8c31', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":496}');
INSERT OR REPLACE INTO events VALUES (47, 1798734806240, 'task_landed', 'sample-epic-e5a4', 'sample-epic-e5a4.elsewhere', NULL, '{"commit":"54b86ff136e8b37ed420ede8ce2d87c1545cb78b","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (48, 1798734806437, 'epic_complete', 'sample-epic-e5a4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-e5a4"}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.571);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 1, 0.409);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"1"}', 1, 0.509);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"0.5"}', 1, 0.428);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.047);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 2, 0.17099999999999999);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-f705:complete:1798734802819', 'epic_finished', 'sample-epic-f705 is complete, on hekate/sample-epic-f705', 'hekate merge sample-epic-f705', 'sample-epic-f705', NULL, NULL, 1798821202819, 0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-e5a4:complete:1798734806436', 'epic_finished', 'sample-epic-e5a4 is complete, on hekate/sample-epic-e5a4', 'hekate merge sample-epic-e5a4', 'sample-epic-e5a4', NULL, NULL, 1798821206436, 0);
INSERT OR REPLACE INTO ownValues VALUES ('epic:sample-epic-f705', '{"id":"sample-epic-f705","title":"Sample epic","branch":"hekate/sample-epic-f705","status":"complete","host":"host","tasks":[{"id":"sample-epic-f705.done","title":"Do done","status":"complete","provider":"deepseek"}]}', 1799339602879, 1798734802879000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('agent:sample-epic-f705.done', '{"task":"sample-epic-f705.done","provider":"deepseek","host":"host","heartbeat_at":"2026-12-31T16:33:22.173Z"}', 1798734832173, 1798734802173000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('session:d40f1163-4f8d-495b-b080-c12c920e36e1:task_id', '"sample-epic-f705.done"', 1798821201881, 1798734801883000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798734802618,2,"feature",0,0,1,1,509,0.00084],[1798734804142,2,"feature",0,0,1,1,409,0.00084]]', 1806510804142, 1798734804143000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:a120e52ca361843b:6fc08650e23a', '{"id":"6fc08650e23a","root":"a120e52ca361843bd9545f12d1f8fb4cc9ce2c89","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798734803063,"fadesAt":1799339603063,"hits":0,"helps":0}', 1830270803065, 1798734803065000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('epic:sample-epic-6efd', '{"id":"sample-epic-6efd","title":"Sample epic","branch":"hekate/sample-epic-6efd","status":"paused","host":"host","tasks":[{"id":"sample-epic-6efd.first","title":"Do first","status":"complete","provider":"deepseek"},{"id":"sample-epic-6efd.half","title":"Do half","status":"pending","provider":"deepseek"},{"id":"sample-epic-6efd.last","title":"Do last","status":"pending","provider":null}]}', 1799339604646, 1798734804646000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('agent:sample-epic-6efd.first', '{"task":"sample-epic-6efd.first","provider":"deepseek","host":"host","heartbeat_at":"2026-12-31T16:33:23.653Z"}', 1798734833653, 1798734803653000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('session:c81355d7-d152-4d87-9cea-ce9e79160773:task_id', '"sample-epic-6efd.first"', 1798821203559, 1798734803559000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('agent:sample-epic-6efd.half', '{"task":"sample-epic-6efd.half","provider":"deepseek","host":"host","heartbeat_at":"2026-12-31T16:33:24.447Z"}', 1798734834447, 1798734804447000, 1798734805254);
INSERT OR REPLACE INTO ownValues VALUES ('session:1c7f2271-2cdc-4ec7-af85-7023aa97e85f:task_id', '"sample-epic-6efd.half"', 1798821204387, 1798734804387000, 1798734805254);
INSERT OR REPLACE INTO redisLink VALUES ('7BAB8D42746BDACA8118FC5078454524', 'redis://127.0.0.1:38511', 1, NULL, 0, 1798734805248);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, '6fc08650e23a', 'a120e52ca361843bd9545f12d1f8fb4cc9ce2c89', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798734803063, 1799339603063, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.002354, 10);
INSERT OR REPLACE INTO attemptChecks VALUES (1, 'd320d855098f', 'true', 1, 15, '', NULL, 1798734802305);
INSERT OR REPLACE INTO attemptChecks VALUES (2, '1d82039ff503', 'true', 1, 10, '', NULL, 1798734803884);
INSERT OR REPLACE INTO attemptChecks VALUES (3, 'e60be280a5d5', 'true', 1, 14, '', NULL, 1798734806037);
INSERT OR REPLACE INTO grants VALUES ('sample-epic-e5a4', '1c9b5dc5be2ab21b', 1, 0, 1798734807119, 1798734807119, NULL, NULL, 'ef3ef33a2029515a', 10, 'Epic sample-epic-e5a4 is complete, on the branch hekate/sample-epic-e5a4. See it with `hekate diff sample-epic-e5a4`, and take it with `hekate merge sample-epic-e5a4`.', '[]', '[["/box/repo/.git",".git"],["/box/repo","."],["/box/hekate","$HEKATE_HOME"],["/box/home","~"],["/box/tmp","$TMPDIR"]]', 1, 0);
