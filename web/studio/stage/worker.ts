// Loads, simulates and draws the effect, a frame for each request.
import { messageOf } from "../../src/error.ts";
import { createWick, WickError, type AimedCamera, type Wick } from "../../src/tools.ts";
import { findFile } from "../model/files.ts";
import { fitWithin, Framing } from "./framing.ts";
import type { Problem, Reply, Request, Source, WorkerMessage } from "./messages.ts";
import type { Outline } from "./outline.ts";
import { Painter } from "./painter.ts";
import { repeatTime, Simulation } from "./simulation.ts";

/** Simulating stops for the page's next request after this long, so that a long seek can be overtaken. */
const SLICE_MILLISECONDS = 80;

let wick: Wick;
let painter: Painter;
let simulation: Simulation | undefined;
let framing = new Framing();
let sourceId: number | undefined;
let drawnLook = "";

function post(message: WorkerMessage): void {
    const bitmap = message.kind === "reply" && message.frame?.bitmap;
    postMessage(message, { transfer: bitmap ? [bitmap] : [] });
}

function problemOf({ reason, line, path }: WickError): Problem {
    return { message: path ? reason.slice(`${path}: `.length) : reason, line, path };
}

async function load({ id, text, files, solo }: Source, { playing, seek }: Request): Promise<void> {
    if (id !== sourceId) {
        simulation?.destroy();
        [simulation, framing, sourceId] = [undefined, new Framing(), id];
    }
    let effect;
    try {
        effect = await wick.loadEffect(text, { files: (name) => findFile(files, name) });
    } catch (thrown) {
        if (thrown instanceof WickError) return post({ kind: "verdict", error: problemOf(thrown) });
        throw thrown;
    }
    const outline = effect.get<Outline>();
    const warning = effect.warning ? problemOf(new WickError(effect.warning)) : undefined;
    post({ kind: "verdict", loaded: { effect: outline, warning, end: repeatTime(effect) } });
    if (solo !== null && solo < outline.layers.length) {
        outline.layers.forEach((_, index) => effect.set(`layers.${index}.visible`, index === solo));
    }
    if (simulation) return simulation.replace(effect, outline, playing);
    simulation = new Simulation(wick, effect, outline);
    // Most effects are blank at their start, which is no picture to wait at.
    if (!playing && seek === undefined) simulation.seek(Math.round(effect.findMoment() * 1000) / 1000);
}

function simulate(running: Simulation, request: Request): void {
    const deadline = performance.now() + SLICE_MILLISECONDS;
    const isLate = () => performance.now() > deadline;
    running.setState(request.state, request.playing);
    running.moveEmitter(request.emitter, request.playing);
    request.dabs?.forEach((dab) => running.paint(dab));
    if (request.seek !== undefined) running.seek(request.seek);
    else if (request.playing) running.play(request.seconds, isLate);
    else running.settle();
    if (request.ticks) running.step(request.ticks);
    if (request.refit) framing.refit(request.playing ? undefined : running.time);
    running.work(isLate);
}

function draw(running: Simulation, request: Request, simulateMilliseconds: number): Reply["frame"] {
    const grid = running.effect.gridSize;
    const { width, height } = grid ? fitWithin(request, grid) : request;
    const view = grid ? undefined : ((request.view as AimedCamera) ?? framing.camera(running, width / height));
    const began = performance.now();
    const drawn = painter.draw(running.world, view, { ...request, width, height });
    const timings = { simulateMilliseconds, drawMilliseconds: performance.now() - began };
    const facts = { asked: request.renderer, time: running.time, particles: running.world.particleCount };
    return (
        drawn && {
            bitmap: drawn.bitmap,
            picture: { width, height, view, renderer: drawn.renderer, ...facts, ...timings },
        }
    );
}

async function answer(request: Request): Promise<Reply> {
    if (request.source) await load(request.source, request);
    const reply: Reply = { kind: "reply" };
    if (!simulation) return reply;
    const began = performance.now();
    simulate(simulation, request);
    const { time, progress } = simulation;
    // During a seek the last state stands in, and is only drawn again if it would look different.
    const look = JSON.stringify([request.view, request.width, request.height, request.background, request.state]);
    if (progress === undefined || request.source || look !== drawnLook) {
        reply.frame = draw(simulation, request, performance.now() - began);
        drawnLook = look;
    }
    return { ...reply, seeking: progress === undefined ? undefined : { time, share: progress } };
}

function fail(thrown: unknown): void {
    const lacksMemory = thrown instanceof WickError && thrown.status === "memory";
    const message = lacksMemory
        ? "It needs more memory than the browser gives."
        : messageOf(thrown).replace(/\.?$/, ".");
    post({ kind: "failed", message });
}

onmessage = ({ data }: MessageEvent<Request>) => answer(data).then(post).catch(fail);

createWick().then((created) => {
    wick = created;
    painter = new Painter(wick, () => post({ kind: "lost" }));
    post({ kind: "ready" });
}, fail);
