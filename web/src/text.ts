// Text for grids and shapes, drawn by the browser on a page or in a worker.

/** A text that an effect needs as a gray bitmap: `wick_text_request` in C. */
export interface TextRequest {
    /** Lines end in a line feed. */
    text: string;
    /** A family, as in "DejaVu Serif:bold", or a file's name. Empty for the default, a bold sans. */
    fontName: string;
    /** The content of the font, if `fontName` is a file. */
    font?: Uint8Array;
    /** Of the lines with each other. */
    align: "center" | "left" | "right";
    /** The font's size in pixels, or 0 for the largest at which the ink fits `width` by `height`. */
    size: number;
    width: number;
    height: number;
}

/** Coverage up to 255, in rows from the top, cropped to the ink. */
export interface TextBitmap {
    width: number;
    height: number;
    levels: Uint8Array;
}

// Text is laid out this large and then scaled, since browsers round its extents to whole pixels.
const EM = 1024;
const LINE_HEIGHT = 1.25 * EM;
const LARGEST_SIDE = 8192; // WICK_MAX_GRID_SIZE
const ALIGN_SHARES = { left: 0, center: 0.5, right: 1 };

// Fontconfig's words, which the command takes.
const WEIGHTS = new Map(
    Object.entries({
        thin: 100,
        light: 300,
        book: 400,
        regular: 400,
        normal: 400,
        medium: 500,
        semibold: 600,
        black: 900,
    }),
);
const GENERIC_FAMILIES = new Map([
    ...["sans-serif", "serif", "monospace", "system-ui"].map((name) => [name, name] as const),
    ["", "sans-serif"],
    ["sans", "sans-serif"],
    ["mono", "monospace"],
]);

// A line whose first letter is of one of these scripts runs from right to left.
const RIGHT_TO_LEFT = /^\P{L}*[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/u;

let facesMade = 0;

/** The CSS font for a name such as "DejaVu Serif:italic". A family that is missing gives way to a sans. */
function cssFont(fontName: string): string {
    const [family = "", ...rest] = fontName.split(":");
    const words = rest.flatMap((part) => part.toLowerCase().split(/[\s=]/));
    const weight = words.map((word) => WEIGHTS.get(word)).find(Boolean) ?? 700;
    const slant = words.includes("italic") || words.includes("oblique") ? "italic" : "normal";
    const name = GENERIC_FAMILIES.get(family.toLowerCase()) ?? `"${family.replace(/["\\\p{Cc}]/gu, "")}"`;
    return `${slant} ${weight} ${EM}px ${name}, sans-serif`;
}

function createContext(width: number, height: number, font: string): OffscreenCanvasRenderingContext2D {
    const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error(`the browser has no memory for a text of ${width} by ${height} pixels`);
    context.font = font;
    context.textAlign = "left";
    return context;
}

function layOut(request: TextRequest, font: string) {
    const context = createContext(1, 1, font);
    const ink = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const lines = request.text.split("\n").map((text, row) => {
        const direction: CanvasDirection = RIGHT_TO_LEFT.test(text) ? "rtl" : "ltr";
        context.direction = direction;
        const box = context.measureText(text);
        const x = -ALIGN_SHARES[request.align] * box.width;
        const y = row * LINE_HEIGHT;
        if (box.actualBoundingBoxAscent + box.actualBoundingBoxDescent > 0) {
            ink.left = Math.min(ink.left, x - box.actualBoundingBoxLeft);
            ink.right = Math.max(ink.right, x + box.actualBoundingBoxRight);
            ink.top = Math.min(ink.top, y - box.actualBoundingBoxAscent);
            ink.bottom = Math.max(ink.bottom, y + box.actualBoundingBoxDescent);
        }
        return { text, direction, x, y };
    });
    if (!(ink.left < ink.right)) throw new Error("it is empty: none of its characters is visible");
    return { lines, ink };
}

// Rounding must not push a fitted text over its box.
const wholePixels = (length: number) => Math.max(Math.ceil(length - 1e-6), 1);

function paint(request: TextRequest, font: string): TextBitmap {
    const { lines, ink } = layOut(request, font);
    const inkWidth = ink.right - ink.left;
    const inkHeight = ink.bottom - ink.top;
    const scale = request.size > 0 ? request.size / EM : Math.min(request.width / inkWidth, request.height / inkHeight);
    const width = wholePixels(inkWidth * scale);
    const height = wholePixels(inkHeight * scale);
    if (Math.max(width, height) > LARGEST_SIDE) {
        throw new Error(`it would be ${width} by ${height} pixels, and a side may be at most ${LARGEST_SIDE}`);
    }

    const context = createContext(width, height, font);
    context.setTransform(scale, 0, 0, scale, -ink.left * scale, height - ink.bottom * scale);
    for (const line of lines) {
        context.direction = line.direction;
        context.fillText(line.text, line.x, line.y);
    }
    const { data } = context.getImageData(0, 0, width, height);
    const levels = new Uint8Array(width * height);
    for (let i = 0; i < levels.length; i++) levels[i] = data[4 * i + 3] ?? 0;
    return { width, height, levels };
}

/** Draws a text with the browser's fonts, or with a font file. It throws an Error that says why it cannot. */
export function drawText(request: TextRequest): TextBitmap {
    if (typeof OffscreenCanvas === "undefined") {
        throw new Error("only a browser draws text; here, pass a drawText function or use an image of the text");
    }
    if (!request.font) return paint(request, cssFont(request.fontName));

    // A face made from bytes is ready at once. Each has a new name, as browsers remember what a name meant.
    const family = `wick-font-${++facesMade}`;
    const face = new FontFace(family, request.font.slice());
    if (face.status !== "loaded") {
        face.loaded.catch(() => undefined);
        throw new Error(`the browser cannot read "${request.fontName}" as a font`);
    }
    const { fonts } = globalThis.document ?? (globalThis as unknown as { fonts: FontFaceSet });
    fonts.add(face);
    try {
        return paint(request, `${EM}px ${family}, sans-serif`);
    } finally {
        fonts.delete(face);
    }
}
