// Warren's level generator and spawn director, over the WebAssembly module warren_module.js. See docs/library.md.
// Offsets are those of warren/warren.h with 32-bit pointers. In a browser, load the module's script first.
"use strict";

/**
 * @typedef {{HEAPU8: Uint8Array, HEAP32: Int32Array, HEAPF32: Float32Array, UTF8ToString(address: number): string,
 *   addFunction(body: Function, signature: string): number, removeFunction(functionPointer: number): void,
 *   [name: `_${string}`]: (...values: number[]) => number}} WasmModule
 * @typedef {{seed?: number | bigint | string, recipe?: string, size?: string, difficulty?: string, loadout?: string[],
 *   savedLevel?: string, rooms?: number, players?: number, stepBudget?: number}} Settings
 * @typedef {number[]} Point x, y and z in metres.
 */

const kindNames = ["rooms", "doors", "caps", "keys", "props", "spawns", "scatter"];
const statusNames = ["ok", "bad argument", "bad handle", "bad input", "no level", "too small", "busy", "no memory", "internal"];

/** @param {Point[]} feet */
const flattenPositions = (feet) => Float32Array.from(feet.flatMap((foot) => [foot[0], foot[1], foot[2]]));

/** One context in one instance of the module, with memory for an error and for results. */
class ModuleContext {
  /** @param {WasmModule} module */
  constructor(module) {
    this.module = module;
    this.context = module._warren_create();
    this.error = module._malloc(512);
    this.output = module._malloc(64);
  }

  // The memory may have grown, so a view is never kept across a call.
  get view() { return new DataView(this.module.HEAPU8.buffer); }
  /** @param {number} address */
  readInt32(address) { return this.view.getInt32(address, true); }
  /** @param {number} address */
  readUint32(address) { return this.view.getUint32(address, true); }
  /** @param {number} address */
  readUint64(address) { return this.view.getBigUint64(address, true); }
  /** @param {number} address */
  readHex64(address) { return this.readUint64(address).toString(16).padStart(16, "0"); }
  /** @param {number} address @param {number} count */
  readFloats(address, count) { return Array.from(this.module.HEAPF32.subarray(address >>> 2, (address >>> 2) + count)); }

  /** @param {string} name @param {...number} values */
  call(name, ...values) {
    const status = this.module[`_warren_${name}`](this.context, ...values, this.error);
    if (status !== 0) throw Object.assign(new Error(this.module.UTF8ToString(this.error + 4)), { status: statusNames[status] });
  }

  /**
   * Runs `action` with a function that copies bytes, or a number of zero bytes, into module memory. The copies are freed on return.
   * @template T
   * @param {(copy: (content: number | ArrayBuffer | ArrayBufferView) => number) => T} action
   */
  withMemory(action) {
    /** @type {number[]} */
    const blocks = [];
    try {
      return action((content) => {
        const bytes = ArrayBuffer.isView(content) ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
          : typeof content === "number" ? new Uint8Array(content) : new Uint8Array(content);
        const address = this.module._malloc(bytes.length + 1) >>> 0;
        if (address === 0) throw Object.assign(new Error("There is not enough memory."), { status: "no memory" });
        blocks.push(address);
        this.module.HEAPU8.set(bytes, address);
        this.module.HEAPU8[address + bytes.length] = 0;
        return address;
      });
    } finally {
      blocks.forEach((address) => this.module._free(address));
    }
  }

  /**
   * Calls the function `name` to fill a buffer, and passes its address and item count to `readItems`.
   * @template T
   * @param {number} itemBytes
   * @param {(firstAddress: number, count: number) => T} readItems
   * @param {string} name
   * @param {...number} values
   */
  readBuffer(itemBytes, readItems, name, ...values) {
    this.call(name, ...values, 0, 0, this.output);
    const count = this.readUint32(this.output);
    return this.withMemory((copy) => {
      const firstAddress = copy(count * itemBytes);
      this.call(name, ...values, firstAddress, count, this.output);
      return readItems(firstAddress, count);
    });
  }

  /**
   * @template T
   * @param {number} itemBytes
   * @param {(address: number) => T} readItem
   * @param {string} name
   * @param {...number} values
   */
  readAll(itemBytes, readItem, name, ...values) {
    return this.readBuffer(itemBytes, (firstAddress, count) => Array.from({ length: count }, (_, index) => readItem(firstAddress + index * itemBytes)), name, ...values);
  }
}

class Handle {
  /** @param {ModuleContext} native */
  constructor(native) {
    this.native = native;
    this.id = native.readUint32(native.output);
  }

  release() { this.native.call("release", this.id); }
}

class Project extends Handle {
  /** @param {ModuleContext} native */
  constructor(native) {
    super(native);
    native.call("describe_project", this.id, native.output);
    this.hash = native.readHex64(native.output);
    const texts = native.readUint32(native.output + 8);
    this.texts = Array.from({ length: native.readInt32(native.output + 16) }, (_, index) => native.module.UTF8ToString(native.readUint32(texts + 4 * index)));
  }

  /** A GLB file with a node for each room and piece; empty if the pack has none. */
  meshes() {
    const { native } = this;
    native.call("describe_project", this.id, native.output);
    const firstAddress = native.readUint32(native.output + 12);
    return native.module.HEAPU8.slice(firstAddress, firstAddress + native.readUint32(native.output + 20));
  }

  /** The seed is a number, a BigInt or any text. @param {Settings} [settings] */
  generate(settings) {
    this.#callWith("generate", settings, this.native.output);
    return new Level(this.native, this.texts);
  }

  /** @param {Settings} [settings] */
  startEndless(settings) {
    const { native, texts } = this;
    this.#callWith("start_endless", settings, native.output, native.output + 4);
    return new Endless(native, texts);
  }

  /** @param {string} name @param {Settings | undefined} settings @param {...number} outputs */
  #callWith(name, { seed = 0, recipe, size, difficulty, loadout, savedLevel, rooms = 0, players = 1, stepBudget = 0 } = {}, ...outputs) {
    const { native } = this;
    native.withMemory((copy) => {
      const texts = [recipe, size, difficulty, loadout?.join(","), savedLevel, String(seed)].map((text) => (text == null ? 0 : copy(new TextEncoder().encode(text))));
      const settings = copy(56);
      native.module._warren_default_settings(settings);
      native.view.setInt32(settings + 4, players, true);
      native.view.setBigInt64(settings + 16, BigInt(stepBudget), true);
      texts.forEach((text, index) => native.view.setUint32(settings + 24 + 4 * index, text, true));
      native.view.setInt32(settings + 48, rooms, true);
      native.call(name, this.id, settings, ...outputs);
    });
  }
}

class Level extends Handle {
  /** @param {ModuleContext} native @param {string[]} texts */
  constructor(native, texts) {
    super(native);
    const { output } = native;
    native.call("describe_level", this.id, output);
    this.texts = texts;
    this.hash = native.readHex64(output);
    this.seed = native.readUint64(output + 8);
    this.startRoom = native.readInt32(output + 16);
    this.goalRoom = native.readInt32(output + 20);
    this.start = native.readFloats(output + 24, 3);
    this.goal = native.readFloats(output + 36, 3);
  }

  /** @param {"rooms" | "doors" | "caps" | "keys" | "props" | "spawns" | "scatter"} kind */
  read(kind) {
    const { native, texts } = this;
    /** @param {number} address */
    const readObject = (address) => {
      const [name, asset, tag, piece, room, toRoom, uid, count, flags] = native.module.HEAP32.subarray(address >>> 2, (address >>> 2) + 9);
      return {
        name: texts[name], asset: texts[asset], tag: texts[tag], piece: texts[piece], room, toRoom, uid, count,
        oneWay: (flags & 1) !== 0, enemy: (flags & 2) !== 0,
        position: native.readFloats(address + 36, 3), rotation: native.readFloats(address + 48, 4), scale: native.readFloats(address + 64, 3), size: native.readFloats(address + 76, 2),
      };
    };
    return native.readAll(84, readObject, "read", this.id, kindNames.indexOf(kind));
  }

  /** Returns -1 if point is in no room. @param {Point} point */
  roomAt([x, y, z]) {
    this.native.call("room_at", this.id, x, y, z, this.native.output);
    return this.native.readInt32(this.native.output);
  }

  /** @param {number} room @param {number} doors */
  roomsNear(room, doors) { return this.native.readAll(4, (address) => this.native.readInt32(address), "rooms_near", this.id, room, doors); }

  /** A level may have tiles, a terrain, both or neither. A sample is at origin + [x, its height, z] * scale. */
  describeLand() {
    const { native } = this;
    const { output } = native;
    native.call("describe_land", this.id, output);
    const flags = native.readInt32(output + 60);
    return {
      tiles: [0, 4, 8].map((offset) => native.readInt32(output + offset)), tileSize: native.readFloats(output + 12, 3),
      samples: [24, 28].map((offset) => native.readInt32(output + offset)), origin: native.readFloats(output + 32, 3), scale: native.readFloats(output + 44, 3),
      water: native.readFloats(output + 56, 1)[0], hexagons: (flags & 1) !== 0, endless: (flags & 2) !== 0, outdoors: (flags & 4) !== 0,
    };
  }

  /** One character per tile, ordered by floor, then z, then x. */
  tiles() { return this.native.readBuffer(1, (firstAddress, count) => new TextDecoder().decode(this.native.module.HEAPU8.subarray(firstAddress, firstAddress + count)), "read_tiles", this.id); }
  /** Heights from 0 to 1, ordered by z, then x. */
  heights() { return this.native.readBuffer(4, (firstAddress, count) => this.native.module.HEAPF32.slice(firstAddress >>> 2, (firstAddress >>> 2) + count), "read_heights", this.id); }

  bands() {
    const { native, texts } = this;
    return native.readAll(12, (address) => ({ name: texts[native.readInt32(address)], colour: native.readInt32(address + 4), upTo: native.readFloats(address + 8, 1)[0] }), "read_bands", this.id);
  }

  /** @param {number} x @param {number} z */
  groundAt(x, z) {
    this.native.call("ground_at", this.id, x, z, this.native.output);
    return this.native.readFloats(this.native.output, 1)[0];
  }

  /**
   * A chunk of endless terrain with side + 1 samples per axis, starting at sample (x * side, z * side).
   * @param {number} x @param {number} z @param {number} side
   */
  groundChunk(x, z, side) {
    this.native.call("ground_chunk", this.id, x, z, side, this.native.output);
    return new Level(this.native, this.texts);
  }

  direct() {
    this.native.call("direct", this.id, this.native.output);
    return new Director(this.native);
  }
}

class Endless extends Handle {
  /** @param {ModuleContext} native @param {string[]} texts */
  constructor(native, texts) {
    super(native);
    this.texts = texts;
    this.start = native.readFloats(native.output + 4, 3);
  }

  /** Loads or unloads at most one region, and returns whether it did. @param {...Point} feet */
  update(...feet) {
    const { native } = this;
    native.withMemory((copy) => native.call("update_endless", this.id, copy(flattenPositions(feet)), feet.length, native.output));
    return native.readInt32(native.output) !== 0;
  }

  /** A copy of all loaded regions. Match its rooms with an earlier copy's by uid. */
  level() {
    this.native.call("endless_level", this.id, this.native.output);
    return new Level(this.native, this.texts);
  }
}

class Director extends Handle {
  /** The exception of a sight test, rethrown after the module has returned. @type {unknown} */
  sightTestError;
  callback = 0;

  /**
   * Takes the [x, y, z] of one to four players' feet, and returns the spawn and despawn events.
   * @param {number} seconds
   * @param {...Point} feet
   */
  update(seconds, ...feet) {
    const { native } = this;
    return native.withMemory((copy) => {
      // A sight test may re-enter the API, so the results get their own memory.
      const output = copy(8);
      native.call("update", this.id, seconds, copy(flattenPositions(feet)), feet.length, output, output + 4);
      const { sightTestError } = this;
      this.sightTestError = undefined;
      if (sightTestError) throw sightTestError;
      return Array.from({ length: native.readInt32(output + 4) }, (_, index) => {
        const address = native.readUint32(output) + 24 * index;
        return { seed: native.readUint64(address), appears: native.readInt32(address + 8) !== 0, spawn: native.readInt32(address + 12), count: native.readInt32(address + 16), wave: native.readInt32(address + 20) };
      });
    });
  }

  /** Reports enemies killed or items picked up. @param {number} spawn */
  remove(spawn, count = 1) { this.native.call("remove", this.id, spawn, count); }
  /** @param {number} spawn */
  wake(spawn) { this.native.call("wake", this.id, spawn); }
  live() { return this.native.readAll(4, (address) => this.native.readInt32(address), "read_live", this.id); }
  save() { return Uint8Array.from(this.native.readAll(1, (address) => this.native.module.HEAPU8[address], "save", this.id)); }
  /** @param {Uint8Array} saved */
  restore(saved) { this.native.withMemory((copy) => this.native.call("restore", this.id, copy(saved), saved.byteLength)); }

  describe() {
    const { native } = this;
    native.call("describe_director", this.id, native.output);
    const [kills, liveEnemies, liveItems] = [0, 8, 16].map((offset) => Number(native.readUint64(native.output + offset)));
    return { kills, liveEnemies, liveItems, roomsVisited: native.readInt32(native.output + 24), objectiveMet: native.readInt32(native.output + 28) !== 0 };
  }

  /**
   * test(eye, target) returns whether target is visible from eye. Null restores the built-in test.
   * @param {((eye: Point, target: Point) => boolean) | null} test
   */
  setSightTest(test) {
    const { native, callback } = this;
    /** @type {(user: number, eye: number, target: number) => number} */
    const invokeTest = (user, eye, target) => {
      try {
        return test?.(native.readFloats(eye, 3), native.readFloats(target, 3)) ? 1 : 0;
      } catch (sightTestError) {
        this.sightTestError = sightTestError;
        return 1;
      }
    };
    const functionPointer = test ? native.module.addFunction(invokeTest, "iiii") : 0;
    native.call("set_sight_test", this.id, functionPointer, 0);
    this.callback = functionPointer;
    if (callback) native.module.removeFunction(callback);
  }

  release() {
    this.setSightTest(null);
    super.release();
  }
}

/** Starts the module. The result's `load` takes the bytes of a game pack. */
async function startWarren() {
  /** @type {() => Promise<WasmModule>} */
  // @ts-ignore: the module is a build output, so it does not exist during type checking.
  const create = Reflect.get(globalThis, "createWarrenModule") ?? require("./warren_module.js");
  const native = new ModuleContext(await create());
  return {
    generatorVersion: native.module._warren_generator_version(),
    /** @param {ArrayBuffer | Uint8Array} pack */
    load(pack) {
      native.withMemory((copy) => native.call("load", copy(pack), pack.byteLength, native.output));
      return new Project(native);
    },
  };
}

if (typeof module === "object") module.exports = { startWarren };
