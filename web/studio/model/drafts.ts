import { load, type Files } from "./document.ts";

/** Opens an effect, such as a preset. Unsaved work stays among the drafts. */
export function openEffect(name: string, text: string, files: Files = new Map()): void {
    load({ name, text, files });
}
