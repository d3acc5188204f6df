// An agent's `calm` memo names its provider and that provider's cap, since it holds only while both are as they were.
import type { Provider } from "../config/providers.ts";

export const calmOn = ({ name, quota }: Pick<Provider, "name" | "quota">) =>
  `${name} ${quota?.limit ?? Infinity} ${quota?.unit}`;

export function termsOf(memo: string): { provider: string; limit: number } {
  const [provider = "", limit] = memo.split(" ");
  return { provider, limit: Number(limit) };
}
