// Authenticated encryption of all that one machine leaves in Redis for another. This format never changes, so that
// any two releases can tell each other that they differ.

import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes, scryptSync } from "node:crypto";
import { HekateError } from "../system/errors.ts";

const CIPHER = "aes-256-gcm";
const SALT_BYTES = 16;
const TAG_BYTES = 16;

/** The message was not sealed with this secret for this place, or has been changed since. */
export class BrokenSeal extends HekateError {
  constructor() {
    super("a message in Redis was altered, forged, replayed or sealed with another secret, and was dropped", {
      hint: "give every machine the same HEKATE_REMOTE_SECRET; if they have it, find out who else writes to Redis",
    });
  }
}

export type Sealer = ReturnType<typeof sealerFor>;

/** `place` names where a message is put, such as its key. A message that is copied to another place does not open. */
export function sealerFor(secret: string) {
  // scrypt is slow on purpose, since people choose secrets that can be guessed.
  const master = scryptSync(secret, "hekate remote", 32);
  // A key for each message, so that no number of messages can repeat a nonce under one key.
  function keyAndNonce(salt: Uint8Array, place: string): [Buffer, Buffer] {
    const bytes = Buffer.from(hkdfSync("sha256", master, salt, place, 44));
    return [bytes.subarray(0, 32), bytes.subarray(32)];
  }

  return {
    seal(place: string, plain: Uint8Array): Buffer {
      const salt = randomBytes(SALT_BYTES);
      const cipher = createCipheriv(CIPHER, ...keyAndNonce(salt, place));
      return Buffer.concat([salt, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
    },

    open(place: string, sealed: Buffer): Buffer {
      try {
        const [key, nonce] = keyAndNonce(sealed.subarray(0, SALT_BYTES), place);
        const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
        decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
        return Buffer.concat([decipher.update(sealed.subarray(SALT_BYTES, -TAG_BYTES)), decipher.final()]);
      } catch {
        throw new BrokenSeal();
      }
    },

    /** A name for use in keys. It is the same on every machine with this secret, and tells others nothing. */
    alias: (name: string) => createHmac("sha256", master).update(`alias ${name}`).digest("hex").slice(0, 20),
  };
}
