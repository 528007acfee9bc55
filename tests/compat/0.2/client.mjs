// A program written against mote-particles 0.2, for Node.js. It loads the files of that release.
//
//   node client.mjs FOLDER

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { loadEffect, World } from "mote-particles/world";

const read = async (name) => new Uint8Array(await readFile(`${process.argv[2]}/${name}`));

const effect = await loadEffect(await read("effect.motefx"));
assert.deepEqual(effect.variants, ["ice"]);

const world = new World({ stepRate: effect.stepRate });
world.restore(await read("snapshot.bin"), [effect]);
assert.equal(world.steps, 40);
assert.equal(world.counts(effect, "swarm").alive, 23);

const before = world.hash();
const checkpoint = world.checkpoint();
const instance = world.play(effect, { x: 1000, y: 0, variant: "ice", params: { power: 2 } });
world.update(0.2);
assert.equal(instance.getParam("power"), 2);
assert.ok(world.collect({ mesh: true }).mesh.indices.length > 0);
world.rollback(checkpoint);
assert.equal(world.hash(), before);
world.destroy();
