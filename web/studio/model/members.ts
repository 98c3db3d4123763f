// A list or an object, cut into members that each carry their comments, so that they can be rearranged as text.
import type { Node } from "jsonc-parser";
import { lineEnding } from "./json.ts";

export interface Member {
    /** The white space before the member. */
    gap: string;
    /** The comments above it. */
    lead: string;
    /** The value, with its key in an object. */
    body: string;
    beforeComma: string;
    /** The comments after it on its last line. */
    trail: string;
}

const COMMENT = String.raw`(?:\/\/[^\r\n]*(?![^\r\n])|\/\*(?:[^*]|\*(?!\/))*\*\/)`;
const UP_TO_COMMA = new RegExp(String.raw`^((?:\s|${COMMENT})*),`);
const REST_OF_LINE = new RegExp(String.raw`^(?:[ \t]*${COMMENT})+(?=[ \t]*[\r\n])`);

/** A line break, and the indent of the line that `offset` is in. */
export function newlineAt(text: string, offset: number): string {
    const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset);
    return lineEnding(text) + line.slice(0, line.length - line.trimStart().length);
}

export const startsLine = (member: Member) => member.gap.includes("\n");

export class Members {
    readonly items: Member[] = [];
    /** A line break and the indent of a member that has a line to itself. */
    readonly newline: string;
    private head = "";
    private tail = "";
    private trailingComma = false;

    constructor(
        private readonly text: string,
        private readonly node: Node,
    ) {
        let position = node.offset + 1;
        // Gives the member before `end` what is its own, and returns what is left.
        const takeUpTo = (end: number) => {
            let between = text.slice(position, end);
            const previous = this.items.at(-1);
            const comma = UP_TO_COMMA.exec(between);
            this.trailingComma = comma !== null;
            if (previous && comma) {
                previous.beforeComma = comma[1] ?? "";
                between = between.slice(comma[0].length);
            }
            const trail = REST_OF_LINE.exec(between)?.[0] ?? "";
            if (previous) previous.trail = trail;
            else this.head = trail;
            return between.slice(trail.length);
        };
        for (const child of node.children ?? []) {
            const before = takeUpTo(child.offset);
            const lead = before.trimStart();
            position = child.offset + child.length;
            const gap = before.slice(0, before.length - lead.length);
            this.items.push({ gap, lead, body: text.slice(child.offset, position), beforeComma: "", trail: "" });
        }
        this.tail = takeUpTo(node.offset + node.length - 1);
        const indented = this.items.findLast(startsLine);
        this.newline = indented
            ? lineEnding(text) + indented.gap.slice(indented.gap.lastIndexOf("\n") + 1)
            : `${newlineAt(text, node.offset)}  `;
    }

    /** Adds a member, spaced as its neighbors are. */
    insert(index: number, content: Partial<Member> & { body: string }): void {
        const { items, node } = this;
        const member = { lead: "", beforeComma: "", trail: "", ...content, gap: "" };
        const [first] = items;
        if (!first) {
            if (member.body.includes("\n") || this.tail.includes("\n")) {
                member.gap = this.newline;
                if (!this.tail.includes("\n")) this.tail += newlineAt(this.text, node.offset);
            }
        } else {
            const neighbor = items[Math.min(Math.max(index, 1), items.length - 1)] ?? first;
            if (node.type === "array" && startsLine(neighbor)) member.gap = neighbor.gap;
            else if (node.type === "object" ? items.some(startsLine) : member.body.includes("\n"))
                member.gap = this.newline;
            else member.gap = " ";
            if (index === 0) [member.gap, first.gap] = [first.gap, member.gap];
        }
        items.splice(index, 0, member);
    }

    /** Drops a member with its comments, except those of a line that it shares. */
    remove(index: number): void {
        const { items } = this;
        const [member] = items.splice(index, 1);
        if (!member) return;
        const [previous, next] = [items[index - 1], items[index]];
        if (previous && !startsLine(member)) previous.trail ||= member.trail;
        if (next && startsLine(member) && !startsLine(next)) {
            next.gap = member.gap;
            next.lead = member.lead + next.lead;
        } else if (next && !previous) {
            next.gap = member.gap;
        }
        if (items.length === 0 && !this.head && !this.tail.trim()) this.tail = "";
    }

    /** The spacing stays where it is, and the comments go along. */
    move(from: number, to: number): void {
        const gaps = this.items.map((member) => member.gap);
        this.items.splice(to, 0, ...this.items.splice(from, 1));
        this.items.forEach((member, index) => (member.gap = gaps[index] ?? ""));
    }

    /** The whole text, with the members as they now are. */
    write(): string {
        const { text, node, items } = this;
        let result = text.slice(0, node.offset + 1) + this.head;
        let comment = this.head;
        for (const [index, { gap, lead, body, beforeComma, trail }] of items.entries()) {
            const needsLine = (comment || lead.includes("\n")) && !gap.includes("\n");
            const comma = index < items.length - 1 || this.trailingComma ? "," : "";
            result += (needsLine ? this.newline : gap) + lead + body + beforeComma + comma + trail;
            comment = trail;
        }
        if (comment && !/^[ \t]*[\r\n]/.test(this.tail)) result += newlineAt(text, node.offset);
        return result + this.tail + text.slice(node.offset + node.length - 1);
    }
}
