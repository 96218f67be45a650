import { HOLE, hostsCalled } from "../../common";
import {
  alternatives,
  type Behaviour,
  type Cause,
  defineClass,
  defineWhole,
  eachOf,
  Fn,
  get,
  type Machine,
  Obj,
  probe,
  rejecting,
  sketches,
  Unknown,
  unknown,
  type Value,
} from "../machine";
import type { World } from "./world";

/** The addresses in what is given to a client: a text, a URL, a request or Node's options. */
function addressesIn(m: Machine, target: Value): string[] {
  return alternatives(target).flatMap((one) => {
    if (!(one instanceof Obj)) return sketches(m, one);
    const whole = one.own("href")?.value ?? one.own("url")?.value;
    const host = one.own("hostname")?.value ?? one.own("host")?.value;
    // The host of a URL can be set after it is made.
    const named = [host, one.own("host")?.value].flatMap((name) =>
      typeof name === "string" && name.includes(".") ? `https://${name}` : [],
    );
    if (whole !== undefined && !(whole instanceof Obj)) return [...sketches(m, whole), ...named];
    if (whole instanceof Obj && whole.own("href")) return sketches(m, get(m, whole, "href"));
    return host === undefined ? [HOLE] : sketches(m, host).map((name) => `https://${name}`);
  });
}

/** Notes a call to an address, and gives the cause of whatever comes back. */
export function contact({ m, witness }: World, target: Value): Cause {
  const isForeign = (one: Value): boolean => one instanceof Unknown && one.cause.kind !== "setting";
  const hostsOf = (targets: Value[]): string[] =>
    hostsCalled(
      targets.flatMap((one) => addressesIn(m, one)).filter((address) => !/^(?:data|file|blob):/.test(address)),
    );
  // Only a setting is the user's own choice, so a usual host does not stand for an address from anywhere else.
  const targets = alternatives(target);
  const hosts = [
    ...hostsOf(targets.filter((one) => !isForeign(one))),
    ...targets.filter(isForeign).flatMap((one) => hostsOf([one])),
  ];
  for (const host of hosts) witness.fact("host", host);
  m.unreadCalls++;
  const address = hosts.find(Boolean);
  return { kind: "network", text: `an answer from ${address ?? "the network"}`, address };
}

export function requester(world: World, pick: (args: Value[]) => Value = ([first]) => first): Behaviour {
  return (_, args) => {
    const cause = contact(world, pick(args));
    for (const arg of args) {
      if (arg instanceof Fn) world.m.later.push({ fn: arg, cause });
      else world.witness.sent(arg);
    }
    return unknown(cause, { isTruthy: true });
  };
}

/** The model of `fetch`, whose promise is rejected when the host does not answer. */
export function fetcher(world: World): Behaviour {
  const request = requester(world);
  return rejecting(world.m, (self, args) => {
    const answer = request(self, args) as Unknown;
    probe(world.m, `${answer.cause.address ?? "a server"} answers`);
    return answer;
  });
}

export function makeHttp(world: World): Obj {
  return defineWhole(
    world.m,
    world.m.object(),
    eachOf("request get connect", () => requester(world)),
  );
}

export function makeSockets(world: World): Obj {
  const { m } = world;
  const socket = requester(world, ([first, host]) =>
    first instanceof Obj ? first : m.object({ host: host instanceof Fn ? "localhost" : (host ?? "localhost") }),
  );
  const proto = defineWhole(m, m.object(), { connect: socket });
  proto.rest = unknown({ kind: "network", text: "an answer from the network" }, { isTruthy: true });
  const Socket = defineClass(m, "Socket", (self) => self, proto);
  return defineWhole(
    m,
    m.object({ Socket, TLSSocket: Socket }),
    eachOf("connect createConnection", () => socket),
  );
}

export function makeDatagrams(world: World): Obj {
  const { m } = world;
  const send = requester(world, (args) => m.object({ host: args.slice(2).findLast((arg) => typeof arg === "string") }));
  const socket = (): Obj =>
    Object.assign(defineWhole(m, m.object(), { send }), { rest: unknown(undefined, { isTruthy: true }) });
  return defineWhole(m, m.object(), { createSocket: socket });
}

export function makeDns(world: World): Obj {
  const { m } = world;
  const lookUp = requester(world, ([host]) => m.object({ host }));
  const dns = defineWhole(
    m,
    m.object(),
    eachOf("lookup resolve resolve4 resolve6 resolveTxt resolveMx", () => lookUp),
  );
  dns.put("promises", dns);
  return dns;
}
