-- The provider reported no token counts for some of this prompt's replies, so Hekate estimated them.
ALTER TABLE usage ADD COLUMN estimated INTEGER NOT NULL DEFAULT 0;

-- The most that flat-rate plans may cover, in USD at API prices.
ALTER TABLE epics ADD COLUMN flatRateBudget REAL;

-- The task's work as this attempt left it.
ALTER TABLE attempts ADD COLUMN base TEXT;
ALTER TABLE attempts ADD COLUMN tree TEXT;
