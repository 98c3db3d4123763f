// Answers one request. The dialog cancels it by ending this worker.
import { messageOf } from "../../src/error.ts";
import { createWick, defaultFrameSize, WickError } from "../../src/tools.ts";
import { findFile } from "../model/files.ts";
import { bakeFiles } from "./bake.ts";
import type { Report, Request } from "./messages.ts";
import { pictureOf } from "./picture.ts";

function report(message: Report, transfer: Transferable[] = []): void {
    postMessage(message, { transfer });
}

async function answer({ name, text, files, settings }: Request): Promise<void> {
    const wick = await createWick();
    const effect = await wick.loadEffect(text, { files: (file) => findFile(files, file) });
    if (!settings) {
        const hasScene = effect.get<unknown[]>("scene").length > 0;
        const ownSize = effect.gridSize && defaultFrameSize(effect);
        const traits = { loops: effect.schedule.loops, states: effect.states, hasScene, ownSize };
        return report({ type: "traits", traits });
    }
    const result = await bakeFiles(effect, name, settings, async (frame) => {
        const picture = await pictureOf(frame, settings.alpha);
        report({ type: "frame", picture }, Object.values(picture));
    });
    report({ type: "done", result });
}

function explain(thrown: unknown): string {
    if (!(thrown instanceof WickError)) return messageOf(thrown);
    return thrown.line ? `line ${thrown.line}: ${thrown.reason}` : thrown.reason;
}

onmessage = ({ data }: MessageEvent<Request>) =>
    answer(data).catch((thrown) => report({ type: "failed", message: explain(thrown) }));
