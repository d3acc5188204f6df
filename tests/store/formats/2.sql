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
, byBeads INTEGER NOT NULL DEFAULT 0, clashedOn TEXT NOT NULL DEFAULT '[]', changedFiles TEXT NOT NULL DEFAULT '[]', commitBody TEXT, alreadyDone INTEGER NOT NULL DEFAULT 0);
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
INSERT OR REPLACE INTO epics VALUES ('sample-epic-368f', 'Sample epic', '', '', 'c8ea31f9804a6a9e', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', 'main', 'hekate/sample-epic-368f', 0, 'complete', '', '{"shareSetup":true,"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798518380909, 1798518380910, 1798518381811, '[]', 200.0);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-fff4', 'Sample epic', '', '', '1b6b965a083b4bb1', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', 'main', 'hekate/sample-epic-fff4', 0, 'paused', '', '{"shareSetup":true,"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798518382036, 1798518382037, NULL, '[]', 200.0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-368f.done', 'sample-epic-368f', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as e8116a03', NULL, 'deepseek', NULL, 0, 0, 0, 'ec8c4317-bf85-418a-bf1f-afff0caa958b', NULL, 0, '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798518381442, 'e8116a03dadb1da1ca013b52e504b245fa3ce3a0', 1, '[]', 1798518380911, 1798518381579, 0, '[]', '["done.txt"]', NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-fff4.first', 'sample-epic-fff4', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 08735a8c', NULL, 'deepseek', NULL, 0, 0, 0, '17e334ed-964b-4dc3-ab7c-b19fcf310059', NULL, 0, '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798518382492, '08735a8c485b908745ae5ceed77f83d10396e53f', 1, '[]', 1798518382038, 1798518382603, 0, '[]', '["first.txt"]', NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-fff4.half', 'sample-epic-fff4', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-fff4.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, '0bbcdaf7-aa3b-45f0-827a-9def0c3b6816', NULL, 0, '08735a8c485b908745ae5ceed77f83d10396e53f', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-fff4/sample-epic-fff4-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798518382038, NULL, 0, '[]', '[]', NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-fff4.last', 'sample-epic-fff4', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-fff4.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798518382038, NULL, 0, '[]', '[]', NULL, 0);
INSERT OR REPLACE INTO attempts VALUES ('62d738633891', 'sample-epic-368f.done', 'deepseek', 'deepseek-flash', 'ec8c4317-bf85-418a-bf1f-afff0caa958b', 'landed', '', 1798518381017, 1798518381149, 1798518381324, 0, '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf');
INSERT OR REPLACE INTO attempts VALUES ('f70eab3d5d29', 'sample-epic-fff4.first', 'deepseek', 'deepseek-flash', '17e334ed-964b-4dc3-ab7c-b19fcf310059', 'landed', '', 1798518382156, 1798518382256, 1798518382388, 0, '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', '400241bf7fe2e8eb6959fda50e454c7424e8ec83');
INSERT OR REPLACE INTO attempts VALUES ('026226ca19c8', 'sample-epic-fff4.half', 'deepseek', 'deepseek-flash', '0bbcdaf7-aa3b-45f0-827a-9def0c3b6816', 'stopped', '', 1798518382640, 1798518382761, 1798518382923, 0, '08735a8c485b908745ae5ceed77f83d10396e53f', '4221b04763e441ba3b22007376ccf79855517b13');
INSERT OR REPLACE INTO checks VALUES ('sample-epic-368f', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 2, 1798518380984, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-368f', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 3, 1798518381368, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-fff4', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 3, 1798518382117, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-fff4', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 3, 1798518382427, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-fff4.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-368f', 'Epic sample-epic-368f is complete, on the branch hekate/sample-epic-368f. See it with `hekate diff sample-epic-368f`, and take it with `hekate merge sample-epic-368f`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-368f', 'sample-epic-368f.done', '62d738633891', 'ec8c4317-bf85-418a-bf1f-afff0caa958b', 0, 1798518381073, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-368f', 'sample-epic-368f.done', NULL, '08493c39-44ef-43ca-a523-ac9bd898e27e', 0, 1798518381392, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'reviewer', 'sample-epic-368f', NULL, NULL, 'f842e370-ff0e-41b5-8567-69d28abffa68', 0, 1798518381708, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'agent', 'sample-epic-fff4', 'sample-epic-fff4.first', 'f70eab3d5d29', '17e334ed-964b-4dc3-ab7c-b19fcf310059', 0, 1798518382209, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'reviewer', 'sample-epic-fff4', 'sample-epic-fff4.first', NULL, '227c20f2-16a2-4e78-b447-d213181a629e', 0, 1798518382443, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO usage VALUES (6, 'deepseek', 'agent', 'sample-epic-fff4', 'sample-epic-fff4.half', '026226ca19c8', '0bbcdaf7-aa3b-45f0-827a-9def0c3b6816', 0, 1798518382718, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0);
INSERT OR REPLACE INTO results VALUES (1, 1798518381581, 'deepseek', 2, 'feature', 0, 0, 1, 1, 307, 0.00084);
INSERT OR REPLACE INTO results VALUES (2, 1798518382604, 'deepseek', 2, 'feature', 0, 0, 1, 1, 232, 0.00084);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-368f', '6f99ceda76a298af', 'deepseek', 'sample-epic-368f.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 48, 1798518381440, 1798518981440);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-368f', 'be64f919daf78df7', 'deepseek', NULL, 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 76, 1798518381754, 1798518981754);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-fff4', 'adb9a25498c985c3', 'deepseek', 'sample-epic-fff4.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 46, 1798518382489, 1798518982489);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-368f.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-fff4.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798518380909, 'epic_created', 'sample-epic-368f', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798518380910, 'epic_active', 'sample-epic-368f', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-368f"}');
INSERT OR REPLACE INTO events VALUES (3, 1798518380911, 'tasks_added', 'sample-epic-368f', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798518380984, 'check_ran', 'sample-epic-368f', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":2}');
INSERT OR REPLACE INTO events VALUES (5, 1798518381017, 'attempt_started', 'sample-epic-368f', 'sample-epic-368f.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798518381144, 'session_start', NULL, 'sample-epic-368f.done', 'ec8c4317-bf85-418a-bf1f-afff0caa958b', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-368f/sample-epic-368f-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798518381150, 'agent_started', 'sample-epic-368f', 'sample-epic-368f.done', 'ec8c4317-bf85-418a-bf1f-afff0caa958b', '{"provider":"deepseek","duration_ms":133}');
INSERT OR REPLACE INTO events VALUES (8, 1798518381368, 'check_ran', 'sample-epic-368f', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (9, 1798518381440, 'review_done', 'sample-epic-368f', 'sample-epic-368f.done', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":48}');
INSERT OR REPLACE INTO events VALUES (10, 1798518381442, 'task_verified', 'sample-epic-368f', 'sample-epic-368f.done', NULL, '{"prefetch_hit":false,"waited_ms":118,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (11, 1798518381580, 'attempt_ended', 'sample-epic-368f', 'sample-epic-368f.done', 'ec8c4317-bf85-418a-bf1f-afff0caa958b', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":307}');
INSERT OR REPLACE INTO events VALUES (12, 1798518381581, 'task_landed', 'sample-epic-368f', 'sample-epic-368f.done', NULL, '{"commit":"e8116a03dadb1da1ca013b52e504b245fa3ce3a0","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (13, 1798518381754, 'review_done', 'sample-epic-368f', NULL, NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":76}');
INSERT OR REPLACE INTO events VALUES (14, 1798518381811, 'epic_complete', 'sample-epic-368f', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-368f"}');
INSERT OR REPLACE INTO events VALUES (15, 1798518381993, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"5ecd97a31ce3","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798518382037, 'epic_created', 'sample-epic-fff4', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798518382038, 'epic_active', 'sample-epic-fff4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-fff4"}');
INSERT OR REPLACE INTO events VALUES (18, 1798518382038, 'tasks_added', 'sample-epic-fff4', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798518382117, 'check_ran', 'sample-epic-fff4', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (20, 1798518382156, 'attempt_started', 'sample-epic-fff4', 'sample-epic-fff4.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798518382252, 'session_start', NULL, 'sample-epic-fff4.first', '17e334ed-964b-4dc3-ab7c-b19fcf310059', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-fff4/sample-epic-fff4-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798518382256, 'agent_started', 'sample-epic-fff4', 'sample-epic-fff4.first', '17e334ed-964b-4dc3-ab7c-b19fcf310059', '{"provider":"deepseek","duration_ms":100}');
INSERT OR REPLACE INTO events VALUES (23, 1798518382427, 'check_ran', 'sample-epic-fff4', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (24, 1798518382489, 'review_done', 'sample-epic-fff4', 'sample-epic-fff4.first', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":46}');
INSERT OR REPLACE INTO events VALUES (25, 1798518382492, 'task_verified', 'sample-epic-fff4', 'sample-epic-fff4.first', NULL, '{"prefetch_hit":false,"waited_ms":104,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (26, 1798518382604, 'attempt_ended', 'sample-epic-fff4', 'sample-epic-fff4.first', '17e334ed-964b-4dc3-ab7c-b19fcf310059', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":232}');
INSERT OR REPLACE INTO events VALUES (27, 1798518382605, 'task_landed', 'sample-epic-fff4', 'sample-epic-fff4.first', NULL, '{"commit":"08735a8c485b908745ae5ceed77f83d10396e53f","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (28, 1798518382640, 'attempt_started', 'sample-epic-fff4', 'sample-epic-fff4.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (29, 1798518382758, 'session_start', NULL, 'sample-epic-fff4.half', '0bbcdaf7-aa3b-45f0-827a-9def0c3b6816', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-fff4/sample-epic-fff4-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (30, 1798518382762, 'agent_started', 'sample-epic-fff4', 'sample-epic-fff4.half', '0bbcdaf7-aa3b-45f0-827a-9def0c3b6816', '{"provider":"deepseek","duration_ms":122}');
INSERT OR REPLACE INTO events VALUES (31, 1798518382819, 'task_told', 'sample-epic-fff4', 'sample-epic-fff4.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (32, 1798518382853, 'epic_paused', 'sample-epic-fff4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-fff4"}');
INSERT OR REPLACE INTO events VALUES (33, 1798518382923, 'worker_reaped', 'sample-epic-fff4', 'sample-epic-fff4.half', NULL, '{"worker":"026226ca19c8","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (34, 1798518382924, 'attempt_ended', 'sample-epic-fff4', 'sample-epic-fff4.half', '0bbcdaf7-aa3b-45f0-827a-9def0c3b6816', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":283}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.355);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 2, 0.539);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"0.5"}', 1, 0.283);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.011);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 3, 0.16999999999999998);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-368f:complete:1798518381811', 'epic_finished', 'sample-epic-368f is complete, on hekate/sample-epic-368f', 'hekate merge sample-epic-368f', 'sample-epic-368f', NULL, NULL, 1798604781811, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:ec8c4317-bf85-418a-bf1f-afff0caa958b:task_id', '"sample-epic-368f.done"', 1798604781128, 1798518381128000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798518381581,2,"feature",0,0,1,1,307,0.00084],[1798518382604,2,"feature",0,0,1,1,232,0.00084]]', 1806294382604, 1798518382604000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:6c3ccb6e5927cd4e:5ecd97a31ce3', '{"id":"5ecd97a31ce3","root":"6c3ccb6e5927cd4eeb941f5731ba2043f185175a","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798518381992,"fadesAt":1799123181992,"hits":0,"helps":0}', 1830054381993, 1798518381993000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:17e334ed-964b-4dc3-ab7c-b19fcf310059:task_id', '"sample-epic-fff4.first"', 1798604782243, 1798518382243000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:0bbcdaf7-aa3b-45f0-827a-9def0c3b6816:task_id', '"sample-epic-fff4.half"', 1798604782750, 1798518382750000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('ECF5E6E5777AAB1A09C4D4C4B6089B0C', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, '5ecd97a31ce3', '6c3ccb6e5927cd4eeb941f5731ba2043f185175a', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798518381992, 1799123181992, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.001874, 3);
