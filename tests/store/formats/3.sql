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
INSERT OR REPLACE INTO epics VALUES ('sample-epic-3973', 'Sample epic', '', '', '541fe35326a5888d', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '308cfff835b48a97d9264e3837fac4b47622708b', 'main', 'hekate/sample-epic-3973', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798532242721, 1798532242726, 1798532245207, '[]', 200.0, NULL, '', '[]', NULL, NULL, NULL, NULL, NULL);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-b5d5', 'Sample epic', '', '', 'f510b76273849624', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '308cfff835b48a97d9264e3837fac4b47622708b', 'main', 'hekate/sample-epic-b5d5', 0, 'paused', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 1, 0, 1798532245961, 1798532245972, NULL, '[]', 200.0, NULL, '', '[]', NULL, NULL, NULL, NULL, NULL);
INSERT OR REPLACE INTO epics VALUES ('sample-epic-e7a4', 'Sample epic', '', '', '3fba297c209bf84d', '{SANDBOX}/repo', '{SANDBOX}/repo/.git', '308cfff835b48a97d9264e3837fac4b47622708b', 'main', 'hekate/sample-epic-e7a4', 0, 'complete', '', '{"setupSteps":[],"shareSetup":"installs","checks":[{"run":"true","paths":[],"timeout":1800000}],"timeout":1800000,"exclusive":false,"copy":[],"env":{},"generated":[]}', '["deepseek","glm","claude"]', '{PATH}', 'green', 0, 0, NULL, NULL, NULL, NULL, NULL, '[]', '[]', 0, NULL, NULL, 0, 1, 1798532255023, 1798532255028, 1798532259797, '[]', 200.0, NULL, '', '[]', 'box', 'box', NULL, NULL, NULL);
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-3973.done', 'sample-epic-3973', 'done', 0, 'plan', 'Do done', 'The whole description of done.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as f13ada14', NULL, 'deepseek', NULL, 0, 0, 0, 'adbb78fb-0b9f-4a91-b8b5-b907b6f0d69c', NULL, 0, '308cfff835b48a97d9264e3837fac4b47622708b', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', NULL, NULL, 0, 'Wrote done.txt.', NULL, NULL, 1798532244309, 'f13ada1470dc96afb1557631b10009ef74b69325', 1, '[]', 1798532242727, 1798532244704, 0, '[]', '["done.txt"]', NULL, 0, '[]', 'Do done

Wrote done.txt.

Hekate-Task: sample-epic-3973.done
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-b5d5.first', 'sample-epic-b5d5', 'first', 0, 'plan', 'Do first', 'The whole description of first.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 455ff13f', NULL, 'deepseek', NULL, 0, 0, 0, '8d1937b7-ef03-40d4-b2af-995d63caf298', NULL, 0, '308cfff835b48a97d9264e3837fac4b47622708b', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', NULL, NULL, 0, 'Wrote first.txt.', NULL, NULL, 1798532248697, '455ff13fba518b41e2b2a4d58e235b3d11e4f70b', 1, '[]', 1798532245973, 1798532249370, 0, '[]', '["first.txt"]', NULL, 0, '[]', 'Do first

Wrote first.txt.

Hekate-Task: sample-epic-b5d5.first
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-b5d5.half', 'sample-epic-b5d5', 'half', 1, 'plan', 'Do half', 'The whole description of half.', 2, 'feature', '[]', '[]', '["sample-epic-b5d5.first"]', 2, NULL, NULL, 'ready', 'stopped; its work is saved', NULL, 'deepseek', NULL, 0, 0, 0, '75b98dc5-21e0-4886-a9ef-82bed0129046', NULL, 0, '455ff13fba518b41e2b2a4d58e235b3d11e4f70b', '4221b04763e441ba3b22007376ccf79855517b13', NULL, '{SANDBOX}/hekate/worktrees/sample-epic-b5d5/sample-epic-b5d5-work-1', 1, '', NULL, NULL, NULL, NULL, 0, '[]', 1798532245973, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-b5d5.last', 'sample-epic-b5d5', 'last', 2, 'plan', 'Do last', 'The whole description of last.', 2, 'feature', '[]', '[]', '["sample-epic-b5d5.half"]', 2, NULL, NULL, 'ready', 'waiting for half', NULL, NULL, NULL, 0, 0, 0, NULL, NULL, 0, NULL, NULL, NULL, NULL, 0, '', NULL, NULL, NULL, NULL, 0, '[]', 1798532245973, NULL, 0, '[]', '[]', NULL, 0, '[]', NULL, 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO tasks VALUES ('sample-epic-e7a4.elsewhere', 'sample-epic-e7a4', 'elsewhere', 0, 'plan', 'Do elsewhere', 'The whole description of elsewhere.', 2, 'feature', '[]', '[]', '[]', 2, NULL, NULL, 'landed', 'landed as 627f0487', NULL, 'deepseek', NULL, 0, 0, 0, '30fb8a69-07c1-4898-b2ca-5092dc8eccf5', NULL, 0, '308cfff835b48a97d9264e3837fac4b47622708b', '2ebf6c95f80e86cdaad822ec81747eb8b0b6388f', NULL, NULL, 0, 'Wrote elsewhere.txt.', NULL, NULL, 1798532258623, '627f0487fde85f7071b660aaff167d3e6d45430d', 1, '[]', 1798532255031, 1798532259098, 0, '[]', '["elsewhere.txt"]', NULL, 0, '[]', 'Do elsewhere

Wrote elsewhere.txt.

Hekate-Task: sample-epic-e7a4.elsewhere
Hekate-Provider: deepseek
Hekate-Model: deepseek-flash
', 1, NULL, '[]', 0, NULL, 'claude');
INSERT OR REPLACE INTO attempts VALUES ('fcb9d940aefc', 'sample-epic-3973.done', 'deepseek', 'deepseek-flash', 'adbb78fb-0b9f-4a91-b8b5-b907b6f0d69c', 'landed', '', 1798532243167, 1798532243515, 1798532243961, 0, '308cfff835b48a97d9264e3837fac4b47622708b', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 0);
INSERT OR REPLACE INTO attempts VALUES ('d2ba0cf343b5', 'sample-epic-b5d5.first', 'deepseek', 'deepseek-flash', '8d1937b7-ef03-40d4-b2af-995d63caf298', 'landed', '', 1798532246733, 1798532247240, 1798532248315, 0, '308cfff835b48a97d9264e3837fac4b47622708b', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 0);
INSERT OR REPLACE INTO attempts VALUES ('8523cb8615a2', 'sample-epic-b5d5.half', 'deepseek', 'deepseek-flash', '75b98dc5-21e0-4886-a9ef-82bed0129046', 'stopped', '', 1798532249580, 1798532250340, 1798532253116, 0, '455ff13fba518b41e2b2a4d58e235b3d11e4f70b', '4221b04763e441ba3b22007376ccf79855517b13', 0);
INSERT OR REPLACE INTO attempts VALUES ('bf6636814db1', 'sample-epic-e7a4.elsewhere', 'deepseek', 'deepseek-flash', '30fb8a69-07c1-4898-b2ca-5092dc8eccf5', 'landed', '', 1798532257028, 1798532257601, 1798532258370, 0, '308cfff835b48a97d9264e3837fac4b47622708b', '2ebf6c95f80e86cdaad822ec81747eb8b0b6388f', 0);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-3973', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 35, 1798532243037, NULL, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-3973', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', 'true', 1, '', 30, 1798532244078, NULL, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-b5d5', '34feee7dcab490d4a15339f941cc5906185ea41b', 'true', 1, '', 37, 1798532246461, NULL, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-b5d5', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', 'true', 1, '', 18, 1798532248344, NULL, NULL);
INSERT OR REPLACE INTO checks VALUES ('sample-epic-b5d5', '4221b04763e441ba3b22007376ccf79855517b13', 'true', 1, '', 42, 1798532251057, NULL, NULL);
INSERT OR REPLACE INTO messages VALUES (1, 'sample-epic-b5d5.last', 'Keep it short.', NULL, NULL);
INSERT OR REPLACE INTO news VALUES (1, 'sample-epic-3973', 'Epic sample-epic-3973 is complete, on the branch hekate/sample-epic-3973. See it with `hekate diff sample-epic-3973`, and take it with `hekate merge sample-epic-3973`.', NULL);
INSERT OR REPLACE INTO news VALUES (2, 'sample-epic-e7a4', 'Epic sample-epic-e7a4 is complete, on the branch hekate/sample-epic-e7a4. See it with `hekate diff sample-epic-e7a4`, and take it with `hekate merge sample-epic-e7a4`.', NULL);
INSERT OR REPLACE INTO usage VALUES (1, 'deepseek', 'agent', 'sample-epic-3973', 'sample-epic-3973.done', 'fcb9d940aefc', 'adbb78fb-0b9f-4a91-b8b5-b907b6f0d69c', 0, 1798532243315, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (2, 'deepseek', 'reviewer', 'sample-epic-3973', 'sample-epic-3973.done', NULL, '096b1fbc-9038-4c55-a311-874473d5b5e5', 0, 1798532244128, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (3, 'deepseek', 'agent', 'sample-epic-b5d5', 'sample-epic-b5d5.first', 'd2ba0cf343b5', '8d1937b7-ef03-40d4-b2af-995d63caf298', 0, 1798532247007, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (4, 'deepseek', 'reviewer', 'sample-epic-b5d5', 'sample-epic-b5d5.first', NULL, '4f0c29d4-d922-41a8-b250-90c8b48ad63f', 0, 1798532248441, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (5, 'deepseek', 'agent', 'sample-epic-b5d5', 'sample-epic-b5d5.half', '8523cb8615a2', '75b98dc5-21e0-4886-a9ef-82bed0129046', 0, 1798532250063, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (6, 'deepseek', 'reviewer', 'sample-epic-b5d5', 'sample-epic-b5d5.half', NULL, 'edd2118e-1081-4c82-97e2-c8003a35c4fd', 0, 1798532251111, 1, 1000, 0, 0, 100, 0.00042, 0.006, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO usage VALUES (7, 'deepseek', 'agent', 'sample-epic-e7a4', 'sample-epic-e7a4.elsewhere', 'bf6636814db1', '30fb8a69-07c1-4898-b2ca-5092dc8eccf5', 0, 1798532257325, 2, 2000, 0, 0, 200, 0.00084, 0.012, 0, 'deepseek-flash', NULL);
INSERT OR REPLACE INTO results VALUES (1, 1798532244707, 'deepseek', 2, 'feature', 0, 0, 1, 1, 794, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO results VALUES (2, 1798532249376, 'deepseek', 2, 'feature', 0, 0, 1, 1, 1582, 0.00084, 'deepseek-flash', 0);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-3973', '80b6ca301a88f5a7', 'deepseek', 'sample-epic-3973.done', 'cb21fbc45a69b81c5ab260c33195ae995f4e78cf', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 177, 1798532244305, 1798532844305);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-b5d5', '3c22e48ac4c3af09', 'deepseek', 'sample-epic-b5d5.first', '400241bf7fe2e8eb6959fda50e454c7424e8ec83', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 258, 1798532248695, 1798532848695);
INSERT OR REPLACE INTO reviews VALUES ('sample-epic-b5d5', 'ecf29325ef5e711a', 'deepseek', 'sample-epic-b5d5.half', '4221b04763e441ba3b22007376ccf79855517b13', '{"verdict":"pass","confidence":1,"findings":[]}', '', 0, 0, 368, 1798532251479, 1798532851479);
INSERT OR REPLACE INTO firstOpinions VALUES (1, 'sample-epic-3973.done', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO firstOpinions VALUES (2, 'sample-epic-b5d5.first', 'deepseek deepseek-flash', 'feature 1-4', 1);
INSERT OR REPLACE INTO events VALUES (1, 1798532242724, 'epic_created', 'sample-epic-3973', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (2, 1798532242727, 'epic_active', 'sample-epic-3973', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-3973"}');
INSERT OR REPLACE INTO events VALUES (3, 1798532242728, 'tasks_added', 'sample-epic-3973', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (4, 1798532243037, 'check_ran', 'sample-epic-3973', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":35}');
INSERT OR REPLACE INTO events VALUES (5, 1798532243168, 'attempt_started', 'sample-epic-3973', 'sample-epic-3973.done', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (6, 1798532243442, 'session_start', NULL, 'sample-epic-3973.done', 'adbb78fb-0b9f-4a91-b8b5-b907b6f0d69c', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-3973/sample-epic-3973-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (7, 1798532243515, 'agent_started', 'sample-epic-3973', 'sample-epic-3973.done', 'adbb78fb-0b9f-4a91-b8b5-b907b6f0d69c', '{"provider":"deepseek","duration_ms":348}');
INSERT OR REPLACE INTO events VALUES (8, 1798532244079, 'check_ran', 'sample-epic-3973', NULL, NULL, '{"tree":"cb21fbc45a69b81c5ab260c33195ae995f4e78cf","command":"true","passed":true,"duration_ms":30}');
INSERT OR REPLACE INTO events VALUES (9, 1798532244236, 'session_start', NULL, NULL, '096b1fbc-9038-4c55-a311-874473d5b5e5', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/fcb9d940aefc","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (10, 1798532244305, 'review_done', 'sample-epic-3973', 'sample-epic-3973.done', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":177}');
INSERT OR REPLACE INTO events VALUES (11, 1798532244309, 'task_verified', 'sample-epic-3973', 'sample-epic-3973.done', NULL, '{"prefetch_hit":false,"waited_ms":348,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (12, 1798532244705, 'attempt_ended', 'sample-epic-3973', 'sample-epic-3973.done', 'adbb78fb-0b9f-4a91-b8b5-b907b6f0d69c', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":794}');
INSERT OR REPLACE INTO events VALUES (13, 1798532244707, 'task_landed', 'sample-epic-3973', 'sample-epic-3973.done', NULL, '{"commit":"f13ada1470dc96afb1557631b10009ef74b69325","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (14, 1798532245207, 'epic_complete', 'sample-epic-3973', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-3973"}');
INSERT OR REPLACE INTO events VALUES (15, 1798532245614, 'lesson_learned', NULL, NULL, NULL, '{"lesson":"75275fc76934","source":"user"}');
INSERT OR REPLACE INTO events VALUES (16, 1798532245962, 'epic_created', 'sample-epic-b5d5', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (17, 1798532245973, 'epic_active', 'sample-epic-b5d5', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-b5d5"}');
INSERT OR REPLACE INTO events VALUES (18, 1798532245973, 'tasks_added', 'sample-epic-b5d5', NULL, NULL, '{"count":3}');
INSERT OR REPLACE INTO events VALUES (19, 1798532246461, 'check_ran', 'sample-epic-b5d5', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":37}');
INSERT OR REPLACE INTO events VALUES (20, 1798532246734, 'attempt_started', 'sample-epic-b5d5', 'sample-epic-b5d5.first', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (21, 1798532247229, 'session_start', NULL, 'sample-epic-b5d5.first', '8d1937b7-ef03-40d4-b2af-995d63caf298', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-b5d5/sample-epic-b5d5-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (22, 1798532247241, 'agent_started', 'sample-epic-b5d5', 'sample-epic-b5d5.first', '8d1937b7-ef03-40d4-b2af-995d63caf298', '{"provider":"deepseek","duration_ms":508}');
INSERT OR REPLACE INTO events VALUES (23, 1798532248012, 'prefetch_started', 'sample-epic-b5d5', 'sample-epic-b5d5.first', NULL, '{}');
INSERT OR REPLACE INTO events VALUES (24, 1798532248344, 'check_ran', 'sample-epic-b5d5', NULL, NULL, '{"tree":"400241bf7fe2e8eb6959fda50e454c7424e8ec83","command":"true","passed":true,"duration_ms":18}');
INSERT OR REPLACE INTO events VALUES (25, 1798532248620, 'session_start', NULL, NULL, '4f0c29d4-d922-41a8-b250-90c8b48ad63f', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/d2ba0cf343b5","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (26, 1798532248695, 'review_done', 'sample-epic-b5d5', 'sample-epic-b5d5.first', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":258}');
INSERT OR REPLACE INTO events VALUES (27, 1798532248696, 'task_verified', 'sample-epic-b5d5', 'sample-epic-b5d5.first', NULL, '{"prefetch_hit":false,"waited_ms":381,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (28, 1798532249375, 'attempt_ended', 'sample-epic-b5d5', 'sample-epic-b5d5.first', '8d1937b7-ef03-40d4-b2af-995d63caf298', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":1582}');
INSERT OR REPLACE INTO events VALUES (29, 1798532249378, 'task_landed', 'sample-epic-b5d5', 'sample-epic-b5d5.first', NULL, '{"commit":"455ff13fba518b41e2b2a4d58e235b3d11e4f70b","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (30, 1798532249580, 'attempt_started', 'sample-epic-b5d5', 'sample-epic-b5d5.half', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (31, 1798532250316, 'session_start', NULL, 'sample-epic-b5d5.half', '75b98dc5-21e0-4886-a9ef-82bed0129046', '{"role":"agent","cwd":"{SANDBOX}/hekate/worktrees/sample-epic-b5d5/sample-epic-b5d5-work-1","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (32, 1798532250341, 'agent_started', 'sample-epic-b5d5', 'sample-epic-b5d5.half', '75b98dc5-21e0-4886-a9ef-82bed0129046', '{"provider":"deepseek","duration_ms":761}');
INSERT OR REPLACE INTO events VALUES (33, 1798532250891, 'prefetch_started', 'sample-epic-b5d5', 'sample-epic-b5d5.half', NULL, '{}');
INSERT OR REPLACE INTO events VALUES (34, 1798532251057, 'check_ran', 'sample-epic-b5d5', NULL, NULL, '{"tree":"4221b04763e441ba3b22007376ccf79855517b13","command":"true","passed":true,"duration_ms":42}');
INSERT OR REPLACE INTO events VALUES (35, 1798532251195, 'task_told', 'sample-epic-b5d5', 'sample-epic-b5d5.last', NULL, '{"text":"Keep it short."}');
INSERT OR REPLACE INTO events VALUES (36, 1798532251313, 'session_start', NULL, NULL, 'edd2118e-1081-4c82-97e2-c8003a35c4fd', '{"role":"reviewer","cwd":"{SANDBOX}/hekate/workers/8523cb8615a2","source":"startup"}');
INSERT OR REPLACE INTO events VALUES (37, 1798532251479, 'review_done', 'sample-epic-b5d5', 'sample-epic-b5d5.half', NULL, '{"provider":"deepseek","model":"deepseek-flash","verdict":"pass","confidence":1,"findings":[],"duration_ms":368}');
INSERT OR REPLACE INTO events VALUES (38, 1798532252605, 'epic_paused', 'sample-epic-b5d5', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-b5d5"}');
INSERT OR REPLACE INTO events VALUES (39, 1798532253115, 'worker_reaped', 'sample-epic-b5d5', 'sample-epic-b5d5.half', NULL, '{"worker":"8523cb8615a2","role":"runner","cause":"unwanted","reason":"its runner was stopped"}');
INSERT OR REPLACE INTO events VALUES (40, 1798532253116, 'attempt_ended', 'sample-epic-b5d5', 'sample-epic-b5d5.half', '75b98dc5-21e0-4886-a9ef-82bed0129046', '{"complexity":2,"provider":"deepseek","outcome":"stopped","detail":"","duration_ms":3536}');
INSERT OR REPLACE INTO events VALUES (41, 1798532255023, 'epic_created', 'sample-epic-e7a4', NULL, NULL, '{"title":"Sample epic","repo":"{SANDBOX}/repo"}');
INSERT OR REPLACE INTO events VALUES (42, 1798532255030, 'epic_active', 'sample-epic-e7a4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-e7a4"}');
INSERT OR REPLACE INTO events VALUES (43, 1798532255036, 'tasks_added', 'sample-epic-e7a4', NULL, NULL, '{"count":1}');
INSERT OR REPLACE INTO events VALUES (44, 1798532255781, 'epic_granted', 'sample-epic-e7a4', NULL, NULL, '{"worker":"box"}');
INSERT OR REPLACE INTO events VALUES (45, 1798532256234, 'epic_accepted', 'sample-epic-e7a4', NULL, NULL, '{"worker":"box","from":"host"}');
INSERT OR REPLACE INTO events VALUES (46, 1798532256700, 'check_ran', 'sample-epic-e7a4', NULL, NULL, '{"tree":"34feee7dcab490d4a15339f941cc5906185ea41b","command":"true","passed":true,"duration_ms":52}');
INSERT OR REPLACE INTO events VALUES (47, 1798532257035, 'attempt_started', 'sample-epic-e7a4', 'sample-epic-e7a4.elsewhere', NULL, '{"provider":"deepseek","model":"deepseek-flash"}');
INSERT OR REPLACE INTO events VALUES (48, 1798532257601, 'agent_started', 'sample-epic-e7a4', 'sample-epic-e7a4.elsewhere', '30fb8a69-07c1-4898-b2ca-5092dc8eccf5', '{"provider":"deepseek","duration_ms":573}');
INSERT OR REPLACE INTO events VALUES (49, 1798532258551, 'check_ran', 'sample-epic-e7a4', NULL, NULL, '{"tree":"2ebf6c95f80e86cdaad822ec81747eb8b0b6388f","command":"true","passed":true,"duration_ms":23}');
INSERT OR REPLACE INTO events VALUES (50, 1798532258623, 'task_verified', 'sample-epic-e7a4', 'sample-epic-e7a4.elsewhere', NULL, '{"prefetch_hit":false,"waited_ms":253,"saved_ms":0}');
INSERT OR REPLACE INTO events VALUES (51, 1798532259102, 'attempt_ended', 'sample-epic-e7a4', 'sample-epic-e7a4.elsewhere', '30fb8a69-07c1-4898-b2ca-5092dc8eccf5', '{"complexity":2,"provider":"deepseek","outcome":"landed","detail":"","duration_ms":1342}');
INSERT OR REPLACE INTO events VALUES (52, 1798532259105, 'task_landed', 'sample-epic-e7a4', 'sample-epic-e7a4.elsewhere', NULL, '{"commit":"627f0487fde85f7071b660aaff167d3e6d45430d","checked":true,"provider":"deepseek"}');
INSERT OR REPLACE INTO events VALUES (53, 1798532259798, 'epic_complete', 'sample-epic-e7a4', NULL, NULL, '{"reason":"","branch":"hekate/sample-epic-e7a4"}');
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"0.5"}', 1, 0.348);
INSERT OR REPLACE INTO tallies VALUES ('agent_started', '{"provider":"deepseek","le":"1"}', 2, 1.2690000000000001);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"1"}', 1, 0.794);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"landed","le":"2.5"}', 1, 1.582);
INSERT OR REPLACE INTO tallies VALUES ('attempt_ended', '{"provider":"deepseek","complexity":"2","outcome":"stopped","le":"5"}', 1, 3.536);
INSERT OR REPLACE INTO tallies VALUES ('check_ran', '{"passed":"true","le":"0.5"}', 5, 0.162);
INSERT OR REPLACE INTO tallies VALUES ('epic_complete', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('lesson_learned', '{}', 1, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('prefetch_started', '{}', 2, 0.0);
INSERT OR REPLACE INTO tallies VALUES ('review_done', '{"provider":"deepseek","verdict":"pass","le":"0.5"}', 3, 0.80299999999999994);
INSERT OR REPLACE INTO tallies VALUES ('task_verified', '{"prefetch_hit":"false"}', 2, 0.0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-3973:complete:1798532245207', 'epic_finished', 'sample-epic-3973 is complete, on hekate/sample-epic-3973', 'hekate merge sample-epic-3973', 'sample-epic-3973', NULL, NULL, 1798618645207, 0);
INSERT OR REPLACE INTO alerts VALUES ('epic_finished:sample-epic-e7a4:complete:1798532259797', 'epic_finished', 'sample-epic-e7a4 is complete, on hekate/sample-epic-e7a4', 'hekate merge sample-epic-e7a4', 'sample-epic-e7a4', NULL, NULL, 1798618659797, 0);
INSERT OR REPLACE INTO ownValues VALUES ('epic:sample-epic-3973', '{"id":"sample-epic-3973","title":"Sample epic","branch":"hekate/sample-epic-3973","status":"complete","host":"host","tasks":[{"id":"sample-epic-3973.done","title":"Do done","status":"complete","provider":"deepseek"}]}', 1799137045293, 1798532245293000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('agent:sample-epic-3973.done', '{"task":"sample-epic-3973.done","provider":"deepseek","host":"host","heartbeat_at":"2026-12-29T08:17:23.852Z"}', 1798532273852, 1798532243852000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('session:adbb78fb-0b9f-4a91-b8b5-b907b6f0d69c:task_id', '"sample-epic-3973.done"', 1798618643394, 1798532243394000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('routing:deepseek', '[[1798532244707,2,"feature",0,0,1,1,794,0.00084],[1798532249376,2,"feature",0,0,1,1,1582,0.00084]]', 1806308249376, 1798532249378000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('lesson:308cfff835b48a97:75275fc76934', '{"id":"75275fc76934","root":"308cfff835b48a97d9264e3837fac4b47622708b","origin":null,"source":"user","advice":"Run the migrations before the tests.","error":"","command":null,"task":null,"topic":"","learnedAt":1798532245613,"fadesAt":1799137045613,"hits":0,"helps":0}', 1830068245618, 1798532245618000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('epic:sample-epic-b5d5', '{"id":"sample-epic-b5d5","title":"Sample epic","branch":"hekate/sample-epic-b5d5","status":"paused","host":"host","tasks":[{"id":"sample-epic-b5d5.first","title":"Do first","status":"complete","provider":"deepseek"},{"id":"sample-epic-b5d5.half","title":"Do half","status":"pending","provider":"deepseek"},{"id":"sample-epic-b5d5.last","title":"Do last","status":"pending","provider":null}]}', 1799137053332, 1798532253332000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('agent:sample-epic-b5d5.first', '{"task":"sample-epic-b5d5.first","provider":"deepseek","host":"host","heartbeat_at":"2026-12-29T08:17:28.121Z"}', 1798532278121, 1798532248121000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('session:8d1937b7-ef03-40d4-b2af-995d63caf298:task_id', '"sample-epic-b5d5.first"', 1798618647162, 1798532247162000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('agent:sample-epic-b5d5.half', '{"task":"sample-epic-b5d5.half","provider":"deepseek","host":"host","heartbeat_at":"2026-12-29T08:17:32.602Z"}', 1798532282602, 1798532252602000, 1798532258177);
INSERT OR REPLACE INTO ownValues VALUES ('session:75b98dc5-21e0-4886-a9ef-82bed0129046:task_id', '"sample-epic-b5d5.half"', 1798618650244, 1798532250244000, 1798532258177);
INSERT OR REPLACE INTO peerValues VALUES ('epic:sample-epic-e7a4', '3ac4798f34cd4adb', '{"id":"sample-epic-e7a4","title":"Sample epic","branch":"hekate/sample-epic-e7a4","status":"active","host":"host","tasks":[{"id":"sample-epic-e7a4.elsewhere","title":"Do elsewhere","status":"in_progress","provider":"deepseek"}]}', 1799137057055);
INSERT OR REPLACE INTO peerValues VALUES ('session:30fb8a69-07c1-4898-b2ca-5092dc8eccf5:task_id', '3ac4798f34cd4adb', '"sample-epic-e7a4.elsewhere"', 1798618657507);
INSERT OR REPLACE INTO peerValues VALUES ('agent:sample-epic-e7a4.elsewhere', '3ac4798f34cd4adb', '{"task":"sample-epic-e7a4.elsewhere","provider":"deepseek","host":"host","heartbeat_at":"2026-12-29T08:17:38.050Z"}', 1798532288038);
INSERT OR REPLACE INTO peers VALUES ('3ac4798f34cd4adb', 1798532258050000);
INSERT OR REPLACE INTO redisLink VALUES ('6948B0B7A039DC6607D1BDD3071114F2', 'redis://127.0.0.1:39227', 1, NULL, 0, 1798532257993);
INSERT OR REPLACE INTO checkouts VALUES ('{SANDBOX}/repo', '308cfff835b48a97d9264e3837fac4b47622708b', NULL);
INSERT OR REPLACE INTO lessons VALUES (1, '75275fc76934', '308cfff835b48a97d9264e3837fac4b47622708b', NULL, 'user', 'Run the migrations before the tests.', '', NULL, NULL, NULL, '', 1798532245613, 1799137045613, 0, 0, 0, 0);
INSERT OR REPLACE INTO checkLoads VALUES ('{SANDBOX}/repo/.git', 'true', 0.0024820000000000003, 42);
INSERT OR REPLACE INTO attemptChecks VALUES (1, 'fcb9d940aefc', 'true', 1, 30, '', NULL, 1798532244080);
INSERT OR REPLACE INTO attemptChecks VALUES (2, 'd2ba0cf343b5', 'true', 1, 18, '', NULL, 1798532248349);
INSERT OR REPLACE INTO attemptChecks VALUES (3, 'bf6636814db1', 'true', 1, 23, '', NULL, 1798532258552);
INSERT OR REPLACE INTO grants VALUES ('sample-epic-e7a4', '3ac4798f34cd4adb', 1, 0, 1798532260976, 1798532260976, NULL, NULL, '61e9d5f0181bf6a5', 10, 'Epic sample-epic-e7a4 is complete, on the branch hekate/sample-epic-e7a4. See it with `hekate diff sample-epic-e7a4`, and take it with `hekate merge sample-epic-e7a4`.', '[]', '[["/box/repo/.git",".git"],["/box/repo","."],["/box/hekate","$HEKATE_HOME"],["/box/home","~"],["/box/tmp","$TMPDIR"]]', 1, 0);
