declare module "wick:effects" {
    /** The text of each file in effects/, by its name without ".json". */
    const effects: Record<string, string>;
    export default effects;
}

declare module "*.css";
