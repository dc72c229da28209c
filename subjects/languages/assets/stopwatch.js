// Loaded before a JavaScript program that is timed. See subjects/programs/timed.h for the reply.
"use strict";
const { writeSync } = require("fs");
let wallBefore, cpuBefore;

// The adapter calls it again once it has read the board.
process.restartStopwatch = () => {
  cpuBefore = process.cpuUsage();
  wallBefore = process.hrtime.bigint();
};

process.on("exit", () => {
  const wall = process.hrtime.bigint() - wallBefore;
  const { user, system } = process.cpuUsage(cpuBefore);
  writeSync(3, `\x1f${wall} ${(user + system) * 1000}`);
});

process.restartStopwatch();
