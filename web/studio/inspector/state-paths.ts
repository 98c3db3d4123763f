// The dotted paths that are a state's keys, read as docs/effects.md explains, and written again.
import { valueAt, type JsonObject, type Path } from "../model/json.ts";
import { itemsOf, layerNames, nameOf, type Group } from "./schema.ts";

function namesAt(effect: JsonObject, list: Path): string[] {
    return list.length === 1 && list[0] === "layers" ? layerNames(effect) : itemsOf(valueAt(effect, list)).map(nameOf);
}

/** The items whose names `text` starts with, from the longest name down. */
function namedItems(names: string[], text: string): { index: number; length: number }[] {
    return names
        .flatMap((name, index) => (name && `${text}.`.startsWith(`${name}.`) ? [{ index, length: name.length }] : []))
        .sort((a, b) => b.length - a.length);
}

// A state may retype an object or add an item before it sets its keys, so those of any type, and any index, count.
function readKey(group: Group, effect: JsonObject, at: Path, text: string): Path | undefined {
    const [key = "", ...words] = text.split(".");
    const path = [...at, key];
    for (const property of group.properties.filter(({ name }) => name === key)) {
        if (words.length === 0) return path;
        const rest = words.join(".");
        const found = !property.group
            ? /^([xyz012]|min|max|mean|sigma|spread|scale|speed)$/.test(rest) && [...path, rest]
            : (property.type === "list" ? readItem : readKey)(property.group, effect, path, rest);
        if (found) return found;
    }
    return undefined;
}

function readInItem(group: Group, effect: JsonObject, item: Path, rest: string): Path | undefined {
    return rest ? readKey(group, effect, item, rest.slice(1)) : item;
}

function readItem(group: Group, effect: JsonObject, list: Path, text: string): Path | undefined {
    const names = namesAt(effect, list);
    const digits = /^\d+(?=\.|$)/.exec(text)?.[0];
    const numbered = digits ? { index: Number(digits), length: digits.length } : undefined;
    const item = numbered && numbered.index < names.length ? numbered : (namedItems(names, text)[0] ?? numbered);
    return item && readInItem(group, effect, [...list, item.index], text.slice(item.length));
}

/** Where in the file "flames.fields.draft.gust" leads: `["layers", 2, "fields", 0, "gust"]`. */
export function readStatePath(root: Group, effect: JsonObject, text: string): Path | undefined {
    const layer = root.properties.find(({ name }) => name === "layers")?.group;
    let found = readKey(root, effect, [], text);
    for (const { index, length } of namedItems(layerNames(effect), text)) {
        found ??= layer && readInItem(layer, effect, ["layers", index], text.slice(length));
    }
    return found;
}

export const samePath = (a: Path | undefined, b: Path | undefined) => JSON.stringify(a) === JSON.stringify(b);

export const isWithin = (path: Path, outer: Path) => outer.every((key, depth) => path[depth] === key);

/** The other way: by names where they are not ambiguous, and otherwise by positions. */
export function writeStatePath(root: Group, effect: JsonObject, path: Path): string {
    const words = path.map((key, depth) =>
        typeof key === "number" ? namesAt(effect, path.slice(0, depth))[key] || key : key,
    );
    const named = words.slice(path[0] === "layers" && path.length > 1 ? 1 : 0).join(".");
    return samePath(readStatePath(root, effect, named), path) ? named : path.join(".");
}
