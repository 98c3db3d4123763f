// The page and its workers run one script, so the file holds one copy of the WebAssembly.
// The build makes every studio/**/*worker.ts an entry, and a worker's name says which of them it runs.

const script = document.querySelector("script")?.textContent ?? "";
let url: string | undefined;

/** Starts a worker by its path in studio/, such as `"stage/worker.ts"`. It cannot use top-level `await`. */
export function startWorker(path: `${string}worker.ts`): Worker {
    url ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    return new Worker(url, { name: path });
}
