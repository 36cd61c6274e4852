// The conduit card: an input and an output chosen from pictures, and the gallery of conduits between them.

import { grown } from "../board/areas.js";
import { element, input, setText } from "../controls/dom.js";
import { report } from "../controls/notices.js";
import { capitalised, count, describePiece, figure } from "../controls/words.js";
import { Results, markTile, showTiles } from "./tiles.js";
import { AMONG_OTHERS } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Summary } from "../controls/words.js" */
/** @import { Status } from "../link/protocol.js" */
/** @import { CardHost } from "./host.js" */
/** @import { Conduit, ConduitCommand, ConduitGallery, ConduitLimits } from "./protocol.js" */
/** @import { Picture } from "./tiles.js" */

const NUMBERS = /** @type {const} */ (["most", "duration", "transparent", "absence"]);
const NO_PICTURE = { cells: [], active: [] };

/** Such as "eater 1 ×2, block". @param {Conduit} conduit */
function madeOf({ catalysts }) {
  const copies = (/** @type {string} */ name) => catalysts.filter((other) => other === name).length;
  return [...new Set(catalysts)].map((name) => (copies(name) > 1 ? `${name} ×${copies(name)}` : name)).join(", ");
}

/** @param {Conduit} conduit */
const repeatOf = ({ repeatTime }) => (repeatTime === null ? "works only once" : `repeat time ${figure(repeatTime)}`);

/**
 * @param {ConduitGallery} gallery
 * @param {boolean} isBusy
 */
function verdictOf({ asked, isSelected, isFinished, isExhaustive, count: found }, isBusy) {
  const conduits = count(found, "conduit");
  if (!isFinished) {
    if (found === 0) return isBusy ? "Searching…" : "Stopped, with none found yet.";
    return `${isBusy ? `${conduits} so far` : `Stopped at ${conduits}`}. Click one to play it.`;
  }
  if (!isExhaustive) return `${conduits}, and there may be more. Tighten a limit, or use the conduit command.`;
  const { to, most = 0, catalysts, contact, duration, transparent, absence } = asked;
  const route = `from ${isSelected ? "the selection" : "this input"} to ${to[0] === "any" ? "any signal" : to[0]}`;
  const terms = [
    `with at most ${most} of ${catalysts ? catalysts.join(", ") : "the usual catalysts"}`,
    contact ? `first touched in generations ${contact.replace("..", " to ")}` : "touched within the usual time",
    `each whole again within ${duration}`,
    transparent && `or ${transparent} of them within ${absence}`,
  ];
  const within = terms.filter(Boolean).join(", ");
  if (found === 0) return `Proven: there is none ${route} ${within}.`;
  return `${conduits} ${route}. No other output can be reached ${within}.`;
}

export class ConduitCard {
  name = /** @type {const} */ ("conduits");
  #output = "any";
  #hasSignals = false;
  #app;
  #host;
  #results;

  /**
   * @param {App} app
   * @param {CardHost} host
   */
  constructor(app, host) {
    this.#app = app;
    this.#host = host;
    this.#results = new Results("conduit", host, () => this.#send({ pause: Boolean(app.session.status?.isBusy) }));
    const form = element("conduit-form");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#find();
    });
    // The browser can point at a field that is wrong only if it is in sight.
    form.addEventListener("invalid", () => element("conduit-limits").toggleAttribute("open", true), true);
    element("conduit-keep").onclick = () => {
      app.runner.pause();
      this.#send("keep");
    };
    element("conduit-another").onclick = () => this.#send("go_on");
  }

  /** @param {ConduitCommand} command */
  #send(command) {
    this.#app.canvas.focus();
    return this.#app.command("conduits", command);
  }

  pause() {
    return this.#send({ pause: true });
  }

  async #listSignals() {
    this.#hasSignals = true;
    const { value } = await this.#app.session.send("conduits", "signals");
    const signals = /** @type {(Picture & { name: string })[]} */ (value ?? []);
    this.#hasSignals = signals.length > 0;
    const tiles = signals.map((signal) => {
      const name = capitalised(signal.name);
      return { ...signal, id: signal.name, name: name.replace(/-\w+$/, ""), hint: name };
    });
    showTiles(element("conduit-inputs"), tiles, async (example) => {
      this.#app.runner.halt();
      await this.#app.command("open", { source: { example } });
    });
    const others = [
      { ...NO_PICTURE, id: "any", name: "Any", hint: "Any signal" },
      { ...NO_PICTURE, id: "nothing", name: "None", hint: "Nothing, as from an eater" },
    ];
    showTiles(element("conduit-outputs"), [...others, ...tiles], (name) => {
      this.#output = name;
      this.#app.session.refresh();
    });
    this.#app.session.refresh();
  }

  /** As `conduit` takes them. @returns {ConduitLimits} */
  #readLimits() {
    /** @type {ConduitLimits} */
    const limits = { to: [this.#output] };
    for (const name of NUMBERS) limits[name] = input(`conduit-${name}`).valueAsNumber;
    if (!limits.transparent) delete limits.absence;
    const [first, last] = ["first", "last"].map((end) => input(`conduit-${end}`).value);
    if (last) limits.contact = `${first || 1}..${last}`;
    const names = input("conduit-catalysts").value.split(",");
    if (names.join("").trim()) limits.catalysts = names.map((name) => name.trim()).filter(Boolean);
    return limits;
  }

  async #find() {
    this.#app.runner.halt();
    const { error } = await this.#send({ find: this.#readLimits() });
    if (error) return;
    element("conduit-limits").removeAttribute("open");
    element("conduit-tiles").replaceChildren();
    this.#host.listMore(true);
  }

  /** @param {number} number */
  async #play(number) {
    const { session, runner, framing } = this.#app;
    runner.pause();
    const { error } = report(await session.send("conduits", { show: number }));
    const bounds = session.status?.play?.bounds;
    if (error || !bounds) return;
    framing.closeUp(grown(bounds, 6));
    if (runner.running === null) runner.play([0]);
  }

  /** @param {(Picture & { conduit: Conduit })[]} found */
  list(found) {
    const tiles = found.map(({ conduit, cells, active }) => ({
      cells,
      active,
      id: String(conduit.number),
      name: capitalised(conduit.signal ?? "eater"),
      good: conduit.generation === null ? "" : `at ${conduit.generation}`,
      note: madeOf(conduit),
      hint: [conduit.output, madeOf(conduit), repeatOf(conduit)].filter(Boolean).join("; "),
    }));
    this.#results.list(tiles, (id) => this.#play(Number(id)));
  }

  /**
   * @param {Status} status
   * @returns {Summary | null}
   */
  describe({ conduits, play, piece, population, name }) {
    if (conduits?.playing && play) {
      const { conduit, interference } = conduits.playing;
      const outcome = interference === "certain" ? "other cells get in its way" : (conduit.output ?? "an eater");
      const detail = [capitalised(outcome), madeOf(conduit), repeatOf(conduit)].join(" · ");
      return { mood: "playing", headline: `Generation ${figure(play.generation)}`, detail };
    }
    if (play) return null;
    if (piece) return describePiece(piece);
    if (population === 0)
      return { mood: "empty", headline: "Choose an input", detail: "Or draw a reaction of your own." };
    return { mood: "playing", headline: `An input of ${count(population, "cell")}`, detail: capitalised(name ?? "") };
  }

  /** @param {Status} status */
  show({ conduits, isBusy, name, isPiece }) {
    if (!conduits) return;
    if (!this.#hasSignals) this.#listSignals();
    const { defaults, gallery, playing, kept } = conduits;
    // The cells that are being played are not the board's, so a press on them only pans.
    if (playing) this.#app.grab = () => null;
    for (const limit of NUMBERS) input(`conduit-${limit}`).defaultValue ||= String(defaults[limit]);
    element("conduits-card").ariaBusy = String(isBusy);
    element("conduit-form").hidden = kept !== null;
    element("conduit-find").className = gallery ? "plain" : "primary";
    setText("conduit-from", isPiece ? "From the piece on the board, or" : "From the board, or");
    markTile(element("conduit-inputs"), isPiece ? null : name);
    markTile(element("conduit-outputs"), this.#output);
    const purpose = "Places several common catalysts, so that the input comes out as a signal and leaves them whole.";
    const keptWords =
      kept && `The conduit is on the board.${AMONG_OTHERS[kept.interference]} Undo brings the others back.`;
    setText("conduit-verdict", keptWords ?? (gallery ? verdictOf(gallery, isBusy) : purpose));
    this.#results.show(gallery && { ...gallery, tiles: gallery.count }, isBusy, playing?.conduit.number);
    element("conduit-chosen").hidden = !playing;
    element("conduit-next").hidden = kept === null;
  }
}
