// What the computer asks of the page. The compiler sees to it that every request is handled.

import type { Request } from "binding";
import { byId } from "./dom";
import { findGame } from "./link";
import { offer, tell } from "./messages";
import { notify, type OpenWork } from "./open-work";
import type { Programs } from "./programs";
import { saveListing, savePicture } from "./saving";
import type { Beeper } from "./sound";

export function connectRequests(current: OpenWork, programs: Programs, beeper: Beeper): void {
  current.onRequest = (request: Request) => {
    switch (request.type) {
      case "opened":
        return programs.opened(request.isNew, request.isWelcome);
      case "storageChanged":
        return notify(current.onStorageChange);
      case "tell":
        return tell(request.text);
      case "beep":
        return beeper.beep(request.count, request.seconds);
      case "silence":
        return beeper.silence();
      case "open": {
        const game = findGame(request.name);
        return game ? programs.start(game) : byId("open").click();
      }
      case "showCassette":
        return byId("show-tape").click();
      case "saveListing":
        return saveListing(current, request.name);
      case "savePicture":
        return savePicture(current);
      case "offerListing":
        return offer("What you pasted is a listing, so it was not typed in.", "Open it", () =>
          programs.start({ name: "", text: request.text }),
        );
      case "switchOff":
        return tell("Close the page to switch off. Like the machine, it keeps its memory.");
      default:
        return request satisfies never;
    }
  };
}
