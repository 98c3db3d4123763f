// Times a frame of `fountain` in WebAssembly beside its yardsticks, in turns, and prints ratios beside their targets.
import { execFileSync, fork, type ChildProcess } from "node:child_process";
import { appendFileSync } from "node:fs";
import { cpus } from "node:os";
import { resolve as resolvePath } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { timeCalls } from "./calls.ts";
import { MEAN_LIFE, WORKLOAD, type Load } from "./fountain.ts";
import { median, type Turn } from "./turn.ts";

const ROWS: Record<string, Load> = {
    fountain: { instances: 1, particles: 100_000 },
    "fountain-10000": { instances: 1, particles: 10_000 },
    "fountain-1000": { instances: 1, particles: 1000 },
    "fountain-100": { instances: 1, particles: 100 },
    "fountain-many": { instances: 1000, particles: 100 },
};
// For the first row. The others have none.
const TARGETS = { native: { first: 2, goal: 1.3 }, peer: { first: 10, goal: 25 } };
const COUNT_TOLERANCE = 0.15;

const root = fileURLToPath(new URL("../..", import.meta.url));
const command = resolvePath(root, process.env.WICK ?? "build/release/src/cli/wick");
const nativeIsa = process.arch === "arm64" ? "neon" : "sse2";

interface Contender {
    name: string;
    takeTurn(): Turn | Promise<Turn>;
    stop?(): void;
}

function reply(child: ChildProcess, name: string): Promise<Turn> {
    return new Promise((resolve, reject) => {
        child.removeAllListeners("exit").once("exit", () => reject(new Error(`${name} stopped before its turn ended`)));
        child.once("message", (turn) => resolve(turn as Turn));
    });
}

async function startLibrary(name: string, load: Load): Promise<Contender> {
    const child = fork(new URL("contender.ts", import.meta.url), [name, JSON.stringify(load)], {
        stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    await reply(child, name);
    return {
        name,
        takeTurn() {
            child.send("turn");
            return reply(child, name);
        },
        stop: () => child.kill(),
    };
}

function startNative({ instances, particles }: Load): Contender {
    // The picture is not counted, so it is tiny, in the shape that the others cull for.
    const flags = `--json --isa ${nativeIsa} --size 16x9 --instances ${instances} --set main.rate=${particles / MEAN_LIFE}`;
    return {
        name: "native",
        takeTurn() {
            const result = JSON.parse(
                execFileSync(command, ["bench", WORKLOAD, ...flags.split(" ")], { encoding: "utf8" }),
            );
            return { nanoseconds: result.update_ns + result.draw_list_ns, particles: result.particles };
        },
    };
}

/** Nanoseconds for each live particle. */
async function timeTurn(contender: Contender, load: Load): Promise<number> {
    const { nanoseconds, particles } = await contender.takeTurn();
    const expected = load.instances * load.particles;
    if (Math.abs(particles / expected - 1) > COUNT_TOLERANCE) {
        throw new Error(`${contender.name} has ${particles.toFixed(0)} live particles, not about ${expected}`);
    }
    return nanoseconds / particles;
}

async function timeRow(load: Load, roundCount: number) {
    const wasm = await startLibrary("wick", load);
    const native = startNative(load);
    const pixi = await startLibrary("pixi", load);
    const quarks = await startLibrary("quarks", load);
    const rounds = [];
    while (rounds.length < roundCount) {
        rounds.push({
            wasm: await timeTurn(wasm, load),
            native: await timeTurn(native, load),
            pixi: await timeTurn(pixi, load),
            quarks: await timeTurn(quarks, load),
        });
    }
    for (const library of [wasm, pixi, quarks]) library.stop?.();
    return rounds;
}

function printLine(name: string, times: string[], ratios: string[]) {
    const cells = [name.padEnd(15), ...times.map((time) => time.padStart(8)), "", ...ratios.map((r) => r.padEnd(24))];
    console.log(cells.join(" ").trimEnd());
}

const { values, positionals } = parseArgs({
    options: { rounds: { type: "string", default: "7" }, figures: { type: "string" } },
    allowPositionals: true,
});
const roundCount = Number(values.rounds);
const names = [...Object.keys(ROWS), "calls"];
const isChosen = (name: string) => positionals.length === 0 || positionals.includes(name);
if (!(roundCount >= 1) || positionals.some((name) => !names.includes(name))) {
    console.error(`Usage: make bench-web ARGS="[--rounds N] [--figures FILE] [ROW...]"\nRows: ${names.join(", ")}`);
    process.exit(2);
}

/** Adds a line to the table of bench/figures.h. */
function recordFigure(...cells: [row: string, measure: string, value: number, bound: string, goal: number]) {
    if (values.figures) appendFileSync(values.figures, `${["wasm", "WebAssembly", ...cells].join("\t")}\n`);
}

console.log(`Node ${process.version} on ${cpus()[0]?.model}.`);
if (Object.keys(ROWS).some(isChosen)) {
    console.log(`\nNanoseconds a live particle for an update and a draw list; medians of ${roundCount} rounds.`);
    printLine("Row", ["wasm", nativeIsa, "pixi", "quarks"], ["Of native's time", "Faster than the best peer"]);
}
for (const [name, load] of Object.entries(ROWS)) {
    if (!isChosen(name)) continue;
    const rounds = await timeRow(load, roundCount);
    const ofNative = median(rounds.map((round) => round.wasm / round.native));
    const overPeer = median(rounds.map((round) => Math.min(round.pixi, round.quarks) / round.wasm));
    const target = ({ first, goal }: typeof TARGETS.peer) => (name === "fountain" ? ` (${first}x, goal ${goal}x)` : "");
    if (name === "fountain") {
        recordFigure(name, `time, in ${nativeIsa.toUpperCase()}'s`, ofNative, "at most", TARGETS.native.goal);
        recordFigure(name, "times faster than the best peer", overPeer, "at least", TARGETS.peer.goal);
    }
    printLine(
        name,
        (["wasm", "native", "pixi", "quarks"] as const).map((key) =>
            median(rounds.map((round) => round[key])).toFixed(2),
        ),
        [`${ofNative.toFixed(2)}x${target(TARGETS.native)}`, `${overPeer.toFixed(1)}x${target(TARGETS.peer)}`],
    );
}
if (isChosen("calls")) await timeCalls(roundCount);
