// The demo's sample project, and what the scripted model does to it.
import { zaiExhausted } from "../../tests/support/errors.ts";
import { bash, handIn, inTurn, use } from "../../tests/support/model.ts";
import { perPrompt } from "../../tests/support/world.ts";

export const REQUEST = "add a cart with discounts, tax and a receipt";

export const PROJECT = {
  "README.md": "# Shop\n\nA tiny shop library.\n",
  "package.json": `${JSON.stringify({ name: "shop", type: "module", scripts: { test: "node --test" } }, null, 2)}\n`,
  "src/index.js": 'export const currency = "EUR";\n',
};

/** Token counts of the size that a real turn has, so that the costs mean something. */
const usage = { input_tokens: 6000, cache_read_input_tokens: 40_000, output_tokens: 1500 };

const write = (file_path: string, content: string) => ({ ...use("Write", { file_path, content }), usage });
const sh = (command: string) => ({ ...bash(command), usage });
const note = (text: string) => ({ ...handIn(text), usage });
const source = (name: string, code: string) => write(`src/${name}.js`, `${code}\n`);

function spec(name: string, call: string, expected: string) {
  const imports = `import assert from "node:assert";\nimport test from "node:test";\nimport { ${name} } from "../src/${name}.js";`;
  return write(`test/${name}.test.js`, `${imports}\n\ntest("${name}", () => assert.equal(${call}, ${expected}));\n`);
}

const exportFromIndex = (name: string) => sh(`echo 'export * from "./${name}.js";' >> src/index.js`);
const keepBoth = inTurn(
  sh("grep -vE '^(<<<<<<<|=======|>>>>>>>)' src/index.js > merged && mv merged src/index.js"),
  note("The conflict in src/index.js is resolved; both exports are kept."),
);

export const TAX_STEPS = [
  source(
    "tax",
    "const RATES = { DE: 19, FR: 20 };\nexport const tax = (cents, at) => Math.round((cents * RATES[at]) / 100);",
  ),
  spec("tax", 'tax(1000, "DE")', "190"),
  note("tax(cents, country) gives the tax in cents."),
];

export const TASKS = {
  money: {
    title: "Format amounts of money",
    complexity: 2,
    does: perPrompt(
      inTurn(
        source("money", "export const money = (cents) => (cents / 100).toFixed(2);"),
        spec("money", "money(1999)", '"19.99"'),
        exportFromIndex("money"),
        note("money(cents) gives a string with two decimals."),
      ),
      keepBoth,
    ),
  },
  // It appends to the same file as money, so whichever lands second has a conflict.
  cart: {
    title: "Add up a cart",
    complexity: 4,
    does: perPrompt(
      inTurn(
        source("cart", "export const cart = (items) => items.reduce((sum, item) => sum + item.cents, 0);"),
        spec("cart", "cart([{ cents: 5 }, { cents: 7 }])", "12"),
        exportFromIndex("cart"),
        note("cart(items) gives the total in cents."),
      ),
      keepBoth,
    ),
  },
  // Its first try forgets to round, and the check is red.
  discount: {
    title: "Apply percentage discounts",
    complexity: 5,
    does: perPrompt(
      inTurn(
        source("discount", "export const discount = (cents, percent) => cents * (1 - percent / 100);"),
        spec("discount", "discount(999, 10)", "899"),
        note("discount(cents, percent) gives the reduced amount."),
      ),
      inTurn(
        source("discount", "export const discount = (cents, percent) => Math.round(cents * (1 - percent / 100));"),
        note("It rounds to whole cents."),
      ),
    ),
  },
  // glm's quota runs out after its first edit.
  tax: {
    title: "Add tax by country",
    complexity: 7,
    depends_on: ["discount"],
    does: perPrompt(
      inTurn(TAX_STEPS[0], () => zaiExhausted()),
      inTurn(...TAX_STEPS.slice(1)),
    ),
  },
  receipt: {
    title: "Print a receipt",
    complexity: 8,
    depends_on: ["money", "cart", "tax"],
    does: inTurn(
      source(
        "receipt",
        [
          ...["cart", "discount", "money", "tax"].map((name) => `import { ${name} } from "./${name}.js";`),
          "\nexport function receipt(items, percent, country) {",
          "  const net = discount(cart(items), percent);",
          "  return `Total: ${money(net + tax(net, country))}`;\n}",
        ].join("\n"),
      ),
      spec("receipt", 'receipt([{ cents: 2000 }], 50, "FR")', '"Total: 12.00"'),
      sh("hekate check"),
      note("receipt(items, percent, country) gives the line to print."),
    ),
  },
  docs: {
    title: "Describe the receipt in the README",
    complexity: 1,
    kind: "docs",
    depends_on: ["receipt"],
    does: inTurn(
      sh("printf '\\nCall receipt(items, percent, country) for the total.\\n' >> README.md"),
      note("The README has an example."),
    ),
  },
};
