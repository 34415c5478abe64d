// VS Code drops the links of a hover whose scheme it does not know, so those into derived documents become commands.

export const followLinkCommand = "dxil.followLink";

const derivedLink = /\]\((dxil-[a-z]+:[^\s()]*#L\d+,\d+)\)/g;

export function withCommandLinks(markdown: string): string {
  return markdown.replace(derivedLink, (_, target: string) => {
    // In base64, since a command's arguments are unescaped twice.
    const args = JSON.stringify([Buffer.from(target).toString("base64url")]);
    return `](command:${followLinkCommand}?${encodeURIComponent(args)})`;
  });
}

/** Reads the argument of the command. */
export function targetOf(argument: string): { uri: string; line: number; character: number } {
  const [uri = "", place = ""] = Buffer.from(argument, "base64url").toString().split("#L");
  const [line = 1, column = 1] = place.split(",").map(Number);
  return { uri, line: line - 1, character: column - 1 };
}
