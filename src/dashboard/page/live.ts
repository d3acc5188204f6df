// The page polls its own server, and redraws when the answer has changed.

import { useEffect, useState } from "preact/hooks";
import { SECOND } from "../../system/clock.ts";
import { messageOf } from "../../system/errors.ts";
import { inLocalTime } from "./time.ts";

/** Hekate's own sentences give times in UTC. */
const withLocalTimes = (key: string, value: unknown) =>
  typeof value === "string" && ["message", "reason", "detail"].includes(key) ? inLocalTime(value) : value;

export type Live<Data> = { data?: Data | undefined; problem?: string | undefined };

const token = new URLSearchParams(location.search).get("token") ?? "";

export const STOPPED = "hekate dashboard has stopped. Start it again, and open the address that it prints.";
export const STALE = "hekate dashboard does not answer, so this page may be out of date.";
const STALE_AFTER = 3 * SECOND;

export const addressOf = (route: string, query: Record<string, string>) =>
  `${route}?${new URLSearchParams({ ...query, token })}`;

async function ask(url: string, etag: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { headers: { "if-none-match": etag }, signal }).catch(() => {
    throw new Error(STOPPED);
  });
  if (response.status >= 400) throw new Error(await response.text());
  return response;
}

/**
 * The latest answer from a route. After a failure it is kept, with the `problem`. A hidden tab does not poll. A change
 * of `cause` has it asked again at once.
 */
export function useLive<Data>(
  route: string,
  query: Record<string, string>,
  everyMs = SECOND,
  cause?: unknown,
): Live<Data> {
  const url = addressOf(route, query);
  const [live, setLive] = useState<Live<Data> & { url?: string }>({});

  useEffect(() => {
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    let etag = "";
    let data = live.url === url ? live.data : undefined;
    let failed = false;

    function fail(problem: string): void {
      failed = true;
      if (!left.signal.aborted) setLive({ url, data, problem });
    }
    async function refresh(): Promise<void> {
      const late = setTimeout(() => data && fail(STALE), STALE_AFTER);
      try {
        const response = await ask(url, etag, left.signal);
        if (response.ok)
          data = JSON.parse(await response.text(), route === "/api/overview" ? withLocalTimes : undefined) as Data;
        if (response.ok || failed) setLive({ url, data });
        etag = response.headers.get("etag") ?? "";
        failed = false;
      } catch (error) {
        fail(messageOf(error));
      }
      clearTimeout(late);
    }
    async function poll(): Promise<void> {
      if (!document.hidden || !data) await refresh();
      if (!left.signal.aborted) timer = setTimeout(poll, everyMs);
    }

    void poll();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [url, everyMs, cause]);

  return live.url === url ? live : {};
}

/** The time, which redraws its component each second while `ticking`. */
export function useNow(ticking: boolean): number {
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = ticking ? setInterval(() => tick(Date.now()), SECOND) : undefined;
    return () => clearInterval(timer);
  }, [ticking]);
  return Date.now();
}
