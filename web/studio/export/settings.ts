// What an export is asked to be, and what follows from that before any frame is drawn.

export interface Settings {
    layout: "grid" | "packed" | "numbered";
    /** Of a grid, which has a frame in every cell. */
    columns: number;
    rows: number;
    /** Of the other layouts. */
    frames: number;
    width: number;
    height: number;
    /** In seconds. Left out, frames come at 30 a second, or are spread over all of a one-shot. */
    duration?: number;
    loop: boolean;
    alpha: "straight" | "premultiplied" | "black";
    atlas: "json" | "tres";
    /** One of the effect's states, or empty. */
    state: string;
    scene: boolean;
    fit: boolean;
    fadeEdges: boolean;
    supersample: boolean;
    motionBlur: boolean;
}

export const DEFAULT_SETTINGS: Settings = {
    layout: "grid",
    columns: 8,
    rows: 8,
    frames: 64,
    width: 256,
    height: 256,
    loop: true,
    alpha: "straight",
    atlas: "json",
    state: "",
    scene: false,
    fit: false,
    fadeEdges: false,
    supersample: false,
    motionBlur: false,
};

/** Of frames that are not in a sheet. */
export const PICTURE_SIZE = { width: 512, height: 512 }; // WICK_PICTURE_SIZE

// What the switches stand for: the amounts that docs/baking.md suggests.
const FADE_PERCENT = 6;
const SUPERSAMPLE = 2;
const SHUTTER = 0.5;

// A tab has less memory than the command, and keeps every frame for the preview.
const MOST_FRAMES = 1024;
const MOST_PIXELS = 8192 * 8192;
const LONGEST_FRAME_SIDE = 2048;
const LONGEST_SHEET_SIDE = 16384; // WICK_MAX_FLIPBOOK_SIZE
const SHORTEST_SECONDS = 0.2;
const LONGEST_SECONDS = 60;

export function frameCount(settings: Settings): number {
    return settings.layout === "grid" ? settings.columns * settings.rows : settings.frames;
}

/** Why these settings cannot be exported, if they cannot. */
export function refusal(settings: Settings): string | undefined {
    const { layout, columns, rows, width, height, duration } = settings;
    const counts: Record<string, number> = {
        ...(layout === "grid" ? { Columns: columns, Rows: rows } : { Frames: settings.frames }),
        Width: width,
        Height: height,
    };
    for (const [label, count] of Object.entries(counts)) {
        if (!Number.isInteger(count) || count < 1) return `${label} must be a whole number, from 1.`;
    }
    if (duration !== undefined && !(duration >= SHORTEST_SECONDS && duration <= LONGEST_SECONDS)) {
        return `Length must be from ${SHORTEST_SECONDS} to ${LONGEST_SECONDS} seconds, or empty.`;
    }
    if (layout === "grid" && Math.max(columns * width, rows * height) > LONGEST_SHEET_SIDE) {
        return `The sheet would be ${columns * width} × ${rows * height} pixels; graphics cards take ${LONGEST_SHEET_SIDE} a side.`;
    }
    const frames = frameCount(settings);
    const beyond = "The wick command can do more.";
    if (frames > MOST_FRAMES) return `That is ${frames} frames; the studio exports up to ${MOST_FRAMES}. ${beyond}`;
    if (Math.max(width, height) > LONGEST_FRAME_SIDE) {
        return `The studio exports frames of up to ${LONGEST_FRAME_SIDE} pixels a side. ${beyond}`;
    }
    const room = Math.floor(MOST_PIXELS / (width * height));
    if (frames > room)
        return `The studio has room for ${room} frames of ${width} × ${height}, not ${frames}. ${beyond}`;
    return undefined;
}

export function describeSize(settings: Settings): string {
    const { layout, columns, rows, width, height } = settings;
    const count = frameCount(settings);
    const frames = `${count} frame${count === 1 ? "" : "s"} of ${width} × ${height}`;
    const megabytes = (count * width * height * 4) / 2 ** 20;
    const memory = `${megabytes < 1 ? "under 1" : Math.round(megabytes)} MB of texture memory`;
    if (layout === "grid") return `${frames} in a ${columns * width} × ${rows * height} sheet: ${memory}`;
    return layout === "packed" ? `${frames}: ${memory} before trimming` : `${frames} in a zip: ${memory}`;
}

/** The settings as a baker takes them. */
export function bakerOptions(settings: Settings) {
    const { width, height, duration, loop, alpha, scene, fit } = settings;
    return {
        ...{ width, height, duration, loop, alpha, scene, fit },
        frames: frameCount(settings),
        fadeEdges: settings.fadeEdges ? FADE_PERCENT : 0,
        supersample: settings.supersample ? SUPERSAMPLE : 1,
        motionBlur: settings.motionBlur ? SHUTTER : 0,
    };
}

/** Names that are safe in a zip, a URL and a shell. The atlas must not take the name of the effect's own file. */
export function fileNames(effectName: string, settings: Settings) {
    const stem =
        effectName
            .replace(/[^\p{L}\p{N}_]+/gu, "-")
            .replace(/^-|-$/g, "")
            .slice(0, 60) || "effect";
    return {
        image: `${stem}-sheet.png`,
        atlas: `${stem}-sheet.${settings.atlas}`,
        zip: `${stem}-frames.zip`,
        pattern: `${stem}_%04d.png`,
    };
}

/** The arguments with which `wick` makes the same frames. */
export function commandArguments(effectName: string, settings: Settings): string[] {
    const names = fileNames(effectName, settings);
    const options = bakerOptions(settings);
    const isNumbered = settings.layout === "numbered";
    const flags = [
        settings.layout === "grid" ? `--sheet ${settings.columns}x${settings.rows}` : `--frames ${options.frames}`,
        `--size ${options.width}x${options.height} --alpha ${options.alpha}`,
        options.duration && `--duration ${options.duration}`,
        options.loop && "--loop",
        options.scene && "--scene show",
        options.fit && "--fit",
        options.fadeEdges && `--fade-edges ${options.fadeEdges}`,
        settings.supersample && `--supersample ${options.supersample}`,
        options.motionBlur && `--motion-blur ${options.motionBlur}`,
        isNumbered ? `-o ${names.pattern}` : `-o ${names.image} --atlas ${names.atlas}`,
    ].flatMap((words) => (words ? words.split(" ") : []));
    return ["render", `${effectName}.json`, ...(settings.state ? ["--state", settings.state] : []), ...flags];
}

/** A name from a link must not become code in the shell that it is pasted into. */
export function quoteForShell(word: string): string {
    return /^[\w%.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
