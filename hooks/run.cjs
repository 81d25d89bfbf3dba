// A conversation that began before an update still starts its hooks through this file.
process.argv[2] = "hook";
void import("../dist/index.js");
