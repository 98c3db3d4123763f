import type { Effect } from "./effect.ts";
import { messageOf, WickError } from "./error.ts";
import type { LoadOptions, Wick } from "./wick.ts";

export interface FetchOptions extends LoadOptions {
    signal?: AbortSignal;
}

async function download(url: string | URL, signal?: AbortSignal) {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    // Development servers give their front page for any address that they lack.
    if (response.headers.get("content-type")?.startsWith("text/html")) {
        throw new Error("the server gave a web page in its place; check the address");
    }
    return { content: await response.arrayBuffer(), url: response.url || String(url) };
}

/** A name in an effect is a path, so a "#" or "?" in it is part of the name, and it cannot lead to another site. */
function locate(name: string, effectUrl: string): URL {
    if (/^(data|blob):/.test(effectUrl)) throw new Error("an effect in a data or blob URL has no files beside it");
    if (/^(\w+:)?\/\//.test(name)) throw new Error("expected a path relative to the effect, not a URL");
    return new URL(name.split("/").map(encodeURIComponent).join("/"), effectUrl);
}

/** Downloads an effect, and the images and fonts that it names, which are relative to it. */
export async function fetchEffect(wick: Wick, url: string | URL, options: FetchOptions = {}): Promise<Effect> {
    const { signal, name = String(url).startsWith("data:") ? "effect" : String(url) } = options;
    try {
        const found = await download(url, signal).catch((cause) => {
            throw new WickError(`${name}: cannot be fetched: ${messageOf(cause)}`, "system", name);
        });
        const files =
            options.files ?? (async (file: string) => (await download(locate(file, found.url), signal)).content);
        return await wick.loadEffect(new TextDecoder().decode(found.content), { ...options, name, files });
    } catch (thrown) {
        signal?.throwIfAborted();
        throw thrown;
    }
}
