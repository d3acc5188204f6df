import type { ArgDef, ArgsDef } from "citty";

/** An argument as help shows it, such as `EPIC` or `--budget USD`. */
export function spell(key: string, arg: ArgDef): string {
  if (arg.type === "positional") return arg.valueHint ?? key.toUpperCase();
  if (arg.type === "boolean") return `--${key}`;
  return `--${key} ${arg.type === "enum" ? arg.options?.join("|") : (arg.valueHint ?? key.toUpperCase())}`;
}

export function usageLine(name: string, args: ArgsDef): string {
  const words = Object.entries(args).map(([key, arg]) => (arg.required ? spell(key, arg) : `[${spell(key, arg)}]`));
  return ["hekate", name, ...words].join(" ");
}
