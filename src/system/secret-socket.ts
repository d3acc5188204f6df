// Gives a secret to a child's helper command without it ever being in an environment, an argument list or a file.
// The holder answers on a loopback port, to whoever can read a private file that holds the port and a one-run token.
import * as v from "valibot";
import { HekateError } from "./errors.ts";
import { parseJson, readIfPresent, writeAtomically } from "./files.ts";

const ticketSchema = v.object({ port: v.number(), token: v.string() });

export function offerSecret(secret: string, ticketPath: string): Disposable {
  const token = crypto.randomUUID();
  const listener = Bun.listen({
    hostname: "127.0.0.1",
    port: 0,
    socket: { data: (socket, data) => void socket.end(data.toString() === token ? secret : "") },
  });
  writeAtomically(ticketPath, JSON.stringify({ port: listener.port, token }));
  return { [Symbol.dispose]: () => listener.stop(true) };
}

export async function fetchSecret(ticketPath: string): Promise<string> {
  const ticket = v.safeParse(ticketSchema, parseJson(readIfPresent(ticketPath) ?? ""));
  if (!ticket.success) throw new HekateError("the run that held this key has ended");
  const { promise, resolve } = Promise.withResolvers<string>();
  let secret = "";
  await Bun.connect({
    hostname: "127.0.0.1",
    port: ticket.output.port,
    socket: {
      open: (socket) => void socket.write(ticket.output.token),
      data(_socket, data) {
        secret += data.toString();
      },
      close: () => resolve(secret),
    },
  });
  return promise;
}
