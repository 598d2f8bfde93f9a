// Usage: node binding_test.js WARREN_JS_DIRECTORY PACK
const assert = require("node:assert");
const { readFileSync } = require("node:fs");
const { startWarren } = require(`${process.argv[2]}/warren.js`);

startWarren().then((warren) => {
  const pack = readFileSync(process.argv[3]);
  const project = warren.load(pack);
  assert.equal(Buffer.from(project.meshes().subarray(0, 4)).toString(), "glTF");
  const level = project.generate({ recipe: "maze", difficulty: "hard", players: 2, loadout: ["bow"], rooms: 45, seed: 2n ** 64n - 1n });
  assert.equal(level.seed, 2n ** 64n - 1n);

  const rooms = level.read("rooms");
  const doors = level.read("doors");
  assert.equal(rooms.length, 45);
  assert(rooms.every((room) => room.asset === `Rooms/${room.name}` && ["red", "blue"].includes(room.tag)));
  assert(doors.some((door) => door.asset === "Doors/große"));
  assert.deepEqual(doors[0].size, [2, 4]);
  assert(level.roomsNear(doors[0].room, 1).includes(doors[0].toRoom));
  assert(level.read("spawns").every(({ position: [x, y, z], room }) => level.roomAt([x, y + 1, z]) === room));

  const [host, client] = [level.direct(), level.direct()];
  host.setSightTest(() => { throw new RangeError("sight test failed"); });
  assert.throws(() => host.update(1, level.start), RangeError);
  host.setSightTest((eye) => level.roomAt(eye) === level.startRoom);
  host.update(1, level.start);
  assert.equal(host.describe().liveEnemies, 0);
  host.setSightTest(null);
  const [firstEvent] = host.update(1, level.start, level.start);
  host.wake(firstEvent.spawn);
  client.restore(host.save());
  assert.equal(client.live()[firstEvent.spawn], firstEvent.count);

  assert.equal(project.generate({ recipe: "large", rooms: 50000 }).read("rooms").length, 50000, "the memory grows");
  assert.throws(() => project.generate({ recipe: "größe" }), { status: "bad input", message: /größe/ });
  assert.throws(() => project.generate({ stepBudget: 1 }), { status: "no level" });
  assert.throws(() => warren.load(pack.subarray(0, 100)), { status: "bad input" });
  const endless = project.startEndless({ recipe: "tunnel" });
  assert(!endless.update(endless.start) && endless.update([5000, 0, 0]) && endless.level().read("rooms").length > 200);
  host.release();
  level.release();
  assert.throws(() => level.read("rooms"), { status: "bad handle" });

  const valleys = warren.load(readFileSync("dungeons.warrenpack")).generate({ recipe: "valleys" });
  const tiles = valleys.tiles();
  assert.deepEqual([valleys.describeLand().tiles, valleys.describeLand().outdoors], [[80, 1, 64], true]);
  assert(valleys.read("scatter").every(({ name, position: [x, , z] }) => tiles[(z >> 1) * 80 + (x >> 1)] === name[0].toUpperCase()));
  const ground = warren.load(readFileSync("terrain.warrenpack")).generate({ recipe: "highlands" });
  const chunk = ground.groundChunk(1, 0, 64);
  assert.deepEqual(chunk.heights().slice(0, 65), ground.heights().slice(64, 129));
  assert.deepEqual([chunk.describeLand().origin, chunk.describeLand().endless, chunk.bands()[0].name], [[128, 0, 0], true, "deep"]);
  const [{ position: [x, y, z] }] = chunk.read("scatter");
  assert(Math.abs(chunk.groundAt(x, z) - y) < 1e-3);
});
