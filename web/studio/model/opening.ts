// Sorts the files that a user opens or drops into an effect, its textures and fonts, and those that are refused.
import { unzipSync } from "fflate";
import { baseName } from "./files.ts";
import { readObject } from "./json.ts";
import { kindOfFile } from "./references.ts";

/** WICK_MAX_FILE_SIZE. */
export const MAX_TEXT_BYTES = 4 << 20;
const MAX_FILE_BYTES = 256 << 20;

export interface Opened {
    effect?: { name: string; text: string };
    files: Map<string, Uint8Array>;
    /** A message for each file that was left out. */
    refusals: string[];
}

const FOREIGN_NAME = /\.(plist|pex|lap|p)$/i;
/** XML, a binary property list, or libGDX's first section. */
const FOREIGN_TEXT = /^\s*<(\?xml|!DOCTYPE plist|plist|particleEmitterConfig)|^bplist|^- Delay -/m;
const PIXI_KEYS = ["behaviors", "lifetime", "emitterLifetime"];

function foreign(name: string): Error {
    const quote = (word: string) => (/^[\w.-]+$/.test(word) ? word : `"${word}"`);
    const command = `wick convert ${quote(name)} -o ${quote(name.replace(/\.\w+$/, "") + ".wick.json")}`;
    return new Error(`it is another program's effect. Convert it first, and open the result: ${command}`);
}

function readEffect(name: string, bytes: Uint8Array): string {
    if (FOREIGN_NAME.test(name)) throw foreign(name);
    if (bytes.length > MAX_TEXT_BYTES) throw new Error("it is larger than an effect may be, which is 4 MiB");
    const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()] ?? "utf-8";
    // To the reader in C, a carriage return alone does not end a comment.
    const text = new TextDecoder(encoding).decode(bytes).replace(/\r(?!\n)/g, "\n");
    const { value } = readObject(text);
    if (value ? !value.layers && PIXI_KEYS.some((key) => key in value) : FOREIGN_TEXT.test(text)) throw foreign(name);
    if (!/\.jsonc?$/i.test(name) && !value?.layers) {
        throw new Error("it is not an effect (.json), an image (PNG, JPEG, BMP, TGA, GIF) or a font (TTF, OTF, WOFF)");
    }
    if (!text.trim()) throw new Error("it is empty");
    const bad = text.search(/[\0\uFFFD]/);
    if (bad >= 0) throw new Error(`line ${text.slice(0, bad).split("\n").length} is not UTF-8; save the file as UTF-8`);
    return text;
}

function unzip(bytes: Uint8Array): [string, Uint8Array][] {
    let total = 0;
    const entries = unzipSync(bytes, {
        filter({ name, originalSize }) {
            // Folders, and the hidden files that macOS adds, are of no use.
            if (/(^|\/)\./.test(name) || !(kindOfFile(name) || /\.jsonc?$/i.test(name))) return false;
            total += originalSize;
            if (total > MAX_FILE_BYTES) throw new Error("it holds more than 256 MiB");
            return true;
        },
    });
    if (total === 0) throw new Error("it holds no effect, image or font");
    return Object.entries(entries);
}

export async function readChosenFiles(chosen: readonly File[]): Promise<Opened> {
    const opened: Opened = { files: new Map(), refusals: [] };
    function take(path: string, bytes: Uint8Array) {
        const kind = kindOfFile(path);
        if (kind === "mesh") throw new Error("the studio has only the stock meshes; the wick command reads mesh files");
        if (/\.tiff?$/i.test(path)) throw new Error("the studio reads no TIFF; save it as a PNG");
        if (kind) return opened.files.set(path, bytes);
        const text = readEffect(baseName(path), bytes);
        if (opened.effect) throw new Error("the studio opens one effect at a time");
        opened.effect = { name: baseName(path).replace(/\.\w+$/, ""), text };
    }
    async function orRefuse(name: string, read: () => unknown) {
        try {
            await read();
        } catch (error) {
            const cause =
                error instanceof DOMException ? "it is a folder, or cannot be read" : (error as Error).message;
            opened.refusals.push(`${name} was not opened: ${cause}`);
        }
    }
    for (const file of chosen) {
        await orRefuse(file.name, async () => {
            if (file.size > MAX_FILE_BYTES) throw new Error("it is larger than 256 MiB");
            const bytes = new Uint8Array(await file.arrayBuffer());
            if (!/\.zip$/i.test(file.name)) return take(file.name, bytes);
            for (const [path, content] of unzip(bytes)) await orRefuse(path, () => take(path, content));
        });
    }
    return opened;
}
