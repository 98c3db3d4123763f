import { effect } from "@preact/signals";
import effects from "wick:effects";
import { name } from "../model/document.ts";
import { isAtRisk, keepOwnDraft, openEffect, resume, state } from "../model/drafts.ts";
import { openLink } from "./actions.ts";
import { dialog } from "./panels.ts";

/** The effect becomes a draft and leaves the address, so that a reload keeps any edits. */
function openAddress(): boolean {
    const opened = openLink(location.hash);
    if (opened) history.replaceState(null, "", location.pathname + location.search);
    return opened;
}

/** Opens the link's effect, or else the last draft, or else the gallery, with the campfire behind it. */
export async function openFirstEffect(): Promise<void> {
    if (!openAddress() && !(await resume())) {
        openEffect("campfire", effects.campfire ?? "");
        dialog.value = "gallery";
    }
    addEventListener("hashchange", openAddress);
    addEventListener("storage", keepOwnDraft);
    addEventListener("beforeunload", (event) => {
        if (isAtRisk()) event.preventDefault();
    });
    effect(() => {
        document.title = `${state.value === "unsaved" ? "• " : ""}${name.value} – Wick Studio`;
    });
}
