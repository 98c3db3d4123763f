// Opening and saving, with what the user is told about each.
import { computed } from "@preact/signals";
import * as doc from "../model/document.ts";
import { markSaved, openEffect } from "../model/drafts.ts";
import { baseName, findFileName } from "../model/files.ts";
import { readObject } from "../model/json.ts";
import { fromLink } from "../model/link.ts";
import { readChosenFiles } from "../model/opening.ts";
import { findReferences, kindOfFile } from "../model/references.ts";
import { packEffect } from "../model/saving.ts";
import { download } from "../ui/download.ts";
import { toast } from "../ui/toast.tsx";
import { closeDialog } from "./panels.ts";

export const references = computed(() => findReferences(doc.value.value, doc.files.value));

/** The names of the files that the effect needs and the studio lacks. */
export const missingFiles = computed(() => [
    ...new Set(references.value.filter(({ file }) => !file).map(({ name }) => name)),
]);

export const isUsed = (name: string) => references.value.some(({ file }) => file === name);

/** A file replaces the one that answered to its name. */
function withFiles(old: doc.Files, added: doc.Files): doc.Files {
    const files = new Map(old);
    for (const name of added.keys()) files.delete(findFileName(old, name) ?? name);
    return new Map([...files, ...added]);
}

export async function openFiles(chosen: readonly File[]): Promise<void> {
    const { effect, files, refusals } = await readChosenFiles(chosen);
    for (const refusal of refusals) toast(refusal, "error");
    const present = doc.files.peek();
    if (effect) {
        // Textures may have come before their effect.
        const wanted = findReferences(readObject(effect.text).value, present).map(({ file }) => file);
        const kept = new Map([...present].filter(([name]) => wanted.includes(name) || !isUsed(name)));
        openEffect(effect.name, effect.text, withFiles(kept, files));
        closeDialog();
    } else if (files.size > 0) {
        doc.setFiles(withFiles(present, files));
        const names = [...files.keys()];
        const unused = names.find((name) => !isUsed(name));
        const use = kindOfFile(unused ?? "") === "font" ? "a text's font" : "a layer's texture";
        const added = names.length > 3 ? `${names.length} files` : names.map(baseName).join(", ");
        toast(`Added ${added}.${unused ? ` To use ${baseName(unused)}, choose it as ${use}.` : ""}`);
    }
}

export function chooseFiles(): void {
    const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
    input.onchange = () => openFiles([...(input.files ?? [])]);
    input.click();
}

/** Gives whether the link held an effect, which is now open. */
export function openLink(link: string): boolean {
    try {
        const effect = fromLink(link);
        if (!effect) return false;
        openEffect(effect.name, effect.text);
        closeDialog();
        return true;
    } catch (error) {
        toast((error as Error).message, "error");
        return false;
    }
}

/** A field gives its value to the document when it loses the focus, which a shortcut does not make it do. */
export function finishTyping(): void {
    const focused = document.activeElement;
    if (focused instanceof HTMLInputElement) {
        focused.blur();
        focused.focus();
    }
}

export function save(): void {
    finishTyping();
    const { name, bytes } = packEffect(doc.contents.peek());
    download(name, bytes);
    markSaved();
    toast(name.endsWith(".zip") ? `Saved ${name}, which holds the effect and its files.` : `Saved ${name}.`);
}
