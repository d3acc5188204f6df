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
, laterRequests TEXT NOT NULL DEFAULT '[]');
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
, byBeads INTEGER NOT NULL DEFAULT 0, commitBody TEXT, alreadyDone INTEGER NOT NULL DEFAULT 0);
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
, unexplained INTEGER NOT NULL DEFAULT 0);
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
  at INTEGER NOT NULL,
  PRIMARY KEY (epicId, tree, command)
);
CREATE TABLE messages (
  id INTEGER PRIMARY KEY,
  taskId TEXT NOT NULL REFERENCES tasks (id) ON DELETE CASCADE,
  text TEXT NOT NULL,
  deliveredAt INTEGER
);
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
);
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
INSERT OR REPLACE INTO formats VALUES (1, 1);
INSERT OR REPLACE INTO formats VALUES (2, 1);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-f0ae', 'Sample epic', '', '', 'e3fcb3d9815c8ccb', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', 'fedfc8602433c77ccdea2850222bd6e0c3574df9', 'main', 'hekate/sample-epic-f0ae', 0, 'complete', '', '{"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798278908168, 1798278908171, 1798278909719, '[]');
INSERT OR REPLACE INTO epics VALUES ('sample-epic-f1b0', 'Sample epic', '', '', '056c33c8306781ec', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', 'fedfc8602433c77ccdea2850222bd6e0c3574df9', 'main', 'hekate/sample-epic-f1b0', 0, 'paused', '', '{"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798278910070, 1798278910073, NULL, '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-f0ae.done', 'sample-epic-f0ae', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as b5502e74', NULL, 'deepseek', NULL, 0, 0, 0, '9f429f50-c909-4dec-b012-8053b9020638', NULL, 0, 'fedfc8602433c77ccdea2850222bd6e0c3574df9', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798278909134, 'b5502e746806567bccb2b5f649c52ef89225ce4b', 1, '[]', 1798278908172, 1798278909327, 0, NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-f1b0.first', 'sample-epic-f1b0', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 182b6ca6', NULL, 'deepseek', NULL, 0, 0, 0, 'dbceda61-96b4-4885-9247-115ad8419b9d', NULL, 0, 'fedfc8602433c77ccdea2850222bd6e0c3574df9', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798278910921, '182b6ca6220053b025d34cf8bd2c6e94c43dc02b', 1, '[]', 1798278910075, 1798278911159, 0, NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-f1b0.half', 'sample-epic-f1b0', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-f1b0.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, 'd7d6b240-f1a0-4042-a4d4-9878a49071cd', NULL, 0, '182b6ca6220053b025d34cf8bd2c6e94c43dc02b', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-f1b0/sample-epic-f1b0-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798278910075, NULL, 0, NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-f1b0.last', 'sample-epic-f1b0', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-f1b0.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798278910075, NULL, 0, NULL, 0);
INSERT OR REPLACE INTO attempts VALUES ('f6586da04a24', 'sample-epic-f0ae.done', 'deepseek', 'deepseek-flash', '9f429f50-c909-4dec-b012-8053b9020638', 'landed', '', 1798278908441, 1798278908697, 1798278908980, 0);
INSERT OR REPLACE INTO attempts VALUES ('d825184bb502', 'sample-epic-f1b0.first', 'deepseek', 'deepseek-flash', 'dbceda61-96b4-4885-9247-115ad8419b9d', 'landed', '', 1798278910347, 1798278910536, 1798278910778, 0);
INSERT OR REPLACE INTO attempts VALUES ('dda3259b5704', 'sample-epic-f1b0.half', 'deepseek', 'deepseek-flash', 'd7d6b240-f1a0-4042-a4d4-9878a49071cd', 'stopped', '', 1798278911259, 1798278911552, 1798278911928, 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-f0ae', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 11, 1798278908343);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-f0ae', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 11, 1798278909044);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-f1b0', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 8, 1798278910250);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-f1b0', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 4, 1798278910825);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-f1b0.last', 'Keep it short.', NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-f0ae', 'Epic sample-epic-f0ae is complete, on the branch hekate/sample-epic-f0ae. See it with `hekate diff sample-epic-f0ae`, and take it with `hekate merge sample-epic-f0ae`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-f0ae', 'sample-epic-f0ae.done', 'f6586da04a24', '9f429f50-c909-4dec-b012-8053b9020638', 0, 1798278908558, 2, 2000, 0, 0, 200, 0.00084, 0.012);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-f0ae', 'sample-epic-f0ae.done', NULL, '0fef5ab0-e550-46a1-ab4e-8b852aedbc71', 0, 1798278909062, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'reviewer', 'sample-epic-f0ae', NULL, NULL, '96827e24-647b-4597-b7a4-d505f6b9c947', 0, 1798278909556, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'agent', 'sample-epic-f1b0', 'sample-epic-f1b0.first', 'd825184bb502', 'dbceda61-96b4-4885-9247-115ad8419b9d', 0, 1798278910444, 2, 2000, 0, 0, 200, 0.00084, 0.012);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'reviewer', 'sample-epic-f1b0', 'sample-epic-f1b0.first', NULL, 'ccdd5f14-6580-4262-9d47-e2612a5b2f02', 0, 1798278910838, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (6, 'deepseek', 'agent', 'sample-epic-f1b0', 'sample-epic-f1b0.half', 'dda3259b5704', 'd7d6b240-f1a0-4042-a4d4-9878a49071cd', 0, 1798278911417, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO results VALUES (1, 1798278909329, 'deepseek', 2, 'feature', 0, 0, 1, 1, 539, 0.00084);
INSERT OR REPLACE INTO results VALUES (2, 1798278911161, 'deepseek', 2, 'feature', 0, 0, 1, 1, 431, 0.00084);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-f0ae', 'ae9e970910711746', 'deepseek', 'sample-epic-f0ae.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 70, 1798278909131, 1798279509131);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-f0ae', '178b67b791eb8f7c', 'deepseek', NULL, 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 136, 1798278909650, 1798279509650);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-f1b0', '04c07f43c81e00e7', 'deepseek', 'sample-epic-f1b0.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 81, 1798278910918, 1798279510918);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-f0ae.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-f1b0.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798278908168, 'epic_created', 'sample-epic-f0ae', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798278908172, 'epic_active', 'sample-epic-f0ae', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-f0ae"}');
INSERT OR REPLACE INTO events VALUES (3, 1798278908173, 'tasks_added', 'sample-epic-f0ae', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798278908343, 'check_ran', 'sample-epic-f0ae', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":11}');
INSERT OR REPLACE INTO events VALUES (5, 1798278908441, 'attempt_started', 'sample-epic-f0ae', 'sample-epic-f0ae.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798278908690, 'session_start', NULL, 'sample-epic-f0ae.done', '9f429f50-c909-4dec-b012-8053b9020638', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-f0ae/sample-epic-f0ae-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798278908699, 'agent_started', 'sample-epic-f0ae', 'sample-epic-f0ae.done', '9f429f50-c909-4dec-b012-8053b9020638', '{"provider":"deepseek","duration_ms":258}');
INSERT OR REPLACE INTO events VALUES (8, 1798278909044, 'check_ran', 'sample-epic-f0ae', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":11}');
INSERT OR REPLACE INTO events VALUES (9, 1798278909131, 'review_done', 'sample-epic-f0ae', 'sample-epic-f0ae.done', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":70}');
INSERT OR REPLACE INTO events VALUES (10, 1798278909134, 'task_verified', 'sample-epic-f0ae', 'sample-epic-f0ae.done', NULL, '{"prefetch_hit":false,"waited_ms":154,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (11, 1798278909327, 'attempt_ended', 'sample-epic-f0ae', 'sample-epic-f0ae.done', '9f429f50-c909-4dec-b012-8053b9020638', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":539}');
INSERT OR REPLACE INTO events VALUES (12, 1798278909331, 'task_landed', 'sample-epic-f0ae', 'sample-epic-f0ae.done', NULL, '{"commit":"b5502e746806567bccb2b5f649c52ef89225ce4b","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (13, 1798278909650, 'review_done', 'sample-epic-f0ae', NULL, NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":136}');
INSERT OR REPLACE INTO events VALUES (14, 1798278909720, 'epic_complete', 'sample-epic-f0ae', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-f0ae"}');
INSERT OR REPLACE INTO events VALUES (15, 1798278909958, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"e525bbb389dc","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798278910071, 'epic_created', 'sample-epic-f1b0', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798278910074, 'epic_active', 'sample-epic-f1b0', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-f1b0"}');
INSERT OR REPLACE INTO events VALUES (18, 1798278910075, 'tasks_added', 'sample-epic-f1b0', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798278910251, 'check_ran', 'sample-epic-f1b0', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":8}');
INSERT OR REPLACE INTO events VALUES (20, 1798278910347, 'attempt_started', 'sample-epic-f1b0', 'sample-epic-f1b0.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798278910532, 'session_start', NULL, 'sample-epic-f1b0.first', 'dbceda61-96b4-4885-9247-115ad8419b9d', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-f1b0/sample-epic-f1b0-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798278910537, 'agent_started', 'sample-epic-f1b0', 'sample-epic-f1b0.first', 'dbceda61-96b4-4885-9247-115ad8419b9d', '{"provider":"deepseek","duration_ms":190}');
INSERT OR REPLACE INTO events VALUES (23, 1798278910825, 'check_ran', 'sample-epic-f1b0', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":4}');
INSERT OR REPLACE INTO events VALUES (24, 1798278910918, 'review_done', 'sample-epic-f1b0', 'sample-epic-f1b0.first', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":81}');
INSERT OR REPLACE INTO events VALUES (25, 1798278910921, 'task_verified', 'sample-epic-f1b0', 'sample-epic-f1b0.first', NULL, '{"prefetch_hit":false,"waited_ms":143,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (26, 1798278911160, 'attempt_ended', 'sample-epic-f1b0', 'sample-epic-f1b0.first', 'dbceda61-96b4-4885-9247-115ad8419b9d', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":431}');
INSERT OR REPLACE INTO events VALUES (27, 1798278911163, 'task_landed', 'sample-epic-f1b0', 'sample-epic-f1b0.first', NULL, '{"commit":"182b6ca6220053b025d34cf8bd2c6e94c43dc02b","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (28, 1798278911259, 'attempt_started', 'sample-epic-f1b0', 'sample-epic-f1b0.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (29, 1798278911544, 'session_start', NULL, 'sample-epic-f1b0.half', 'd7d6b240-f1a0-4042-a4d4-9878a49071cd', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-f1b0/sample-epic-f1b0-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (30, 1798278911553, 'agent_started', 'sample-epic-f1b0', 'sample-epic-f1b0.half', 'd7d6b240-f1a0-4042-a4d4-9878a49071cd', '{"provider":"deepseek","duration_ms":294}');
INSERT OR REPLACE INTO events VALUES (31, 1798278911712, 'task_told', 'sample-epic-f1b0', 'sample-epic-f1b0.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (32, 1798278911810, 'epic_paused', 'sample-epic-f1b0', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-f1b0"}');
INSERT OR REPLACE INTO events VALUES (33, 1798278911927, 'worker_reaped', 'sample-epic-f1b0', 'sample-epic-f1b0.half', NULL, '{"worker":"dda3259b5704","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (34, 1798278911928, 'attempt_ended', 'sample-epic-f1b0', 'sample-epic-f1b0.half', 'd7d6b240-f1a0-4042-a4d4-9878a49071cd', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":669}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.742);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 1, 0.431);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"1"}', 1, 0.539);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"1"}', 1, 0.669);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.034);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 3, 0.28700000000000003);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-f0ae:complete:1798278909719', 'epic_finished', 'sample-epic-f0ae is complete, on hekate/sample-epic-f0ae', 'hekate merge sample-epic-f0ae', 'sample-epic-f0ae', NULL, NULL, 1798365309719, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:9f429f50-c909-4dec-b012-8053b9020638:task_id', '"sample-epic-f0ae.done"', 1798365308660, 1798278908660000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798278909329,2,"feature",0,0,1,1,539,0.00084],[1798278911161,2,"feature",0,0,1,1,431,0.00084]]', 1806054911161, 1798278911162000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:fedfc8602433c77c:e525bbb389dc', '{"id":"e525bbb389dc","root":"fedfc8602433c77ccdea2850222bd6e0c3574df9","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798278909957,"fadesAt":1798883709957,"hits":0,"helps":0}', 1829814909959, 1798278909959000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:dbceda61-96b4-4885-9247-115ad8419b9d:task_id', '"sample-epic-f1b0.first"', 1798365310514, 1798278910514000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:d7d6b240-f1a0-4042-a4d4-9878a49071cd:task_id', '"sample-epic-f1b0.half"', 1798365311516, 1798278911516000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('514B15645DD571425E7C68B1F8A4D472', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', 'fedfc8602433c77ccdea2850222bd6e0c3574df9', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, 'e525bbb389dc', 'fedfc8602433c77ccdea2850222bd6e0c3574df9', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798278909957, 1798883709957, 0, 0, 0, 0);
