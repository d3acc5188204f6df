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
, byBeads INTEGER NOT NULL DEFAULT 0, clashedOn TEXT NOT NULL DEFAULT '[]', changedFiles TEXT NOT NULL DEFAULT '[]', commitBody TEXT, alreadyDone INTEGER NOT NULL DEFAULT 0, trailers TEXT NOT NULL DEFAULT '[]', commitMessage TEXT, edited INTEGER NOT NULL DEFAULT 1, covered INTEGER, unseenFiles TEXT NOT NULL DEFAULT '[]', leastLevel INTEGER NOT NULL DEFAULT 0, follows TEXT);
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
INSERT OR REPLACE INTO epics VALUES ('sample-epic-c547', 'Sample epic', '', '', '82a44b33fa822d6c', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', 'main', 'hekate/sample-epic-c547', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798521597694, 1798521597695, 1798521598599, '[]', 200.0, NULL, '', '[]');
INSERT OR REPLACE INTO epics VALUES ('sample-epic-9953', 'Sample epic', '', '', 'fb80020116512bae', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', 'main', 'hekate/sample-epic-9953', 0, 'paused', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798521598852, 1798521598854, NULL, '[]', 200.0, NULL, '', '[]');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-c547.done', 'sample-epic-c547', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 0b010770', NULL, 'deepseek', NULL, 0, 0, 0, 'c4e18ea6-0ad4-4908-8ce1-aa3a55c4e7b7', NULL, 0, '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798521598317, '0b0107706edeb980d2b666e290ed7eb894633fe2', 1, '[]', 1798521597696, 1798521598440, 0, '[]', '["done.txt"]', NULL, 0, '[]', 'Do done

Wrote done.txt.

Hekate-Task: sample-epic-c547.done
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-9953.first', 'sample-epic-9953', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 57c9394e', NULL, 'deepseek', NULL, 0, 0, 0, '565b6a94-c75f-480f-b6e0-aa204e4ece85', NULL, 0, '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798521599459, '57c9394e902abaaf09a56e5c78c05983468e5849', 1, '[]', 1798521598855, 1798521599569, 0, '[]', '["first.txt"]', NULL, 0, '[]', 'Do first

Wrote first.txt.

Hekate-Task: sample-epic-9953.first
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-9953.half', 'sample-epic-9953', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-9953.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, '43ab5265-343d-4dc7-9730-394a271d5663', NULL, 0, '57c9394e902abaaf09a56e5c78c05983468e5849', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-9953/sample-epic-9953-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798521598857, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-9953.last', 'sample-epic-9953', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-9953.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798521598857, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL);
INSERT OR REPLACE INTO attempts VALUES ('0690cd6b19d5', 'sample-epic-c547.done', 'deepseek', 'deepseek-flash', 'c4e18ea6-0ad4-4908-8ce1-aa3a55c4e7b7', 'landed', '', 1798521597864, 1798521598034, 1798521598212, 0, '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 0);
INSERT OR REPLACE INTO attempts VALUES ('fd959af2876d', 'sample-epic-9953.first', 'deepseek', 'deepseek-flash', '565b6a94-c75f-480f-b6e0-aa204e4ece85', 'landed', '', 1798521599014, 1798521599159, 1798521599346, 0, '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 0);
INSERT OR REPLACE INTO attempts VALUES ('8aa76b498704', 'sample-epic-9953.half', 'deepseek', 'deepseek-flash', '43ab5265-343d-4dc7-9730-394a271d5663', 'stopped', '', 1798521599622, 1798521599802, 1798521600026, 0, '57c9394e902abaaf09a56e5c78c05983468e5849', '4221b04763e441ba3b22007376ccf79855517b13', 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-c547', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 3, 1798521597808, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-c547', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 3, 1798521598253, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-9953', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 4, 1798521598952, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-9953', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 2, 1798521599396, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-9953.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-c547', 'Epic sample-epic-c547 is complete, on the branch hekate/sample-epic-c547. See it with `hekate diff sample-epic-c547`, and take it with `hekate merge sample-epic-c547`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-c547', 'sample-epic-c547.done', '0690cd6b19d5', 'c4e18ea6-0ad4-4908-8ce1-aa3a55c4e7b7', 0, 1798521597943, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-c547', 'sample-epic-c547.done', NULL, 'd6e981e8-9814-4139-aea9-db0652f1c331', 0, 1798521598273, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'agent', 'sample-epic-9953', 'sample-epic-9953.first', 'fd959af2876d', '565b6a94-c75f-480f-b6e0-aa204e4ece85', 0, 1798521599097, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'reviewer', 'sample-epic-9953', 'sample-epic-9953.first', NULL, '423870b9-fea2-4e64-9149-408bfdea1884', 0, 1798521599416, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'agent', 'sample-epic-9953', 'sample-epic-9953.half', '8aa76b498704', '43ab5265-343d-4dc7-9730-394a271d5663', 0, 1798521599742, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO results VALUES (1, 1798521598443, 'deepseek', 2, 'feature', 0, 0, 1, 1, 348, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO results VALUES (2, 1798521599571, 'deepseek', 2, 'feature', 0, 0, 1, 1, 332, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-c547', 'd37c3f57bf55b7b4', 'deepseek', 'sample-epic-c547.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 42, 1798521598315, 1798522198315);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-9953', 'c5403b87c5f9b9a6', 'deepseek', 'sample-epic-9953.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 41, 1798521599457, 1798522199457);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-c547.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-9953.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798521597694, 'epic_created', 'sample-epic-c547', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798521597696, 'epic_active', 'sample-epic-c547', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-c547"}');
INSERT OR REPLACE INTO events VALUES (3, 1798521597696, 'tasks_added', 'sample-epic-c547', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798521597808, 'check_ran', 'sample-epic-c547', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (5, 1798521597864, 'attempt_started', 'sample-epic-c547', 'sample-epic-c547.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798521598029, 'session_start', NULL, 'sample-epic-c547.done', 'c4e18ea6-0ad4-4908-8ce1-aa3a55c4e7b7', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-c547/sample-epic-c547-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798521598034, 'agent_started', 'sample-epic-c547', 'sample-epic-c547.done', 'c4e18ea6-0ad4-4908-8ce1-aa3a55c4e7b7', '{"provider":"deepseek","duration_ms":170}');
INSERT OR REPLACE INTO events VALUES (8, 1798521598253, 'check_ran', 'sample-epic-c547', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":3}');
INSERT OR REPLACE INTO events VALUES (9, 1798521598315, 'review_done', 'sample-epic-c547', 'sample-epic-c547.done', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":42}');
INSERT OR REPLACE INTO events VALUES (10, 1798521598317, 'task_verified', 'sample-epic-c547', 'sample-epic-c547.done', NULL, '{"prefetch_hit":false,"waited_ms":105,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (11, 1798521598441, 'attempt_ended', 'sample-epic-c547', 'sample-epic-c547.done', 'c4e18ea6-0ad4-4908-8ce1-aa3a55c4e7b7', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":348}');
INSERT OR REPLACE INTO events VALUES (12, 1798521598444, 'task_landed', 'sample-epic-c547', 'sample-epic-c547.done', NULL, '{"commit":"0b0107706edeb980d2b666e290ed7eb894633fe2","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (13, 1798521598599, 'epic_complete', 'sample-epic-c547', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-c547"}');
INSERT OR REPLACE INTO events VALUES (14, 1798521598794, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"5e832060a70d","source":"user"}');
INSERT OR REPLACE INTO events VALUES (15, 1798521598852, 'epic_created', 'sample-epic-9953', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (16, 1798521598855, 'epic_active', 'sample-epic-9953', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-9953"}');
INSERT OR REPLACE INTO events VALUES (17, 1798521598857, 'tasks_added', 'sample-epic-9953', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (18, 1798521598952, 'check_ran', 'sample-epic-9953', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":4}');
INSERT OR REPLACE INTO events VALUES (19, 1798521599014, 'attempt_started', 'sample-epic-9953', 'sample-epic-9953.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (20, 1798521599154, 'session_start', NULL, 'sample-epic-9953.first', '565b6a94-c75f-480f-b6e0-aa204e4ece85', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-9953/sample-epic-9953-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (21, 1798521599159, 'agent_started', 'sample-epic-9953', 'sample-epic-9953.first', '565b6a94-c75f-480f-b6e0-aa204e4ece85', '{"provider":"deepseek","duration_ms":145}');
INSERT OR REPLACE INTO events VALUES (22, 1798521599396, 'check_ran', 'sample-epic-9953', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":2}');
INSERT OR REPLACE INTO events VALUES (23, 1798521599457, 'review_done', 'sample-epic-9953', 'sample-epic-9953.first', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":41}');
INSERT OR REPLACE INTO events VALUES (24, 1798521599459, 'task_verified', 'sample-epic-9953', 'sample-epic-9953.first', NULL, '{"prefetch_hit":false,"waited_ms":113,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (25, 1798521599570, 'attempt_ended', 'sample-epic-9953', 'sample-epic-9953.first', '565b6a94-c75f-480f-b6e0-aa204e4ece85', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":332}');
INSERT OR REPLACE INTO events VALUES (26, 1798521599572, 'task_landed', 'sample-epic-9953', 'sample-epic-9953.first', NULL, '{"commit":"57c9394e902abaaf09a56e5c78c05983468e5849","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (27, 1798521599622, 'attempt_started', 'sample-epic-9953', 'sample-epic-9953.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (28, 1798521599798, 'session_start', NULL, 'sample-epic-9953.half', '43ab5265-343d-4dc7-9730-394a271d5663', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-9953/sample-epic-9953-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (29, 1798521599803, 'agent_started', 'sample-epic-9953', 'sample-epic-9953.half', '43ab5265-343d-4dc7-9730-394a271d5663', '{"provider":"deepseek","duration_ms":181}');
INSERT OR REPLACE INTO events VALUES (30, 1798521599881, 'task_told', 'sample-epic-9953', 'sample-epic-9953.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (31, 1798521599933, 'epic_paused', 'sample-epic-9953', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-9953"}');
INSERT OR REPLACE INTO events VALUES (32, 1798521600026, 'worker_reaped', 'sample-epic-9953', 'sample-epic-9953.half', NULL, '{"worker":"8aa76b498704","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (33, 1798521600027, 'attempt_ended', 'sample-epic-9953', 'sample-epic-9953.half', '43ab5265-343d-4dc7-9730-394a271d5663', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":404}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 3, 0.496);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"0.5"}', 2, 0.67999999999999994);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"0.5"}', 1, 0.404);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 4, 0.012);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 2, 0.083);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-c547:complete:1798521598599', 'epic_finished', 'sample-epic-c547 is complete, on hekate/sample-epic-c547', 'hekate merge sample-epic-c547', 'sample-epic-c547', NULL, NULL, 1798607998599, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:c4e18ea6-0ad4-4908-8ce1-aa3a55c4e7b7:task_id', '"sample-epic-c547.done"', 1798607998011, 1798521598011000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798521598443,2,"feature",0,0,1,1,348,0.00084],[1798521599571,2,"feature",0,0,1,1,332,0.00084]]', 1806297599571, 1798521599572000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:4da37e17bcbdad8b:5e832060a70d', '{"id":"5e832060a70d","root":"4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798521598794,"fadesAt":1799126398794,"hits":0,"helps":0}', 1830057598795, 1798521598795000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:565b6a94-c75f-480f-b6e0-aa204e4ece85:task_id', '"sample-epic-9953.first"', 1798607999141, 1798521599141000, 0);
INSERT OR REPLACE INTO ownValues VALUES ('session:43ab5265-343d-4dc7-9730-394a271d5663:task_id', '"sample-epic-9953.half"', 1798607999786, 1798521599787000, 0);
INSERT OR REPLACE INTO redisLink VALUES ('8A0C52FA9204C33AB3BDBA056E6E6784', NULL, 0, NULL, 0, 0);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, '5e832060a70d', '4da37e17bcbdad8b7d1e19efd7f54ccb07b2a71f', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798521598794, 1799126398794, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.00174, 2);
