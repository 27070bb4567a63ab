// Downloads, and the tape's sound for a real machine.

import { layoutOf, paintPiece, strip } from "binding";
import { byId, closeDialogs, make, onClick, setText } from "./dom";
import { putPixels } from "./faceplate";
import { causeOf, tell } from "./messages";
import type { OpenWork } from "./open-work";

const PICTURE_WIDTH = 1400;
/** Long enough for any browser to have begun the download. */
const DOWNLOAD_MS = 60_000;

/** The browser makes the name safe for its file system. */
export function download(name: string, blob: Blob): void {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

function wav(bytes: Uint8Array): Blob {
  return new Blob([new Uint8Array(bytes)], { type: "audio/wav" });
}

export function downloadWav(name: string, bytes: Uint8Array): void {
  download(`${name}.wav`, wav(bytes));
}

export function saveListing(current: OpenWork, name: string): void {
  // Any other type would have some browsers add `.txt` to the name.
  const listing = new Blob([current.computer.textToSave()], { type: "application/octet-stream" });
  download(`${name.replace(/\.bas$/i, "")}.bas`, listing);
}

export function savePicture(current: OpenWork): void {
  const picture = make("canvas");
  putPixels(picture, paintPiece("whole", PICTURE_WIDTH), PICTURE_WIDTH);
  const { left = 0, top = 0, width = 1 } = layoutOf("whole").glass ?? {};
  const glass = make("canvas");
  const across = Math.round(width * picture.width);
  putPixels(glass, current.computer.paintGlass(across, false), across);
  const corner = [Math.round(left * picture.width), Math.round(top * picture.height)] as const;
  picture.getContext("2d")?.drawImage(glass, ...corner);
  picture.toBlob((blob) => blob && download(`${current.name}.png`, blob));
}

export function connectSaving(current: OpenWork): void {
  const dialog = byId("save", HTMLDialogElement);
  const sound = byId("tape-sound", HTMLAudioElement);
  const programAsWav = () => {
    const sound = wav(current.computer.programAsWav());
    const warning = current.computer.warningForTape();
    setText(byId("tape-warning"), warning ? `It is recorded, but ${warning}.` : "");
    setText(byId("tape-name"), `On tape it is called “${current.computer.tapeName()}”.`);
    return sound;
  };
  const offer = (id: string, save: () => void) =>
    onClick(id, () => {
      try {
        save();
      } catch (error) {
        closeDialogs();
        tell(`It cannot be saved: ${causeOf(error)}.`);
      }
    });

  onClick("show-save", () => {
    byId("player").hidden = true;
    setText(byId("tape-warning"), "");
    setText(byId("tape-name"), "");
    dialog.showModal();
  });
  dialog.addEventListener("close", () => sound.pause());
  offer("save-listing", () => saveListing(current, current.name));
  offer("save-strip", () => {
    const text = strip(
      current.computer.text(),
      byId("strip-width", HTMLInputElement).valueAsNumber,
    );
    download(`${current.name}.txt`, new Blob([text], { type: "text/plain;charset=utf-8" }));
  });
  offer("save-wav", () => download(`${current.name}.wav`, programAsWav()));
  for (const id of ["save-everything", "save-everything-too"]) {
    offer(id, () => {
      const backup = new Blob([new Uint8Array(current.computer.backup())], {
        type: "application/json",
      });
      download(`pc1211-${new Date().toISOString().slice(0, 10)}.json`, backup);
    });
  }
  offer("save-picture", () => savePicture(current));
  offer("play-tape", () => {
    URL.revokeObjectURL(sound.src);
    sound.src = URL.createObjectURL(programAsWav());
    setText(byId("cload"), `CLOAD "${current.computer.tapeName()}"`);
    byId("player").hidden = false;
  });
}
