// Tells the files of other engines, which only the command converts, from broken ones of Wick's own.

const FORMATS = [
    [
        "an XML effect, as cocos2d and Starling have",
        /^\s*(<\?xml|<!DOCTYPE plist|<plist|<particleEmitterConfig|bplist)/,
    ],
    ["a libGDX effect", /^- Delay -\s*$/m],
    ["a PixiJS effect", /^(?![^]*"(layers|wick)"\s*:)[^]*"(lifetime|behaviors)"\s*:/],
] as const;

/** What to say about a text that did not load, if it is foreign. */
export function describeForeign(text: string): string | undefined {
    const format = FORMATS.find(([, pattern]) => pattern.test(text))?.[0];
    return format && `it is ${format}; convert it first, with: wick convert FILE -o effect.json`;
}
