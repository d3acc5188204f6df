ALTER TABLE usage ADD COLUMN model TEXT;
-- How much of a subscription's five-hour window this prompt was seen to use, from 0 to 1.
ALTER TABLE usage ADD COLUMN windowShare REAL;

-- A result of format 1 is for the model that its provider ran at the time.
ALTER TABLE results ADD COLUMN model TEXT;
UPDATE results SET model = (
  SELECT model FROM attempts WHERE provider = results.provider AND startedAt <= results.at ORDER BY startedAt DESC LIMIT 1
);

-- The task needs a model that takes at least this complexity, since a weaker one has failed it.
ALTER TABLE tasks ADD COLUMN leastLevel INTEGER NOT NULL DEFAULT 0;

-- Models that a plan lacks, or whose own limit is reached, while their provider works.
CREATE TABLE modelOutages (
  provider TEXT NOT NULL,
  model TEXT NOT NULL,
  reason TEXT NOT NULL,
  until INTEGER NOT NULL,
  PRIMARY KEY (provider, model)
);

-- The last reading of each subscription's five-hour window.
CREATE TABLE windowReadings (
  provider TEXT PRIMARY KEY,
  used REAL NOT NULL,
  resetsAt INTEGER NOT NULL,
  at INTEGER NOT NULL
);

-- Its provider had a stronger model than this one.
ALTER TABLE attempts ADD COLUMN onWeakerModel INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN onWeakerModel INTEGER NOT NULL DEFAULT 0;
