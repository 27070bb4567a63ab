// Downloads, and the tape's sound for a real machine.

import { layoutOf, paintPiece } from "binding";
import type { Desk } from "./desk";
import { byId, closeDialogs, make, onClick, setText } from "./dom";
import { putPixels } from "./faceplate";
import { causeOf, tell } from "./messages";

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

function savePicture(desk: Desk): void {
  const picture = make("canvas");
  putPixels(picture, paintPiece("whole", PICTURE_WIDTH), PICTURE_WIDTH);
  const { left = 0, top = 0, width = 1 } = layoutOf("whole").glass ?? {};
  const glass = make("canvas");
  const across = Math.round(width * picture.width);
  putPixels(glass, desk.computer.paintGlass(across, false), across);
  const corner = [Math.round(left * picture.width), Math.round(top * picture.height)] as const;
  picture.getContext("2d")?.drawImage(glass, ...corner);
  picture.toBlob((blob) => blob && download(`${desk.name}.png`, blob));
}

export function connectSaving(desk: Desk): void {
  const dialog = byId("save", HTMLDialogElement);
  const sound = byId("tape-sound", HTMLAudioElement);
  const programAsWav = () => {
    const sound = wav(desk.computer.programAsWav(`${desk.name}.wav`));
    const warning = desk.computer.warningForTape();
    setText(byId("tape-warning"), warning ? `It is recorded, but ${warning}.` : "");
    return sound;
  };
  // Any other type would have some browsers add `.txt` to the name.
  const listing = () => new Blob([desk.computer.text()], { type: "application/octet-stream" });
  const saveListing = () => download(`${desk.name}.bas`, listing());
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
    byId("save-cassette", HTMLButtonElement).disabled = desk.computer.view().filesOnCassette === 0;
    byId("player").hidden = true;
    setText(byId("tape-warning"), "");
    dialog.showModal();
  });
  dialog.addEventListener("close", () => sound.pause());
  offer("save-listing", saveListing);
  offer("save-wav", () => download(`${desk.name}.wav`, programAsWav()));
  offer("save-cassette", () => download("cassette.wav", wav(desk.computer.cassetteAsWav())));
  offer("save-picture", () => savePicture(desk));
  offer("play-tape", () => {
    URL.revokeObjectURL(sound.src);
    sound.src = URL.createObjectURL(programAsWav());
    setText(byId("cload"), `CLOAD "${desk.computer.tapeName(`${desk.name}.wav`)}"`);
    byId("player").hidden = false;
  });

  desk.onRequest.push((request) => {
    if (request.type === "saveListing") {
      saveListing();
    } else if (request.type === "savePicture") {
      savePicture(desk);
    } else if (request.type === "keep") {
      desk.keepAside(request.text);
    } else if (request.type === "switchOff") {
      tell("Close the page to switch off. Like the machine, it keeps its memory.");
    }
  });
}
