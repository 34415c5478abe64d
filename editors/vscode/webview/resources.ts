import type { ViewMessage, ViewState } from "../src/registerMap";
import { render } from "./render";

declare function acquireVsCodeApi(): { postMessage(message: ViewMessage): void };

const host = acquireVsCodeApi();
let drawn: string | undefined;

window.addEventListener("message", ({ data: state }: MessageEvent<ViewState>) => {
  // Most edits only move lines. Drawing again would drop the focus, and a click that has begun.
  const picture = JSON.stringify(state, (key, value: unknown) => (key === "range" ? undefined : value));
  if (picture !== drawn) {
    drawn = picture;
    const resources = "map" in state ? state.map.resources : [];
    const sections = render(state, (resource) =>
      host.postMessage({ kind: "reveal", index: resources.indexOf(resource) }),
    );
    document.body.replaceChildren(...sections);
  }
});
host.postMessage({ kind: "ready" });
