import { createWick } from "../../src/tools.ts";
import { drawPalettes, drawTextures } from "./swatches.ts";
import { readTable } from "./table.ts";

/** Call before the list or the controls are shown. This copy of the library never sees the user's effect. */
export async function startInspector(): Promise<void> {
    const wick = await createWick();
    readTable(wick);
    await drawPalettes(wick);
    void drawTextures(wick);
}
