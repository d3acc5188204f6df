// Comments on an epic's diff, and the follow-ups that they become.
import { clip, listSome, paragraphs } from "../../system/text.ts";
import type { DiffLine } from "../diff.ts";

export type Comment = { path: string; line: DiffLine; text: string };

/** A comment stays with its line's text. If later work changes that, it is still listed, and still sent. */
export const isOn = (comment: Comment, path: string, { kind, number, text }: DiffLine) =>
  comment.line.number === number && comment.path === path && comment.line.kind === kind && comment.line.text === text;

export const placeOf = ({ path, line }: Comment) => `${path}:${line.number}`;

/** Its first line becomes the follow-up's title. */
export function messageFrom(comments: Comment[]): string {
  const paths = [...new Set(comments.map(({ path }) => path))];
  const quoted = comments.map((comment) => {
    const { kind, text } = comment.line;
    const side = kind === "removed" ? ", a line that was removed" : "";
    return `${placeOf(comment)}${side}\n> ${clip(text.trim(), 200)}\n${comment.text.trim()}`;
  });
  return paragraphs(`Address the review of ${listSome(paths, 2)}`, ...quoted);
}
