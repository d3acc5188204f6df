-- JSON. src/beads-sync/sync-state.ts explains it.
ALTER TABLE beadsLinks ADD COLUMN changedBlockers TEXT NOT NULL DEFAULT '[]';
