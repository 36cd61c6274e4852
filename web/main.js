// Puts the page together, and gives each new connection its board.

import { App } from "./app.js";
import { watchPointer } from "./board/pointer.js";
import { CARDS } from "./cards/all.js";
import { watchFindings } from "./cards/findings.js";
import { CardHost } from "./cards/host.js";
import { Mosaic } from "./cards/mosaic.js";
import { makeActions, watchButtons } from "./controls/actions.js";
import { element } from "./controls/dom.js";
import { Files, blankBoard } from "./controls/files.js";
import { Gallery } from "./controls/gallery.js";
import { watchIdentity } from "./controls/identity.js";
import { watchKeys } from "./controls/keys.js";
import { listExamples, watchMenus } from "./controls/menus.js";
import { showStorageFailure, watchNotices } from "./controls/notices.js";
import { watchStrayPresses } from "./controls/presses.js";
import { Recent } from "./controls/recent.js";
import { showStatus } from "./controls/status.js";
import { watchTheme } from "./controls/theme.js";
import { Autosave } from "./link/autosave.js";
import { toBytes } from "./link/protocol.js";
import { connect } from "./link/transport.js";

export const app = new App();
export const autosave = new Autosave(app.session, showStorageFailure);
const cards = new CardHost(app, CARDS);
const mosaic = new Mosaic(app);
const files = new Files(app, autosave, mosaic);
const [gallery, recent] = [new Gallery(app, files), new Recent(app, files, autosave)];
const usualActions = makeActions(app, files);
const actions = {
  ...usualActions,
  ...cards.actions(usualActions),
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
app.session.onUpdate.push((update) => showStatus(update, app.runner, cards.card?.describe?.(update.status)));
app.session.onConnection.push((online) => {
  element("offline").hidden = online;
  if (online) restore();
  else document.body.dataset.connection = "lost";
});

async function restore() {
  const saved = autosave.latest;
  const { error } = await (saved
    ? app.command(
        "open",
        { source: "file", fresh: true, symmetry: saved.symmetry, drawing: saved.drawing, piece: saved.piece },
        toBytes(saved.rle),
      )
    : app.command("open", { source: blankBoard(), fresh: true }));
  if (!app.session.online) return;
  autosave.resume(Boolean(saved) && !error);
  await Promise.all([files.openAddress(), listExamples(app, files)]);
  if (app.session.online) document.body.dataset.connection = "ready";
}

await autosave.load();
app.session.start(connect);
