import { dirname } from "node:path";
import { paths } from "../config/paths.ts";
import { readIfPresent, writeAtomically } from "../system/files.ts";
import { shellQuote } from "../system/text.ts";
import { findBd, findBeads } from "./locate.ts";

const WRAPPER = '#!/bin/sh\ncase "$1" in hook | hooks) exit 0 ;; esac\nexec "$HEKATE_BD" "$@"\n';

/**
 * A shell command, with Beads' part of the repository's git hooks turned off and the rest left on. That part stages
 * Beads' files, and refuses or holds up the commit when `bd` fails; `bd` has no switch for it.
 */
export function withoutBeadsHooks(command: string, epic: { repo: string; gitDir: string; searchPath: string }): string {
  const real = findBeads(epic) && findBd(epic.searchPath);
  if (!real) return command;
  const wrapper = paths.cache("no-beads-hooks/bd");
  if (readIfPresent(wrapper) !== WRAPPER) writeAtomically(wrapper, WRAPPER, 0o700);
  return `export HEKATE_BD=${shellQuote(real)} PATH=${shellQuote(dirname(wrapper))}:"$PATH"\n${command}`;
}
