-- The runtime that has the task's conversation. No other can resume it.
ALTER TABLE tasks ADD COLUMN sessionRuntime TEXT NOT NULL DEFAULT 'claude';
