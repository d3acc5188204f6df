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
, byBeads INTEGER NOT NULL DEFAULT 0, clashedOn TEXT NOT NULL DEFAULT '[]', changedFiles TEXT NOT NULL DEFAULT '[]', commitBody TEXT, alreadyDone INTEGER NOT NULL DEFAULT 0, trailers TEXT NOT NULL DEFAULT '[]', commitMessage TEXT, edited INTEGER NOT NULL DEFAULT 1, covered INTEGER, unseenFiles TEXT NOT NULL DEFAULT '[]');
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
, unexplained INTEGER NOT NULL DEFAULT 0, base TEXT, tree TEXT);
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
, estimated INTEGER NOT NULL DEFAULT 0);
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
);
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
INSERT OR REPLACE INTO formats VALUES (1, 1);
INSERT OR REPLACE INTO formats VALUES (2, 1);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-038a', 'Sample epic', '', '', '289f72f125f477eb', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', 'main', 'hekate/sample-epic-038a', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798519299944, 1798519299946, 1798519301045, '[]', 200.0);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-97f6', 'Sample epic', '', '', 'e308967f76dec24f', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', 'main', 'hekate/sample-epic-97f6', 0, 'paused', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798519301238, 1798519301239, NULL, '[]', 200.0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-038a.done', 'sample-epic-038a', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as bcf15990', NULL, 'deepseek', NULL, 0, 0, 0, 'f7e084e4-3624-4718-ad33-1fb6183765af', NULL, 0, 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798519300621, 'bcf1599035aae22b4bea7ffd97a9e12f00e9e7b7', 1, '[]', 1798519299946, 1798519300744, 0, '[]', '["done.txt"]', NULL, 0, '[]', 'Do done

Wrote done.txt.

Hekate-Task: sample-epic-038a.done
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-97f6.first', 'sample-epic-97f6', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as b718c488', NULL, 'deepseek', NULL, 0, 0, 0, '0958f885-d79e-4bfe-8fce-d3587dfcc2aa', NULL, 0, 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798519301965, 'b718c48816f7c28adb1afcd8518995c526de3f52', 1, '[]', 1798519301240, 1798519302101, 0, '[]', '["first.txt"]', NULL, 0, '[]', 'Do first

Wrote first.txt.

Hekate-Task: sample-epic-97f6.first
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-97f6.half', 'sample-epic-97f6', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-97f6.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, '793abcd1-bbea-4a20-ab55-63c5402d10f7', NULL, 0, 'b718c48816f7c28adb1afcd8518995c526de3f52', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-97f6/sample-epic-97f6-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798519301241, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-97f6.last', 'sample-epic-97f6', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-97f6.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798519301241, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]');
INSERT OR REPLACE INTO attempts VALUES ('8833631b4fd0', 'sample-epic-038a.done', 'deepseek', 'deepseek-flash', 'f7e084e4-3624-4718-ad33-1fb6183765af', 'landed', '', 1798519300121, 1798519300304, 1798519300489, 0, 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf');
INSERT OR REPLACE INTO attempts VALUES ('2826840fcb83', 'sample-epic-97f6.first', 'deepseek', 'deepseek-flash', '0958f885-d79e-4bfe-8fce-d3587dfcc2aa', 'landed', '', 1798519301420, 1798519301576, 1798519301794, 0, 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', '400241bf7fe2e8eb6959fda50e454c7424e8ec83');
INSERT OR REPLACE INTO attempts VALUES ('2bed5d4fc6e1', 'sample-epic-97f6.half', 'deepseek', 'deepseek-flash', '793abcd1-bbea-4a20-ab55-63c5402d10f7', 'stopped', '', 1798519302148, 1798519302386, 1798519302640, 0, 'b718c48816f7c28adb1afcd8518995c526de3f52', '4221b04763e441ba3b22007376ccf79855517b13');
INSERT OR REPLACE INTO checks VALUES ('sample-epic-038a', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 4, 1798519300062, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-038a', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 3, 1798519300548, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-97f6', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 3, 1798519301362, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-97f6', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 4, 1798519301861, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-97f6.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-038a', 'Epic sample-epic-038a is complete, on the branch hekate/sample-epic-038a. See it with `hekate diff sample-epic-038a`, and take it with `hekate merge sample-epic-038a`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-038a', 'sample-epic-038a.done', '8833631b4fd0', 'f7e084e4-3624-4718-ad33-1fb6183765af', 0, 1798519300197, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-038a', 'sample-epic-038a.done', NULL, '213586f5-76fb-4e8e-8474-751579ea7499', 0, 1798519300570, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'reviewer', 'sample-epic-038a', NULL, NULL, 'a17a48e4-3574-440a-9a06-cd1579e9886b', 0, 1798519300888, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'agent', 'sample-epic-97f6', 'sample-epic-97f6.first', '2826840fcb83', '0958f885-d79e-4bfe-8fce-d3587dfcc2aa', 0, 1798519301495, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'reviewer', 'sample-epic-97f6', 'sample-epic-97f6.first', NULL, '9e0bd73c-4152-4be9-b3ad-9584f4be5e3a', 0, 1798519301895, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO usage VALUES (6, 'deepseek', 'agent', 'sample-epic-97f6', 'sample-epic-97f6.half', '2bed5d4fc6e1', '793abcd1-bbea-4a20-ab55-63c5402d10f7', 0, 1798519302304, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO results VALUES (1, 1798519300747, 'deepseek', 2, 'feature', 0, 0, 1, 1, 368, 0.00084);
INSERT OR REPLACE INTO results VALUES (2, 1798519302103, 'deepseek', 2, 'feature', 0, 0, 1, 1, 374, 0.00084);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-038a', '4476e283826fcb3e', 'deepseek', 'sample-epic-038a.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 50, 1798519300619, 1798519900619);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-038a', 'be64f919daf78df7', 'deepseek', NULL, 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 101, 1798519300954, 1798519900954);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-97f6', '8b08834c2e55ae57', 'deepseek', 'sample-epic-97f6.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 68, 1798519301962, 1798519901962);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-038a.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-97f6.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798519299944, 'epic_created', 'sample-epic-038a', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798519299946, 'epic_active', 'sample-epic-038a', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-038a"}');
INSERT OR REPLACE INTO events VALUES (3, 1798519299947, 'tasks_added', 'sample-epic-038a', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798519300062, 'check_ran', 'sample-epic-038a', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":4}');
INSERT OR REPLACE INTO events VALUES (5, 1798519300121, 'attempt_started', 'sample-epic-038a', 'sample-epic-038a.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798519300297, 'session_start', NULL, 'sample-epic-038a.done', 'f7e084e4-3624-4718-ad33-1fb6183765af', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-038a/sample-epic-038a-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798519300304, 'agent_started', 'sample-epic-038a', 'sample-epic-038a.done', 'f7e084e4-3624-4718-ad33-1fb6183765af', '{"provider":"deepseek","duration_ms":183}');
INSERT OR REPLACE INTO events VALUES (8, 1798519300549, 'check_ran', 'sample-epic-038a', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (9, 1798519300620, 'review_done', 'sample-epic-038a', 'sample-epic-038a.done', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":50}');
INSERT OR REPLACE INTO events VALUES (10, 1798519300621, 'task_verified', 'sample-epic-038a', 'sample-epic-038a.done', NULL, '{"prefetch_hit":false,"waited_ms":132,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (11, 1798519300745, 'attempt_ended', 'sample-epic-038a', 'sample-epic-038a.done', 'f7e084e4-3624-4718-ad33-1fb6183765af', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":368}');
INSERT OR REPLACE INTO events VALUES (12, 1798519300748, 'task_landed', 'sample-epic-038a', 'sample-epic-038a.done', NULL, '{"commit":"bcf1599035aae22b4bea7ffd97a9e12f00e9e7b7","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (13, 1798519300955, 'review_done', 'sample-epic-038a', NULL, NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":101}');
INSERT OR REPLACE INTO events VALUES (14, 1798519301045, 'epic_complete', 'sample-epic-038a', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-038a"}');
INSERT OR REPLACE INTO events VALUES (15, 1798519301172, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"9e682ff57c14","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798519301238, 'epic_created', 'sample-epic-97f6', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798519301240, 'epic_active', 'sample-epic-97f6', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-97f6"}');
INSERT OR REPLACE INTO events VALUES (18, 1798519301241, 'tasks_added', 'sample-epic-97f6', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798519301362, 'check_ran', 'sample-epic-97f6', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (20, 1798519301421, 'attempt_started', 'sample-epic-97f6', 'sample-epic-97f6.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798519301570, 'session_start', NULL, 'sample-epic-97f6.first', '0958f885-d79e-4bfe-8fce-d3587dfcc2aa', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-97f6/sample-epic-97f6-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798519301576, 'agent_started', 'sample-epic-97f6', 'sample-epic-97f6.first', '0958f885-d79e-4bfe-8fce-d3587dfcc2aa', '{"provider":"deepseek","duration_ms":156}');
INSERT OR REPLACE INTO events VALUES (23, 1798519301861, 'check_ran', 'sample-epic-97f6', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":4}');
INSERT OR REPLACE INTO events VALUES (24, 1798519301963, 'review_done', 'sample-epic-97f6', 'sample-epic-97f6.first', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":68}');
INSERT OR REPLACE INTO events VALUES (25, 1798519301965, 'task_verified', 'sample-epic-97f6', 'sample-epic-97f6.first', NULL, '{"prefetch_hit":false,"waited_ms":171,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (26, 1798519302102, 'attempt_ended', 'sample-epic-97f6', 'sample-epic-97f6.first', '0958f885-d79e-4bfe-8fce-d3587dfcc2aa', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":374}');
INSERT OR REPLACE INTO events VALUES (27, 1798519302103, 'task_landed', 'sample-epic-97f6', 'sample-epic-97f6.first', NULL, '{"commit":"b718c48816f7c28adb1afcd8518995c526de3f52","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (28, 1798519302148, 'attempt_started', 'sample-epic-97f6', 'sample-epic-97f6.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (29, 1798519302380, 'session_start', NULL, 'sample-epic-97f6.half', '793abcd1-bbea-4a20-ab55-63c5402d10f7', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-97f6/sample-epic-97f6-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (30, 1798519302387, 'agent_started', 'sample-epic-97f6', 'sample-epic-97f6.half', '793abcd1-bbea-4a20-ab55-63c5402d10f7', '{"provider":"deepseek","duration_ms":238}');
INSERT OR REPLACE INTO events VALUES (31, 1798519302494, 'task_told', 'sample-epic-97f6', 'sample-epic-97f6.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (32, 1798519302558, 'epic_paused', 'sample-epic-97f6', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-97f6"}');
INSERT OR REPLACE INTO events VALUES (33, 1798519302639, 'worker_reaped', 'sample-epic-97f6', 'sample-epic-97f6.half', NULL, '{"worker":"2bed5d4fc6e1","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (34, 1798519302640, 'attempt_ended', 'sample-epic-97f6', 'sample-epic-97f6.half', '793abcd1-bbea-4a20-ab55-63c5402d10f7', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":492}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.577);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 2, 0.742);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"0.5"}', 1, 0.492);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.014);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 3, 0.21900000000000003);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-038a:complete:1798519301045', 'epic_finished', 'sample-epic-038a is complete, on hekate/sample-epic-038a', 'hekate merge sample-epic-038a', 'sample-epic-038a', NULL, NULL, 1798605701045, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:f7e084e4-3624-4718-ad33-1fb6183765af:task_id', '"sample-epic-038a.done"', 1798605700278, 1798519300278000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798519300747,2,"feature",0,0,1,1,368,0.00084],[1798519302103,2,"feature",0,0,1,1,374,0.00084]]', 1806295302103, 1798519302103000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:d358c30461c69294:9e682ff57c14', '{"id":"9e682ff57c14","root":"d358c30461c69294eb896b628f3ff2d0bbfbbfe3","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798519301171,"fadesAt":1799124101171,"hits":0,"helps":0}', 1830055301172, 1798519301172000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:0958f885-d79e-4bfe-8fce-d3587dfcc2aa:task_id', '"sample-epic-97f6.first"', 1798605701556, 1798519301556000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:793abcd1-bbea-4a20-ab55-63c5402d10f7:task_id', '"sample-epic-97f6.half"', 1798605702363, 1798519302363000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('ABD45E32173621CE57D942370E9E3732', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, '9e682ff57c14', 'd358c30461c69294eb896b628f3ff2d0bbfbbfe3', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798519301171, 1799124101171, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.0027660000000000002, 4);
