// The Odds dialog. The study runs here, and workers play its batches.

import { type OddsRequest, OddsStudy, withOddsComments } from "binding";
import { Helper } from "./background";
import { byId, onClick, onSubmit } from "./dom";
import { causeOf } from "./messages";
import type { OpenWork } from "./open-work";
import type { ReportDialog } from "./report-dialog";
import { rulesIn } from "./tools";

const MOST_WORKERS = 8;

/** One study under way. */
class Search {
  readonly study: OddsStudy;
  private readonly helpers: Helper[];
  private isCutShort = false;
  private wantsToStop = false;

  constructor(
    readonly question: OddsRequest,
    private readonly onProgress: (text: string) => void,
  ) {
    this.study = new OddsStudy(question);
    const length = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
    this.helpers = Array.from({ length }, () => new Helper());
  }

  /** Never settles once it has been abandoned. */
  async report(): Promise<string> {
    try {
      for (let wave = this.study.nextWave(); wave.length > 0; wave = this.study.nextWave()) {
        await this.play(wave);
        if (this.wantsToStop && !this.isCutShort) {
          this.isCutShort = true;
          this.study.cutShort();
        }
      }
      return this.study.finish();
    } finally {
      this.abandon();
    }
  }

  /** The report so far then comes soon. */
  stop(): void {
    this.wantsToStop = true;
  }

  abandon(): void {
    for (const helper of this.helpers) {
      helper.dismiss();
    }
  }

  private async play(batches: Uint8Array[]): Promise<void> {
    const table = this.study.table();
    const waiting = batches.entries();
    const work = async (helper: Helper) => {
      for (const [index, batch] of waiting) {
        const job = { type: "odds", question: this.question, batch, table } as const;
        this.study.take(index, await helper.perform(job));
        this.onProgress(this.study.progress());
        if (this.wantsToStop && !this.isCutShort) {
          return;
        }
      }
    };
    await Promise.all(this.helpers.map(work));
  }
}

/** What the dialog's fields ask about the open work. */
function questionAbout({ computer, name }: OpenWork): OddsRequest {
  const input = (option: string) => byId(`odds-${option}`, HTMLInputElement);
  return {
    name,
    text: computer.text(),
    seed: computer.seed(),
    score: input("score").value,
    lowest: input("lowest").checked,
    round: input("round").value,
    start: input("start").value,
    end: input("end").value,
    random: input("random").value,
    set: input("set").value,
    answers: rulesIn(input("answers").value),
    by: input("by").value,
    rounds: input("rounds").value,
  };
}

export function connectOdds(current: OpenWork, report: ReportDialog): void {
  const form = byId("odds-form", HTMLFormElement);
  const options = byId("odds-options", HTMLDetailsElement);
  const debugButton = byId("debug-odds");
  let search: Search | undefined;

  const drawButtons = () => {
    byId("find-odds").hidden = Boolean(search);
    byId("stop-odds").hidden = !search;
  };
  const offerToDebug = ({ study, question }: Search) => {
    const moves = study.failedGame();
    debugButton.hidden = !moves;
    debugButton.onclick = () => {
      report.close();
      current.send({ type: "failedGame", question, moves: moves ?? [] });
      current.send({ type: "command", line: "continue" });
    };
  };
  const find = async () => {
    search?.abandon();
    search = undefined;
    report.clear();
    debugButton.hidden = true;
    try {
      search = new Search(questionAbout(current), (text) => report.say(`Now ${text}`));
      drawButtons();
      report.show(await search.report(), `${current.name} odds.html`);
      options.open = false;
    } catch (error) {
      report.say(`There are no odds to tell: ${causeOf(error)}`);
      options.open = true;
      search && offerToDebug(search);
    }
    search = undefined;
    drawButtons();
  };
  const keep = () => {
    try {
      current.send({ type: "rewritten", text: withOddsComments(questionAbout(current)) });
      const rounds = byId("odds-rounds", HTMLInputElement);
      const { value } = rounds;
      form.reset();
      rounds.value = value;
      report.say("The options are now comments in the listing, and the program has restarted.");
    } catch (error) {
      report.say(`Nothing is written: ${causeOf(error)}`);
    }
  };

  current.onOpen.push(() => form.reset());
  onClick("show-odds", () => {
    report.open("Odds", "odds-form", () => {
      search?.abandon();
      search = undefined;
    });
    void find();
  });
  onSubmit("odds-form", find);
  onClick("stop-odds", () => search?.stop());
  onClick("keep-odds", keep);
}
