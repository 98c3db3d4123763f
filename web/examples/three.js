// A fire in a three.js scene. Wick draws into three's context with its camera, and the bars hide the flames behind them.
import * as THREE from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { createWick, fetchEffect } from "wick-fx";

const renderer = new THREE.WebGLRenderer({ canvas: document.querySelector("canvas"), antialias: true });
const camera = new THREE.PerspectiveCamera(35, 1, 0.1, 50);
camera.position.set(0, 1.6, 4.2);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.set(0, 0.85, 0);
controls.update();

const scene = new THREE.Scene();
scene.background = new THREE.Color("#05060a");
scene.fog = new THREE.Fog("#05060a", 4, 10);
const glow = new THREE.PointLight("#ff9a50", 7);
glow.position.set(0, 1, 0);
scene.add(glow, new THREE.HemisphereLight("#7080b0", "#402010", 0.9));

function add(geometry, color, x, y, z) {
    const mesh = new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ color }));
    mesh.position.set(x, y, z);
    scene.add(mesh);
}
add(new THREE.CircleGeometry(20).rotateX(-Math.PI / 2), "#77726c", 0, 0, 0);
add(new THREE.CylinderGeometry(0.55, 0.35, 0.3, 48), "#55504c", 0, 0.15, 0);
add(new THREE.TorusGeometry(0.52, 0.025, 8, 48).rotateX(Math.PI / 2), "#404048", 0, 0.85, 0);
for (let i = 0; i < 12; i++) {
    const angle = (i / 12) * 2 * Math.PI;
    const bar = new THREE.CylinderGeometry(0.02, 0.02, 0.55);
    add(bar, "#404048", 0.52 * Math.sin(angle), 0.575, 0.52 * Math.cos(angle));
}

const wick = await createWick();
const world = wick.createWorld();
world.spawn(await fetchEffect(wick, "../../effects/campfire.json"), { position: [0, 0.3, 0] });
// The campfire brings its own logs and ground, which this scene does without.
const effects = wick.createGlRenderer(renderer.getContext(), { hideScenes: true });

function resize() {
    renderer.setPixelRatio(devicePixelRatio);
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
}
resize();
addEventListener("resize", resize);

const timer = new THREE.Timer();
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
renderer.setAnimationLoop(() => {
    world.update(reducedMotion.matches ? 0 : timer.update().getDelta());
    renderer.render(scene, camera);
    effects.draw(world, { view: camera.matrixWorldInverse.elements, projection: camera.projectionMatrix.elements });
});
