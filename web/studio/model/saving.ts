import { strToU8, zipSync } from "fflate";
import type { Contents } from "./document.ts";
import { set } from "./edits.ts";
import { baseName } from "./files.ts";
import { readObject } from "./json.ts";
import { findReferences } from "./references.ts";

/** A name that any file system takes. */
export function safeFileName(name: string): string {
    return name.replace(/[\p{Cc}\\/:*?"<>|]/gu, "-").replace(/^[. ]+|[. ]+$/g, "") || "effect";
}

/** The effect's text, or if it uses any of the user's files, a zip with each where the text says it is. */
export function packEffect({ name, text, files }: Contents): { name: string; bytes: Uint8Array } {
    const { value } = readObject(text);
    // There is no telling which files a broken text uses.
    const entries = new Map(value ? [] : files);
    for (const reference of findReferences(value, files)) {
        const bytes = reference.file && files.get(reference.file);
        if (!bytes) continue;
        let path = reference.name.replace(/^\.\//, "");
        // A zip cannot hold a file outside its own folder.
        if (/^\/|[\\:]|(^|\/)\.\.\//.test(path)) {
            path = baseName(path);
            text = set(text, reference.path, path);
        }
        entries.set(path, bytes);
    }
    const stem = safeFileName(name);
    if (entries.size === 0) return { name: `${stem}.json`, bytes: strToU8(text) };
    entries.set(`${stem}.json`, strToU8(text));
    return { name: `${stem}.zip`, bytes: zipSync(Object.fromEntries(entries), { level: 0 }) };
}
