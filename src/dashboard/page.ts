// The compiler bundles page/ into the binary. A macro could not: Bun runs none in a copy that npm has installed.
import { HekateError } from "../system/errors.ts";
import bundle from "./page/index.html";

/** A self-contained document, and a content security policy that lets nothing else run or load. */
export type Page = { html: string; policy: string };

function bundled(extension: string): Promise<string> {
  const file = bundle.files?.find(({ path }) => path.endsWith(extension));
  if (file) return Bun.file(file.path).text();
  throw new HekateError("the dashboard's page exists only in the compiled binary", {
    hint: "npm run compile, then dist/hekate dashboard",
  });
}

const hashOf = (text: string) => `'sha256-${Bun.CryptoHasher.hash("sha256", text, "base64")}'`;

export async function loadPage(): Promise<Page> {
  const script = await bundled(".js");
  const style = await bundled(".css");
  const icon = await bundled(".svg");
  const replaceWith = (markup: string): HTMLRewriterTypes.HTMLRewriterElementContentHandlers => ({
    element: (element) => void element.replace(markup, { html: true }),
  });
  const html = new HTMLRewriter()
    .on("script", replaceWith(`<script type="module">${script}</script>`))
    .on("link[rel=stylesheet]", replaceWith(`<style>${style}</style>`))
    .on("link[rel=icon]", replaceWith(`<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">`))
    .transform(await bundled(".html"));
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "connect-src 'self'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return { html, policy: policy.join("; ") };
}
