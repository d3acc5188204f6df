// The page's only traffic: it polls its own server, and redraws when the answer has changed.
import { useEffect, useState } from "preact/hooks";
import { SECOND } from "../../system/clock.ts";
import { messageOf } from "../../system/errors.ts";

export type Live<Data> = { data?: Data | undefined; problem?: string | undefined };

const token = new URLSearchParams(location.search).get("token") ?? "";

async function ask(url: string, etag: string, signal: AbortSignal): Promise<Response> {
  const response = await fetch(url, { headers: { "if-none-match": etag }, signal }).catch(() => {
    throw new Error("hekate dashboard has stopped. Start it again, and open the address that it prints.");
  });
  if (response.status >= 400) throw new Error(await response.text());
  return response;
}

/** The latest answer from a route. After a failure it is kept, with the `problem`. A hidden tab does not poll. */
export function useLive<Data>(route: string, query: Record<string, string>, everyMs = SECOND): Live<Data> {
  const url = `${route}?${new URLSearchParams({ ...query, token })}`;
  const [live, setLive] = useState<Live<Data> & { url?: string }>({});

  useEffect(() => {
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout>;
    let etag = "";
    let data: Data | undefined;
    let failed = false;

    async function refresh(): Promise<void> {
      try {
        const response = await ask(url, etag, left.signal);
        if (response.ok) data = (await response.json()) as Data;
        if (response.ok || failed) setLive({ url, data });
        etag = response.headers.get("etag") ?? "";
        failed = false;
      } catch (error) {
        failed = true;
        if (!left.signal.aborted) setLive({ url, data, problem: messageOf(error) });
      }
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
  }, [url, everyMs]);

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
