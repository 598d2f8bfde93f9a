// Prints the median milliseconds of processor time that rot-js takes for a map. Arguments: method, side.
const ROT = require("rot-js");
const side = Number(process.argv[3]);

function measureSeed(seed) {
    ROT.RNG.setSeed(seed + 1);
    const start = process.cpuUsage();
    if (process.argv[2] === "digger") {
        new ROT.Map.Digger(side, side, { timeLimit: Infinity }).create(() => {});
    } else {
        const map = new ROT.Map.Cellular(side, side).randomize(0.5);
        for (let round = 0; round < 3; ++round) map.create();
        map.connect(() => {}, 1);
    }
    return process.cpuUsage(start).user / 1000;
}

console.log([0, 1, 2].map(measureSeed).sort((lhs, rhs) => lhs - rhs)[1]);
