-- What a task's last hand-in said, beside its note and its subject.
ALTER TABLE tasks ADD COLUMN commitBody TEXT;
ALTER TABLE tasks ADD COLUMN alreadyDone INTEGER NOT NULL DEFAULT 0;

-- What the agent had asked, where a message is the user's answer.
ALTER TABLE messages ADD COLUMN question TEXT;

ALTER TABLE tasks ADD COLUMN trailers TEXT NOT NULL DEFAULT '[]';
ALTER TABLE tasks ADD COLUMN commitMessage TEXT;
ALTER TABLE tasks ADD COLUMN edited INTEGER NOT NULL DEFAULT 1;
