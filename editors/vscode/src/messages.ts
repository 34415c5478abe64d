export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Notifications draw `[label](command:...)` as a link, and an error may quote the user's file. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "] (");
}

/** Lists and the status bar draw `$(name)` as an icon. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
