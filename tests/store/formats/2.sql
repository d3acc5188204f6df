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
INSERT OR REPLACE INTO formats VALUES (1, 1);
INSERT OR REPLACE INTO formats VALUES (2, 1);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-8012', 'Sample epic', '', '', '3a9e71e155b2e8e8', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', 'main', 'hekate/sample-epic-8012', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798525277904, 1798525277905, 1798525278933, '[]', 200.0, NULL, '', '[]');
INSERT OR REPLACE INTO epics VALUES ('sample-epic-1e65', 'Sample epic', '', '', '401f7986f83145dd', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', 'main', 'hekate/sample-epic-1e65', 0, 'paused', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798525279204, 1798525279205, NULL, '[]', 200.0, NULL, '', '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-8012.done', 'sample-epic-8012', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 77242541', NULL, 'deepseek', NULL, 0, 0, 0, 'aa6a4bc2-4041-4423-98de-af0d15bd4372', NULL, 0, '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798525278594, '772425414c1cb0f803196149d467a59d57adc977', 1, '[]', 1798525277906, 1798525278729, 0, '[]', '["done.txt"]', NULL, 0, '[]', 'Do done

Wrote done.txt.

Hekate-Task: sample-epic-8012.done
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-1e65.first', 'sample-epic-1e65', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as b3942ac0', NULL, 'deepseek', NULL, 0, 0, 0, 'f617b14d-c399-4888-b887-4201b94bba6a', NULL, 0, '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798525279926, 'b3942ac0b2ab647e8c03f89c37119d37363eb53e', 1, '[]', 1798525279209, 1798525280080, 0, '[]', '["first.txt"]', NULL, 0, '[]', 'Do first

Wrote first.txt.

Hekate-Task: sample-epic-1e65.first
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-1e65.half', 'sample-epic-1e65', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-1e65.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, 'd84e1b70-3390-4853-b406-6cc6592dbca2', NULL, 0, 'b3942ac0b2ab647e8c03f89c37119d37363eb53e', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-1e65/sample-epic-1e65-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798525279209, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-1e65.last', 'sample-epic-1e65', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-1e65.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798525279209, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO attempts VALUES ('31f565ab503b', 'sample-epic-8012.done', 'deepseek', 'deepseek-flash', 'aa6a4bc2-4041-4423-98de-af0d15bd4372', 'landed', '', 1798525278082, 1798525278235, 1798525278445, 0, '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 0);
INSERT OR REPLACE INTO attempts VALUES ('74438470b1a9', 'sample-epic-1e65.first', 'deepseek', 'deepseek-flash', 'f617b14d-c399-4888-b887-4201b94bba6a', 'landed', '', 1798525279401, 1798525279560, 1798525279764, 0, '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 0);
INSERT OR REPLACE INTO attempts VALUES ('1cd673f778c4', 'sample-epic-1e65.half', 'deepseek', 'deepseek-flash', 'd84e1b70-3390-4853-b406-6cc6592dbca2', 'stopped', '', 1798525280134, 1798525280333, 1798525280563, 0, 'b3942ac0b2ab647e8c03f89c37119d37363eb53e', '4221b04763e441ba3b22007376ccf79855517b13', 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-8012', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 9, 1798525278021, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-8012', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 6, 1798525278508, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-1e65', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 9, 1798525279340, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-1e65', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 9, 1798525279821, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-1e65.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-8012', 'Epic sample-epic-8012 is complete, on the branch hekate/sample-epic-8012. See it with `hekate diff sample-epic-8012`, and take it with `hekate merge sample-epic-8012`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-8012', 'sample-epic-8012.done', '31f565ab503b', 'aa6a4bc2-4041-4423-98de-af0d15bd4372', 0, 1798525278161, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-8012', 'sample-epic-8012.done', NULL, '80e5df1e-3163-42be-9fa8-6626cc9d6df1', 0, 1798525278528, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'agent', 'sample-epic-1e65', 'sample-epic-1e65.first', '74438470b1a9', 'f617b14d-c399-4888-b887-4201b94bba6a', 0, 1798525279485, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'reviewer', 'sample-epic-1e65', 'sample-epic-1e65.first', NULL, 'b63bb9f6-ca23-418e-93bd-c7dee2455460', 0, 1798525279852, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'agent', 'sample-epic-1e65', 'sample-epic-1e65.half', '1cd673f778c4', 'd84e1b70-3390-4853-b406-6cc6592dbca2', 0, 1798525280265, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO results VALUES (1, 1798525278731, 'deepseek', 2, 'feature', 0, 0, 1, 1, 363, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO results VALUES (2, 1798525280082, 'deepseek', 2, 'feature', 0, 0, 1, 1, 363, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-8012', '9e56ebec487c4e83', 'deepseek', 'sample-epic-8012.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 64, 1798525278592, 1798525878592);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-1e65', 'e4aa5bab0088a80d', 'deepseek', 'sample-epic-1e65.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 72, 1798525279924, 1798525879924);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-8012.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-1e65.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798525277904, 'epic_created', 'sample-epic-8012', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798525277906, 'epic_active', 'sample-epic-8012', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-8012"}');
INSERT OR REPLACE INTO events VALUES (3, 1798525277906, 'tasks_added', 'sample-epic-8012', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798525278021, 'check_ran', 'sample-epic-8012', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":9}');
INSERT OR REPLACE INTO events VALUES (5, 1798525278082, 'attempt_started', 'sample-epic-8012', 'sample-epic-8012.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798525278231, 'session_start', NULL, 'sample-epic-8012.done', 'aa6a4bc2-4041-4423-98de-af0d15bd4372', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-8012/sample-epic-8012-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798525278236, 'agent_started', 'sample-epic-8012', 'sample-epic-8012.done', 'aa6a4bc2-4041-4423-98de-af0d15bd4372', '{"provider":"deepseek","duration_ms":154}');
INSERT OR REPLACE INTO events VALUES (8, 1798525278508, 'check_ran', 'sample-epic-8012', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":6}');
INSERT OR REPLACE INTO events VALUES (9, 1798525278568, 'session_start', NULL, NULL, '80e5df1e-3163-42be-9fa8-6626cc9d6df1', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/31f565ab503b","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (10, 1798525278592, 'review_done', 'sample-epic-8012', 'sample-epic-8012.done', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":64}');
INSERT OR REPLACE INTO events VALUES (11, 1798525278594, 'task_verified', 'sample-epic-8012', 'sample-epic-8012.done', NULL, '{"prefetch_hit":false,"waited_ms":149,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (12, 1798525278730, 'attempt_ended', 'sample-epic-8012', 'sample-epic-8012.done', 'aa6a4bc2-4041-4423-98de-af0d15bd4372', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":363}');
INSERT OR REPLACE INTO events VALUES (13, 1798525278732, 'task_landed', 'sample-epic-8012', 'sample-epic-8012.done', NULL, '{"commit":"772425414c1cb0f803196149d467a59d57adc977","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (14, 1798525278933, 'epic_complete', 'sample-epic-8012', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-8012"}');
INSERT OR REPLACE INTO events VALUES (15, 1798525279109, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"130f389e8768","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798525279204, 'epic_created', 'sample-epic-1e65', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798525279209, 'epic_active', 'sample-epic-1e65', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-1e65"}');
INSERT OR REPLACE INTO events VALUES (18, 1798525279209, 'tasks_added', 'sample-epic-1e65', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798525279340, 'check_ran', 'sample-epic-1e65', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":9}');
INSERT OR REPLACE INTO events VALUES (20, 1798525279401, 'attempt_started', 'sample-epic-1e65', 'sample-epic-1e65.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798525279553, 'session_start', NULL, 'sample-epic-1e65.first', 'f617b14d-c399-4888-b887-4201b94bba6a', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-1e65/sample-epic-1e65-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798525279560, 'agent_started', 'sample-epic-1e65', 'sample-epic-1e65.first', 'f617b14d-c399-4888-b887-4201b94bba6a', '{"provider":"deepseek","duration_ms":159}');
INSERT OR REPLACE INTO events VALUES (23, 1798525279821, 'check_ran', 'sample-epic-1e65', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":9}');
INSERT OR REPLACE INTO events VALUES (24, 1798525279901, 'session_start', NULL, NULL, 'b63bb9f6-ca23-418e-93bd-c7dee2455460', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/74438470b1a9","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (25, 1798525279924, 'review_done', 'sample-epic-1e65', 'sample-epic-1e65.first', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":72}');
INSERT OR REPLACE INTO events VALUES (26, 1798525279925, 'task_verified', 'sample-epic-1e65', 'sample-epic-1e65.first', NULL, '{"prefetch_hit":false,"waited_ms":161,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (27, 1798525280081, 'attempt_ended', 'sample-epic-1e65', 'sample-epic-1e65.first', 'f617b14d-c399-4888-b887-4201b94bba6a', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":363}');
INSERT OR REPLACE INTO events VALUES (28, 1798525280083, 'task_landed', 'sample-epic-1e65', 'sample-epic-1e65.first', NULL, '{"commit":"b3942ac0b2ab647e8c03f89c37119d37363eb53e","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (29, 1798525280134, 'attempt_started', 'sample-epic-1e65', 'sample-epic-1e65.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (30, 1798525280328, 'session_start', NULL, 'sample-epic-1e65.half', 'd84e1b70-3390-4853-b406-6cc6592dbca2', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-1e65/sample-epic-1e65-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (31, 1798525280333, 'agent_started', 'sample-epic-1e65', 'sample-epic-1e65.half', 'd84e1b70-3390-4853-b406-6cc6592dbca2', '{"provider":"deepseek","duration_ms":199}');
INSERT OR REPLACE INTO events VALUES (32, 1798525280412, 'task_told', 'sample-epic-1e65', 'sample-epic-1e65.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (33, 1798525280465, 'epic_paused', 'sample-epic-1e65', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-1e65"}');
INSERT OR REPLACE INTO events VALUES (34, 1798525280562, 'worker_reaped', 'sample-epic-1e65', 'sample-epic-1e65.half', NULL, '{"worker":"1cd673f778c4","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (35, 1798525280564, 'attempt_ended', 'sample-epic-1e65', 'sample-epic-1e65.half', 'd84e1b70-3390-4853-b406-6cc6592dbca2', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":429}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.512);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 2, 0.726);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"0.5"}', 1, 0.429);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.033);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 2, 0.136);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-8012:complete:1798525278933', 'epic_finished', 'sample-epic-8012 is complete, on hekate/sample-epic-8012', 'hekate merge sample-epic-8012', 'sample-epic-8012', NULL, NULL, 1798611678933, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:aa6a4bc2-4041-4423-98de-af0d15bd4372:task_id', '"sample-epic-8012.done"', 1798611678211, 1798525278211000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798525278731,2,"feature",0,0,1,1,363,0.00084],[1798525280082,2,"feature",0,0,1,1,363,0.00084]]', 1806301280082, 1798525280083000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:77652f00c9ed4c0d:130f389e8768', '{"id":"130f389e8768","root":"77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798525279109,"fadesAt":1799130079109,"hits":0,"helps":0}', 1830061279110, 1798525279110000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:f617b14d-c399-4888-b887-4201b94bba6a:task_id', '"sample-epic-1e65.first"', 1798611679538, 1798525279538000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:d84e1b70-3390-4853-b406-6cc6592dbca2:task_id', '"sample-epic-1e65.half"', 1798611680315, 1798525280315000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('9064B3316E1A628AECB189E7A1B363D0', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, '130f389e8768', '77652f00c9ed4c0dc21f33f90ec89c3e4cc19ce7', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798525279109, 1799130079109, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.002524, 9);
INSERT OR REPLACE INTO attemptChecks VALUES (1, '31f565ab503b', 'true', 1, 6, '', NULL, 1798525278509);
INSERT OR REPLACE INTO attemptChecks VALUES (2, '74438470b1a9', 'true', 1, 9, '', NULL, 1798525279822);
