PRAGMA user_version = 2;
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
, laterRequests TEXT NOT NULL DEFAULT '[]', flatRateBudget REAL);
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
, byBeads INTEGER NOT NULL DEFAULT 0, clashedOn TEXT NOT NULL DEFAULT '[]', changedFiles TEXT NOT NULL DEFAULT '[]', commitBody TEXT, alreadyDone INTEGER NOT NULL DEFAULT 0, trailers TEXT NOT NULL DEFAULT '[]', commitMessage TEXT, edited INTEGER NOT NULL DEFAULT 1, covered INTEGER, unseenFiles TEXT NOT NULL DEFAULT '[]', leastLevel INTEGER NOT NULL DEFAULT 0);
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
  at INTEGER NOT NULL, outputFile TEXT,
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
  blockers TEXT NOT NULL, closedByAgent INTEGER NOT NULL DEFAULT 0,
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
INSERT OR REPLACE INTO formats VALUES (1, 1);
INSERT OR REPLACE INTO formats VALUES (2, 1);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-0c39', 'Sample epic', '', '', '7697412e2698a71c', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '0de54dcc2d33f961094f4f5545400d306e2efca5', 'main', 'hekate/sample-epic-0c39', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798520831132, 1798520831134, 1798520832330, '[]', 200.0);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-a051', 'Sample epic', '', '', 'e0eb50b68396e957', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '0de54dcc2d33f961094f4f5545400d306e2efca5', 'main', 'hekate/sample-epic-a051', 0, 'paused', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798520832540, 1798520832541, NULL, '[]', 200.0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-0c39.done', 'sample-epic-0c39', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 3e7fe374', NULL, 'deepseek', NULL, 0, 0, 0, '3efa2fe2-e2f7-494d-b44a-331bfd42ef2a', NULL, 0, '0de54dcc2d33f961094f4f5545400d306e2efca5', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798520831900, '3e7fe37426ac4f2c80dbe625224d1f5482c43c64', 1, '[]', 1798520831141, 1798520832076, 0, '[]', '["done.txt"]', NULL, 0, '[]', 'Do done

Wrote done.txt.

Hekate-Task: sample-epic-0c39.done
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-a051.first', 'sample-epic-a051', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 57978d11', NULL, 'deepseek', NULL, 0, 0, 0, '3c1eab2a-bbcd-4a1c-a679-340f1c9118e4', NULL, 0, '0de54dcc2d33f961094f4f5545400d306e2efca5', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798520833362, '57978d11388ba14b427159d871019a7915a8f70e', 1, '[]', 1798520832542, 1798520833536, 0, '[]', '["first.txt"]', NULL, 0, '[]', 'Do first

Wrote first.txt.

Hekate-Task: sample-epic-a051.first
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-a051.half', 'sample-epic-a051', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-a051.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, '46dbd3fc-60f5-4480-aa9f-c9abe48213b5', NULL, 0, '57978d11388ba14b427159d871019a7915a8f70e', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-a051/sample-epic-a051-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798520832543, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-a051.last', 'sample-epic-a051', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-a051.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798520832543, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0);
INSERT OR REPLACE INTO attempts VALUES ('6e39f514b1ac', 'sample-epic-0c39.done', 'deepseek', 'deepseek-flash', '3efa2fe2-e2f7-494d-b44a-331bfd42ef2a', 'landed', '', 1798520831324, 1798520831520, 1798520831734, 0, '0de54dcc2d33f961094f4f5545400d306e2efca5', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 0);
INSERT OR REPLACE INTO attempts VALUES ('fcfddda9cf5a', 'sample-epic-a051.first', 'deepseek', 'deepseek-flash', '3c1eab2a-bbcd-4a1c-a679-340f1c9118e4', 'landed', '', 1798520832764, 1798520832950, 1798520833191, 0, '0de54dcc2d33f961094f4f5545400d306e2efca5', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 0);
INSERT OR REPLACE INTO attempts VALUES ('e0e0d60b6cb6', 'sample-epic-a051.half', 'deepseek', 'deepseek-flash', '46dbd3fc-60f5-4480-aa9f-c9abe48213b5', 'stopped', '', 1798520833621, 1798520833873, 1798520834149, 0, '57978d11388ba14b427159d871019a7915a8f70e', '4221b04763e441ba3b22007376ccf79855517b13', 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-0c39', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 4, 1798520831260, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-0c39', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 3, 1798520831802, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-a051', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 8, 1798520832680, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-a051', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 4, 1798520833262, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-a051.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-0c39', 'Epic sample-epic-0c39 is complete, on the branch hekate/sample-epic-0c39. See it with `hekate diff sample-epic-0c39`, and take it with `hekate merge sample-epic-0c39`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-0c39', 'sample-epic-0c39.done', '6e39f514b1ac', '3efa2fe2-e2f7-494d-b44a-331bfd42ef2a', 0, 1798520831409, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-0c39', 'sample-epic-0c39.done', NULL, '4150a132-fe94-4dc7-af55-bdbc8c97d8a0', 0, 1798520831830, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'agent', 'sample-epic-a051', 'sample-epic-a051.first', 'fcfddda9cf5a', '3c1eab2a-bbcd-4a1c-a679-340f1c9118e4', 0, 1798520832868, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'reviewer', 'sample-epic-a051', 'sample-epic-a051.first', NULL, '2bf42c04-91df-4773-b537-62026749f47a', 0, 1798520833295, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'agent', 'sample-epic-a051', 'sample-epic-a051.half', 'e0e0d60b6cb6', '46dbd3fc-60f5-4480-aa9f-c9abe48213b5', 0, 1798520833804, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO results VALUES (1, 1798520832079, 'deepseek', 2, 'feature', 0, 0, 1, 1, 410, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO results VALUES (2, 1798520833538, 'deepseek', 2, 'feature', 0, 0, 1, 1, 427, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-0c39', '03215d5032470444', 'deepseek', 'sample-epic-0c39.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 68, 1798520831898, 1798521431898);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-a051', '403610c7cd0190b2', 'deepseek', 'sample-epic-a051.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 65, 1798520833359, 1798521433359);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-0c39.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-a051.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798520831132, 'epic_created', 'sample-epic-0c39', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798520831138, 'epic_active', 'sample-epic-0c39', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-0c39"}');
INSERT OR REPLACE INTO events VALUES (3, 1798520831142, 'tasks_added', 'sample-epic-0c39', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798520831260, 'check_ran', 'sample-epic-0c39', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":4}');
INSERT OR REPLACE INTO events VALUES (5, 1798520831324, 'attempt_started', 'sample-epic-0c39', 'sample-epic-0c39.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798520831514, 'session_start', NULL, 'sample-epic-0c39.done', '3efa2fe2-e2f7-494d-b44a-331bfd42ef2a', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-0c39/sample-epic-0c39-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798520831521, 'agent_started', 'sample-epic-0c39', 'sample-epic-0c39.done', '3efa2fe2-e2f7-494d-b44a-331bfd42ef2a', '{"provider":"deepseek","duration_ms":197}');
INSERT OR REPLACE INTO events VALUES (8, 1798520831802, 'check_ran', 'sample-epic-0c39', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (9, 1798520831898, 'review_done', 'sample-epic-0c39', 'sample-epic-0c39.done', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":68}');
INSERT OR REPLACE INTO events VALUES (10, 1798520831900, 'task_verified', 'sample-epic-0c39', 'sample-epic-0c39.done', NULL, '{"prefetch_hit":false,"waited_ms":166,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (11, 1798520832077, 'attempt_ended', 'sample-epic-0c39', 'sample-epic-0c39.done', '3efa2fe2-e2f7-494d-b44a-331bfd42ef2a', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":410}');
INSERT OR REPLACE INTO events VALUES (12, 1798520832080, 'task_landed', 'sample-epic-0c39', 'sample-epic-0c39.done', NULL, '{"commit":"3e7fe37426ac4f2c80dbe625224d1f5482c43c64","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (13, 1798520832330, 'epic_complete', 'sample-epic-0c39', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-0c39"}');
INSERT OR REPLACE INTO events VALUES (14, 1798520832465, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"8a663e9fc9ec","source":"user"}');
INSERT OR REPLACE INTO events VALUES (15, 1798520832540, 'epic_created', 'sample-epic-a051', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (16, 1798520832542, 'epic_active', 'sample-epic-a051', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-a051"}');
INSERT OR REPLACE INTO events VALUES (17, 1798520832543, 'tasks_added', 'sample-epic-a051', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (18, 1798520832680, 'check_ran', 'sample-epic-a051', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":8}');
INSERT OR REPLACE INTO events VALUES (19, 1798520832765, 'attempt_started', 'sample-epic-a051', 'sample-epic-a051.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (20, 1798520832944, 'session_start', NULL, 'sample-epic-a051.first', '3c1eab2a-bbcd-4a1c-a679-340f1c9118e4', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-a051/sample-epic-a051-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (21, 1798520832950, 'agent_started', 'sample-epic-a051', 'sample-epic-a051.first', '3c1eab2a-bbcd-4a1c-a679-340f1c9118e4', '{"provider":"deepseek","duration_ms":186}');
INSERT OR REPLACE INTO events VALUES (22, 1798520833263, 'check_ran', 'sample-epic-a051', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":4}');
INSERT OR REPLACE INTO events VALUES (23, 1798520833359, 'review_done', 'sample-epic-a051', 'sample-epic-a051.first', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":65}');
INSERT OR REPLACE INTO events VALUES (24, 1798520833362, 'task_verified', 'sample-epic-a051', 'sample-epic-a051.first', NULL, '{"prefetch_hit":false,"waited_ms":171,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (25, 1798520833537, 'attempt_ended', 'sample-epic-a051', 'sample-epic-a051.first', '3c1eab2a-bbcd-4a1c-a679-340f1c9118e4', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":427}');
INSERT OR REPLACE INTO events VALUES (26, 1798520833539, 'task_landed', 'sample-epic-a051', 'sample-epic-a051.first', NULL, '{"commit":"57978d11388ba14b427159d871019a7915a8f70e","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (27, 1798520833621, 'attempt_started', 'sample-epic-a051', 'sample-epic-a051.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (28, 1798520833869, 'session_start', NULL, 'sample-epic-a051.half', '46dbd3fc-60f5-4480-aa9f-c9abe48213b5', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-a051/sample-epic-a051-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (29, 1798520833874, 'agent_started', 'sample-epic-a051', 'sample-epic-a051.half', '46dbd3fc-60f5-4480-aa9f-c9abe48213b5', '{"provider":"deepseek","duration_ms":253}');
INSERT OR REPLACE INTO events VALUES (30, 1798520833975, 'task_told', 'sample-epic-a051', 'sample-epic-a051.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (31, 1798520834039, 'epic_paused', 'sample-epic-a051', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-a051"}');
INSERT OR REPLACE INTO events VALUES (32, 1798520834148, 'worker_reaped', 'sample-epic-a051', 'sample-epic-a051.half', NULL, '{"worker":"e0e0d60b6cb6","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (33, 1798520834150, 'attempt_ended', 'sample-epic-a051', 'sample-epic-a051.half', '46dbd3fc-60f5-4480-aa9f-c9abe48213b5', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":528}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.636);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 2, 0.837);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"1"}', 1, 0.528);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.019);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 2, 0.133);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-0c39:complete:1798520832330', 'epic_finished', 'sample-epic-0c39 is complete, on hekate/sample-epic-0c39', 'hekate merge sample-epic-0c39', 'sample-epic-0c39', NULL, NULL, 1798607232330, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:3efa2fe2-e2f7-494d-b44a-331bfd42ef2a:task_id', '"sample-epic-0c39.done"', 1798607231492, 1798520831492000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798520832079,2,"feature",0,0,1,1,410,0.00084],[1798520833538,2,"feature",0,0,1,1,427,0.00084]]', 1806296833538, 1798520833539000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:0de54dcc2d33f961:8a663e9fc9ec', '{"id":"8a663e9fc9ec","root":"0de54dcc2d33f961094f4f5545400d306e2efca5","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798520832464,"fadesAt":1799125632464,"hits":0,"helps":0}', 1830056832465, 1798520832465000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:3c1eab2a-bbcd-4a1c-a679-340f1c9118e4:task_id', '"sample-epic-a051.first"', 1798607232929, 1798520832929000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:46dbd3fc-60f5-4480-aa9f-c9abe48213b5:task_id', '"sample-epic-a051.half"', 1798607233856, 1798520833856000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('ADC2CFDFA5BFFC15EBFD78F39499CF04', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '0de54dcc2d33f961094f4f5545400d306e2efca5', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, '8a663e9fc9ec', '0de54dcc2d33f961094f4f5545400d306e2efca5', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798520832464, 1799125632464, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.00281, 4);
