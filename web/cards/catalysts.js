// The catalyst card: where a catalyst may be, the limits, and the gallery of those that are found.

import { grown } from "../board/areas.js";
import { element, input, setText } from "../controls/dom.js";
import { report } from "../controls/notices.js";
import { capitalised, count, figure } from "../controls/words.js";
import { drawSite } from "./overlays.js";
import { Results } from "./tiles.js";
import { catalystName, catalystVerdict, describeCatalysts, leavesOf } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Gesture } from "../board/tools.js" */
/** @import { Cell, Status } from "../link/protocol.js" */
/** @import { CardHost } from "./host.js" */
/** @import { CatalystCommand, CatalystStatus, GalleryView, LimitOptions, Limits, Tile } from "./protocol.js" */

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

/** When the defaults change, as they do to fit a piece, the fields take them. @param {Limits} defaults */
function showDefaults({ contact: [first, last], duration, rest, active }) {
  const fields = Object.entries({ first, last, duration, rest, active });
  if (fields.every(([name, value]) => input(`limit-${name}`).defaultValue === String(value))) return;
  for (const [name, value] of fields)
    input(`limit-${name}`).value = input(`limit-${name}`).defaultValue = String(value);
}

/** @returns {GalleryView} */
function readView() {
  const most = (/** @type {string} */ id) =>
    input(id).validity.valid && input(id).value ? input(id).valueAsNumber : null;
  const output = input("filter-output").value;
  return {
    sort: input("filter-sort").value,
    to: output ? [output] : [],
    survives: input("filter-survives").checked,
    debris: most("filter-debris"),
    population: most("filter-population"),
  };
}

/** Adds those that are not on offer yet. @param {string[]} signals */
function offerSignals(signals) {
  const chooser = /** @type {HTMLSelectElement} */ (element("filter-output"));
  const offered = [...chooser.options].map(({ value }) => value);
  chooser.append(
    ...signals.filter((name) => !offered.includes(name)).map((name) => new Option(capitalised(name), name)),
  );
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
  #results;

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
    this.#results = new Results("catalyst", host, () => this.#send({ pause: Boolean(app.session.status?.isBusy) }));
    input("limit-margin").onchange = () => {
      if (input("limit-margin").validity.valid)
        app.command("catalysts", { margin: input("limit-margin").valueAsNumber });
    };
    element("catalyst-filter").addEventListener("input", () => app.command("catalysts", { view: readView() }));
    element("catalyst-another").onclick = async () => {
      await this.#send("go_on");
      await this.#find();
    };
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
    const labelled = tiles.map(({ catalyst, number, places, cells, active }) => {
      const { output, unclean, leaves, survives, population } = catalyst;
      return {
        cells,
        active,
        id: String(number),
        name: catalystName(catalyst),
        good: capitalised(output?.replace(/ (?:[a-z-]+ )?at -?\d+,-?\d+/, "").replace(/-\w+omino/, "") ?? ""),
        note: unclean
          ? `${unclean.split(" ")[0]}, with ${leaves}`
          : output && leaves === "nothing"
            ? ""
            : `leaves ${leaves}`,
        bad: survives || unclean ? "" : "lost later",
        hint: `${count(population, "cell")}, in ${count(places, "place")}: ${leavesOf(catalyst)}`,
      };
    });
    this.#results.list(labelled, (id) => this.#play(Number(id), 0));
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
    input("limit-margin").defaultValue ||= String(site.margin);
    element("catalysts-card").ariaBusy = String(isBusy);
    element("site-near").ariaPressed = String(!site.isPainted);
    element("site-painted").ariaPressed = String(site.isPainted);
    element("site-clear").hidden = !site.isPainted || site.runs.length === 0;
    element("catalyst-form").hidden = kept !== null;
    element("catalyst-find").className = gallery ? "plain" : "primary";
    setText("catalyst-verdict", catalystVerdict(catalysts, isBrushing, isBusy));
    this.#results.show(gallery && { ...gallery, tiles: gallery.shown }, isBusy, playing?.tile);
    element("catalyst-filter").hidden = !gallery?.count;
    offerSignals(gallery?.signals ?? []);
    const isFiltered = gallery && gallery.shown < gallery.tiles;
    setText(
      "filter-label",
      isFiltered ? `Filter: ${figure(gallery.shown)} of ${count(gallery.tiles, "kind")}` : "Filter and sort",
    );
    element("catalyst-next").hidden = kept === null;
    element("catalyst-chosen").hidden = !playing;
    element("catalyst-place").hidden = !playing || playing.places < 2;
    if (playing) setText("catalyst-place", `Place ${figure(playing.place + 1)} of ${figure(playing.places)} ›`);
  }
}
