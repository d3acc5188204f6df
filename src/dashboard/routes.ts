// The routes that the reading token opens. None of them changes anything.

import type { Config } from "../config/config.ts";
import { readLog } from "../reporting/log-reader.ts";
import type { Db } from "../store/database.ts";
import { epicWithId } from "../tasks/epics.ts";
import { taskWithId } from "../tasks/tasks.ts";
import { epicDiff, taskDiff } from "./diff.ts";
import { branchOf, listEpics } from "./epics.ts";
import { overviewOf } from "./overview.ts";
import type { Page } from "./page.ts";
import { taskDetail, wholeOutput } from "./task.ts";

export type Sources = { db: Db; config: () => Config; page: Page };

export const plainText = (status: number, text: string, headers = {}) =>
  new Response(`${text}\n`, { status, headers: { "content-type": "text/plain; charset=utf-8", ...headers } });

export async function read({ db, config, page }: Sources, request: Request): Promise<Response> {
  const { pathname, searchParams } = new URL(request.url);
  const json = async (document: unknown) => jsonWithEtag(request, JSON.stringify(await document));
  const epic = epicWithId(db, searchParams.get("epic") ?? "");
  const task = taskWithId(db, searchParams.get("id") ?? "");
  const noTask = () => plainText(404, "There is no such task.");
  switch (pathname) {
    case "/":
      return new Response(page.html, { headers: { "content-type": "text/html; charset=utf-8" } });
    case "/api/overview":
      return json(overviewOf(db, config(), epic));
    case "/api/epics":
      return json(listEpics(db, config()));
    case "/api/branch":
      return epic ? json(branchOf(db, epic)) : plainText(404, "There is no such epic.");
    case "/api/task":
      return task ? json(taskDetail(db, task)) : noTask();
    case "/api/output":
      return task ? plainText(200, await wholeOutput(db, task, Number(searchParams.get("check")))) : noTask();
    case "/api/log":
      if (task) return json(readLog(task.epicId, task.key));
      return epic ? json(readLog(epic.id)) : noTask();
    case "/api/diff":
      if (task) return json(taskDiff({ db, config: config() }, task, Number(searchParams.get("attempt"))));
      return epic ? json(epicDiff(db, epic)) : noTask();
    default:
      return plainText(404, "There is no such page.");
  }
}

function jsonWithEtag(request: Request, json: string): Response {
  const etag = `"${Bun.hash(json).toString(36)}"`;
  return request.headers.get("if-none-match") === etag
    ? new Response(null, { status: 304, headers: { etag } })
    : new Response(json, { headers: { etag, "content-type": "application/json" } });
}
