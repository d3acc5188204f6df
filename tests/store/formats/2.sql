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
);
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
, byBeads INTEGER NOT NULL DEFAULT 0);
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
INSERT OR REPLACE INTO epics VALUES ('sample-epic-24b4', 'Sample epic', '', '', '8c3f18495f5fc12b', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '896e73d11669e18360908b71c3f194dfab07e3e1', 'main', 'hekate/sample-epic-24b4', 0, 'complete', '', '{"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798226420619, 1798226420620, 1798226421408);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-1521', 'Sample epic', '', '', '4c2cadcd0f0ab083', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '896e73d11669e18360908b71c3f194dfab07e3e1', 'main', 'hekate/sample-epic-1521', 0, 'paused', '', '{"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798226421558, 1798226421560, NULL);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-24b4.done', 'sample-epic-24b4', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 4eac2dfe', NULL, 'deepseek', NULL, 0, 0, 0, '4985b55f-34c3-4647-9b6c-fb353d722318', NULL, 0, '896e73d11669e18360908b71c3f194dfab07e3e1', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798226421115, '4eac2dfe784343bc510f14eb4a5be318121d8d44', 1, '[]', 1798226420621, 1798226421226, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-1521.first', 'sample-epic-1521', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 138d4f1e', NULL, 'deepseek', NULL, 0, 0, 0, '6e345bb3-603d-415d-bcee-82685a412532', NULL, 0, '896e73d11669e18360908b71c3f194dfab07e3e1', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798226422031, '138d4f1e37b48d3608c759a3dd55cd1c0011fc80', 1, '[]', 1798226421561, 1798226422134, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-1521.half', 'sample-epic-1521', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-1521.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, '8793d6d6-efc7-4c90-9a7d-0db984acf111', NULL, 0, '138d4f1e37b48d3608c759a3dd55cd1c0011fc80', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-1521/sample-epic-1521-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798226421561, NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-1521.last', 'sample-epic-1521', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-1521.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798226421561, NULL, 0);
INSERT OR REPLACE INTO attempts VALUES ('765acaecfa21', 'sample-epic-24b4.done', 'deepseek', 'deepseek-flash', '4985b55f-34c3-4647-9b6c-fb353d722318', 'landed', '', 1798226420761, 1798226420907, 1798226421038, 0);
INSERT OR REPLACE INTO attempts VALUES ('e6cc8e89bf1b', 'sample-epic-1521.first', 'deepseek', 'deepseek-flash', '6e345bb3-603d-415d-bcee-82685a412532', 'landed', '', 1798226421702, 1798226421809, 1798226421949, 0);
INSERT OR REPLACE INTO attempts VALUES ('3abdf040543d', 'sample-epic-1521.half', 'deepseek', 'deepseek-flash', '8793d6d6-efc7-4c90-9a7d-0db984acf111', 'stopped', '', 1798226422176, 1798226422321, 1798226422523, 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-24b4', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 4, 1798226420708);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-24b4', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 3, 1798226421068);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-1521', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 7, 1798226421651);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-1521', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 3, 1798226421985);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-1521.last', 'Keep it short.', NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-24b4', 'Epic sample-epic-24b4 is complete, on the branch hekate/sample-epic-24b4. See it with `hekate diff sample-epic-24b4`, and take it with `hekate merge sample-epic-24b4`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-24b4', 'sample-epic-24b4.done', '765acaecfa21', '4985b55f-34c3-4647-9b6c-fb353d722318', 0, 1798226420821, 2, 2000, 0, 0, 200, 0.00084, 0.012);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-24b4', 'sample-epic-24b4.done', NULL, '5acd088a-f89c-47a4-ba53-27d3f73be902', 0, 1798226421077, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'reviewer', 'sample-epic-24b4', NULL, NULL, '5ca437df-0508-4f36-a930-4cf714ea0827', 0, 1798226421331, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'agent', 'sample-epic-1521', 'sample-epic-1521.first', 'e6cc8e89bf1b', '6e345bb3-603d-415d-bcee-82685a412532', 0, 1798226421755, 2, 2000, 0, 0, 200, 0.00084, 0.012);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'reviewer', 'sample-epic-1521', 'sample-epic-1521.first', NULL, '41338598-696d-4a4a-a914-2cf92e2e8bfd', 0, 1798226421994, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (6, 'deepseek', 'agent', 'sample-epic-1521', 'sample-epic-1521.half', '3abdf040543d', '8793d6d6-efc7-4c90-9a7d-0db984acf111', 0, 1798226422260, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO results VALUES (1, 1798226421228, 'deepseek', 2, 'feature', 0, 0, 1, 1, 277, 0.00084);
INSERT OR REPLACE INTO results VALUES (2, 1798226422136, 'deepseek', 2, 'feature', 0, 0, 1, 1, 247, 0.00084);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-24b4', '96f64d8769f18d52', 'deepseek', 'sample-epic-24b4.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 38, 1798226421113, 1798227021113);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-24b4', '178b67b791eb8f7c', 'deepseek', NULL, 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 57, 1798226421368, 1798227021368);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-1521', '5685c6f22775ce0d', 'deepseek', 'sample-epic-1521.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 35, 1798226422029, 1798227022029);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-24b4.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-1521.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798226420619, 'epic_created', 'sample-epic-24b4', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798226420620, 'epic_active', 'sample-epic-24b4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-24b4"}');
INSERT OR REPLACE INTO events VALUES (3, 1798226420621, 'tasks_added', 'sample-epic-24b4', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798226420708, 'check_ran', 'sample-epic-24b4', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":4}');
INSERT OR REPLACE INTO events VALUES (5, 1798226420761, 'attempt_started', 'sample-epic-24b4', 'sample-epic-24b4.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798226420901, 'session_start', NULL, 'sample-epic-24b4.done', '4985b55f-34c3-4647-9b6c-fb353d722318', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-24b4/sample-epic-24b4-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798226420908, 'agent_started', 'sample-epic-24b4', 'sample-epic-24b4.done', '4985b55f-34c3-4647-9b6c-fb353d722318', '{"provider":"deepseek","duration_ms":146}');
INSERT OR REPLACE INTO events VALUES (8, 1798226421069, 'check_ran', 'sample-epic-24b4', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (9, 1798226421113, 'review_done', 'sample-epic-24b4', 'sample-epic-24b4.done', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":38}');
INSERT OR REPLACE INTO events VALUES (10, 1798226421114, 'task_verified', 'sample-epic-24b4', 'sample-epic-24b4.done', NULL, '{"prefetch_hit":false,"waited_ms":76,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (11, 1798226421226, 'attempt_ended', 'sample-epic-24b4', 'sample-epic-24b4.done', '4985b55f-34c3-4647-9b6c-fb353d722318', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":277}');
INSERT OR REPLACE INTO events VALUES (12, 1798226421228, 'task_landed', 'sample-epic-24b4', 'sample-epic-24b4.done', NULL, '{"commit":"4eac2dfe784343bc510f14eb4a5be318121d8d44","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (13, 1798226421368, 'review_done', 'sample-epic-24b4', NULL, NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":57}');
INSERT OR REPLACE INTO events VALUES (14, 1798226421408, 'epic_complete', 'sample-epic-24b4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-24b4"}');
INSERT OR REPLACE INTO events VALUES (15, 1798226421498, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"c1086d6d21da","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798226421559, 'epic_created', 'sample-epic-1521', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798226421560, 'epic_active', 'sample-epic-1521', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-1521"}');
INSERT OR REPLACE INTO events VALUES (18, 1798226421561, 'tasks_added', 'sample-epic-1521', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798226421651, 'check_ran', 'sample-epic-1521', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":7}');
INSERT OR REPLACE INTO events VALUES (20, 1798226421702, 'attempt_started', 'sample-epic-1521', 'sample-epic-1521.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798226421805, 'session_start', NULL, 'sample-epic-1521.first', '6e345bb3-603d-415d-bcee-82685a412532', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-1521/sample-epic-1521-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798226421810, 'agent_started', 'sample-epic-1521', 'sample-epic-1521.first', '6e345bb3-603d-415d-bcee-82685a412532', '{"provider":"deepseek","duration_ms":107}');
INSERT OR REPLACE INTO events VALUES (23, 1798226421986, 'check_ran', 'sample-epic-1521', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (24, 1798226422029, 'review_done', 'sample-epic-1521', 'sample-epic-1521.first', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":35}');
INSERT OR REPLACE INTO events VALUES (25, 1798226422030, 'task_verified', 'sample-epic-1521', 'sample-epic-1521.first', NULL, '{"prefetch_hit":false,"waited_ms":81,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (26, 1798226422135, 'attempt_ended', 'sample-epic-1521', 'sample-epic-1521.first', '6e345bb3-603d-415d-bcee-82685a412532', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":247}');
INSERT OR REPLACE INTO events VALUES (27, 1798226422136, 'task_landed', 'sample-epic-1521', 'sample-epic-1521.first', NULL, '{"commit":"138d4f1e37b48d3608c759a3dd55cd1c0011fc80","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (28, 1798226422176, 'attempt_started', 'sample-epic-1521', 'sample-epic-1521.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (29, 1798226422316, 'session_start', NULL, 'sample-epic-1521.half', '8793d6d6-efc7-4c90-9a7d-0db984acf111', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-1521/sample-epic-1521-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (30, 1798226422321, 'agent_started', 'sample-epic-1521', 'sample-epic-1521.half', '8793d6d6-efc7-4c90-9a7d-0db984acf111', '{"provider":"deepseek","duration_ms":145}');
INSERT OR REPLACE INTO events VALUES (31, 1798226422385, 'task_told', 'sample-epic-1521', 'sample-epic-1521.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (32, 1798226422436, 'epic_paused', 'sample-epic-1521', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-1521"}');
INSERT OR REPLACE INTO events VALUES (33, 1798226422522, 'worker_reaped', 'sample-epic-1521', 'sample-epic-1521.half', NULL, '{"worker":"3abdf040543d","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (34, 1798226422523, 'attempt_ended', 'sample-epic-1521', 'sample-epic-1521.half', '8793d6d6-efc7-4c90-9a7d-0db984acf111', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":347}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.398);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 2, 0.524);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"0.5"}', 1, 0.347);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.017);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 3, 0.13);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-24b4:complete:1798226421408', 'epic_finished', 'sample-epic-24b4 is complete, on hekate/sample-epic-24b4', 'hekate merge sample-epic-24b4', 'sample-epic-24b4', NULL, NULL, 1798312821408, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:4985b55f-34c3-4647-9b6c-fb353d722318:task_id', '"sample-epic-24b4.done"', 1798312820888, 1798226420888000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798226421228,2,"feature",0,0,1,1,277,0.00084],[1798226422136,2,"feature",0,0,1,1,247,0.00084]]', 1806002422136, 1798226422136000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:896e73d11669e183:c1086d6d21da', '{"id":"c1086d6d21da","root":"896e73d11669e18360908b71c3f194dfab07e3e1","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798226421497,"fadesAt":1798831221497,"hits":0,"helps":0}', 1829762421498, 1798226421498000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:6e345bb3-603d-415d-bcee-82685a412532:task_id', '"sample-epic-1521.first"', 1798312821795, 1798226421795000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:8793d6d6-efc7-4c90-9a7d-0db984acf111:task_id', '"sample-epic-1521.half"', 1798312822303, 1798226422303000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('BD7C098821570780B8AD172872611C8F', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '896e73d11669e18360908b71c3f194dfab07e3e1', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, 'c1086d6d21da', '896e73d11669e18360908b71c3f194dfab07e3e1', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798226421497, 1798831221497, 0, 0, 0, 0);
