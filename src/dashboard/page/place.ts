// What is open lives in the address, so that reloading, Back and bookmarks all work.
import { useEffect, useState } from "preact/hooks";

export type Place = Partial<Record<"epic" | "view" | "task" | "tab" | "attempt", string | undefined>>;

const here = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function linkTo(place: Place): string {
  return `#${new URLSearchParams(Object.entries(place).flatMap(([name, value]) => (value ? [[name, value]] : [])))}`;
}

const epicOfTask = (id: string) => id.slice(0, id.indexOf("."));
export const keyOfTask = (id: string) => id.slice(id.indexOf(".") + 1);
export const linkToTask = (id: string) => linkTo({ epic: epicOfTask(id), task: keyOfTask(id) });

export function go(changes: Place): void {
  location.hash = linkTo({ ...here(), ...changes });
}

export function usePlace(): Place {
  const [place, setPlace] = useState(here);
  useEffect(() => {
    const follow = () => setPlace(here());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return place;
}
