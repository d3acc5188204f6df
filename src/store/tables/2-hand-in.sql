-- What a task's last hand-in said, beside its note and its subject.
ALTER TABLE tasks ADD COLUMN commitBody TEXT;
ALTER TABLE tasks ADD COLUMN alreadyDone INTEGER NOT NULL DEFAULT 0;

-- What the agent had asked, where a message is the user's answer.
ALTER TABLE messages ADD COLUMN question TEXT;
