// Links. `docs/web.md` describes them; every version must keep opening.

import { bundledGames, type SpeedName } from "binding";
import { fromBase64, gunzip, gzip, toBase64 } from "./packing";

const VERSION = 1;
const MAX_CHARACTERS = 65_536;
const MAX_LISTING_BYTES = 1 << 20;
export const MAX_NAME = 80;
const PUNCTUATION_AT_END = /[.,;:!?)\]>'"*。、」）]{1,8}$/;
const SPEEDS: SpeedName[] = ["real", "fast", "max"];

/** What it takes to start a run. */
export interface Program {
  name: string;
  text: string;
  seed?: string | undefined;
  speed?: SpeedName | undefined;
}

export function findGame(name: string): Program | undefined {
  return bundledGames().find((game) => game.name === name.toLowerCase());
}

/** A link in a sentence often takes the punctuation after it along. */
function fieldsOf(fragment: string): URLSearchParams {
  const fields = [...new URLSearchParams(fragment.slice(1))];
  const bare = (text: string) => text.replace(PUNCTUATION_AT_END, "");
  const [name = "", value = ""] = fields.pop() ?? [];
  return new URLSearchParams([...fields, [bare(name), bare(value)]]);
}

export function isEmbed(fragment: string): boolean {
  return fieldsOf(fragment).has("embed");
}

/** Nothing, if the fragment names no program. Throws what is wrong with one that tries to. */
export async function readLink(fragment: string): Promise<Program | undefined> {
  if (fragment.length > MAX_CHARACTERS) {
    throw new Error(`it is too long: a link may have up to ${MAX_CHARACTERS} characters`);
  }
  const fields = fieldsOf(fragment);
  const version = fields.get("v");
  if (Number(version) > VERSION) {
    throw new Error(`it is of a newer version, and this page reads up to ${VERSION}`);
  }
  const seed = fields.get("seed") ?? undefined;
  const speed = SPEEDS.find((known) => known === fields.get("speed"));
  const run = fields.get("run");
  if (run !== null) {
    const game = findGame(run);
    if (!game) {
      const names = bundledGames().map(({ name }) => name);
      throw new Error(`no game is called “${run.slice(0, MAX_NAME)}”: try ${names.join(", ")}`);
    }
    return { ...game, seed, speed };
  }
  if (version === null && !fields.has("listing")) {
    return undefined;
  }
  const name = fields.get("name")?.slice(0, MAX_NAME) || "shared";
  return { name, text: await unpack(fields.get("listing") ?? ""), seed, speed };
}

async function unpack(packed: string): Promise<string> {
  try {
    return await (await gunzip(fromBase64(packed), MAX_LISTING_BYTES)).text();
  } catch (error) {
    throw new Error(
      error instanceof RangeError
        ? "its listing is too large: one may have up to 1 MiB"
        : "it is cut short or damaged: ask for it again, and copy all of it",
    );
  }
}

/** The listing comes last, so that gzip's checksum shows any cut. */
export async function writeLink(program: Program, isForEmbed: boolean): Promise<string> {
  const game = bundledGames().find(({ text }) => text === program.text);
  const fields = new URLSearchParams(game ? { run: game.name } : { v: String(VERSION) });
  if (isForEmbed) {
    fields.set("embed", "1");
  }
  if (program.seed) {
    fields.set("seed", program.seed);
  }
  if (program.speed && program.speed !== "fast") {
    fields.set("speed", program.speed);
  }
  if (!game) {
    fields.set("name", program.name.slice(0, MAX_NAME));
    fields.set("listing", toBase64(await gzip(program.text)));
  }
  const link = new URL(`#${fields}`, location.href);
  const isTooLarge = new Blob([program.text]).size > MAX_LISTING_BYTES;
  if (isTooLarge || link.hash.length > MAX_CHARACTERS) {
    throw new Error(`the listing is too large for a link of ${MAX_CHARACTERS} characters`);
  }
  return link.href;
}
