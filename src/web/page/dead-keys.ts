// On many keyboards ^ or " is a dead key, which waits to put an accent on the next letter. Outside
// a text field, browsers do not say which accent that is.

/** The machine's signs, by the accents that they make. */
const SIGNS: Record<string, string> = { "\u0302": "^", "\u0308": '"' };
const SUPERSCRIPT = /^[⁰¹²³⁴-⁹⁺⁻⁽⁾]$/;

export class DeadKeys {
  /** Our guess at the dead key that waits. */
  private waiting = "";

  press({ code, shiftKey }: KeyboardEvent): string {
    const earlier = this.finish();
    this.waiting = code === "Quote" && shiftKey ? '"' : "^";
    return earlier;
  }

  /** The sign of a dead key that no character has followed. */
  finish(): string {
    const sign = this.waiting;
    this.waiting = "";
    return sign;
  }

  /** What the person has meant by the dead key, if there was one, and then `character`. */
  combine(character: string): string {
    const guess = this.finish();
    if (!guess || Object.values(SIGNS).includes(character)) {
      return character;
    }
    if (SUPERSCRIPT.test(character)) {
      return `^${character.normalize("NFKD")}`;
    }
    const [letter = "", accent = ""] = character.normalize("NFD");
    const sign = accent ? SIGNS[accent] : guess;
    return sign ? sign + letter.trim() : character;
  }
}
