// Builds a level, and moves a player to each spawn point. Usage: node example.js PACK SEED
const { readFileSync } = require("node:fs");
const { startWarren } = require("./warren.js");

startWarren().then((warren) => {
  const project = warren.load(readFileSync(process.argv[2]));
  const level = project.generate({ seed: process.argv[3] });
  console.log(`hash ${level.hash}`);

  const spawns = level.read("spawns");
  const director = level.direct();
  for (const spawn of spawns)
    // A game would instantiate each spawn, and report it only when it is killed or picked up.
    for (const spawnEvent of director.update(1, spawn.position))
      if (spawnEvent.appears) director.remove(spawnEvent.spawn, spawnEvent.count);
  console.log(`${spawns.length} spawns, ${director.describe().kills} kills`);
});
