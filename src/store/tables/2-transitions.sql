-- Facts that format 1 kept only in the wording of a text.
ALTER TABLE tasks ADD COLUMN byBeads INTEGER NOT NULL DEFAULT 0;
UPDATE tasks SET byBeads = 1 WHERE state IN ('asking', 'skipped') AND reason GLOB 'Beads: *';

ALTER TABLE attempts ADD COLUMN unexplained INTEGER NOT NULL DEFAULT 0;
UPDATE attempts SET unexplained = 1 WHERE detail IN ('its runner died', 'its runner froze');

ALTER TABLE news ADD COLUMN taskId TEXT;
UPDATE news SET taskId = (SELECT id FROM tasks WHERE epicId = news.epicId AND instr(news.text, 'Task ' || id || ' ') = 1);

ALTER TABLE beadsSyncs ADD COLUMN note TEXT;
UPDATE beadsSyncs SET note = (
  SELECT value FROM epics, json_each(notes) WHERE epics.id = epicId AND value GLOB 'Beads is behind*'
);

ALTER TABLE beadsLinks ADD COLUMN closedByAgent INTEGER NOT NULL DEFAULT 0;
