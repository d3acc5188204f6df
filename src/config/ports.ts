/** How many ports a worktree has, counted from its `HEKATE_PORT`. */
export const PORTS_PER_SLOT = 100;
