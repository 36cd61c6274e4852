// Sets up the weld and catalyst tools, and gives their actions.

import { isShown } from "../controls/cards.js";
import { CatalystTool } from "./catalysts.js";
import { ToolHost, openTool } from "./host.js";
import { WeldTool } from "./weld.js";

/** @import { App } from "../app.js" */
/** @import { Actions } from "../controls/actions.js" */
/** @import { Autosave } from "../link/autosave.js" */

/**
 * @param {App} app
 * @param {Autosave} autosave
 * @param {Actions} usual Those that the tools add to.
 * @returns {Actions}
 */
export function makeToolActions(app, autosave, usual) {
  const { session, runner } = app;
  const host = new ToolHost(app);
  const [weld, catalysts] = [new WeldTool(app, host, autosave), new CatalystTool(app, host)];
  function close() {
    if (session.status?.hasScene) runner.pause();
    return app.command("close_tool", null);
  }
  /** The tool's own card comes back with the next update. @param {() => unknown} action */
  const andRefresh = (action) => () => {
    action();
    session.refresh();
  };
  return {
    weld: () => weld.open(),
    "weld-or-keep": () => (session.status?.weld?.fitting ? weld.keep() : weld.open()),
    "weld-keep": () => weld.keep(),
    "weld-map": () => weld.toggleMap(),
    catalysts: () => catalysts.open(),
    "catalysts-or-keep": () => (session.status?.catalysts?.playing ? catalysts.keep() : catalysts.open()),
    async "weld-catalyst"() {
      await weld.open();
      await weld.choose("first", "board");
    },
    async "shrink-catalyst"() {
      await close();
      await usual.shrink();
    },
    "close-tool": close,
    "close-card": andRefresh(usual["close-card"]),
    "search-card": andRefresh(usual["search-card"]),
    escape() {
      const [{ status }, tool] = [session, openTool(session.status)];
      const isIdle = !(status?.play || status?.search || status?.selection || status?.findings);
      if (!tool || !isShown(tool) || !isIdle) return andRefresh(usual.escape)();
      return status?.catalysts?.gallery?.isBusy ? app.command("catalysts", { pause: true }) : close();
    },
  };
}
