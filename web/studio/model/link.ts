// A share link holds an effect's name and its deflated text in the fragment, which a browser sends to no server.
import { deflateSync, Inflate, strToU8 } from "fflate";
import { MAX_TEXT_BYTES } from "./opening.ts";

/** Deflate expands about a thousandfold at most, so each piece of this size gives at most a megabyte. */
const PIECE_BYTES = 1024;

export function toFragment(name: string, text: string): string {
    const binary = Array.from(deflateSync(strToU8(text), { level: 9 }), (byte) => String.fromCharCode(byte)).join("");
    const effect = btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
    return `#${new URLSearchParams({ name, effect })}`;
}

function inflate(encoded: string): string {
    const packed = Uint8Array.from(atob(encoded.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let text = "";
    let size = 0;
    const inflater = new Inflate((piece, last) => {
        size += piece.length;
        if (size > MAX_TEXT_BYTES) throw new RangeError("its effect is larger than 4 MiB");
        text += decoder.decode(piece, { stream: !last });
    });
    for (let start = 0; start < packed.length; start += PIECE_BYTES) {
        inflater.push(packed.subarray(start, start + PIECE_BYTES), start + PIECE_BYTES >= packed.length);
    }
    if (!text) throw new Error("empty");
    return text;
}

/** Gives nothing for an address without an effect, and throws if the effect cannot be read. */
export function fromLink(link: string): { name: string; text: string } | undefined {
    const fields = new URLSearchParams(link.slice(link.indexOf("#") + 1).trim());
    const encoded = fields.get("effect");
    if (encoded === null) return undefined;
    try {
        return { name: fields.get("name")?.slice(0, 100) || "shared", text: inflate(encoded) };
    } catch (error) {
        const cause = error instanceof RangeError ? error.message : "it is damaged, or was cut short";
        throw new Error(`The link cannot be opened: ${cause}.`, { cause: error });
    }
}
