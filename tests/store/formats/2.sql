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
, laterRequests TEXT NOT NULL DEFAULT '[]', flatRateBudget REAL, question TEXT, answers TEXT NOT NULL DEFAULT '', assumptions TEXT NOT NULL DEFAULT '[]');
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
INSERT OR REPLACE INTO epics VALUES ('sample-epic-8c3b', 'Sample epic', '', '', '2922df4bdf13fa14', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', 'main', 'hekate/sample-epic-8c3b', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798524393798, 1798524393802, 1798524395029, '[]', 200.0, NULL, '', '[]');
INSERT OR REPLACE INTO epics VALUES ('sample-epic-2499', 'Sample epic', '', '', '4d0e4a6d6f3dbfed', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', 'main', 'hekate/sample-epic-2499', 0, 'paused', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798524395258, 1798524395260, NULL, '[]', 200.0, NULL, '', '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-8c3b.done', 'sample-epic-8c3b', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as ab927495', NULL, 'deepseek', NULL, 0, 0, 0, 'bf9f5852-e138-427f-99a1-16fba0ca0ab6', NULL, 0, '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798524394637, 'ab927495cc9fd9a96b8ce836fb93050caeb36f36', 1, '[]', 1798524393803, 1798524394817, 0, '[]', '["done.txt"]', NULL, 0, '[]', 'Do done

Wrote done.txt.

Hekate-Task: sample-epic-8c3b.done
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-2499.first', 'sample-epic-2499', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 32ac04d9', NULL, 'deepseek', NULL, 0, 0, 0, '418d8eea-e414-4af4-9ae9-98c2e4534246', NULL, 0, '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798524396145, '32ac04d94db3e00e10c18c746a8208e2f12bafec', 1, '[]', 1798524395260, 1798524396332, 0, '[]', '["first.txt"]', NULL, 0, '[]', 'Do first

Wrote first.txt.

Hekate-Task: sample-epic-2499.first
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-2499.half', 'sample-epic-2499', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-2499.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, 'eef5bfd9-7745-48e6-aa16-2d2fe15123fb', NULL, 0, '32ac04d94db3e00e10c18c746a8208e2f12bafec', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-2499/sample-epic-2499-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798524395260, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-2499.last', 'sample-epic-2499', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-2499.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798524395260, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO attempts VALUES ('e638ea295dc7', 'sample-epic-8c3b.done', 'deepseek', 'deepseek-flash', 'bf9f5852-e138-427f-99a1-16fba0ca0ab6', 'landed', '', 1798524394004, 1798524394179, 1798524394433, 0, '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 0);
INSERT OR REPLACE INTO attempts VALUES ('f04c077bbe58', 'sample-epic-2499.first', 'deepseek', 'deepseek-flash', '418d8eea-e414-4af4-9ae9-98c2e4534246', 'landed', '', 1798524395494, 1798524395671, 1798524395934, 0, '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 0);
INSERT OR REPLACE INTO attempts VALUES ('6488bf9f80a0', 'sample-epic-2499.half', 'deepseek', 'deepseek-flash', 'eef5bfd9-7745-48e6-aa16-2d2fe15123fb', 'stopped', '', 1798524396395, 1798524396685, 1798524396957, 0, '32ac04d94db3e00e10c18c746a8208e2f12bafec', '4221b04763e441ba3b22007376ccf79855517b13', 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-8c3b', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 11, 1798524393938, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-8c3b', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 12, 1798524394510, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-2499', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 12, 1798524395416, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-2499', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 11, 1798524396017, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-2499.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-8c3b', 'Epic sample-epic-8c3b is complete, on the branch hekate/sample-epic-8c3b. See it with `hekate diff sample-epic-8c3b`, and take it with `hekate merge sample-epic-8c3b`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-8c3b', 'sample-epic-8c3b.done', 'e638ea295dc7', 'bf9f5852-e138-427f-99a1-16fba0ca0ab6', 0, 1798524394088, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-8c3b', 'sample-epic-8c3b.done', NULL, '4e0441d3-4d41-4723-960e-961f576cd9c3', 0, 1798524394544, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'agent', 'sample-epic-2499', 'sample-epic-2499.first', 'f04c077bbe58', '418d8eea-e414-4af4-9ae9-98c2e4534246', 0, 1798524395588, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'reviewer', 'sample-epic-2499', 'sample-epic-2499.first', NULL, '54f844e8-41a9-473b-9a1d-f8783d7b2dda', 0, 1798524396052, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'agent', 'sample-epic-2499', 'sample-epic-2499.half', '6488bf9f80a0', 'eef5bfd9-7745-48e6-aa16-2d2fe15123fb', 0, 1798524396579, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO results VALUES (1, 1798524394820, 'deepseek', 2, 'feature', 0, 0, 1, 1, 429, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO results VALUES (2, 1798524396335, 'deepseek', 2, 'feature', 0, 0, 1, 1, 440, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-8c3b', '7361a0ac249ed124', 'deepseek', 'sample-epic-8c3b.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 91, 1798524394634, 1798524994634);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-2499', 'c3f45ef0118c1bb7', 'deepseek', 'sample-epic-2499.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 91, 1798524396142, 1798524996142);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-8c3b.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-2499.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798524393799, 'epic_created', 'sample-epic-8c3b', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798524393803, 'epic_active', 'sample-epic-8c3b', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-8c3b"}');
INSERT OR REPLACE INTO events VALUES (3, 1798524393804, 'tasks_added', 'sample-epic-8c3b', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798524393938, 'check_ran', 'sample-epic-8c3b', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":11}');
INSERT OR REPLACE INTO events VALUES (5, 1798524394004, 'attempt_started', 'sample-epic-8c3b', 'sample-epic-8c3b.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798524394171, 'session_start', NULL, 'sample-epic-8c3b.done', 'bf9f5852-e138-427f-99a1-16fba0ca0ab6', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-8c3b/sample-epic-8c3b-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798524394179, 'agent_started', 'sample-epic-8c3b', 'sample-epic-8c3b.done', 'bf9f5852-e138-427f-99a1-16fba0ca0ab6', '{"provider":"deepseek","duration_ms":175}');
INSERT OR REPLACE INTO events VALUES (8, 1798524394510, 'check_ran', 'sample-epic-8c3b', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":12}');
INSERT OR REPLACE INTO events VALUES (9, 1798524394597, 'session_start', NULL, NULL, '4e0441d3-4d41-4723-960e-961f576cd9c3', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/e638ea295dc7","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (10, 1798524394635, 'review_done', 'sample-epic-8c3b', 'sample-epic-8c3b.done', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":91}');
INSERT OR REPLACE INTO events VALUES (11, 1798524394636, 'task_verified', 'sample-epic-8c3b', 'sample-epic-8c3b.done', NULL, '{"prefetch_hit":false,"waited_ms":203,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (12, 1798524394817, 'attempt_ended', 'sample-epic-8c3b', 'sample-epic-8c3b.done', 'bf9f5852-e138-427f-99a1-16fba0ca0ab6', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":429}');
INSERT OR REPLACE INTO events VALUES (13, 1798524394820, 'task_landed', 'sample-epic-8c3b', 'sample-epic-8c3b.done', NULL, '{"commit":"ab927495cc9fd9a96b8ce836fb93050caeb36f36","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (14, 1798524395030, 'epic_complete', 'sample-epic-8c3b', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-8c3b"}');
INSERT OR REPLACE INTO events VALUES (15, 1798524395158, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"f481b1038eb0","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798524395258, 'epic_created', 'sample-epic-2499', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798524395260, 'epic_active', 'sample-epic-2499', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-2499"}');
INSERT OR REPLACE INTO events VALUES (18, 1798524395261, 'tasks_added', 'sample-epic-2499', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798524395417, 'check_ran', 'sample-epic-2499', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":12}');
INSERT OR REPLACE INTO events VALUES (20, 1798524395495, 'attempt_started', 'sample-epic-2499', 'sample-epic-2499.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798524395662, 'session_start', NULL, 'sample-epic-2499.first', '418d8eea-e414-4af4-9ae9-98c2e4534246', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-2499/sample-epic-2499-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798524395671, 'agent_started', 'sample-epic-2499', 'sample-epic-2499.first', '418d8eea-e414-4af4-9ae9-98c2e4534246', '{"provider":"deepseek","duration_ms":177}');
INSERT OR REPLACE INTO events VALUES (23, 1798524396017, 'check_ran', 'sample-epic-2499', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":11}');
INSERT OR REPLACE INTO events VALUES (24, 1798524396109, 'session_start', NULL, NULL, '54f844e8-41a9-473b-9a1d-f8783d7b2dda', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/f04c077bbe58","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (25, 1798524396143, 'review_done', 'sample-epic-2499', 'sample-epic-2499.first', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":91}');
INSERT OR REPLACE INTO events VALUES (26, 1798524396145, 'task_verified', 'sample-epic-2499', 'sample-epic-2499.first', NULL, '{"prefetch_hit":false,"waited_ms":211,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (27, 1798524396333, 'attempt_ended', 'sample-epic-2499', 'sample-epic-2499.first', '418d8eea-e414-4af4-9ae9-98c2e4534246', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":440}');
INSERT OR REPLACE INTO events VALUES (28, 1798524396336, 'task_landed', 'sample-epic-2499', 'sample-epic-2499.first', NULL, '{"commit":"32ac04d94db3e00e10c18c746a8208e2f12bafec","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (29, 1798524396395, 'attempt_started', 'sample-epic-2499', 'sample-epic-2499.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (30, 1798524396677, 'session_start', NULL, 'sample-epic-2499.half', 'eef5bfd9-7745-48e6-aa16-2d2fe15123fb', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-2499/sample-epic-2499-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (31, 1798524396685, 'agent_started', 'sample-epic-2499', 'sample-epic-2499.half', 'eef5bfd9-7745-48e6-aa16-2d2fe15123fb', '{"provider":"deepseek","duration_ms":290}');
INSERT OR REPLACE INTO events VALUES (32, 1798524396794, 'task_told', 'sample-epic-2499', 'sample-epic-2499.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (33, 1798524396846, 'epic_paused', 'sample-epic-2499', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-2499"}');
INSERT OR REPLACE INTO events VALUES (34, 1798524396955, 'worker_reaped', 'sample-epic-2499', 'sample-epic-2499.half', NULL, '{"worker":"6488bf9f80a0","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (35, 1798524396957, 'attempt_ended', 'sample-epic-2499', 'sample-epic-2499.half', 'eef5bfd9-7745-48e6-aa16-2d2fe15123fb', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":562}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.6419999999999999);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 2, 0.869);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"1"}', 1, 0.562);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.046);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 2, 0.182);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-8c3b:complete:1798524395029', 'epic_finished', 'sample-epic-8c3b is complete, on hekate/sample-epic-8c3b', 'hekate merge sample-epic-8c3b', 'sample-epic-8c3b', NULL, NULL, 1798610795029, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:bf9f5852-e138-427f-99a1-16fba0ca0ab6:task_id', '"sample-epic-8c3b.done"', 1798610794151, 1798524394151000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798524394820,2,"feature",0,0,1,1,429,0.00084],[1798524396335,2,"feature",0,0,1,1,440,0.00084]]', 1806300396335, 1798524396335000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:4af44c7b6c6b0ce1:f481b1038eb0', '{"id":"f481b1038eb0","root":"4af44c7b6c6b0ce1b93811de6ee4902278ec6d91","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798524395158,"fadesAt":1799129195158,"hits":0,"helps":0}', 1830060395159, 1798524395159000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:418d8eea-e414-4af4-9ae9-98c2e4534246:task_id', '"sample-epic-2499.first"', 1798610795645, 1798524395645000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:eef5bfd9-7745-48e6-aa16-2d2fe15123fb:task_id', '"sample-epic-2499.half"', 1798610796654, 1798524396654000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('BF0228C353D9CE806DCFA8F6DA426D1F', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, 'f481b1038eb0', '4af44c7b6c6b0ce1b93811de6ee4902278ec6d91', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798524395158, 1799129195158, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.002852, 11);
