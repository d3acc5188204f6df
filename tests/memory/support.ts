import { configFrom } from "../../src/config/config.ts";
import { afterFailure, afterSuccess, atTaskStart, beforeCommand } from "../../src/memory/agent-events.ts";
import { addLesson } from "../../src/memory/lessons.ts";
import { importPeerLessons } from "../../src/memory/peers.ts";
import { listLessons } from "../../src/memory/recall.ts";
import { openDatabase } from "../../src/store/database.ts";

export const repository = { root: "a".repeat(40), origin: null };

export const missingModule = (name, folder = "/srv/one") =>
  `Exit code 1\nError: Cannot find module '${name}'\n    at Module._load (${folder}/main.js:${folder.length}:3)`;

/** One Hekate home in this process, whose agents all work on `repository`. */
export function createHome(name = "home") {
  const db = openDatabase({ path: ":memory:" });
  const settings = configFrom({}).memory;
  db.run("INSERT INTO checkouts VALUES ('/checkout', ?, NULL)", [repository.root]);
  return {
    db,
    name,
    add: (draft) => addLesson(db, settings, { repository, source: "review", ...draft }),
    lessons() {
      importPeerLessons(db);
      return listLessons(db, repository);
    },
    events: () => db.query("SELECT kind FROM events").values().flat(),
    /** What a sync through Redis does. */
    hearFrom(peer) {
      for (const { key, value, expiresAt } of peer.db.query("SELECT * FROM ownValues").all()) {
        db.run("REPLACE INTO peerValues VALUES (?, ?, ?, ?)", [key, peer.name, value, expiresAt]);
      }
    },
    agent(session, { checkout = "/checkout", task = undefined } = {}) {
      const worktree = `/trees/${session}`;
      const agent = { db, settings, session, task: `epic.${session}`, worktree, checkout, readTask: async () => task };
      return {
        starts: () => atTaskStart(agent),
        isAboutToRun: (command) => beforeCommand(agent, command),
        fails: (command, output) => afterFailure(agent, command, output),
        runs: (command, finished = true) => afterSuccess(agent, { command, finished }),
        edits: (file, from, to) => afterSuccess(agent, { file: `${worktree}/${file}`, edit: { from, to } }),
      };
    },
  };
}

/** Has an agent learn that `npm test` needs `npm install pg`. */
export async function teach(home, session = "teacher") {
  const agent = home.agent(session);
  await agent.fails("npm test", missingModule("pg"));
  await agent.runs("npm install pg");
  await agent.runs("npm test");
  return home.lessons()[0];
}
