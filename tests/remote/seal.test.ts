import { expect, test } from "bun:test";
import fc from "fast-check";
import { BrokenSeal, sealerFor } from "../../src/remote/seal.ts";

const sealer = sealerFor("a secret");
const message = fc.uint8Array({ maxLength: 200 });

test("a sealed message opens in its own place, and in no other", () => {
  fc.assert(
    fc.property(message, fc.string(), fc.string(), (plain, place, other) => {
      const sealed = sealer.seal(place, plain);
      expect(sealer.open(place, sealed)).toEqual(Buffer.from(plain));
      if (other !== place) expect(() => sealer.open(other, sealed)).toThrow(BrokenSeal);
    }),
    { seed: 1 },
  );
});

test("no bit of a sealed message can be changed, and none cut off", () => {
  const sealed = sealer.seal("place", Buffer.from("npm test"));
  for (let bit = 0; bit < sealed.length * 8; bit++) {
    const altered = Buffer.from(sealed);
    altered[bit >> 3] ^= 1 << (bit & 7);
    expect(() => sealer.open("place", altered)).toThrow(BrokenSeal);
  }
  for (let length = 0; length < sealed.length; length++)
    expect(() => sealer.open("place", sealed.subarray(0, length))).toThrow(BrokenSeal);
});

test("another secret opens nothing, and gives other names", () => {
  const other = sealerFor("another secret");
  expect(() => other.open("place", sealer.seal("place", Buffer.from("text")))).toThrow(BrokenSeal);
  expect(other.alias("repo")).not.toBe(sealer.alias("repo"));
});

test("the format stays as every release reads it", () => {
  expect(
    sealer.open("place", Buffer.from("Y3loso8VO1506S3t+LWc+zz2SvXlD1KHJfRERxumq7RdMYQ/EvWO+A==", "base64")).toString(),
  ).toBe("npm test");
  expect(sealer.alias("repo")).toBe("51a83639eb3056c7ae63");
});
