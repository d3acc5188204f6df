// Who may read, and who may act.

import { randomBytes, timingSafeEqual } from "node:crypto";
import * as v from "valibot";
import type { Context } from "../actions/action.ts";
import { metricsText } from "../reporting/metrics.ts";
import { badInput, codeOf, explain } from "../system/errors.ts";
import { parseJson } from "../system/files.ts";
import { redact } from "../system/redact.ts";
import { controlName, runControl } from "./controls.ts";
import { plainText, read, type Sources } from "./routes.ts";

const ADDRESS = "127.0.0.1";

/** Any other name is a site that has pointed its own DNS here. The port is free, for the sake of `ssh -L`. */
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const ACTIONS = "/api/actions/";

const newToken = () => randomBytes(16).toString("hex");

function isToken(given: string | null, token: string): boolean {
  const bytes = Buffer.from(given ?? "");
  return bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token));
}

/** Serves until it is disposed of. Port 0 is any free one. Without `acting`, nothing can be changed through it. */
export function serveDashboard(sources: Sources, port: number, acting: (() => Context) | undefined) {
  const tokens = { reading: newToken(), control: newToken() };
  const headers = {
    "content-security-policy": sources.page.policy,
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "no-referrer",
    "x-content-type-options": "nosniff",
  };

  async function answer(request: Request, server: Bun.Server<undefined>): Promise<Response> {
    if (!LOOPBACK_HOST.test(request.headers.get("host") ?? "")) {
      return plainText(403, "The dashboard answers only as 127.0.0.1 or localhost.");
    }
    const { pathname, searchParams } = new URL(request.url);
    if (acting && pathname.startsWith(ACTIONS)) {
      // The planner, or a merge's hooks, may take minutes.
      server.timeout(request, 0);
      return refusalToAct(request, tokens.control) ?? act(acting(), pathname.slice(ACTIONS.length), request);
    }
    if (request.method !== "GET" && request.method !== "HEAD") {
      return plainText(405, "This address only reads.", { allow: "GET, HEAD" });
    }
    if (pathname === "/metrics") {
      const type = "text/plain; version=0.0.4; charset=utf-8";
      return new Response(await metricsText(sources.db, sources.config()), { headers: { "content-type": type } });
    }
    if (isToken(searchParams.get("token"), tokens.reading)) return read(sources, request);
    return plainText(
      403,
      "Open the whole address that hekate dashboard printed. Its token is new each time it starts.",
    );
  }

  async function fetch(request: Request, server: Bun.Server<undefined>): Promise<Response> {
    const response = await answer(request, server).catch((error) => plainText(500, redact(explain(error))));
    for (const [name, value] of Object.entries(headers)) response.headers.set(name, value);
    return response;
  }

  try {
    const server = Bun.serve({ hostname: ADDRESS, port, development: false, idleTimeout: 120, fetch });
    const origin = `http://${ADDRESS}:${server.port}`;
    const url = `${origin}/?token=${tokens.reading}`;
    return {
      url,
      control: acting && `${url}&control=${tokens.control}`,
      metrics: `${origin}/metrics`,
      [Symbol.dispose]: () => server.stop(true),
    };
  } catch (error) {
    const why = { EADDRINUSE: "is in use", EACCES: "is not open to this user" }[codeOf(error) ?? ""];
    throw why ? badInput(`port ${port} ${why}`, "give another with --port, or leave that out for a free one") : error;
  }
}

function refusalToAct({ method, headers }: Request, token: string): Response | undefined {
  if (method !== "POST") return plainText(405, "An action is a POST.", { allow: "POST" });
  if (headers.get("origin") !== `http://${headers.get("host")}`)
    return plainText(403, "Only the dashboard's own page may act.");
  if (isToken(headers.get("x-hekate-control"), token)) return undefined;
  return plainText(403, "This address may not act. Open the one for acting that hekate dashboard printed.");
}

async function act(context: Context, name: string, request: Request): Promise<Response> {
  if (!v.is(controlName, name)) return plainText(404, "There is no such action.");
  const outcome = await runControl(context, name, parseJson(await request.text()));
  return Response.json(outcome, { status: outcome.done ? 200 : 409 });
}
