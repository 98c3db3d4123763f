// Edits by path that change as little text as they can. Each takes text that parses, and returns new text.
import { getNodeValue, type Node } from "jsonc-parser";
import { descend, format, indexOfChild, isObject, valueAt, type Json, type JsonObject, type Path } from "./json.ts";
import { Members, newlineAt } from "./members.ts";

const same = (a: Json | undefined, b: Json | undefined) => JSON.stringify(a) === JSON.stringify(b);

function replaceNode(text: string, node: Node, value: Json): string {
    const written = format(value, newlineAt(text, node.offset));
    return text.slice(0, node.offset) + written + text.slice(node.offset + node.length);
}

function nest(path: Path, value: Json): Json {
    return path.reduceRight<Json>((inner, key) => {
        if (typeof key === "string") return { [key]: inner };
        if (key !== 0) throw new RangeError(`The list has no item ${key}.`);
        return [inner];
    }, value);
}

function updateObject(text: string, path: Path, old: JsonObject, value: JsonObject): string {
    for (const [key, item] of Object.entries(value)) {
        if (item !== undefined && !same(valueAt(old, [key]), item)) text = set(text, [...path, key], item);
    }
    for (const key of Object.keys(old)) {
        if (valueAt(value, [key]) === undefined) text = remove(text, [...path, key]);
    }
    return text;
}

function updateList(text: string, path: Path, old: Json[], value: Json[]): string {
    const shorter = Math.min(old.length, value.length);
    let sameAtEnd = 0;
    while (sameAtEnd < shorter && same(old.at(-1 - sameAtEnd), value.at(-1 - sameAtEnd))) sameAtEnd++;
    const paired = shorter - sameAtEnd;
    for (const [index, item] of value.slice(0, value.length - sameAtEnd).entries()) {
        if (index >= paired) text = insert(text, [...path, index], item);
        else if (!same(old[index], item)) text = set(text, [...path, index], item);
    }
    for (let extra = old.length - value.length; extra > 0; extra--) text = remove(text, [...path, paired]);
    return text;
}

export function set(text: string, path: Path, value: Json): string {
    const { node, rest } = descend(text, path);
    const [key, ...below] = rest;
    if (key === undefined) {
        const old: Json = getNodeValue(node);
        if (Array.isArray(old) && Array.isArray(value)) return updateList(text, path, old, value);
        if (isObject(old) && isObject(value)) return updateObject(text, path, old, value);
        return old === value ? text : replaceNode(text, node, value);
    }
    if (node.type === (typeof key === "string" ? "object" : "array")) {
        const members = new Members(text, node);
        if (typeof key === "number" && key !== members.items.length)
            throw new RangeError(`The list has no item ${key}.`);
        const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
        members.insert(members.items.length, { body: label + format(nest(below, value), members.newline) });
        return members.write();
    }
    // A shape, a field or a layer that is written as a bare word is an object with that type.
    const nested = nest(rest, value);
    const isType = node.type === "string" && /^[a-z_]+$/.test(node.value) && isObject(nested);
    return replaceNode(text, node, isType ? { type: node.value, ...nested } : nested);
}

/** Rearranges the list or object that holds `path`. Does nothing if there is nothing at `path`. */
function rearrange(text: string, path: Path, change: (members: Members, index: number) => void): string {
    const { node, rest } = descend(text, path.slice(0, -1));
    const index = rest.length === 0 ? indexOfChild(node, path.at(-1) ?? "") : -1;
    if (index < 0) return text;
    const members = new Members(text, node);
    change(members, index);
    return members.write();
}

export function remove(text: string, path: Path): string {
    return rearrange(text, path, (members, index) => members.remove(index));
}

export function insert(text: string, path: Path, value: Json): string {
    const list = path.slice(0, -1);
    const { node, rest } = descend(text, list);
    if (rest.length > 0 || node.type !== "array") return set(text, list, [value]);
    const members = new Members(text, node);
    members.insert(Math.min(Number(path.at(-1)), members.items.length), { body: format(value, members.newline) });
    return members.write();
}

export function move(text: string, path: Path, to: number): string {
    return rearrange(text, path, (members, index) => members.move(index, Math.max(to, 0)));
}

export function duplicate(text: string, path: Path): string {
    return rearrange(text, path, (members, index) => {
        const original = members.items[index];
        if (original) members.insert(index + 1, original);
    });
}

/** Renames keys of the object at `path`, all at once, so that two may swap. */
export function renameKeys(text: string, path: Path, names: ReadonlyMap<string, string>): string {
    const { node, rest } = descend(text, path);
    if (rest.length > 0 || node.type !== "object") return text;
    for (const member of (node.children ?? []).toReversed()) {
        const key = member.children?.[0];
        const name = names.get(key?.value);
        if (key && name !== undefined) text = replaceNode(text, key, name);
    }
    return text;
}
