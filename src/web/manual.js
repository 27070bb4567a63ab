// Puts parts of the manual into the page at build time, so that `docs/` is their one source.

import { readFileSync } from "node:fs";
import { Marked } from "marked";

const PLACEHOLDER = /<!-- from (\S+): (.*) -->/g;

// The other pages of the manual are not there to link to, and BASIC must not be translated.
const markdown = new Marked({
  renderer: {
    link({ tokens }) {
      return this.parser.parseInline(tokens);
    },
  },
});

function section(file, heading) {
  const text = readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");
  const found = text.split(/^## /m).find((part) => part.startsWith(`${heading}\n`));
  if (!found) {
    throw new Error(`${file} has no section called ${heading}`);
  }
  return markdown.parse(`### ${found}`).replaceAll("<code>", '<code translate="no">');
}

/** Replaces each `<!-- from docs/language.md: Memory, Numbers -->` by those sections. */
export function withManual(html) {
  return html.replace(PLACEHOLDER, (_, file, headings) =>
    headings
      .split(", ")
      .map((heading) => section(file, heading))
      .join(""),
  );
}
