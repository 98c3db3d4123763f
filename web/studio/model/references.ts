// The files that an effect names.
import { findFileName, type Files } from "./files.ts";
import type { Json, Path } from "./json.ts";

export type FileKind = "image" | "font" | "mesh";

export interface Reference {
    path: Path;
    /** As it is written in the effect. */
    name: string;
    /** Its key among the user's files, unless it is missing. */
    file?: string;
}

const patterns: [FileKind, RegExp][] = [
    ["image", /\.(png|jpe?g|bmp|tga|gif|tiff?|p[gpn]m)$/i],
    ["font", /\.(ttf|otf|ttc|otc|woff)$/i],
    ["mesh", /\.(obj|gltf|glb|fbx|ply|stl|dae)$/i],
];

/** The keys that take a file. In a state, the key ends a path, as in "smoke.texture". */
const FILE_KEY = /(^|\.)(texture|textures|image|font|file|mesh)(\.\d+)?$/;

export function kindOfFile(name: string): FileKind | undefined {
    return patterns.find(([, pattern]) => pattern.test(name))?.[0];
}

export function findReferences(value: Json | undefined, files: Files, path: Path = []): Reference[] {
    if (typeof value === "string") {
        const isFile = kindOfFile(value) && FILE_KEY.test(path.join("."));
        return isFile ? [{ path, name: value, file: findFileName(files, value) }] : [];
    }
    if (typeof value !== "object" || value === null) return [];
    const members = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
    return members.flatMap(([key, member]) => findReferences(member, files, [...path, key]));
}
