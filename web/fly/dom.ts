export const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;

export function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Shows what has gone wrong, until it is dismissed. With no text, it takes the last away. */
export function showProblem(text: string): void {
  setText("cause", text);
  byId("problem").hidden = text === "";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
