export type { Effect } from "./effect";
export { fixedHostOf, hostsPublicCode, isScratch, originsOfPath } from "./places";
export { Tracer } from "./tracer";
export { FROM, HOLE, isAllHole, type Value } from "./value";
