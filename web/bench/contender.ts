// Runs one library in a process of its own, so that no other's garbage or compiled code touches it.
// Each message from the parent asks for one turn.
import { FRAME_SECONDS, LONGEST_LIFE, type CreateFountains, type Load } from "./fountain.ts";
import { median, type Turn } from "./turn.ts";

const WARM_MILLISECONDS = 500;
const TURN_MILLISECONDS = 250;
const FEWEST_FRAMES = 5;

const [name, loadJson = ""] = process.argv.slice(2);
const { create } = (await import(`./${name}.ts`)) as { create: CreateFountains };
const fountains = await create(JSON.parse(loadJson) as Load);

function takeTurn(milliseconds: number, fewestFrames: number): Turn {
    const times = [];
    let particles = 0;
    for (const end = performance.now() + milliseconds; times.length < fewestFrames || performance.now() < end;) {
        const start = performance.now();
        fountains.frame();
        times.push(performance.now() - start);
        particles += fountains.liveCount();
    }
    return { nanoseconds: median(times) * 1e6, particles: particles / times.length };
}

process.on("message", () => process.send?.(takeTurn(TURN_MILLISECONDS, FEWEST_FRAMES)));
process.send?.(takeTurn(WARM_MILLISECONDS, LONGEST_LIFE / FRAME_SECONDS));
