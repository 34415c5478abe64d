import type { Paths } from "./paths";

/** The setting `dxil.rootSignatures`: for each file or folder, "root.hlsl", "common.hlsl#MACRO" or "" for none. */
export type RootChoices = Record<string, string>;

export function choiceFor(choices: RootChoices, shaders: string, paths: Paths): string | undefined {
  return Object.entries(choices).find(([key]) => paths.names(key, shaders))?.[1];
}

/** Replaces the entry of a file or folder, however it is spelt. Without a choice, removes it. */
export function withChoice(
  choices: RootChoices,
  shaders: string,
  choice: string | undefined,
  paths: Paths,
): RootChoices {
  const others = Object.fromEntries(Object.entries(choices).filter(([key]) => !paths.names(key, shaders)));
  return choice === undefined ? others : { ...others, [paths.spell(shaders)]: choice };
}

export function withMacro(choice: string, macro: string): string {
  const file = choice.replace(/#\w+$/, "");
  return macro ? `${file}#${macro}` : file;
}
