// JSON with comments and trailing commas: reading it, finding places in it, and writing values as effects are written.
import { parse, parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };
/** Keys and indices from the root, such as `["layers", 2, "rate"]`. */
export type Path = readonly (string | number)[];

export interface SyntaxProblem {
    message: string;
    /** From 1. */
    line: number;
    offset: number;
    length: number;
}

const options = { allowTrailingComma: true };
const LINE_WIDTH = 100;
const TOO_DEEP = "lists and objects are nested too deeply";

const causes: Record<string, string> = {
    InvalidSymbol: "this is not a value; text needs double quotes",
    InvalidNumberFormat: "this is not a number",
    PropertyNameExpected: "expected a key in double quotes",
    ValueExpected: "expected a value",
    ColonExpected: "expected a colon",
    CommaExpected: "a comma is missing before this",
    CloseBraceExpected: "a } is missing",
    CloseBracketExpected: "a ] is missing",
    EndOfFileExpected: "there is more text after the effect's last }",
    UnexpectedEndOfComment: "this comment is not closed",
    UnexpectedEndOfString: "this text has no closing quote",
    UnexpectedEndOfNumber: "this number is not complete",
    InvalidEscapeCharacter: "a backslash in text must be written twice",
};

export function isObject(value: unknown): value is JsonObject {
    return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Limits are for the reader in C to report. These looser ones only keep the page from hanging on what it would refuse. */
const MAX_DEPTH = 32;
const MAX_ITEMS = 8192;
const MAX_ROWS = 512;
const LISTED_AS_ROWS = ["layers", "fields", "colliders", "lights", "scene", "sources", "textures"];

function findExcess(value: Json, key = "the effect", depth = 0): string | undefined {
    if (typeof value !== "object" || value === null) return undefined;
    if (depth > MAX_DEPTH) return TOO_DEEP;
    const isList = Array.isArray(value);
    const count = isList ? value.length : Object.keys(value).length;
    if (count > (isList && !LISTED_AS_ROWS.includes(key) ? MAX_ITEMS : MAX_ROWS)) {
        return `${key} has ${count} entries, which is far more than an effect may have`;
    }
    for (const [name, member] of Object.entries(value)) {
        const excess = findExcess(member, isList ? key : name, depth + 1);
        if (excess) return excess;
    }
    return undefined;
}

/** Gives the object that the text holds, or its first mistake. */
export function readObject(text: string): { value?: JsonObject; problem?: SyntaxProblem } {
    const fail = (message: string, offset = 0, length = 0) => ({
        problem: { message, offset, length, line: text.slice(0, offset).split("\n").length },
    });
    const errors: ParseError[] = [];
    let value: unknown;
    try {
        value = parse(text, errors, options);
    } catch {
        return fail(TOO_DEEP);
    }
    const [first] = errors;
    if (first) return fail(causes[printParseErrorCode(first.error)] ?? "this is not JSON", first.offset, first.length);
    if (!isObject(value)) return fail("an effect is an object, in { and }");
    const excess = findExcess(value);
    return excess ? fail(excess) : { value };
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
    let value = root;
    for (const key of path) {
        if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
        value = (value as JsonObject)[key];
    }
    return value;
}

/** The place of `key` among a list's or an object's children, or -1. */
export function indexOfChild(parent: Node, key: string | number): number {
    const children = parent.children ?? [];
    if (parent.type === "array") return Number(key) in children ? Number(key) : -1;
    return children.findLastIndex((property) => property.children?.[0]?.value === key);
}

/** The deepest node on `path`, and the part of the path that the text lacks. */
export function descend(text: string, path: Path): { node: Node; rest: Path } {
    let node = parseTree(text, [], options);
    if (!node) throw new Error("The text holds no JSON.");
    for (const [depth, key] of path.entries()) {
        const child: Node | undefined = node.children?.[indexOfChild(node, key)];
        const next: Node | undefined = child?.type === "property" ? child.children?.[1] : child;
        if (!next) return { node, rest: path.slice(depth) };
        node = next;
    }
    return { node, rest: [] };
}

export function lineEnding(text: string): string {
    return text.includes("\r\n") ? "\r\n" : "\n";
}

/** Writes a value on one line if it is short, and otherwise a member to a line. `newline` ends in the indent. */
export function format(value: Json, newline = "\n"): string {
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`JSON cannot hold ${value}.`);
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    const inner = `${newline}  `;
    const members = Array.isArray(value)
        ? value.map((item) => format(item, inner))
        : Object.entries(value)
              .filter(([, item]) => item !== undefined)
              .map(([key, item]) => `${JSON.stringify(key)}: ${format(item, inner)}`);
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    const line = members.join(", ");
    if (line.length <= LINE_WIDTH && !line.includes("\n")) return open + line + close;
    return open + inner + members.join(`,${inner}`) + newline + close;
}
