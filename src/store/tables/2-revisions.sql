-- JSON: what the user asked of `revise`, where that is work for certain tasks and no decision for all.
ALTER TABLE epics ADD COLUMN laterRequests TEXT NOT NULL DEFAULT '[]';
