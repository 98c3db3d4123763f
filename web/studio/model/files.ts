// The user's textures and fonts. Workers may import this.

/** The bytes of each file, by name. A map is never changed, but replaced. */
export type Files = ReadonlyMap<string, Uint8Array>;

export function baseName(path: string): string {
    return path.split(/[\\/]/).at(-1) ?? path;
}

/** The key in `files` for a name in an effect. A browser hides folders, so "art/leaf.png" also finds "Leaf.PNG". */
export function findFileName(files: Files, name: string): string | undefined {
    if (files.has(name)) return name;
    const fold = (path: string) => baseName(path).normalize().toLowerCase();
    return [...files.keys()].find((key) => fold(key) === fold(name));
}

export function findFile(files: Files, name: string): Uint8Array | undefined {
    return files.get(findFileName(files, name) ?? name);
}
