// The effects that the gallery offers.

export interface Preset {
    name: string;
    text: string;
    title: string;
    /** The first sentence of the file's opening comment. */
    summary: string;
}

const EMPTY = `// One plain layer of particles, to make something of your own.
{
  "wick": 1,
  "camera": {"position": [0, 1, 4], "target": [0, 0.7, 0], "fov": 30},
  "layers": [
    {"type": "particles", "name": "particles", "rate": 40, "life": 1.5, "spread": 25, "size": 0.08,
     "alpha_over_life": [[0, 1], [0.7, 1], [1, 0]]}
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
    "fluid-torch",
    "empty",
];

export function listPresets(builtIn: Record<string, string>): Preset[] {
    const texts: Record<string, string> = { ...builtIn, empty: EMPTY };
    return [...new Set([...FIRST, ...Object.keys(texts).sort()])].map((name) => {
        const text = texts[name] ?? "";
        const title = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
        return { name, text, title, summary: /\/\/ *(.*?\.(?= )|.*)/.exec(text)?.[1] ?? "" };
    });
}
