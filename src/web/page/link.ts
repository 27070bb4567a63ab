// Links. `docs/web.md` describes them; every version must keep opening.

import { bundledGames, type Program, type Speed } from "binding";
import { fromBase64, gunzip, gzip, toBase64 } from "./packing";

const VERSION = 2;
const MAX_CHARACTERS = 65_536;
const MAX_PACKED_BYTES = 1 << 20;
const MAX_NAME = 80;
/** No field that can come last has any other characters than those of base64url. */
const SENTENCE_AT_END = /[^\w-]{1,40}$/;
/** A fragment with any of these is a link. Without a program it has been cut. */
const OPENING_FIELDS = ["v", "run", "listing", "seed", "speed"];
const SPEEDS: Speed[] = ["real", "fast", "max"];
const CUT = "it is cut short or damaged: ask for it again, and copy all of it";

/** iMessage splits a link at a long run without a hyphen, so this is put into any such run. */
const JOINT = ".-";
const LONG_RUN = /[^-]{200}(?=[^-])/g;

export function findGame(name: string): Program | undefined {
  return bundledGames().find((game) => game.name === name.toLowerCase());
}

/** A string's own `slice` could cut an emoji in half. */
function shortened(name: string): string {
  return [...name].slice(0, MAX_NAME).join("");
}

function fieldsOf(fragment: string): URLSearchParams {
  const hasJoints = fragment.startsWith("#v=2&");
  const whole = hasJoints ? fragment.replaceAll(JOINT, "") : fragment;
  const fields = [...new URLSearchParams(whole.slice(1))];
  // A link in a sentence often takes the punctuation after it along.
  const bare = (text: string) => text.replace(SENTENCE_AT_END, "");
  const [name = "", value = ""] = fields.pop() ?? [];
  return new URLSearchParams([...fields, [bare(name), bare(value)]]);
}

export function isEmbed(fragment: string): boolean {
  return fieldsOf(fragment).has("embed");
}

/** Returns nothing if the fragment names no program, and throws if the link is faulty. */
export async function readLink(fragment: string): Promise<Program | undefined> {
  if (fragment.length > MAX_CHARACTERS) {
    throw new Error(`it is too long: a link may have up to ${MAX_CHARACTERS} characters`);
  }
  const fields = fieldsOf(fragment);
  if (Number(fields.get("v")) > VERSION) {
    throw new Error(`it is of a newer version, and this page reads up to ${VERSION}`);
  }
  if (!OPENING_FIELDS.some((name) => fields.has(name))) {
    return undefined;
  }
  const moment = fields.get("moment");
  return {
    ...(await programIn(fields)),
    seed: fields.get("seed"),
    speed: SPEEDS.find((known) => known === fields.get("speed")) ?? null,
    moment: moment === null ? null : await unpack(moment),
    hasWorkbench: fields.has("workbench"),
  };
}

async function programIn(fields: URLSearchParams): Promise<Program> {
  const run = fields.get("run");
  if (run === null) {
    const name = shortened(fields.get("name") ?? "") || "shared";
    return { name, text: await unpack(fields.get("listing") ?? "") };
  }
  const game = findGame(run);
  if (!game) {
    const names = bundledGames().map(({ name }) => name);
    throw new Error(`no game is called “${shortened(run)}”: try ${names.join(", ")}`);
  }
  return game;
}

async function unpack(packed: string): Promise<string> {
  try {
    return await (await gunzip(fromBase64(packed), MAX_PACKED_BYTES)).text();
  } catch (error) {
    throw new Error(
      error instanceof RangeError ? "its listing is too large: one may have up to 1 MiB" : CUT,
    );
  }
}

/** The program comes last, so a link that is cut anywhere lacks it or fails gzip's checksum. */
export async function writeLink(program: Program, isForEmbed: boolean): Promise<string> {
  const game = bundledGames().find(({ text }) => text === program.text);
  const isPlain = game && !program.moment;
  const fields = new URLSearchParams(isPlain ? {} : { v: String(VERSION) });
  if (isForEmbed) {
    fields.set("embed", "1");
  }
  if (program.hasWorkbench) {
    fields.set("workbench", "1");
  }
  if (program.moment) {
    fields.set("moment", toBase64(await gzip(program.moment)));
  } else {
    program.seed && fields.set("seed", program.seed);
    program.speed && program.speed !== "fast" && fields.set("speed", program.speed);
  }
  if (game) {
    fields.set("run", game.name);
  } else {
    fields.set("name", shortened(program.name));
    fields.set("listing", toBase64(await gzip(program.text)));
  }

  // A full stop could be taken for part of a joint, and a star for emphasis.
  const text = fields.toString().replaceAll(".", "%2E").replaceAll("*", "%2A");
  const link = new URL(`#${text.replace(LONG_RUN, `$&${JOINT}`)}`, location.href);
  const isTooLarge = new Blob([program.text]).size > MAX_PACKED_BYTES;
  if (isTooLarge || link.hash.length > MAX_CHARACTERS) {
    throw new Error(`the listing is too large for a link of ${MAX_CHARACTERS} characters`);
  }
  return link.href;
}
