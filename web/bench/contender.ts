// Runs one library in a process of its own, so that no other's garbage or compiled code touches it.
// Each message from the parent asks for one turn.
import { FRAME_SECONDS, LONGEST_LIFE, type CreateFountains, type Load } from "./fountain.ts";
import { median, type Turn } from "./turn.ts";

const SETTLING_STEP_SECONDS = 0.1; // Long steps reach steady state sooner. three.quarks takes no longer one.
const WARM_MILLISECONDS = 1000;
const TURN_MILLISECONDS = 250;
const FEWEST_FRAMES = 5;

const [name, loadJson = ""] = process.argv.slice(2);
const { create } = (await import(`./${name}.ts`)) as { create: CreateFountains };
const fountains = await create(JSON.parse(loadJson) as Load);

function takeTurn(milliseconds: number): Turn {
    const times = [];
    let particles = 0;
    for (const end = performance.now() + milliseconds; times.length < FEWEST_FRAMES || performance.now() < end;) {
        const start = performance.now();
        fountains.frame(FRAME_SECONDS);
        times.push(performance.now() - start);
        particles += fountains.liveCount();
    }
    return { nanoseconds: median(times) * 1e6, particles: particles / times.length };
}

process.on("message", () => process.send?.(takeTurn(TURN_MILLISECONDS)));
for (let time = 0; time < LONGEST_LIFE; time += SETTLING_STEP_SECONDS) fountains.frame(SETTLING_STEP_SECONDS);
process.send?.(takeTurn(WARM_MILLISECONDS));
