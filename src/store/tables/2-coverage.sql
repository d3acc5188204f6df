-- Whether the check's tests see the task's source files; null while that is unproven. JSON: those that they do not.
ALTER TABLE tasks ADD COLUMN covered INTEGER;
ALTER TABLE tasks ADD COLUMN unseenFiles TEXT NOT NULL DEFAULT '[]';
