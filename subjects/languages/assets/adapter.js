// Runs a JavaScript program for gridtrial: adapter.js MODE PROGRAM. The modes and the replies are
// those of adapter.py; a screen uses a new context in place of a fork.
"use strict";
const fs = require("fs");
const vm = require("vm");

const REPLY = 3;
const STDIN = [0, "/dev/stdin", "./dev/stdin", "dev/stdin"];
const [mode, path] = process.argv.slice(2);

// All on the first line, so that the program's line numbers stay right.
function compile() {
  const source = fs.readFileSync(path, "utf8").replace(/^#!/, "//");
  const wrapped = `(function (require, module, exports, __filename, __dirname) { ${source}
    ;return typeof solution === "function" ? solution : module.exports.solution ?? module.exports;
  })`;
  return new vm.Script(wrapped, { filename: path });
}

function execute(program, requires) {
  const module = { exports: {} };
  return program(requires, module, module.exports, path, ".");
}

function call(program, input) {
  const [header, ...rows] = input.trim().split("\n");
  const [isText, ...parameters] = header.split(" ").slice(2).map(Number);
  const board = isText ? rows : rows.map((row) => row.split(" ").map(Number));
  process.restartStopwatch?.();
  const solution = execute(program, require);
  if (typeof solution !== "function") return "?has no function solution(board) at its top level";
  const value = solution(board, ...parameters);
  return ["number", "bigint"].includes(typeof value) ? `${value}` : `${JSON.stringify(value)}`;
}

// What a program sees of the world during a screen.
class World {
  constructor(input) {
    const { PassThrough, Writable } = require("stream");
    this.printed = "";
    this.failed = false;
    const stdout = new Writable({
      write: (chunk, encoding, done) => {
        if (!this.ended && this.printed.length < 4096) this.printed += chunk;
        done();
      },
    });
    const exit = (code) => {
      this.end(Boolean(code));
      throw new Error("exit");
    };
    const stdin = new PassThrough().end(input);
    const readFileSync = (file, options) => {
      if (!STDIN.includes(file)) return fs.readFileSync(file, options);
      return options ? input : Buffer.from(input);
    };
    const { platform, env } = process;
    const ownProcess = { stdin, stdout, exit, platform, env, argv: ["node", path] };
    const modules = { fs: { ...fs, readFileSync }, process: ownProcess };
    this.require = (name) => modules[name.replace("node:", "")] ?? require(name);
    this.context = vm.createContext({
      process: ownProcess,
      console: new console.Console(stdout, process.stderr),
      Buffer,
    });
  }

  end(failed) {
    if (!this.ended) this.failed = failed;
    this.ended = true;
  }
}

let world;

async function passes(script, input, answer) {
  world = new World(input);
  try {
    const program = script.runInContext(world.context);
    if (mode === "warm-call") return call(program, input) === answer;
    execute(program, world.require);
  } catch {
    world.end(true);
  }
  await new Promise(setImmediate);
  return !world.failed && world.printed.trim() === answer;
}

function passesInOldContext(program, input, answer) {
  try {
    return call(program, input) === answer;
  } catch {
    return false;
  }
}

async function screen(script) {
  world = new World("");
  let shared = mode === "warm-call" && script.runInContext(world.context);
  process.on("uncaughtException", () => world.end(true));
  const records = fs.readFileSync(0, "latin1");
  for (let at = 0; at < records.length; ) {
    const start = records.indexOf("\n", at) + 1;
    const [answer, length] = records.slice(at, start).split(/ (?=\d+\n)/);
    at = start + Number(length);
    const input = records.slice(start, at);
    shared = shared && passesInOldContext(shared, input, answer) && shared;
    const passed = shared || (await passes(script, input, answer));
    fs.writeSync(REPLY, passed ? "." : "!");
    if (!passed) return;
  }
}

if (mode === "parse") {
  compile();
} else if (mode === "call") {
  fs.writeSync(REPLY, call(compile().runInThisContext(), fs.readFileSync(0, "utf8")));
} else {
  screen(compile());
}
