// Save everything, and taking such a file back.

import { type Backup, writeBackup } from "binding";
import { count } from "./dom";
import { tell } from "./messages";
import type { OpenWork } from "./open-work";
import { addWork, dropTwins, explainRefusal, listWorks } from "./storage";

export function makeBackup(current: OpenWork): Uint8Array {
  current.save();
  const others = listWorks().filter(({ key }) => key !== current.key);
  // The open work is taken from the machine, since the browser may have refused to store it.
  const works = [current.asStored(), ...others.map(({ stored }) => stored)];
  return writeBackup({ works, cassette: current.cassette.files() });
}

/** Adds what is not here yet, and replaces nothing. */
export function takeBackup(current: OpenWork, { works, cassette }: Backup): void {
  const files = current.cassette.merge(cassette);
  dropTwins(current.key);
  const before = listWorks().map(({ stored }) => stored);
  try {
    for (const work of works) {
      const stored = current.cassette.takeFilesFrom(work);
      if (!before.includes(stored)) {
        addWork(stored);
      }
    }
  } catch (error) {
    tell(explainRefusal("Some of that work", error));
  }
  dropTwins(current.key);
  const programs = count(listWorks().length - before.length, "program");
  tell(`${programs} and ${count(files, "tape file")} were added. Nothing was replaced.`);
}
