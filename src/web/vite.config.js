import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import subsetFont from "subset-font";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";
import { withManual } from "./manual.js";
import { noticesForPage } from "./notices.js";

const built = (path) => fileURLToPath(new URL(`../../target/web/${path}`, import.meta.url));

const read = (name) => readFileSync(built(`binding/${name}`));

const asText = (bytes) => JSON.stringify(bytes.toString("base64"));

// The whole font would be a fifth of the page. Its copyright and licence stay in it.
const LEGENDS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZpx0123456789 !"#$%()+,-./:;<=>?^π√¥−∗↑↓◀▶';
const font = await subsetFont(read("legends.ttf"), LEGENDS, {
  targetFormat: "sfnt",
  preserveNameIds: [0, 13],
});

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const texts = {
  name: "texts",
  transformIndexHtml: {
    order: "pre",
    handler: (html) =>
      withManual(html).replace("<!-- notices -->", () => escaped(noticesForPage())),
  },
};

export default defineConfig({
  root: "page",
  plugins: [texts, viteSingleFile()],
  resolve: { alias: { binding: built("binding/pc1211.js") } },
  // The code is packed first, since base64 hides from a server's gzip what it could save.
  define: { PACKED_WASM: asText(read("pc1211.wasm.gz")), FONT: asText(font) },
  build: { outDir: built(""), emptyOutDir: false, modulePreload: false },
});
