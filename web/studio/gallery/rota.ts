// Shares one thread among the thumbnails by the time they take, so that a heavy one only slows itself.

export interface Turn {
    /** Its share of the thread, against the others'. */
    weight: number;
    /** When it next has something to do, in milliseconds. Infinity if never. */
    due: number;
}

export class Rota<T extends Turn> {
    #spent = new WeakMap<T, number>();
    // What the last to be picked had spent. One that was idle starts from here, or it would have the thread to itself.
    #level = 0;

    /** Of those that are due, the one that has had the least of its share. */
    pick(turns: T[], now: number): T | undefined {
        let best: T | undefined;
        for (const turn of turns) {
            if (turn.due <= now && (!best || this.#spentBy(turn) < this.#spentBy(best))) best = turn;
        }
        return best;
    }

    charge(turn: T, milliseconds: number): void {
        this.#level = this.#spentBy(turn);
        this.#spent.set(turn, this.#level + milliseconds / turn.weight);
    }

    #spentBy(turn: T): number {
        return Math.max(this.#spent.get(turn) ?? 0, this.#level);
    }
}
