// What `hekate tell` has for an agent.

import type { Db } from "../store/database.ts";
import { insert, select } from "../store/rows.ts";

/** `question` is what the agent had asked, if the message answers that. */
export type Message = { id: number; text: string; question: string | null };

export function leaveMessage(db: Db, taskId: string, text: string, question?: string): void {
  insert(db, "messages", { taskId, text, question });
}

/** `all` includes those that were delivered, for a conversation that starts afresh. */
export function messagesFor(db: Db, taskId: string, which: "new" | "all" = "new"): Message[] {
  const sql = "SELECT id, text, question FROM messages WHERE taskId = ? AND (deliveredAt IS NULL OR ?) ORDER BY id";
  return select(db, sql, taskId, which === "all");
}

export function markDelivered(db: Db, messages: Message[]): void {
  for (const { id } of messages) db.query("UPDATE messages SET deliveredAt = ? WHERE id = ?").run(Date.now(), id);
}

export function quoteMessages(messages: Message[]): string {
  const quote = ({ text, question }: Message) =>
    `${question ? `The agent asked: ${question}\n` : ""}A message from the user:\n${text}`;
  return messages.map(quote).join("\n\n");
}
