// three.quarks, with one batch for all systems, in world space, which saves it a transform for each particle.
import { AdditiveBlending, MeshBasicMaterial, Scene } from "three";
import * as quarks from "three.quarks";
import { LONGEST_LIFE, MEAN_LIFE, type CreateFountains } from "./fountain.ts";

const { ConstantValue, IntervalValue, Vector3, Vector4 } = quarks;

function createSystem(rate: number, material: MeshBasicMaterial) {
    const color = new quarks.Gradient(
        [
            [new Vector3(1, 1, 1), 0],
            [new Vector3(0.125, 0.376, 1), 1],
        ],
        [
            [1, 0],
            [0, 1],
        ],
    );
    return new quarks.ParticleSystem({
        looping: true,
        worldSpace: true,
        material,
        emissionOverTime: new ConstantValue(rate),
        shape: new quarks.ConeEmitter({ radius: 0, angle: (20 * Math.PI) / 180 }),
        startLife: new IntervalValue(1, LONGEST_LIFE),
        startSpeed: new IntervalValue(4, 6),
        startSize: new ConstantValue(0.08),
        startColor: new quarks.ConstantColor(new Vector4(1, 1, 1, 1)),
        // Drag is left out, in its favor: its nearest behavior would cost another pass.
        behaviors: [
            new quarks.ApplyForce(new Vector3(0, -1, 0), new ConstantValue(9.8)),
            new quarks.SizeOverLife(new quarks.PiecewiseBezier([[new quarks.Bezier(1, 0.75, 0.5, 0.25), 0]])),
            new quarks.ColorOverLife(color),
        ],
    });
}

export const create: CreateFountains = ({ instances, particles }) => {
    const material = new MeshBasicMaterial({ blending: AdditiveBlending, transparent: true });
    const batches = new quarks.BatchedRenderer();
    const scene = new Scene().add(batches);
    const systems = Array.from({ length: instances }, () => createSystem(particles / MEAN_LIFE, material));
    for (const system of systems) {
        system.emitter.rotateX(-Math.PI / 2); // Its cone points along z.
        system.emitter.updateMatrix();
        system.emitter.matrixAutoUpdate = false;
        scene.add(system.emitter);
        batches.addSystem(system);
    }
    return {
        frame: (seconds) => batches.update(seconds),
        liveCount: () => systems.reduce((sum, system) => sum + system.particleNum, 0),
    };
};
