// Drives the worker: sends it what changed, once a frame, and shows what comes back.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { dialog } from "../frame/panels.ts";
import { solo } from "../inspector/selection.ts";
import { documentId, editable, files, text } from "../model/document.ts";
import { startWorker } from "../workers.ts";
import * as client from "./client.ts";
import type { Reply, Request, Settings, Source, Verdict, WorkerMessage } from "./messages.ts";
import { acquit, isSuspect, slow, suspect, unwatch, watch } from "./watchdog.ts";

/** The room for the picture, in the display's pixels. */
export const room = signal({ width: 0, height: 0 });

/** Why the effect does not run, though it may be valid. An edit tries again. */
export const halted = signal<string | undefined>(undefined);

/** The picture is not yet what the settings and the text ask for. */
export const behind = signal(true);

const source = computed<Source>(() => ({
    id: documentId.value,
    text: text.value,
    files: files.value,
    solo: solo.value,
}));

const settings = computed<Settings>(() => ({
    playing: client.playing.value,
    state: client.state.value,
    emitter: client.emitter.value,
    view: client.view.value,
    background: client.background.value,
    renderer: client.renderer.value,
    ...room.value,
}));

/** These dialogs run effects of their own, and need the processor. */
const isCovered = computed(() => dialog.value === "gallery" || dialog.value === "export");

let screen: HTMLCanvasElement;
let worker: Worker | undefined;
let isIdle = false; // The worker is ready, and owes no reply.
let isStale = false; // Something has changed since the last request.
let isDue = false; // An animation frame has come since the last request.
let hasLimit = true;
let animationFrame = 0;
let sent: Source | undefined;
let lastMilliseconds: number | undefined;
let frameMilliseconds = 0;

function dismiss(): void {
    worker?.terminate();
    worker = sent = lastMilliseconds = undefined;
    isIdle = false;
    client.seeking.value = undefined;
    unwatch();
}

export function halt(reason: string): void {
    const culprit = sent ?? source.peek();
    dismiss();
    // What has been written since deserves its own try.
    if (culprit !== source.peek()) return refresh();
    suspect(culprit.text);
    batch(() => {
        halted.value = reason;
        behind.value = false;
    });
}

/** Runs a halted effect again, with no time limit until it is edited. */
export function runAnyway(): void {
    hasLimit = false;
    halted.value = undefined;
    refresh();
}

function hire(): void {
    acquit();
    // A new worker has to start from the beginning, which is only worth waiting for if a time was chosen.
    if (!client.playing.peek() && client.picture.peek()) client.order({ seek: client.time.peek() });
    const hired = (worker = startWorker("stage/worker.ts"));
    hired.onmessage = ({ data }: MessageEvent<WorkerMessage>) => hired === worker && receive(data);
    hired.onerror = (event) => {
        event.preventDefault();
        if (hired === worker) halt(event.message ?? "This browser could not start the simulation.");
    };
}

/** An animation frame never comes while the page is hidden, so nothing is drawn then. */
function awaitAnimationFrame(): void {
    animationFrame ||= requestAnimationFrame((now) => {
        animationFrame = 0;
        // In whole milliseconds, so that the time shown at a pause is exact.
        frameMilliseconds = Math.round(now);
        isDue = true;
        if (isIdle) send();
    });
}

function refresh(): void {
    if (halted.peek()) return;
    isStale = behind.value = true;
    if (!worker) hire();
    awaitAnimationFrame();
}

function send(): void {
    const now = settings.peek();
    const runs = now.playing && client.loaded.peek() !== undefined && !isCovered.peek();
    if (!(isStale || runs) || now.width < 1 || now.height < 1) return;
    const request: Request = {
        ...now,
        ...client.orders.peek(),
        source: source.peek() === sent ? undefined : source.peek(),
        seconds: (frameMilliseconds - (lastMilliseconds ?? frameMilliseconds)) / 1000,
    };
    lastMilliseconds = runs ? frameMilliseconds : undefined;
    sent = source.peek();
    client.orders.value = {};
    isIdle = isStale = isDue = false;
    worker?.postMessage(request);
    watch(sent.text, hasLimit ? () => halt("It is too heavy to run here.") : undefined);
    awaitAnimationFrame();
}

function take({ loaded, error }: Verdict): void {
    client.error.value = error;
    if (loaded) {
        client.loaded.value = loaded;
        if (!Object.hasOwn(loaded.effect.states ?? {}, client.state.peek())) client.state.value = "";
    }
}

function show({ frame, seeking }: Reply): void {
    client.seeking.value = seeking;
    if (frame) {
        const { bitmap, picture } = frame;
        if (screen.width !== picture.width) screen.width = picture.width;
        if (screen.height !== picture.height) screen.height = picture.height;
        screen.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
        client.picture.value = picture;
    }
    if (client.orders.peek().seek === undefined) {
        client.time.value = seeking?.time ?? frame?.picture.time ?? client.time.peek();
    }
}

function receive(message: WorkerMessage): void {
    if (message.kind === "failed") return halt(message.message);
    if (message.kind === "lost") return refresh();
    // What comes of an effect that has since been closed must not show in the next.
    const isOpen = sent?.id === documentId.peek();
    if (message.kind === "verdict") return isOpen ? batch(() => take(message)) : undefined;
    if (message.kind === "reply") {
        if (slow.peek()) acquit();
        unwatch(client.playing.peek() || message.seeking !== undefined);
        if (isOpen) batch(() => show(message));
        isStale ||= message.seeking !== undefined;
        behind.value = isStale;
    }
    isIdle = true;
    if (isDue) send();
}

function startAfresh(): void {
    client.loaded.value = client.error.value = client.picture.value = undefined;
    client.state.value = "";
    client.resetView();
    client.playing.value = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    client.time.value = 0;
    client.orders.value = {};
    screen.getContext("bitmaprenderer")?.transferFromImageBitmap(null);
}

/** Runs the open effect in `canvas`, and gives the function that stops it. */
export function connect(canvas: HTMLCanvasElement): () => void {
    screen = canvas;
    const on = (trigger: () => unknown, run: () => void) => effect(() => void (trigger(), untracked(run)));
    const camera = computed(() => JSON.stringify(client.goodEffect.value?.camera));
    let isFirst = true;
    const stops = [
        on(() => documentId.value, startAfresh),
        on(
            () => camera.value,
            () => (client.view.value = undefined),
        ),
        on(
            () => source.value,
            () => {
                const wasHeavy = isFirst && isSuspect(text.peek());
                halted.value = wasHeavy ? "It was too heavy the last time, so it has not been started." : undefined;
                behind.value = !wasHeavy;
                isFirst = false;
                hasLimit = true;
                // There is no sense in waiting for a slow frame of a text that is gone.
                if (slow.peek() && editable.peek()) dismiss();
                refresh();
            },
        ),
        on(() => [settings.value, isCovered.value], refresh),
        on(
            () => client.orders.value,
            () => Object.keys(client.orders.peek()).length > 0 && refresh(),
        ),
    ];
    return () => {
        stops.forEach((stop) => stop());
        dismiss();
    };
}
