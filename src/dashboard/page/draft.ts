import { useEffect, useState } from "preact/hooks";

/** State that the browser keeps across a reload, and shares between its tabs. */
export function useDraft<Value>(name: string, empty: Value): [Value, (change: (old: Value) => Value) => void] {
  const key = `hekate ${name}`;
  const stored = (): Value => JSON.parse(localStorage.getItem(key) ?? "null") ?? empty;
  const [, redraw] = useState({});
  useEffect(() => {
    const follow = () => redraw({});
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);

  function change(next: (old: Value) => Value) {
    const json = JSON.stringify(next(stored()));
    if (json === JSON.stringify(empty)) localStorage.removeItem(key);
    else localStorage.setItem(key, json);
    redraw({});
  }
  return [stored(), change];
}
