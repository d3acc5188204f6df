export type Options = {
  operands: string[];
  /** How many operands stood before `--`, if that was given. */
  beforeDashes: number | undefined;
  /** `names` is a space-separated list, dashes included. */
  has(names: string): boolean;
  values(names: string): string[];
};

/**
 * Reads arguments as getopt does. `valued` names the options that take a value.
 * With `inOrder`, the first operand ends the options, as it does for a program that runs another.
 */
export function readOptions(args: string[], valued = "", inOrder = false): Options {
  const takesValue = valued.split(" ");
  const given: [name: string, value: string | undefined][] = [];
  let operands: string[] = [];
  let beforeDashes: number | undefined;

  for (let index = 0; index < args.length; index++) {
    const arg = args[index] ?? "";
    const isOption = /^-./s.test(arg);
    if (arg === "--" || (inOrder && !isOption)) {
      if (arg === "--") beforeDashes = operands.length;
      operands = operands.concat(args.slice(arg === "--" ? index + 1 : index));
      break;
    }
    if (!isOption) operands.push(arg);
    else if (arg.startsWith("--") || takesValue.includes(arg)) {
      const cut = arg.indexOf("=");
      if (cut > 0) given.push([arg.slice(0, cut), arg.slice(cut + 1)]);
      else given.push([arg, takesValue.includes(arg) ? args[++index] : undefined]);
    } else {
      for (let at = 1; at < arg.length; at++) {
        const name = `-${arg[at]}`;
        const valueFollows = takesValue.includes(name);
        given.push([name, valueFollows ? arg.slice(at + 1) || args[++index] : undefined]);
        if (valueFollows) break;
      }
    }
  }

  const among = (names: string) => {
    const wanted = names.split(" ");
    return given.filter(([name]) => wanted.includes(name));
  };
  return {
    operands,
    beforeDashes,
    has: (names) => among(names).length > 0,
    values: (names) => among(names).flatMap(([, value]) => value ?? []),
  };
}

/** Whether a long option is given in full or abbreviated, as git and the GNU tools allow. */
export function hasLong(args: string[], option: string): boolean {
  const end = args.indexOf("--");
  return args.slice(0, end < 0 ? undefined : end).some((arg) => arg.length > 3 && option.startsWith(arg));
}

/** Whether a word is in a space-separated list. */
export const isAmong = (word: string | undefined, list: string) =>
  word !== undefined && list.includes(word) && list.split(" ").includes(word);

/** Looks a program up in a table whose keys are space-separated lists of names. */
export const entryFor = (program: string, table: Record<string, string>) =>
  Object.entries(table).find(([names]) => isAmong(program, names))?.[1];
