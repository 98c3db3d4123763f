const KEEP_MILLISECONDS = 60_000;

/** Hands a file to the browser to save. */
export function download(name: string, data: Blob | Uint8Array | string): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([data as BlobPart], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MILLISECONDS);
}
