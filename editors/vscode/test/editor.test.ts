// Installs the packaged extension in code-server and uses it in Chromium.

import { after, afterEach, before, describe } from "node:test";
import { containers } from "./scenarios/containers";
import { editing } from "./scenarios/editing";
import { failures } from "./scenarios/failures";
import { previewLifetime } from "./scenarios/previewLifetime";
import { previews } from "./scenarios/previews";
import { resources } from "./scenarios/resources";
import { Session } from "./session";

describe("the extension in VS Code", () => {
  const session = new Session();

  before(() => session.start());
  after(() => session.stop());

  afterEach(async (test) => {
    if ("passed" in test && !test.passed) {
      await session.code.page.screenshot({ path: `out/failed ${test.name}.png` });
    }
    await session.reset();
  });

  describe("editing", () => editing(session));
  describe("lowering", () => previews(session));
  describe("the Resources view", () => resources(session));
  describe("a container", () => containers(session));
  describe("a failing server", () => failures(session));
  describe("a preview", () => previewLifetime(session));
});
