// Bedrock sends the Messages API's events inside AWS's binary event stream.

const uint32 = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
const withChecksum = (...parts) => Buffer.concat([...parts, uint32(Bun.hash.crc32(Buffer.concat(parts)))]);
const header = ([name, value]) =>
  Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]);
const HEADERS = Buffer.concat(Object.entries({ ":event-type": "chunk", ":message-type": "event" }).map(header));

function frame(serverSentEvent) {
  const payload = Buffer.from(
    JSON.stringify({ bytes: Buffer.from(serverSentEvent.split("data: ")[1]).toString("base64") }),
  );
  return withChecksum(
    withChecksum(uint32(16 + HEADERS.length + payload.length), uint32(HEADERS.length)),
    HEADERS,
    payload,
  );
}

export const bedrockStream = (events) =>
  new Response(Buffer.concat(events.map(frame)), { headers: { "content-type": "application/vnd.amazon.eventstream" } });
