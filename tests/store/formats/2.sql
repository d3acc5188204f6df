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
INSERT OR REPLACE INTO epics VALUES ('sample-epic-0355', 'Sample epic', '', '', '4fdcc9e40b00b3c4', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '69498ad96931c6fcde12d20ca21386a495e26a5d', 'main', 'hekate/sample-epic-0355', 0, 'complete', '', '{"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798278788828, 1798278788833, 1798278793450, '[]');
INSERT OR REPLACE INTO epics VALUES ('sample-epic-6ca0', 'Sample epic', '', '', '79147c01b389edcc', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '69498ad96931c6fcde12d20ca21386a495e26a5d', 'main', 'hekate/sample-epic-6ca0', 0, 'paused', '', '{"timeout":1800000,"exclusive":false,"copy":[],"env":{},"checks":[{"run":"true","paths":[],"timeout":1800000}],"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798278794009, 1798278794015, NULL, '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-0355.done', 'sample-epic-0355', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as f5b56517', NULL, 'deepseek', NULL, 0, 0, 0, 'd7c25702-f9bc-4ee9-b817-b2185edbf2fa', NULL, 0, '69498ad96931c6fcde12d20ca21386a495e26a5d', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798278791488, 'f5b56517c4719631e0742452fcbd1d6a80c19e0a', 1, '[]', 1798278788835, 1798278792319, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-6ca0.first', 'sample-epic-6ca0', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as baa8d22c', NULL, 'deepseek', NULL, 0, 0, 0, 'f85867c5-845a-4afa-abff-73580f711ca8', NULL, 0, '69498ad96931c6fcde12d20ca21386a495e26a5d', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798278796066, 'baa8d22c1721468c9be2c8d37ac8aa764cc50fa0', 1, '[]', 1798278794017, 1798278796552, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-6ca0.half', 'sample-epic-6ca0', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-6ca0.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, 'e42e1926-4df3-4cbc-8f2d-54a9ab5e69fe', NULL, 0, 'baa8d22c1721468c9be2c8d37ac8aa764cc50fa0', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-6ca0/sample-epic-6ca0-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798278794017, NULL, 0);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-6ca0.last', 'sample-epic-6ca0', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-6ca0.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798278794017, NULL, 0);
INSERT OR REPLACE INTO attempts VALUES ('7d887a0594b6', 'sample-epic-0355.done', 'deepseek', 'deepseek-flash', 'd7c25702-f9bc-4ee9-b817-b2185edbf2fa', 'landed', '', 1798278789469, 1798278790196, 1798278790996, 0);
INSERT OR REPLACE INTO attempts VALUES ('06a963c35282', 'sample-epic-6ca0.first', 'deepseek', 'deepseek-flash', 'f85867c5-845a-4afa-abff-73580f711ca8', 'landed', '', 1798278794583, 1798278795101, 1798278795752, 0);
INSERT OR REPLACE INTO attempts VALUES ('911b8934d7b2', 'sample-epic-6ca0.half', 'deepseek', 'deepseek-flash', 'e42e1926-4df3-4cbc-8f2d-54a9ab5e69fe', 'stopped', '', 1798278796726, 1798278797177, 1798278797911, 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-0355', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 12, 1798278789241);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-0355', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 19, 1798278791080);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-6ca0', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 16, 1798278794344);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-6ca0', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 12, 1798278795828);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-6ca0.last', 'Keep it short.', NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-0355', 'Epic sample-epic-0355 is complete, on the branch hekate/sample-epic-0355. See it with `hekate diff sample-epic-0355`, and take it with `hekate merge sample-epic-0355`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-0355', 'sample-epic-0355.done', '7d887a0594b6', 'd7c25702-f9bc-4ee9-b817-b2185edbf2fa', 0, 1798278789718, 2, 2000, 0, 0, 200, 0.00084, 0.012);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-0355', 'sample-epic-0355.done', NULL, '3d6f35a4-6603-47db-aa93-e89926703ab6', 0, 1798278791143, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'reviewer', 'sample-epic-0355', NULL, NULL, '508b8542-4330-4dc2-ac0e-26cfc0d6ecd9', 0, 1798278793146, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'agent', 'sample-epic-6ca0', 'sample-epic-6ca0.first', '06a963c35282', 'f85867c5-845a-4afa-abff-73580f711ca8', 0, 1798278794879, 2, 2000, 0, 0, 200, 0.00084, 0.012);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'reviewer', 'sample-epic-6ca0', 'sample-epic-6ca0.first', NULL, '674d12ef-4076-4aba-8e43-e77a2b22c0b2', 0, 1798278795853, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO usage VALUES (6, 'deepseek', 'agent', 'sample-epic-6ca0', 'sample-epic-6ca0.half', '911b8934d7b2', 'e42e1926-4df3-4cbc-8f2d-54a9ab5e69fe', 0, 1798278797006, 1, 1000, 0, 0, 100, 0.00042, 0.006);
INSERT OR REPLACE INTO results VALUES (1, 1798278792329, 'deepseek', 2, 'feature', 0, 0, 1, 1, 1527, 0.00084);
INSERT OR REPLACE INTO results VALUES (2, 1798278796558, 'deepseek', 2, 'feature', 0, 0, 1, 1, 1169, 0.00084);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-0355', 'cd42cb3ec7952a5b', 'deepseek', 'sample-epic-0355.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 337, 1798278791480, 1798279391480);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-0355', '178b67b791eb8f7c', 'deepseek', NULL, 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 242, 1798278793294, 1798279393294);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-6ca0', '47627f749089fc94', 'deepseek', 'sample-epic-6ca0.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 211, 1798278796061, 1798279396061);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-0355.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-6ca0.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798278788828, 'epic_created', 'sample-epic-0355', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798278788834, 'epic_active', 'sample-epic-0355', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-0355"}');
INSERT OR REPLACE INTO events VALUES (3, 1798278788836, 'tasks_added', 'sample-epic-0355', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798278789241, 'check_ran', 'sample-epic-0355', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":12}');
INSERT OR REPLACE INTO events VALUES (5, 1798278789469, 'attempt_started', 'sample-epic-0355', 'sample-epic-0355.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798278790170, 'session_start', NULL, 'sample-epic-0355.done', 'd7c25702-f9bc-4ee9-b817-b2185edbf2fa', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-0355/sample-epic-0355-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798278790197, 'agent_started', 'sample-epic-0355', 'sample-epic-0355.done', 'd7c25702-f9bc-4ee9-b817-b2185edbf2fa', '{"provider":"deepseek","duration_ms":728}');
INSERT OR REPLACE INTO events VALUES (8, 1798278790803, 'prefetch_started', 'sample-epic-0355', 'sample-epic-0355.done', NULL, '{}');
INSERT OR REPLACE INTO events VALUES (9, 1798278791081, 'check_ran', 'sample-epic-0355', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":19}');
INSERT OR REPLACE INTO events VALUES (10, 1798278791480, 'review_done', 'sample-epic-0355', 'sample-epic-0355.done', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":337}');
INSERT OR REPLACE INTO events VALUES (11, 1798278791488, 'task_verified', 'sample-epic-0355', 'sample-epic-0355.done', NULL, '{"prefetch_hit":false,"waited_ms":492,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (12, 1798278792322, 'attempt_ended', 'sample-epic-0355', 'sample-epic-0355.done', 'd7c25702-f9bc-4ee9-b817-b2185edbf2fa', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":1527}');
INSERT OR REPLACE INTO events VALUES (13, 1798278792330, 'task_landed', 'sample-epic-0355', 'sample-epic-0355.done', NULL, '{"commit":"f5b56517c4719631e0742452fcbd1d6a80c19e0a","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (14, 1798278793294, 'review_done', 'sample-epic-0355', NULL, NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":242}');
INSERT OR REPLACE INTO events VALUES (15, 1798278793450, 'epic_complete', 'sample-epic-0355', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-0355"}');
INSERT OR REPLACE INTO events VALUES (16, 1798278793787, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"af87e3d9a60f","source":"user"}');
INSERT OR REPLACE INTO events VALUES (17, 1798278794009, 'epic_created', 'sample-epic-6ca0', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (18, 1798278794016, 'epic_active', 'sample-epic-6ca0', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-6ca0"}');
INSERT OR REPLACE INTO events VALUES (19, 1798278794017, 'tasks_added', 'sample-epic-6ca0', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (20, 1798278794345, 'check_ran', 'sample-epic-6ca0', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":16}');
INSERT OR REPLACE INTO events VALUES (21, 1798278794584, 'attempt_started', 'sample-epic-6ca0', 'sample-epic-6ca0.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (22, 1798278795086, 'session_start', NULL, 'sample-epic-6ca0.first', 'f85867c5-845a-4afa-abff-73580f711ca8', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-6ca0/sample-epic-6ca0-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (23, 1798278795102, 'agent_started', 'sample-epic-6ca0', 'sample-epic-6ca0.first', 'f85867c5-845a-4afa-abff-73580f711ca8', '{"provider":"deepseek","duration_ms":519}');
INSERT OR REPLACE INTO events VALUES (24, 1798278795828, 'check_ran', 'sample-epic-6ca0', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":12}');
INSERT OR REPLACE INTO events VALUES (25, 1798278796063, 'review_done', 'sample-epic-6ca0', 'sample-epic-6ca0.first', NULL, '{"provider":"deepseek","verdict":"pass","confidence":1,"findings":[],"duration_ms":211}');
INSERT OR REPLACE INTO events VALUES (26, 1798278796066, 'task_verified', 'sample-epic-6ca0', 'sample-epic-6ca0.first', NULL, '{"prefetch_hit":false,"waited_ms":314,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (27, 1798278796555, 'attempt_ended', 'sample-epic-6ca0', 'sample-epic-6ca0.first', 'f85867c5-845a-4afa-abff-73580f711ca8', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":1169}');
INSERT OR REPLACE INTO events VALUES (28, 1798278796563, 'task_landed', 'sample-epic-6ca0', 'sample-epic-6ca0.first', NULL, '{"commit":"baa8d22c1721468c9be2c8d37ac8aa764cc50fa0","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (29, 1798278796726, 'attempt_started', 'sample-epic-6ca0', 'sample-epic-6ca0.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (30, 1798278797166, 'session_start', NULL, 'sample-epic-6ca0.half', 'e42e1926-4df3-4cbc-8f2d-54a9ab5e69fe', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-6ca0/sample-epic-6ca0-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (31, 1798278797178, 'agent_started', 'sample-epic-6ca0', 'sample-epic-6ca0.half', 'e42e1926-4df3-4cbc-8f2d-54a9ab5e69fe', '{"provider":"deepseek","duration_ms":452}');
INSERT OR REPLACE INTO events VALUES (32, 1798278797436, 'task_told', 'sample-epic-6ca0', 'sample-epic-6ca0.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (33, 1798278797628, 'prefetch_started', 'sample-epic-6ca0', 'sample-epic-6ca0.half', NULL, '{}');
INSERT OR REPLACE INTO events VALUES (34, 1798278797636, 'epic_paused', 'sample-epic-6ca0', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-6ca0"}');
INSERT OR REPLACE INTO events VALUES (35, 1798278797908, 'worker_reaped', 'sample-epic-6ca0', 'sample-epic-6ca0.half', NULL, '{"worker":"911b8934d7b2","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (36, 1798278797911, 'attempt_ended', 'sample-epic-6ca0', 'sample-epic-6ca0.half', 'e42e1926-4df3-4cbc-8f2d-54a9ab5e69fe', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":1185}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 1, 0.452);
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"1"}', 2, 1.2469999999999999);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"2.5"}', 2, 2.6959999999999997);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"2.5"}', 1, 1.185);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.059);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('prefetch_started', '{}', 2, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 3, 0.78999999999999993);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-0355:complete:1798278793450', 'epic_finished', 'sample-epic-0355 is complete, on hekate/sample-epic-0355', 'hekate merge sample-epic-0355', 'sample-epic-0355', NULL, NULL, 1798365193450, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:d7c25702-f9bc-4ee9-b817-b2185edbf2fa:task_id', '"sample-epic-0355.done"', 1798365190066, 1798278790067000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798278792329,2,"feature",0,0,1,1,1527,0.00084],[1798278796558,2,"feature",0,0,1,1,1169,0.00084]]', 1806054796558, 1798278796562000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:69498ad96931c6fc:af87e3d9a60f', '{"id":"af87e3d9a60f","root":"69498ad96931c6fcde12d20ca21386a495e26a5d","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798278793783,"fadesAt":1798883593783,"hits":0,"helps":0}', 1829814793788, 1798278793788000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:f85867c5-845a-4afa-abff-73580f711ca8:task_id', '"sample-epic-6ca0.first"', 1798365195042, 1798278795042000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:e42e1926-4df3-4cbc-8f2d-54a9ab5e69fe:task_id', '"sample-epic-6ca0.half"', 1798365197114, 1798278797114000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('805A6AB0F887EF898B7C103046ADE085', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '69498ad96931c6fcde12d20ca21386a495e26a5d', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, 'af87e3d9a60f', '69498ad96931c6fcde12d20ca21386a495e26a5d', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798278793783, 1798883593783, 0, 0, 0, 0);
