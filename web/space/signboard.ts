// Words over a 3D picture: how far its level has loaded, or why there is nothing to see.

export class Signboard {
  readonly element = Object.assign(document.createElement("div"), { className: "space-sign" });
  private readonly words = document.createElement("p");
  private readonly bar = document.createElement("progress");

  constructor() {
    this.element.append(this.words, this.bar);
    this.clear();
  }

  /** `share` is from 0 to 1. */
  showProgress(words: string, share: number): void {
    this.say("status", words);
    this.bar.ariaLabel = words;
    this.bar.value = share;
  }

  showFailure(words: string): void {
    this.say("alert", words);
  }

  clear(): void {
    this.element.hidden = true;
  }

  private say(role: "status" | "alert", words: string): void {
    this.element.hidden = false;
    this.element.role = role;
    this.bar.hidden = role === "alert";
    if (this.words.textContent !== words) this.words.textContent = words;
  }
}
