import { randomBytes, timingSafeEqual } from "node:crypto";
import type { Config } from "../config/config.ts";
import { readLog } from "../reporting/log-reader.ts";
import { metricsText } from "../reporting/metrics.ts";
import type { Db } from "../store/database.ts";
import { badInput, codeOf, explain } from "../system/errors.ts";
import { redact } from "../system/redact.ts";
import { epicWithId } from "../tasks/epics.ts";
import { type Task, taskWithId } from "../tasks/tasks.ts";
import { taskDiff } from "./diff.ts";
import { overviewOf } from "./overview.ts";
import type { Page } from "./page.ts";
import { taskDetail } from "./task.ts";

type Sources = { db: Db; config: () => Config; page: Page };

const ADDRESS = "127.0.0.1";

/** Any other name is a site that has pointed its own DNS here. The port is free, for the sake of `ssh -L`. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

/** Serves until it is disposed of. Port 0 is any free one. */
export function serveDashboard(sources: Sources, port: number) {
  const token = randomBytes(16).toString("hex");
  const headers = {
    "content-security-policy": sources.page.policy,
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
  };

  async function fetch(request: Request): Promise<Response> {
    const response = await answer(sources, token, request).catch((error) => refuse(500, redact(explain(error))));
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    return response;
  }

  try {
    const server = Bun.serve({ hostname: ADDRESS, port, development: false, idleTimeout: 120, fetch });
    const origin = `http://${ADDRESS}:${server.port}`;
    return {
      url: `${origin}/?token=${token}`,
      metrics: `${origin}/metrics`,
      [Symbol.dispose]: () => server.stop(true),
    };
  } catch (error) {
    const why = { EADDRINUSE: "is in use", EACCES: "is not open to this user" }[codeOf(error) ?? ""];
    throw why ? badInput(`port ${port} ${why}`, "give another with --port, or leave that out for a free one") : error;
  }
}

const refuse = (status: number, reason: string, headers = {}) =>
  new Response(`${reason}\n`, { status, headers: { "content-type": "text/plain; charset=utf-8", ...headers } });

function isToken(given: string, token: string): boolean {
  return Buffer.byteLength(given) === token.length && timingSafeEqual(Buffer.from(given), Buffer.from(token));
}

async function answer({ db, config, page }: Sources, token: string, request: Request): Promise<Response> {
  if (!LOOPBACK_HOST.test(request.headers.get("host") ?? "")) {
    return refuse(403, "The dashboard answers only as 127.0.0.1 or localhost.");
  }
  if (request.method !== "GET" && request.method !== "HEAD") {
    return refuse(405, "The dashboard only reads.", { allow: "GET, HEAD" });
  }
  const { pathname, searchParams } = new URL(request.url);
  if (pathname === "/metrics") {
    const type = "text/plain; version=0.0.4; charset=utf-8";
    return new Response(await metricsText(db, config()), { headers: { "content-type": type } });
  }
  if (!isToken(searchParams.get("token") ?? "", token)) {
    return refuse(403, "Open the whole address that hekate dashboard printed. Its token is new each time it starts.");
  }

  const json = (document: unknown) => jsonWithEtag(request, JSON.stringify(document));
  const aboutTask = async (read: (task: Task) => unknown) => {
    const task = taskWithId(db, searchParams.get("id") ?? "");
    return task ? json(await read(task)) : refuse(404, "There is no such task.");
  };
  switch (pathname) {
    case "/":
      return new Response(page.html, { headers: { "content-type": "text/html; charset=utf-8" } });
    case "/api/overview": {
      const wanted = epicWithId(db, searchParams.get("epic") ?? "");
      return json(overviewOf(db, config(), wanted));
    }
    case "/api/task":
      return aboutTask((task) => taskDetail(db, task));
    case "/api/log":
      return aboutTask((task) => readLog(task.epicId, task.key));
    case "/api/diff":
      return aboutTask((task) => taskDiff(db, task));
    default:
      return refuse(404, "There is no such page.");
  }
}

function jsonWithEtag(request: Request, json: string): Response {
  const etag = `"${Bun.hash(json).toString(36)}"`;
  return request.headers.get("if-none-match") === etag
    ? new Response(null, { status: 304, headers: { etag } })
    : new Response(json, { headers: { etag, "content-type": "application/json" } });
}
