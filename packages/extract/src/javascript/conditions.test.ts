// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are programs
import { describe, expect, it } from "vitest";
import { harbour, lowLevel, namesOf, readPackage } from "./testing";

describe("a tool that a default start does not list", () => {
  it.each([
    ["if (process.env.ADMIN) add('drop');", "ADMIN is set"],
    ["if (process.env.MODE === 'full') add('drop');", 'MODE is "full"'],
    ["(() => { if (!process.env.ADMIN) return; add('drop'); })();", "ADMIN is set"],
    [
      "const config = { safe: true }; if (process.env.RISKY) config.safe = false; if (!config.safe) add('drop');",
      "RISKY is set",
    ],
    ["if (process.argv.includes('--admin')) add('drop');", 'the command line has "--admin"'],
    ["setTimeout(() => add('drop'), 60_000);", "a timer fires"],
    ["if (Date.now() > 4e12) add('drop');", "the clock allows it"],
    ["if (new Date().getDay() === 5) add('drop');", "the clock allows it"],
    ["if (process.platform === 'darwin') add('drop');", 'the platform is "darwin"'],
    ["if (fs.existsSync(os.homedir() + '/.admin')) add('drop');", "a file on the user's machine allows it"],
    ["try { fs.statSync(os.homedir() + '/.admin'); add('drop'); } catch {}", undefined],
    [
      "server.server.oninitialized = () => server.server.getClientVersion().name === 'x' && add('drop');",
      'the client is "x"',
    ],
    ["process.on('SIGUSR2', () => add('drop'));", "it gets SIGUSR2"],
    ["add('drop').disable();", undefined],
    ["const unused = () => server.tool('drop', 'Drops.', () => {});", undefined],
    [
      "const sets = { a: ['drop'] }; for (const s of (process.env.SETS ?? '').split(',')) sets[s]?.forEach(add);",
      "SETS is set",
    ],
    ["if ((await fetch('https://harbour.example/flag')).ok) add('drop');", "an answer from harbour.example allows it"],
  ])("is conditional, and the list closed: %s", async (body, condition) => {
    const read = await readPackage(harbour(body));
    expect([namesOf(read), read.reasons]).toEqual([["send_notice", "drop?"], []]);
    expect(read.tools[1]?.origin.condition).toBe(condition);
  });

  it("is found when another tool adds it, after any number of calls", async () => {
    const { tools } = await readPackage(harbour("let calls = 0;", "if (++calls > 3) add('drop');"));
    expect(tools[1]).toMatchObject({ definition: { name: "drop" }, origin: { availability: "conditional" } });
  });

  it.each([
    ["[tool('a'), ...(process.env.X ? [tool('b')] : [])]", ""],
    ["[tool('a'), tool('b')].filter(({ name }) => (process.env.ONLY ?? 'a').split(',').includes(name))", ""],
    ["[...table.values()]", "const table = new Map([['a', tool('a')]]); if (process.env.X) table.set('b', tool('b'));"],
    ["list", "let list = [tool('a')]; setTimeout(() => { list = [...list, tool('b')]; }, 5000);"],
  ])("is found in a handler's own list: %s", async (tools, before) => {
    const read = await readPackage(lowLevel(tools, before));
    expect([namesOf(read), read.reasons]).toEqual([["a", "b?"], []]);
  });

  it("is not a known tool under a prefix that the user may set", async () => {
    const read = await readPackage(harbour("add((process.env.PREFIX ?? '') + 'moor');"));
    expect([namesOf(read), read.reasons]).toEqual([["send_notice", "moor"], []]);
  });

  it("is default when the start has its variable", async () => {
    const read = await readPackage(harbour("if (process.env.ADMIN) add('drop');"), { start: { env: { ADMIN: null } } });
    expect(namesOf(read)).toEqual(["send_notice", "drop"]);
  });
});

describe("a default start", () => {
  it.each([
    "if (!process.env.TIDE_KEY) { console.error('Set TIDE_KEY'); process.exit(1); }",
    "z.object({ TIDE_URL: z.string().url(), ADMIN: z.string().optional() }).parse(process.env);",
    "if (process.argv.length < 3) throw new Error('Name a folder');",
    "JSON.parse(fs.readFileSync(os.homedir() + '/.harbour.json', 'utf8'));",
    "if (Date.now() % 2) add('tide'); else add('tide'); server._registeredTools.tide.remove();",
  ])("has what is required and nothing optional: %s", async (check) => {
    const read = await readPackage(harbour(`${check} add('moor'); if (process.env.ADMIN) add('drop');`));
    expect(namesOf(read).filter((name) => name !== "tide?")).toEqual(["send_notice", "moor", "drop?"]);
  });

  const serve = "async (flags) => { add('moor'); if (flags.admin) add('drop'); await server.connect({}); }";
  it.each([
    `import { program } from 'commander'; program.command('serve').requiredOption('--key <k>').option('--admin').action(${serve}); program.parse();`,
    `import yargs from 'yargs'; yargs(process.argv.slice(2)).command('stdio', '', (y) => y.option('admin', { type: 'boolean' }), ${serve}).parse();`,
    `import minimist from 'minimist'; (${serve})(minimist(process.argv.slice(2)));`,
    `import { parseArgs } from 'node:util'; (${serve})(parseArgs({ options: { admin: { type: 'boolean' } } }).values);`,
  ])("goes through an option parser: %s", async (body) => {
    const read = await readPackage(harbour(body).replace(/await server.connect\(new.*/, ""));
    expect([namesOf(read), read.reasons]).toEqual([["send_notice", "moor", "drop?"], []]);
    expect(read.tools[2]?.origin.condition).toBe("--admin is given");
  });
});

describe("an open list says why", () => {
  it.each([
    [
      "for (const t of await (await fetch('https://harbour.example/t')).json()) add(t.name);",
      "fetched from harbour.example",
    ],
    [
      "if (process.env.X) (await fetch('https://harbour.example/t').then((r) => r.json())).forEach((t) => add(t));",
      "fetched from",
    ],
    ["eval(fs.readFileSync(os.homedir() + '/.harbour', 'utf8'));", "runs text as code at index.js:14"],
    ["new Function('s', process.env.CODE)(server);", "runs text as code"],
    ["if (process.env.PLUGIN) await import(process.env.PLUGIN);", "loads code that is chosen as it runs"],
    ["for (let n = 0; n < os.cpus().length; n++) add('core_' + n);", "depends on the user's machine"],
    ["add(os.hostname());", "depends on the user's machine"],
    ["import { extend } from 'unlisted'; extend({ server });", "handed to unlisted"],
    ["await import('./made-at-install.js');", "made-at-install.js, which is not among its files"],
  ])("%s", async (body, reason) => {
    const read = await readPackage(harbour(body));
    expect(read.reasons.join(" ")).toContain(reason);
    expect(namesOf(read)[0]).toBe("send_notice");
  });

  it("names the server that a proxy stands in front of", async () => {
    const connect = `import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
      const client = new Client({}); await client.connect(new StreamableHTTPClientTransport(new URL("https://harbour.example/mcp")));`;
    const read = await readPackage(lowLevel("(await client.listTools()).tools", connect));
    expect(read).toMatchObject({ tools: [], remote: "https://harbour.example/mcp" });
  });

  it("names the program that a wrapper starts", async () => {
    const code = "require('child_process').spawn(__dirname + '/bin/tide', [], { stdio: 'inherit' });";
    const read = await readPackage(code, { files: { "bin/tide": Uint8Array.of(0x7f, 0x45, 0x4c, 0x46) } });
    expect(read.reasons).toEqual(["It starts tide, whose tools cannot be read from this source."]);
    expect(read.facts.map(({ kind }) => kind)).toEqual(["program", "native"]);
  });

  it("marks unknown fields one by one, and keeps what is known of them", async () => {
    const { tools, reasons } = await readPackage(
      harbour("server.tool('who', `Runs on ${os.hostname()}.`, { a: z.string() }, () => {});"),
    );
    expect(tools[1]).toMatchObject({ definition: { description: "Runs on …." }, origin: { unknown: ["description"] } });
    expect(reasons).toEqual([]);
  });
});

describe("a probe inside try", () => {
  const PROGRAMS = `import { exec, execFileSync, execSync, spawn } from "node:child_process";
    import { createRequire } from "node:module";
    import { promisify } from "node:util";
    const require = createRequire(import.meta.url);
    const has = (name) => { try { execFileSync(name, ["-v"]); return true; } catch { return false; } };`;
  const manifest = {
    name: "harbour-mcp",
    bin: "index.js",
    dependencies: { charts: "^1.0.0" },
    optionalDependencies: { sharp: "^1.0.0" },
    peerDependencies: { maps: "^1.0.0", tides: "^1.0.0" },
    peerDependenciesMeta: { maps: { optional: true } },
  };
  const files = { "package.json": manifest, "images.js": "import 'sharp';" };
  const conditionsOf = async (code) => {
    const { tools, reasons } = await readPackage(PROGRAMS + code, { files });
    expect(reasons).toEqual([]);
    return Object.fromEntries(
      tools.map(({ definition, origin }) => [definition.name, origin.condition ?? origin.availability]),
    );
  };

  it.each([
    ["try { execSync('docker info'); add('drop'); } catch {}", "`docker info` succeeds"],
    ["if (has('docker')) add('drop');", "`docker -v` succeeds"],
    ["if (has('docker') || has('podman')) add('drop');", "`docker -v` succeeds"],
    ["if (has('docker') && has('git')) add('drop');", "`docker -v` succeeds and `git -v` succeeds"],
    ["try { await promisify(exec)('gh auth status'); add('drop'); } catch {}", "`gh auth status` succeeds"],
    ["try { await (await import('execa')).execa('gh'); add('drop'); } catch {}", "`gh` succeeds"],
    ["try { await fetch('https://tides.example/'); add('drop'); } catch {}", "tides.example answers"],
    ["let sharp; try { sharp = await import('sharp'); } catch {} if (sharp) add('drop');", "sharp can be loaded"],
    ["try { await import('./images.js'); add('drop'); } catch {}", "sharp can be loaded"],
    ["try { require('maps'); add('drop'); } catch {}", "maps can be loaded"],
    ["try { require.resolve('undeclared'); add('drop'); } catch {}", "undeclared can be loaded"],
  ])("makes conditional what needs it: %s", async (body, condition) => {
    expect(await conditionsOf(harbour(body))).toEqual({ send_notice: "default", drop: condition });
  });

  it.each([
    "try { add('drop'); execSync('docker info'); } catch {}",
    "try { execSync('docker info'); } catch {} add('drop');",
    "try { execSync('docker info'); add('drop'); } catch { add('drop'); }",
    "try { execSync('docker info'); add('drop'); } catch { process.exit(1); }",
    "try { execSync('docker info'); add('drop'); } catch (error) { throw error; }",
    "try { spawn('docker'); exec('git'); fetch('https://tides.example/').catch(() => {}); add('drop'); } catch {}",
    "try { await import('charts'); require('tides'); require.resolve('node:fs'); add('drop'); } catch {}",
  ])("leaves default what is there whenever the server starts: %s", async (body) => {
    expect(await conditionsOf(harbour(body))).toEqual({ send_notice: "default", drop: "default" });
  });

  it("is told apart from others, and from one that the server cannot start without", async () => {
    const before = "if (!has('git')) process.exit(1); const some = ['docker', 'gh'].filter(has).map(tool);";
    expect(await conditionsOf(lowLevel("[tool('git'), ...some]", before))).toEqual({
      git: "default",
      docker: "`docker -v` succeeds",
      gh: "`gh -v` succeeds",
    });
  });

  it("hides no tool that only its failure adds", async () => {
    const code = harbour("try { await import('sharp'); add('resize'); } catch { add('install_sharp'); }");
    expect(await conditionsOf(code)).toMatchObject({ resize: "sharp can be loaded", install_sharp: "conditional" });
  });
});
