import effects from "wick:effects";
import { openEffect } from "../model/drafts.ts";

export async function openFirstEffect(): Promise<void> {
    openEffect("campfire", effects.campfire ?? "");
}
