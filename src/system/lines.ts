/**
 * The lines of a stream. One that is longer than `maxBytes` is dropped as it arrives, so memory stays flat,
 * and null is yielded in its place.
 */
export async function* linesOf(
  reader: { read(): Promise<{ value?: Uint8Array | undefined }> },
  maxBytes: number,
): AsyncGenerator<string | null> {
  let pieces: Uint8Array[] = [];
  let size = 0;
  const add = (piece: Uint8Array) => {
    size += piece.length;
    if (size <= maxBytes) pieces.push(piece);
    else pieces = [];
  };
  const take = () => {
    const line = size > maxBytes ? null : Buffer.concat(pieces).toString();
    pieces = [];
    size = 0;
    return line;
  };

  for (let { value: chunk } = await reader.read(); chunk; { value: chunk } = await reader.read()) {
    let from = 0;
    for (let end = chunk.indexOf(10); end >= 0; end = chunk.indexOf(10, from)) {
      add(chunk.subarray(from, end));
      from = end + 1;
      yield take();
    }
    add(chunk.subarray(from));
  }
  if (size > 0) yield take();
}
