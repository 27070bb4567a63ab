// Writes the licences of all that is built into the page or the command, from the lock files.
//
//   node src/web/notices.js > NOTICES.txt      for the command, on the system that it is run on

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const HERE = dirname(fileURLToPath(import.meta.url));
const LICENCE_FILE = /^(licen[sc]e|copying|unlicense|notice)/i;
const RULE = "-".repeat(72);

function cargo(...words) {
  return execFileSync("cargo", [...words, "--locked"], {
    cwd: HERE,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}

/** Where a package offers MIT as one choice, that is the one taken. */
function licenceTexts(folder, licence, depth = 0) {
  const entries = readdirSync(folder, { withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile() && LICENCE_FILE.test(entry.name));
  const mit = files.filter(({ name }) => /mit/i.test(name) && !/ AND /.test(licence));
  const own = (mit.length > 0 ? mit : files).map(({ name }) =>
    readFileSync(join(folder, name), "utf8"),
  );
  // A font or other data may lie in a folder with a licence of its own.
  const below = entries.filter(
    (entry) => entry.isDirectory() && depth < 2 && (depth > 0 || entry.name === "assets"),
  );
  return [
    ...own,
    ...below.flatMap(({ name }) => licenceTexts(join(folder, name), licence, depth + 1)),
  ];
}

function crates(selection) {
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", "--all-features"));
  const built = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", ...selection);
  const used = new Set(built.split("\n").map((row) => row.split(" ", 2).join(" ")));
  // The page has a part of this font, without the crate.
  const isUsed = ({ name, version, source }) =>
    source && (used.has(`${name} v${version}`) || name === "dejavu");
  return packages
    .filter(isUsed)
    .map(({ name, version, license, authors, repository, manifest_path }) => ({
      name: `${name} ${version}`,
      licence: license,
      authors,
      source: repository,
      texts: licenceTexts(dirname(manifest_path), license),
    }));
}

function scripts() {
  const { packages } = JSON.parse(readFileSync(join(HERE, "package-lock.json"), "utf8"));
  const bundled = Object.entries(packages).filter(([path, { dev }]) => path && !dev);
  return bundled.map(([path, { version, license }]) => ({
    name: `${path.replace("node_modules/", "")} ${version}`,
    licence: license,
    authors: [],
    texts: licenceTexts(join(HERE, path), license),
  }));
}

function write(packages) {
  const byText = new Map();
  for (const { name, texts } of packages) {
    for (const text of texts.map((each) => each.replaceAll("\r", "").trim())) {
      byText.set(text, [...(byText.get(text) ?? []), name]);
    }
  }
  const sources = packages.filter(({ licence }) => licence.includes("MPL"));
  const bare = packages.filter(({ texts }) => texts.length === 0);
  const list = (heading, rows) => (rows.length > 0 ? [`${heading}\n\n${rows.join("\n")}`] : []);
  const parts = [
    `pc1211\n\n${readFileSync(join(HERE, "../../LICENSE"), "utf8").trim()}`,
    "It is built with Rust's standard library, which is under the MIT licence, and with the\nsoftware below.",
    ...list(
      "The source of these, which we have not changed, is under the Mozilla Public License:",
      sources.map(({ name, source }) => `${name}: ${source}`),
    ),
    ...list(
      "These come without a licence file, and name their terms as follows:",
      bare.map(({ name, licence, authors }) => [name, licence, ...authors].join("; ")),
    ),
    ...[...byText].map(([text, names]) => `${names.join(", ")}\n\n${text}`),
  ];
  return `${parts.join(`\n\n${RULE}\n\n`)}\n`;
}

export function noticesForPage() {
  const selection = ["--no-default-features", "--features=web", "--target=wasm32-unknown-unknown"];
  return write([...crates(selection), ...scripts()]);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  process.stdout.write(write(crates([])));
}
