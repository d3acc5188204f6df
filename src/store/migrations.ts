import coverage from "./tables/2-coverage.sql" with { type: "text" };
import flags from "./tables/2-flags.sql" with { type: "text" };
import handIn from "./tables/2-hand-in.sql" with { type: "text" };
import limits from "./tables/2-limits.sql" with { type: "text" };
import models from "./tables/2-models.sql" with { type: "text" };
import questions from "./tables/2-questions.sql" with { type: "text" };
import queue from "./tables/2-queue.sql" with { type: "text" };
import revisions from "./tables/2-revisions.sql" with { type: "text" };
import runtimes from "./tables/2-runtimes.sql" with { type: "text" };
import transitions from "./tables/2-transitions.sql" with { type: "text" };
import verdicts from "./tables/2-verdicts.sql" with { type: "text" };
import changedBlockers from "./tables/3-beads.sql" with { type: "text" };
import remote from "./tables/3-remote.sql" with { type: "text" };
import beads from "./tables/beads.sql" with { type: "text" };
import epics from "./tables/epics.sql" with { type: "text" };
import events from "./tables/events.sql" with { type: "text" };
import lessons from "./tables/lessons.sql" with { type: "text" };
import providers from "./tables/providers.sql" with { type: "text" };
import reviews from "./tables/reviews.sql" with { type: "text" };
import routing from "./tables/routing.sql" with { type: "text" };
import shared from "./tables/shared.sql" with { type: "text" };
import shortcuts from "./tables/shortcuts.sql" with { type: "text" };

/**
 * Entry N takes a database from version N to N + 1. A released entry is never edited, and a new one only adds
 * (tables, indexes, columns with defaults), so that an older runner can finish after an upgrade.
 */
export const MIGRATIONS: string[] = [
  [epics, providers, routing, reviews, shortcuts, events, shared, lessons, beads].join("\n"),
  [transitions, queue, revisions, handIn, flags, limits, coverage, models, questions, runtimes, verdicts].join("\n"),
  [remote, changedBlockers].join("\n"),
];
