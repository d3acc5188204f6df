-- What the planner asks and waits for, and its earlier questions with the user's answers.
ALTER TABLE epics ADD COLUMN question TEXT;
ALTER TABLE epics ADD COLUMN answers TEXT NOT NULL DEFAULT '';
-- A JSON list of what the planner chose without being told.
ALTER TABLE epics ADD COLUMN assumptions TEXT NOT NULL DEFAULT '[]';

-- The landed task whose conversation this one goes on with.
ALTER TABLE tasks ADD COLUMN follows TEXT;
