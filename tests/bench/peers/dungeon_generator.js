// Prints the median milliseconds that npm's dungeon-generator takes for a level. Arguments: rooms, runs.
const Dungeon = require("dungeon-generator");
const [rooms, runs] = process.argv.slice(2).map(Number);
// Of the settings tried, small rooms on a map that only just holds them were its fastest.
const side = Math.ceil(Math.sqrt(rooms) * 10);

function measureSeed(seed) {
    const start = process.hrtime.bigint();
    const dungeon = new (Dungeon.default || Dungeon)({
        size: [side, side],
        seed: String(seed),
        rooms: { any: { min_size: [2, 2], max_size: [5, 5], max_exits: 4 } },
        corridor_density: 0,
        symmetric_rooms: true,
        interconnects: 0,
        room_count: rooms,
    });
    dungeon.generate();
    return Number(process.hrtime.bigint() - start) / 1e6;
}

// The first half warms the compiler up.
const times = Array.from({ length: 2 * runs }, (_, seed) => measureSeed(seed)).slice(runs);
console.log(times.sort((lhs, rhs) => lhs - rhs)[runs >> 1]);
