// Draws the thumbnails that are in view, within a budget of time.
import { createWick, type Wick } from "../../src/tools.ts";
import type { Drawn, Wanted } from "./messages.ts";
import { Rota, type Turn } from "./rota.ts";
import { Thumbnail } from "./thumbnail.ts";

const FRAME_MILLISECONDS = 1000 / 30;
// Once all have a picture, it rests for this share of the time that it works.
const REST = 0.25;
const BATCH_MILLISECONDS = 30;
// Those without a picture come first, in the order of reading. A few run at once, so that a slow one is passed.
const BLANK_WEIGHT = 50;
const BLANKS_AT_ONCE = 4;
const FAVORITE_WEIGHT = 10;

interface Card extends Turn {
    name: string;
    text: string;
    thumbnail?: Thumbnail;
    /** When its picture was begun. */
    drawn?: number;
    failed?: boolean;
}

const cards = new Map<string, Card>();
const rota = new Rota<Card>();
let wanted: Wanted = { visible: [], moves: false, density: 1 };
let wake = () => {};

function visibleCards(): Card[] {
    let blanks = 0;
    return wanted.visible.map(({ name, text }) => {
        const card = cards.get(name) ?? { name, text, weight: 1, due: 0 };
        cards.set(name, card);
        if (card.drawn === undefined) {
            card.weight = BLANK_WEIGHT;
            card.due = !card.failed && blanks++ < BLANKS_AT_ONCE ? 0 : Infinity;
        } else {
            card.weight = name === wanted.favorite ? FAVORITE_WEIGHT : 1;
            card.due = wanted.moves && !card.failed ? card.drawn + FRAME_MILLISECONDS : Infinity;
        }
        return card;
    });
}

async function takeTurn(wick: Wick, card: Card): Promise<void> {
    const start = performance.now();
    try {
        card.thumbnail ??= new Thumbnail(wick, await wick.loadEffect(card.text, { name: card.name }));
        const isSharp = wanted.density > 1.2 && (!wanted.moves || card.name === wanted.favorite);
        const image = card.thumbnail.step((start - (card.drawn ?? start)) / 1000, isSharp ? 2 : 1);
        if (image) {
            card.drawn = start;
            postMessage({ name: card.name, image } satisfies Drawn, { transfer: [image.data.buffer] });
        }
    } catch (thrown) {
        card.failed = true;
        reportError(thrown);
    }
    rota.charge(card, performance.now() - start);
}

/** A message ends it early. */
function sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
        wake = resolve;
        if (milliseconds < Infinity) setTimeout(resolve, milliseconds);
    });
}

async function run(wick: Wick): Promise<never> {
    for (;;) {
        const start = performance.now();
        for (let now = start, card; now < start + BATCH_MILLISECONDS; now = performance.now()) {
            if (!(card = rota.pick(visibleCards(), now))) break;
            await takeTurn(wick, card);
        }
        const now = performance.now();
        const due = Math.min(...visibleCards().map((card) => card.due));
        await sleep(due === 0 ? 0 : Math.max(due - now, (now - start) * REST));
    }
}

onmessage = ({ data }: MessageEvent<Wanted>) => {
    wanted = data;
    wake();
};
createWick().then(run).catch(reportError);
