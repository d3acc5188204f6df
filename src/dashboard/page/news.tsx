import { useState } from "preact/hooks";
import type { Overview } from "../overview.ts";
import { linkTo } from "./place.ts";
import { folderOf } from "./words.ts";

const NEWS: Record<string, string> = { complete: "is complete", failed: "has failed", cancelled: "was cancelled" };
const MOST = 3;

/** Other epics that have begun or ended since the page was opened. The page stays on the one that it shows. */
export function News({ overview: { epics, epic } }: { overview: Overview }) {
  const latest = Math.max(0, ...epics.map(({ since }) => since));
  const [seenUntil, setSeenUntil] = useState(latest);
  const [viewed] = useState(() => new Map<string, number>());
  for (const { id, since } of epics) if (id === epic?.id) viewed.set(id, since);
  const fresh = epics.filter(({ id, since }) => since > seenUntil && since !== viewed.get(id));
  if (fresh.length === 0) return null;
  return (
    <div class="banner notice" role="status">
      <div>
        {fresh.slice(0, MOST).map(({ id, title, repo, status }) => (
          <p key={id}>
            <a href={linkTo({ epic: id })}>{title}</a> in {folderOf(repo)} {NEWS[status] ?? "has started"}.
          </p>
        ))}
      </div>
      <button type="button" onClick={() => setSeenUntil(latest)}>
        Dismiss
      </button>
    </div>
  );
}
