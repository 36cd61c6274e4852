// Puts the page together, and gives each new connection its board.

import { App } from "./app.js";
import { watchPointer } from "./board/pointer.js";
import { makeActions, watchButtons } from "./controls/actions.js";
import { element } from "./controls/dom.js";
import { Files } from "./controls/files.js";
import { watchFindings } from "./controls/findings.js";
import { Gallery } from "./controls/gallery.js";
import { watchIdentity } from "./controls/identity.js";
import { watchKeys } from "./controls/keys.js";
import { listExamples, watchMenus } from "./controls/menus.js";
import { Mosaic } from "./controls/mosaic.js";
import { notify, watchNotices } from "./controls/notices.js";
import { watchStrayPresses } from "./controls/presses.js";
import { Recent } from "./controls/recent.js";
import { showStatus } from "./controls/status.js";
import { watchTheme } from "./controls/theme.js";
import { Autosave } from "./link/autosave.js";
import { toBytes } from "./link/protocol.js";
import { connect } from "./link/transport.js";
import { makeToolActions } from "./tools/actions.js";

/** A new board is smaller on a phone, so that a finger can hit a cell. */
const firstSide = () => (Math.min(innerWidth, innerHeight) < 600 ? 16 : 24);

export const app = new App();
const autosave = new Autosave(app.session, (message) => notify(message, "warning"));
const mosaic = new Mosaic(app, autosave);
const files = new Files(app, autosave, mosaic);
const [gallery, recent] = [new Gallery(app, files), new Recent(app, files, autosave)];
const usualActions = makeActions(app, files);
const actions = {
  ...usualActions,
  ...makeToolActions(app, autosave, usualActions),
  gallery: () => gallery.show(),
  mosaic: () => mosaic.show(),
  recent: () => recent.show(),
};

watchTheme(app.painter);
watchPointer(app, app.canvas);
watchStrayPresses(app.canvas);
watchButtons(app, actions);
watchKeys(app, actions);
watchMenus(app);
watchFindings(app);
watchIdentity(app.session);
watchNotices(app.session);
app.session.onUpdate.push((update) => showStatus(update, app.runner));
app.session.onConnection.push((online) => {
  element("offline").hidden = online;
  if (online) restore();
  else document.body.dataset.connection = "lost";
});

async function restore() {
  const saved = autosave.latest;
  const blank = { width: firstSide(), height: firstSide() };
  const opened = saved
    ? app.command("open", { source: "file", fresh: true }, toBytes(saved.rle))
    : app.command("open", { source: { blank }, fresh: true });
  const [{ error }] = await Promise.all([opened, app.session.send("symmetry", saved?.symmetry ?? "C1")]);
  if (!app.session.online) return;
  autosave.resume(Boolean(saved) && !error);
  await Promise.all([files.openAddress(), listExamples(app, files)]);
  if (app.session.online) document.body.dataset.connection = "ready";
}

await autosave.load();
app.session.start(connect);
