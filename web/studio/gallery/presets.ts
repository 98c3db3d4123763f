// The effects that the gallery offers.

export interface Preset {
    name: string;
    text: string;
    title: string;
    /** The first line of the file's opening comment, which `wick list` prints too. */
    summary: string;
}

const EMPTY = `// One plain layer of particles, to make something of your own.
{
  "wick": 1,
  "layers": [
    {"type": "particles", "name": "particles"}
  ]
}
`;

// The first screen shows the range of what Wick does. The others follow by name.
const FIRST = [
    "campfire",
    "portal",
    "fireworks",
    "explosion",
    "burning-text",
    "fountain",
    "lightning",
    "sparkler",
    "empty",
];

export function listPresets(builtIn: Record<string, string>): Preset[] {
    const texts: Record<string, string> = { ...builtIn, empty: EMPTY };
    return [...new Set([...FIRST, ...Object.keys(texts).sort()])].map((name) => {
        const text = texts[name] ?? "";
        const title = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
        return { name, text, title, summary: /\/\/ *(.*)/.exec(text)?.[1] ?? "" };
    });
}
