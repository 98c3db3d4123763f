// Runs the real PixiJS particle emitter beside Wick, and compares their particles at three moments.
// Usage, after `npm install` in this folder: node compare.mjs WICK CONFIG...
import { execFileSync } from "child_process";
import { existsSync, readFileSync } from "fs";
import { createRequire } from "module";
import { dirname, join } from "path";

// The emitter requires PixiJS, and would not know the classes of an imported copy.
const load = createRequire(process.argv[1]);
const { BaseTexture, Texture } = load("@pixi/core");
const { Container } = load("@pixi/display");
const { Emitter, upgradeConfig } = load("@pixi/particle-emitter");

const TOLERANCE = 0.1;
const FRAME_RATE = 60;
const NOMINAL_WIDTH = 44; // What Wick takes a stock texture's width to be.
const ENOUGH_PARTICLES = 5000;
const MOST_RUNS = 500;

// Differences are measured against at least these, so that rounding is no error where all particles are alike.
const SMALLEST = { x: 1, y: 1, size: 1, alpha: 0.01 };

// A texture with no pixels, as wide as the PNG file if there is one.
function blankTexture(path) {
    const width = path ? readFileSync(path).readUInt32BE(16) : NOMINAL_WIDTH;
    return new Texture(new BaseTexture(null, { width, height: width }));
}

function loadConfig(path) {
    let lacksTextures = false;
    const toTexture = (name) => {
        if (typeof name !== "string") {
            return name;
        }
        const file = join(dirname(path), name);
        lacksTextures = lacksTextures || !existsSync(file);
        return blankTexture(existsSync(file) ? file : null);
    };
    const config = JSON.parse(readFileSync(path, "utf8"), (key, value) =>
        key === "textures" ? value.map(toTexture) : key === "texture" ? toTexture(value) : value);
    const upgraded = upgradeConfig(config, blankTexture(null));
    const fallback = { type: "textureSingle", config: { texture: blankTexture(null) } };
    return {
        config: { ...upgraded, behaviors: [fallback, ...upgraded.behaviors], emit: true, autoUpdate: false },
        options: lacksTextures ? ["--texture", "soft"] : [],
    };
}

// Early, midway and late. Frames that are multiples of 3 fall on round times, where a birth may count or not.
function chooseFrames(config) {
    const life = Math.max(config.lifetime.min, config.lifetime.max);
    const times = config.emitterLifetime > 0
        ? [0.2, 0.4, 0.6].map((share) => share * (config.emitterLifetime + life))
        : [0.5, 1.3, 2.9].map((share) => share * life);
    return times.map((time) => Math.ceil(time * FRAME_RATE)).map((frame) => frame + (frame % 3 === 0));
}

function runPixi(config, frames) {
    const stage = new Container();
    const emitter = new Emitter(stage, config);
    for (let frame = 0; frame < frames; frame++) {
        emitter.update(1 / FRAME_RATE);
    }
    return stage.children.map((sprite) => ({ x: sprite.x, y: -sprite.y, size: sprite.width, alpha: sprite.alpha }));
}

function runWick(wick, args) {
    const text = execFileSync(wick, ["dump", ...args], { encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
    const [header, ...rows] = text.trim().split("\n").map((line) => line.split(","));
    const [x, y, size, alpha] = ["x", "y", "size", "a"].map((name) => header.indexOf(name));
    return rows.map((row) => ({ x: +row[x], y: +row[y], size: +row[size], alpha: +row[alpha] }));
}

function pool(run, enough) {
    const runs = [];
    for (let count = 0; count < enough * ENOUGH_PARTICLES && runs.length < enough * MOST_RUNS;) {
        runs.push(run(runs.length + 1));
        count += runs[runs.length - 1].length;
    }
    const particles = runs.flat();
    return { particles, count: particles.length / runs.length };
}

function describe(particles, quantity) {
    const average = (term) => particles.reduce((sum, particle) => sum + term(particle[quantity]), 0) / particles.length;
    const mean = average((value) => value);
    return { mean, spread: Math.sqrt(average((value) => (value - mean) ** 2)) };
}

function differences(pixi, wick) {
    const row = (name, expected, found, unit) => ({ name, expected, found, error: Math.abs(found - expected) / unit });
    const rows = [row("count", pixi.count, wick.count, Math.max(pixi.count, 1))];
    if (pixi.count === 0 || wick.count === 0) {
        return rows;
    }
    for (const [quantity, smallest] of Object.entries(SMALLEST)) {
        const [expected, found] = [pixi, wick].map((side) => describe(side.particles, quantity));
        // A mean near zero is measured against the spread.
        const spread = Math.max(expected.spread, smallest);
        rows.push(row(`mean ${quantity}`, expected.mean, found.mean, Math.max(Math.abs(expected.mean), spread)));
        rows.push(row(`spread of ${quantity}`, expected.spread, found.spread, spread));
    }
    return rows;
}

function compare(wick, path) {
    const { config, options } = loadConfig(path);
    const rows = chooseFrames(config).flatMap((frames) => {
        const time = frames / FRAME_RATE;
        // The library's runs cost less, so it gets more of them.
        const expected = pool(() => runPixi(config, frames), 3);
        const found = pool((seed) => runWick(wick, [path, "--time", `${time}`, "--seed", `${seed}`, ...options]), 1);
        return differences(expected, found).map((row) => ({ ...row, time }));
    });
    const failures = rows.filter((row) => !(row.error <= TOLERANCE));
    const worst = rows.reduce((a, b) => (b.error > a.error ? b : a));
    for (const { name, expected, found, error, time } of failures.length > 0 ? failures : [worst]) {
        console.log(`${failures.length > 0 ? "FAIL" : "ok  "} ${(100 * error).toFixed(1).padStart(5)}%  ${path}: ` +
            `${name} at ${time.toFixed(2)} s is ${found.toPrecision(4)}, and ${expected.toPrecision(4)} in PixiJS`);
    }
    return failures.length === 0;
}

const [wick, ...paths] = process.argv.slice(2);
if (paths.length === 0) {
    console.error("Usage: node compare.mjs WICK CONFIG...");
    process.exit(2);
}
const agreeing = paths.filter((path) => compare(wick, path)).length;
console.log(`${agreeing} of ${paths.length} agree within ${100 * TOLERANCE}%`);
process.exitCode = agreeing === paths.length ? 0 : 1;
