// The World of mote-particles/world, in Node.js, from the package as it is built.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { describe, it } from "node:test";
import type * as Mote from "mote-particles/world";
import { path } from "../scripts/paths.js";
import { assertNear, folder, mote, nativeHash, put } from "./site.js";

const { loadEffect, World } = (await import(path("dist/world.js"))) as typeof Mote;

const drop = await loadEffect({
  text: `params = { side = 10, main = "red", place = [0, 0] }
variant.large.side = 40
[[emitter]]
name = "drop"
burst = 1
lifetime = 2
velocity = [0, 100]
draw = "square"
size = "$side"
color = "$main"
position = "$place"
report = ["collision", "death"]
[[field]]
name = "magnet"
position = [0, 1e8]
mass = 30`,
});

function only(world: Mote.World, effect = drop): Mote.Particle {
  const [particle, ...others] = world.particles(effect);
  assert.ok(particle && others.length === 0);
  return particle;
}

/** The x, y, width and height of each quad. */
function quadsOf({ quads }: Mote.DrawList): number[][] {
  const numbers = new Float32Array(quads.slice().buffer);
  return Array.from({ length: quads.length / 24 }, (_, i) => [
    ...numbers.subarray(6 * i, 6 * i + 4),
  ]);
}

describe("a World", () => {
  it("has the native hash, from a name, a compiled file and a text", async () => {
    await mote("compile", "campfire", "-o", "campfire.motefx");
    const text = await readFile(path("../effects/campfire.toml"), "utf8");
    for (const scene of ["campfire", await readFile(join(folder, "campfire.motefx")), { text }]) {
      const effect = await loadEffect(scene);
      const world = new World({ stepRate: effect.stepRate });
      world.play(effect, { seed: effect.seed });
      world.advanceTo(2);
      assert.equal(world.hash(), await nativeHash("campfire", 2));
    }
  });

  it("describes an effect, and plays it with every option", () => {
    assert.deepEqual([drop.emitters, drop.variants], [["drop"], ["large"]]);
    assert.deepEqual(drop.params, { side: 10, main: "#ff0000ff", place: { x: 0, y: 0 } });
    const world = new World();
    const placing = { x: 100, y: 50, rotation: 90, scale: 2, mirror: true };
    const params = { main: "white", place: { x: 5, y: 0 } };
    const one = world.play(drop, { ...placing, tint: 0x00ff00, variant: "large", params });
    const { x, y, vx, size, r, g, instance } = only(world);
    [100, 40, -200].forEach((value, i) => assertNear([x, y, vx][i] ?? NaN, value, 1e-3));
    assert.deepEqual([size, r, g, instance], [80, 0, 1, one.id]);
    assert.deepEqual([one.getParam("side"), one.getParam("none")], [40, undefined]);
  });

  it("steers an instance", () => {
    const world = new World();
    const one = world.play(drop, { keep: true });
    assert.ok(one.killParticle("drop", only(world).id));
    one.teleport(30, 0, 0, 3);
    one.teleport(40, 0);
    one.setParam("side", 4);
    one.setParam("main", "#0000ff");
    one.setParam("place", { x: 0, y: 1 });
    one.setTint("#808080");
    one.burst("drop", 1);
    const { x, y, size, b } = only(world);
    assert.deepEqual([x, y, size, Math.round(255 * b)], [40, 3, 12, 128]);
    assert.ok((one.bounds()?.left ?? NaN) <= 34);

    one.setPaused(true);
    world.advanceTo(0.5);
    assert.equal(only(world).y, 3);
    one.setPaused(false);
    one.setTimeScale(2);
    world.advanceTo(1);
    assertNear(only(world).age, 1, 0.04);
    one.moveField("magnet", 100, 400);
    world.advanceTo(1.2);
    assert.ok(only(world).vx > 0.1);
    one.setRate(0, 60);
    world.advanceTo(1.3);
    assertNear(world.counts(drop).emitted, 14, 1);
    one.stop();
    world.advanceTo(3);
    assert.equal(one.playing, false);
  });

  it("has colliders, fields and events", () => {
    const world = new World();
    const tiles = { tiles: [1, 1, 1], columns: 3, width: 20, height: 20 };
    const floor = world.addCollider({ shape: "tiles", x: -20, y: 60, restitution: 0.5, ...tiles });
    const one = world.play(drop);
    world.advanceTo(1);
    const [hit, ...rest] = world.events();
    assert.ok(hit && rest.length === 0);
    assert.deepEqual(
      [hit.kind, hit.instance, hit.collider, hit.tile],
      ["collision", one.id, floor.id, 2],
    );
    assert.deepEqual([hit.normal.y, Math.round(hit.velocity.y)], [-1, -50]);
    assertNear(hit.step, 30, 4);
    const wind = world.addField({ type: "wind", strength: 50, velocity: { x: 70, y: 0 } });
    world.advanceTo(1.5);
    assertNear(only(world).vx, 70, 1);
    wind.remove();
    world.advanceTo(3);
    assert.deepEqual(
      world.events().map(({ kind }) => kind),
      ["death", "finished"],
    );

    floor.setTile(2, 0, false);
    const points = [-9, 9].map((x) => ({ x, y: 0 }));
    world.addCollider({ shape: "chain", points, y: 500, kill: true }).teleport(0, 120);
    world.play(drop);
    world.advanceTo(4.5);
    assertNear(world.events()[0]?.y ?? NaN, 120, 6);
  });

  it("collects quads and meshes, by layer and within a view", () => {
    const world = new World();
    world.play(drop, { x: 1, layer: 2 });
    world.play(drop, { x: 500 });
    world.play(drop).setVisible(false);
    assert.deepEqual(quadsOf(world.collect()), [
      [500, 0, 10, 10],
      [1, 0, 10, 10],
    ]);
    assert.deepEqual(quadsOf(world.collect({ minLayer: 1 })), [[1, 0, 10, 10]]);
    const view = { left: 400, top: -9, right: 600, bottom: 9 };
    const { mesh, atlas, batches } = world.collect({ view, mesh: true });
    assert.deepEqual(batches, [{ first: 0, count: 1, blend: "over" }]);
    assert.deepEqual([mesh.vertices.length, mesh.indices.length], [80, 6]);
    assertNear(new Float32Array(mesh.vertices.slice().buffer)[0] ?? NaN, 495, 1);
    assert.ok(atlas.width > 0 && atlas.pixels.some(Boolean));
  });

  it("restores snapshots in another world, rolls back and reloads", async () => {
    const fireworks = await loadEffect("fireworks");
    const [world, other] = [new World(), new World()];
    const one = world.play(fireworks, { keep: true });
    world.advanceTo(2);
    const [snapshot, checkpoint] = [world.save(), world.checkpoint()];
    world.advanceTo(3);
    const later = world.hash();
    assert.throws(() => other.restore(snapshot), /neither loaded nor given/);
    assert.throws(() => other.restore(snapshot.slice(1), [fireworks]), /cut off or altered/);
    other.restore(snapshot, [fireworks]);
    world.rollback(checkpoint);
    for (const each of [world, other]) {
      assert.equal(each.steps, 120);
      each.advanceTo(3);
      assert.equal(each.hash(), later);
    }
    world.reload(fireworks, drop);
    const before = world.counts(drop).alive;
    one.burst("drop", 2);
    assert.equal(world.counts(drop).alive, before + 2);
    assert.equal(world.unload(drop), false);
    one.kill();
    world.step();
    assert.equal(world.unload(drop), true);
  });

  it("follows an instance through any reloads", async () => {
    const scene = (name: string) =>
      loadEffect({ text: `[[emitter]]\nname = "${name}"\nburst = 3\nlifetime = 9` });
    const [first, unplayed, last] = await Promise.all([scene("a"), scene("b"), scene("c")]);
    const world = new World();
    const one = world.play(first, { keep: true });
    world.reload(first, first);
    assert.equal(world.counts(unplayed).alive, 0);
    assert.equal(world.counts(first).alive, 3);
    world.reload(unplayed, first);
    world.reload(first, last);
    const { alive } = world.counts(last);
    one.burst("c", 2);
    assert.equal(world.counts(last).alive, alive + 2);
  });

  it("opens a snapshot of 0.1", async () => {
    const earlier = (name: string) => path(`../tests/compat/0.1/${name}`);
    await mote("compile", earlier("scene.toml"), "-o", "earlier.motefx");
    const effect = await loadEffect(await readFile(join(folder, "earlier.motefx")));
    const world = new World({ stepRate: effect.stepRate });
    world.restore(await readFile(earlier("snapshot.bin")), [effect]);
    assert.ok(world.steps > 0);
  });

  it("explains misuse, and plays on", async () => {
    const world = new World({ maxInstances: 1 });
    const one = world.play(drop);
    const bowTie = [0, 3, 1, 2].map((i) => ({ x: i & 1, y: i >> 1 }));
    const mistakes: [() => unknown, RegExp][] = [
      [() => new World({ stepRate: 0 }), /RangeError: .*step_rate/],
      [() => new World({ maxParticles: -1 }), /RangeError: .*maxParticles/],
      [() => world.play("fire" as never), /TypeError: .*loadEffect/],
      [() => world.play(drop, { x: NaN }), /RangeError: .*not finite/],
      [() => world.play(drop, { tint: "bleu" }), /"bleu" is not a colour/],
      [() => one.burst("drip", 1), /no emitter named "drip"; did you mean "drop"/],
      [() => one.setParam("side", "red"), /side must be a number/],
      [() => world.addCollider({ shape: "polygon", points: bowTie }), /RangeError: .*cross/],
      [() => world.addCollider({ shape: "box" as never }), /TypeError: .*must be one of line/],
      [() => world.addCollider({ shape: "tiles", tiles: [1, 1, 1], columns: 2 }), /rows of 2/],
      [() => world.rollback(new World().checkpoint()), /not a checkpoint of this world/],
    ];
    for (const [mistake, message] of mistakes) assert.throws(mistake, message);
    assert.equal(world.play(drop).id, 0n);
    world.advanceTo(1);
    assertNear(only(world).y, 100, 0.01);
    world.destroy();
    one.move(1, 1);
    assert.equal(one.playing, false);
    assert.throws(() => world.step(), /has been destroyed/);

    await put({ "drop.toml": "[[emitter]]\nburst = 1" });
    await mote("compile", "drop.toml", "-o", "drop.motefx");
    const cut = (await readFile(join(folder, "drop.motefx"))).subarray(0, -1);
    await assert.rejects(loadEffect(cut), /SceneError: scene: is cut off/);
    for (const scene of [null, undefined, cut.buffer])
      await assert.rejects(loadEffect(scene as never), /TypeError: mote: a scene is a URL/);
  });
});
