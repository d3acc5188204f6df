import { userHome } from "./paths.ts";

/** A path as a person writes it, with a leading `~` for their home. */
export function expandTilde(path: string): string {
  return path.replace(/^~(?=\/|$)/, userHome);
}
