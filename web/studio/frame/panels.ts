import { signal } from "@preact/signals";

/** The dialog that is open, if any. */
export const dialog = signal<"gallery" | "export" | "drafts" | "files" | "share" | "help" | undefined>(undefined);

export function closeDialog(): void {
    dialog.value = undefined;
}

export const jsonOpen = signal(false);
