import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { bytesIfPresent } from "./files.ts";

/** UTF-8, or the encoding that a byte-order mark names. The mark is dropped, and invalid bytes become U+FFFD. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** The text of a file that the user's editor may have saved, if there is such a file. */
export function readUserFile(path: string): string | undefined {
  const bytes = bytesIfPresent(path);
  return bytes && decodeText(bytes);
}
