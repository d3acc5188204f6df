/** USD a million tokens. */
export type Price = { input: number; cached: number; output: number };

/** Whose error codes a provider uses. */
export const DIALECTS = ["anthropic", "zai", "deepseek", "openrouter"] as const;
export type Dialect = (typeof DIALECTS)[number];

/** The clouds on which a company may have its own Claude. */
export const CLOUDS = ["bedrock", "vertex", "foundry"] as const;
export type Cloud = (typeof CLOUDS)[number];
export const isCloud = (auth: string): auth is Cloud => CLOUDS.some((cloud) => cloud === auth);

/** The programs that run agents. */
export const RUNTIME_NAMES = ["claude", "codex"] as const;
export type RuntimeName = (typeof RUNTIME_NAMES)[number];

export type Preset = {
  runtime?: RuntimeName;
  /** It is a subscription, which its runtime's own login reaches. */
  login?: true;
  baseUrl?: string;
  keyEnv?: string;
  /** How other tools spell that variable. */
  otherKeyEnv?: string;
  /** Its strongest. `weaker` lists any others, weakest first, each with the hardest task that it takes. */
  model: string;
  weaker?: [model: string, upTo: number][];
  smallModel?: string;
  band?: [number, number];
  maxComplexity: number;
  slots: number;
  /** Orders providers from cheapest to strongest, on the same scale as a task's complexity. */
  strength: number;
  dialect: Dialect;
};

export const PRESETS: Record<string, Preset> = {
  deepseek: {
    baseUrl: "https://api.deepseek.com/anthropic",
    keyEnv: "DEEPSEEK_API_KEY",
    model: "deepseek-flash",
    band: [1, 4],
    maxComplexity: 6,
    slots: 6,
    strength: 4,
    dialect: "deepseek",
  },
  glm: {
    baseUrl: "https://api.z.ai/api/anthropic",
    keyEnv: "Z_AI_API_KEY",
    otherKeyEnv: "ZAI_API_KEY",
    model: "glm-5.3",
    smallModel: "glm-5.3-flash",
    band: [5, 7],
    maxComplexity: 8,
    slots: 4,
    strength: 7,
    dialect: "zai",
  },
  openrouter: {
    baseUrl: "https://openrouter.ai/api",
    keyEnv: "OPENROUTER_API_KEY",
    model: "~anthropic/claude-sonnet-latest",
    smallModel: "~anthropic/claude-haiku-latest",
    maxComplexity: 10,
    slots: 4,
    strength: 9,
    dialect: "openrouter",
  },
  codex: {
    runtime: "codex",
    login: true,
    model: "gpt-6.3-astra",
    weaker: [
      ["gpt-6-luna", 3],
      ["gpt-6.2-sol", 7],
    ],
    smallModel: "gpt-6-luna",
    band: [4, 7],
    maxComplexity: 10,
    slots: 2,
    strength: 10,
    dialect: "anthropic",
  },
  claude: {
    login: true,
    keyEnv: "ANTHROPIC_API_KEY",
    // Claude Code gives each alias its newest model.
    model: "opus",
    weaker: [
      ["haiku", 3],
      ["sonnet", 7],
    ],
    smallModel: "sonnet",
    band: [8, 10],
    maxComplexity: 10,
    slots: 2,
    strength: 11,
    dialect: "anthropic",
  },
};

/** The price behind the "on Claude's API" figures in reports. */
export const CLAUDE_PRICE: Price = { input: 4, cached: 0.2, output: 20 };

/** List prices by model, and for Claude by family. DeepSeek's are its peak prices. */
const PRICES: Record<string, Price> = {
  "deepseek-flash": { input: 0.3, cached: 0.006, output: 1.2 },
  "deepseek-v4-pro": { input: 1.32, cached: 0.044, output: 3.96 },
  "glm-5.3": { input: 1.4, cached: 0.26, output: 4.4 },
  "glm-5.3-flash": { input: 0.15, cached: 0.03, output: 0.5 },
  haiku: { input: 0.1, cached: 0.01, output: 0.5 },
  sonnet: { input: 2, cached: 0.1, output: 10 },
  opus: CLAUDE_PRICE,
  // These three are taken to cost what Claude's of the same rank do.
  "gpt-6-luna": { input: 0.1, cached: 0.01, output: 0.5 },
  "gpt-6.2-sol": { input: 2, cached: 0.1, output: 10 },
  "gpt-6.3-astra": CLAUDE_PRICE,
};

/** "opus" for the alias and for every Claude Opus, wherever it is served. Undefined for other makers' models. */
export const claudeFamilyOf = (model: string) => /(?:^|claude-)(haiku|sonnet|opus)\b/.exec(model)?.[1];

export const isSameModel = (a: string, b: string) => (claudeFamilyOf(a) ?? a) === (claudeFamilyOf(b) ?? b);

export function listPriceOf(model: string): Price | undefined {
  const name = claudeFamilyOf(model) ?? model;
  return Object.hasOwn(PRICES, name) ? PRICES[name] : undefined;
}
