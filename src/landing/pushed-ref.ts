// Where an epic has been pushed is kept in a ref's name, so it lasts exactly as long as the epic's other refs.
import { git } from "../git/git.ts";
import { refs } from "../git/refs.ts";
import type { RemoteBranch } from "../git/remotes.ts";
import type { Epic } from "../tasks/epics.ts";

export const pushedRefs = (epicId: string) => `${refs.all(epicId)}/pushed/`;

async function pushedRef({ id, repo }: Epic): Promise<string> {
  return git(repo, ["for-each-ref", "--count=1", "--format=%(refname)", pushedRefs(id)]);
}

export async function publishedAs(epic: Epic): Promise<RemoteBranch | undefined> {
  const [remote, branch] = (await pushedRef(epic)).slice(pushedRefs(epic.id).length).split("/").map(decodeURIComponent);
  return remote && branch ? { remote, branch } : undefined;
}

export async function notePublished(epic: Epic, { remote, branch }: RemoteBranch, commit: string): Promise<void> {
  const ref = `${pushedRefs(epic.id)}${[remote, branch].map(encodeURIComponent).join("/")}`;
  const former = await pushedRef(epic);
  const stdin = `${former && former !== ref ? `delete ${former}\n` : ""}update ${ref} ${commit}\n`;
  await git(epic.repo, ["update-ref", "--stdin"], { stdin });
}
