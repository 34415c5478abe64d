import type { RegisterMap, Resource, Space, ViewState } from "../src/registerMap";
import { isOpenEnded, layOut, spell, type Block, type Strip } from "./layout";

type Reveal = (resource: Resource) => void;

export function render(state: ViewState, reveal: Reveal): HTMLElement[] {
  return "excuse" in state
    ? [caption(state.excuse)]
    : [...state.captions.map(caption), ...renderMap(state.map, reveal)];
}

function caption(text: string): HTMLElement {
  return element("p", "caption", text);
}

function renderMap(map: RegisterMap, reveal: Reveal): HTMLElement[] {
  if (map.resources.length === 0) {
    return [caption(`This ${map.part ? "part" : "file"} binds no registers.`)];
  }
  const sections = map.spaces.map((space) => renderSpace(space, layOut(space, map.resources), reveal));
  const unbound = map.resources.filter((resource) => resource.lower === null);
  if (unbound.length > 0) {
    const rows = unbound.map((resource) => resourceRow(resource, resource.class, reveal));
    sections.push(element("section", "", element("h2", "", "No register"), ...rows));
  }
  return sections;
}

function renderSpace(space: Space, strip: Strip, reveal: Reveal): HTMLElement {
  const bar = element("div", "strip", ...strip.blocks.map((block) => renderBlock(space, block, strip.lanes, reveal)));
  bar.style.gridTemplateColumns = strip.columns.map((width) => `minmax(0, ${width}fr)`).join(" ");
  bar.ariaHidden = "true"; // the rows say the same
  const rows = strip.blocks.flatMap((block) => {
    const registers = spell(space.letter, block);
    if (block.resource) {
      return resourceRow(block.resource, registers, reveal);
    }
    const isBetweenResources = block.lower > 0 && !isOpenEnded(block);
    return isBetweenResources
      ? element("div", "row free", element("span", "registers", registers), element("span", "", "free"))
      : [];
  });
  const heading = element("h2", "", space.class, element("span", "space", ` space${space.space}`));
  return element("section", space.class, heading, bar, ...rows);
}

function renderBlock(space: Space, block: Block, lanes: number, reveal: Reveal): HTMLElement {
  const { resource } = block;
  const registers = spell(space.letter, block);
  const node = element("div", resource ? "block bound" : "block free", element("span", "", registers));
  node.style.gridColumn = `${block.fromColumn} / ${block.toColumn}`;
  node.style.gridRow = resource ? `${block.lane}` : `1 / span ${lanes}`;
  node.title = resource?.declaration ?? `${registers} free`;
  if (resource) {
    node.classList.toggle("overlaps", resource.overlaps);
    node.onclick = () => reveal(resource);
  }
  return node;
}

function resourceRow(resource: Resource, registers: string, reveal: Reveal): HTMLElement {
  const row = element(
    "button",
    "row",
    element("span", "registers", registers),
    element("span", "name", resource.name || "(unnamed)"),
    element("span", "type", resource.type),
  );
  if (resource.overlaps) {
    row.append(element("span", "tag overlaps", "overlaps"));
  } else if (resource.implicit) {
    row.append(element("span", "tag", "implicit"));
  }
  if (resource.root) {
    row.append(element("span", "root", resource.root.text));
  }
  row.title = resource.declaration;
  row.onclick = () => reveal(resource);
  return row;
}

/** Strings become text nodes, so a name is never read as markup. */
function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}
