// Runs the export's worker for as long as a component wants its answer.
import { useEffect, useState } from "preact/hooks";
import { startWorker } from "../workers.ts";
import type { Picture, Report, Request, Result, Traits } from "./messages.ts";

export interface Job {
    /** The frames that have been drawn so far. */
    pictures: Picture[];
    traits?: Traits;
    result?: Result;
    failure?: string;
}

function apply(job: Job, report: Report): Job {
    switch (report.type) {
        case "traits":
            return { ...job, traits: report.traits };
        case "frame":
            return { ...job, pictures: [...job.pictures, report.picture] };
        case "done":
            return { ...job, result: report.result };
        case "failed":
            return { ...job, failure: report.message };
    }
}

/** Another `request`, or none, cancels the one before, however deep in C its worker is. */
export function useJob(request: Request | undefined): Job {
    const [state, setState] = useState<{ request: Request; job: Job }>();
    useEffect(() => {
        if (!request) return;
        let job: Job = { pictures: [] };
        const worker = startWorker("export/worker.ts");
        const receive = (report: Report) => {
            job = apply(job, report);
            setState({ request, job });
            if (report.type !== "frame") worker.terminate();
        };
        worker.onmessage = ({ data }) => receive(data);
        worker.onerror = ({ message }) => receive({ type: "failed", message: message || "The export stopped." });
        worker.postMessage(request);
        return () => {
            worker.onmessage = null;
            worker.terminate();
            for (const { cover, light } of job.pictures) [cover, light].forEach((bitmap) => bitmap?.close());
        };
    }, [request]);
    return state && state.request === request ? state.job : { pictures: [] };
}
