// The catalyst card: where a catalyst may be, the limits, and the gallery of those that are found.

import { grown } from "../board/areas.js";
import { all, element, input, setText } from "../controls/dom.js";
import { report } from "../controls/notices.js";
import { capitalised, figure } from "../controls/words.js";
import { drawSite } from "./overlays.js";
import { markTile, showTiles } from "./tiles.js";
import { catalystVerdict, describeCatalysts } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Gesture } from "../board/tools.js" */
/** @import { Cell, Status } from "../link/protocol.js" */
/** @import { CardHost } from "./host.js" */
/** @import { CatalystCommand, CatalystStatus, LimitOptions, Limits, Tile } from "./protocol.js" */

/** Where the card is too low to show the gallery below the form. */
const CRAMPED = "(max-height: 640px), (max-width: 600px)";

/** As `catalyze` takes them. @returns {LimitOptions} */
function readLimits() {
  const number = (/** @type {string} */ name) => input(`limit-${name}`).valueAsNumber;
  const [population, width, height] = ["population", "width", "height"].map((name) => number(name) || null);
  const side = width ?? height;
  return {
    contact: `${number("first")}..${number("last")}`,
    duration: number("duration"),
    rest: number("rest"),
    active: number("active"),
    population,
    extent: side === null ? null : `${width ?? side}x${height ?? side}`,
  };
}

/** A field that the user has changed keeps its value. @param {Limits} defaults */
function showDefaults({ contact: [first, last], duration, rest, active }) {
  for (const [name, value] of Object.entries({ first, last, duration, rest, active })) {
    const field = input(`limit-${name}`);
    if (field.defaultValue !== String(value)) field.defaultValue = String(value);
  }
}

export class CatalystCard {
  name = /** @type {const} */ ("catalysts");
  describe = describeCatalysts;
  actions = {
    "catalysts-or-keep": () => (this.#status?.playing ? this.#keep() : this.#host.open(this.name)),
  };

  /** Presses on the board paint where a catalyst may be, until one of the board's own tools is taken up. */
  #isBrushing = false;
  #drawnSite = "";
  /** The revision of the board that the error on show is about. */
  #errorRevision = 0;
  #app;
  #host;

  /**
   * @param {App} app
   * @param {CardHost} host
   */
  constructor(app, host) {
    this.#app = app;
    this.#host = host;
    app.onTool.push(() => {
      this.#isBrushing = false;
      app.session.refresh();
    });
    app.painter.overlays.push((pen, palette) => {
      const { catalysts, play } = app.session.status ?? {};
      // The area is about generation 0, so it is not drawn over any other.
      if (catalysts && !catalysts.kept && !play) drawSite(pen, palette, app.camera, catalysts.site.runs);
    });

    const form = element("catalyst-form");
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#find();
    });
    // The browser can point at a field that is wrong only if it is in sight.
    form.addEventListener("invalid", () => element("catalyst-limits").toggleAttribute("open", true), true);
    form.addEventListener("input", () => setText("catalyst-error", ""));
    element("site-near").onclick = () => this.#usePaint(false);
    element("site-painted").onclick = () => this.#usePaint(true);
    element("site-clear").onclick = () => this.#send("clear_paint");
    element("catalyst-pause").onclick = () => this.#send({ pause: Boolean(app.session.status?.isBusy) });
    element("catalyst-more").onclick = () => host.listMore();
    element("catalyst-keep").onclick = () => this.#keep();
    element("catalyst-place").onclick = () => {
      const playing = this.#status?.playing;
      if (playing) this.#play(playing.tile, (playing.place + 1) % playing.places);
    };
  }

  get #status() {
    return this.#app.session.status?.catalysts ?? null;
  }

  pause() {
    return this.#send({ pause: true });
  }

  /** @param {Tile[]} tiles */
  list(tiles) {
    const list = element("catalyst-tiles");
    const areFirst = list.childElementCount === 0 && tiles.length > 0;
    showTiles(list, tiles, (tile) => this.#play(tile, 0));
    if (areFirst && matchMedia(CRAMPED).matches) {
      (element("catalyst-progress").hidden ? list : element("catalyst-progress")).scrollIntoView({ block: "start" });
    }
    this.#app.session.refresh();
  }

  #keep() {
    this.#app.runner.pause();
    this.#isBrushing = false;
    return this.#send("keep");
  }

  /** @param {CatalystCommand} command */
  #send(command) {
    setText("catalyst-error", "");
    this.#app.canvas.focus();
    return this.#app.command("catalysts", command);
  }

  /** @param {boolean} painted */
  #usePaint(painted) {
    if (painted) this.#app.setTool("draw");
    this.#isBrushing = painted;
    this.#send({ painted });
  }

  async #find() {
    const { session, runner, canvas } = this.#app;
    runner.halt();
    const result = await session.send("catalysts", { find: readLimits() });
    this.#errorRevision = session.status?.revision ?? 0;
    setText("catalyst-error", capitalised(result.error ?? ""));
    if (result.error) return element("catalyst-error").scrollIntoView({ block: "nearest" });
    report(result);
    canvas.focus();
    element("catalyst-limits").removeAttribute("open");
    element("catalyst-tiles").replaceChildren();
    this.#host.listMore(true);
  }

  /**
   * @param {number} tile
   * @param {number} place
   */
  async #play(tile, place) {
    const { session, runner } = this.#app;
    runner.pause();
    const { error } = report(await session.send("catalysts", { show: { tile, place } }));
    const bounds = session.status?.play?.bounds;
    if (error || !bounds) return;
    this.#app.framing.closeUp(grown(bounds, 3));
    if (runner.running === null) runner.play([0]);
  }

  /**
   * @param {Cell} from
   * @returns {Gesture}
   */
  #paint(from) {
    this.#send({ paint: { from, to: from, begin: true } });
    return {
      move: (to) => {
        this.#send({ paint: { from, to, begin: false } });
        from = to;
      },
    };
  }

  /** @param {Status} status */
  show({ catalysts, revision, isBusy }) {
    if (!catalysts) this.#isBrushing = false;
    const site = JSON.stringify([catalysts?.site.runs, catalysts?.kept]);
    if (site !== this.#drawnSite) this.#app.painter.schedule();
    this.#drawnSite = site;
    if (!catalysts || revision !== this.#errorRevision) setText("catalyst-error", "");
    const isBrushing = this.#isBrushing && Boolean(catalysts?.site.isPainted);
    document.body.toggleAttribute("data-brushing", isBrushing);
    if (!catalysts) return;
    // The cells that are being played are not the board's, so a press on them only pans.
    this.#app.grab = catalysts.playing ? () => null : isBrushing ? (start) => this.#paint(start) : null;
    this.#fillCard(catalysts, isBrushing, isBusy);
  }

  /**
   * @param {CatalystStatus} catalysts
   * @param {boolean} isBrushing
   * @param {boolean} isBusy
   */
  #fillCard(catalysts, isBrushing, isBusy) {
    const { defaults, site, gallery, playing, kept } = catalysts;
    showDefaults(defaults);
    element("catalysts-card").ariaBusy = String(isBusy);
    element("site-near").ariaPressed = String(!site.isPainted);
    element("site-painted").ariaPressed = String(site.isPainted);
    element("site-clear").hidden = !site.isPainted || site.runs.length === 0;
    element("catalyst-form").hidden = kept !== null;
    element("catalyst-find").className = gallery ? "plain" : "primary";
    setText("catalyst-verdict", catalystVerdict(catalysts, isBrushing, isBusy));
    all("[data-gallery-only]").forEach((part) => (part.hidden = !gallery));
    element("catalyst-progress").hidden = !gallery || gallery.isFinished;
    input("catalyst-fraction").value = String(gallery?.fraction ?? 0);
    setText("catalyst-pause", isBusy ? "Stop" : "Go on");
    const shown = element("catalyst-tiles").childElementCount;
    element("catalyst-more").hidden = !(gallery && gallery.tiles > shown && this.#host.canListMore(shown));
    element("catalyst-next").hidden = kept === null;
    element("catalyst-chosen").hidden = !playing;
    element("catalyst-place").hidden = !playing || playing.places < 2;
    if (playing) setText("catalyst-place", `Place ${figure(playing.place + 1)} of ${figure(playing.places)} ›`);
    markTile(element("catalyst-tiles"), playing?.tile ?? null);
  }
}
