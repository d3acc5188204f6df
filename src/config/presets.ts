/** USD a million tokens. */
export type Price = { input: number; cached: number; output: number };

/** Whose error codes a provider uses. */
export const DIALECTS = ["anthropic", "zai", "deepseek", "openrouter"] as const;
export type Dialect = (typeof DIALECTS)[number];

export type Preset = {
  baseUrl?: string;
  keyEnv: string;
  model: string;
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
  claude: {
    keyEnv: "ANTHROPIC_API_KEY",
    model: "claude-opus-5-5",
    smallModel: "claude-sonnet-5-5",
    band: [8, 10],
    maxComplexity: 10,
    slots: 2,
    strength: 11,
    dialect: "anthropic",
  },
};

const SONNET: Price = { input: 2, cached: 0.1, output: 10 };

/** The price behind the "on Claude's API" figures in reports. */
export const CLAUDE_PRICE: Price = { input: 4, cached: 0.2, output: 20 };

/** List prices by model. DeepSeek's are its peak prices, and OpenRouter's aliases get Anthropic's prices. */
export const PRICES: Record<string, Price> = {
  "deepseek-flash": { input: 0.3, cached: 0.006, output: 1.2 },
  "deepseek-v4-pro": { input: 1.32, cached: 0.044, output: 3.96 },
  "glm-5.3": { input: 1.4, cached: 0.26, output: 4.4 },
  "glm-5.3-flash": { input: 0.15, cached: 0.03, output: 0.5 },
  "claude-opus-5-5": CLAUDE_PRICE,
  "claude-sonnet-5-5": SONNET,
  "~anthropic/claude-opus-latest": CLAUDE_PRICE,
  "~anthropic/claude-sonnet-latest": SONNET,
};
