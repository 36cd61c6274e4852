// What only the served page has. The other files of tests make no assumption about where the workbench runs.

import assert from "node:assert/strict";
import { startServer } from "./driver.js";
import { scenario } from "./suite.js";

scenario("a lost connection is shown, and a restarted server gets the board back", async (_, open) => {
  let server = await startServer({ args: ["block"] });
  try {
    const tab = await open(server.url);
    assert.equal(await tab.text("#headline"), "Still life");
    const drawn = await tab.drawAndAutosave(8);
    await server.stop();
    await tab.shows("#offline");
    const [[name, size]] = await tab.recent();
    assert.deepEqual([name, size], ["block", "32 × 32"]);
    await tab.shows("#recent-note", "cannot be reached");
    assert.match((await tab.download(() => tab.button("block")))[1], /^#N block$/m);
    await tab.press("Escape");
    server = await startServer({ port: server.port });
    await tab.ready();
    assert.ok(await tab.page.isHidden("#offline"));
    assert.deepEqual(await tab.look(), drawn);
    await tab.click([8, 2]);
    assert.equal(await tab.text("#headline"), "Still life");
  } finally {
    await server.stop();
  }
});
