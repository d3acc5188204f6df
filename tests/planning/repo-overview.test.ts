import { expect, test } from "bun:test";
import { outline } from "../../src/planning/repo-overview.ts";

test("a small tree is listed whole, and a large one as deep as its budget allows", () => {
  expect(outline(["README.md", "src/a/b.ts"])).toBe("README.md\nsrc/a/b.ts");
  const files = Array.from({ length: 3000 }, (_, index) => `pkg/p${index % 3}/file-${index}.ts`);
  expect(outline(["README.md", ...files])).toBe(
    "README.md\npkg/p0/ (1000 files)\npkg/p1/ (1000 files)\npkg/p2/ (1000 files)",
  );
});
