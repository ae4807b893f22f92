// Copies a program without printpdf's colour profile, which we never use and may not hand on.
// Linkers drop it, but for WebAssembly, where printpdf exports its own functions, and MinGW.
// Usage: blank-profile.cjs IN OUT
const fs = require("node:fs");

const [from, to] = process.argv.slice(2);
const program = fs.readFileSync(from);
// A profile starts with its size, names its kind 12 bytes in, and has its signature at 36.
const start = program.indexOf("prtrCMYKLab") - 12;
if (start >= 0 && program.indexOf("acsp", start) === start + 36) program.fill(0, start, start + program.readUInt32BE(start));
fs.writeFileSync(to, program, { mode: 0o755 });
