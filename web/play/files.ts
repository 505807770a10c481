// Files: those that the server watches, and those that the user opens in the page.

import { button, guarded, input, messageOf, panel, show } from "./dom";
import type { Setup } from "./protocol";
import type { Workspace } from "./workspace";

/** Milliseconds between two looks at the server's files. */
const POLL = 400;
const LARGEST_FILE = 64 << 20;

/** Returns the setup, or nothing if it is still at that revision. */
export async function fetchSetup(revision?: number): Promise<Setup | undefined> {
  const response = await fetch(revision === undefined ? "setup.json" : `setup.json?since=${revision}`);
  if (!response.ok) throw new Error(`setup.json: ${response.status} ${response.statusText}`);
  return response.status === 204 ? undefined : ((await response.json()) as Setup);
}

/** Follows the files that were named on the command line. */
export async function watchFiles(work: Workspace): Promise<void> {
  for (let wait = POLL; work.setup.revision > 0; await new Promise((resolve) => setTimeout(resolve, wait))) {
    const setup = await fetchSetup(work.setup.revision).catch(() => null);
    if (setup && setup.revision > work.setup.revision) work.reload(setup);
    const errors = work.setup.errors.map((error) => `${error}\nThe last good version stays open.`);
    show(panel("errors"), setup === null ? "The server has stopped, so files no longer reload." : errors.join("\n"));
    wait = setup === null ? 10 * POLL : POLL;
  }
}

async function base64(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  let text = "";
  for (let i = 0; i < bytes.length; i += 0x4000) text += String.fromCharCode(...bytes.subarray(i, i + 0x4000));
  return btoa(text);
}

async function openFile(work: Workspace, file: File): Promise<void> {
  if (file.size > LARGEST_FILE) throw new Error(`${file.name}: the file is larger than the limit of 64 MiB`);
  if (/\.(tmx|tmj|ldtk|toml|tscn|unity|world)$/i.test(file.name)) throw new Error(`${file.name}: name this file on the command line of loikka play`);
  const data = await base64(file);
  if (/^\s*\{/.test(await file.slice(0, 64).text())) {
    work.addReplay(file.name, data);
    return button("tab-look").click();
  }
  const { level, warnings } = work.sim.call("readLevel", { name: file.name, data });
  work.sim.call("check", { level, params: work.params });
  work.add(level, warnings);
}

/** Opens text levels and replays that are picked, or dropped on the page. */
export function acceptFiles(work: Workspace): void {
  const open = guarded(async (files: File[]) => {
    const problems: string[] = [];
    for (const file of files) await openFile(work, file).catch((error: unknown) => problems.push(messageOf(error)));
    if (problems.length > 0) throw new Error(problems.join("\n"));
  });
  const picker = input("file");
  button("open").onclick = button("open-replay").onclick = () => picker.click();
  picker.onchange = () => {
    open([...(picker.files ?? [])]);
    picker.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open([...(event.dataTransfer?.files ?? [])]);
  });
}
