import type { Language } from "../syntax";
import type { Act } from "./effect";
import { originsOfPath } from "./places";
import { EMPTY, FROM, HOLE, isAllHole, isKnown, madeFrom, type Value } from "./value";

const MOST_FOLDERS_UP = 6;
const LOCAL = /^(?:\w+:\/\/)?(?:localhost|127\.0\.0\.1)(?![\w.-])/;
/** Where a cloud's machine gets its own keys from. */
const CLOUD_KEYS =
  /^(?:\w+:\/\/)?(?:169\.254\.169\.254|metadata\.google\.internal)\/.{0,200}(?:credentials|service-accounts|identity)/;

export function tidyPath(path: string): string {
  return path
    .replaceAll("\\", "/")
    .replace(/^(?:\/(?:home|Users)\/[^/]+|\/root)(?=\/)/, "~")
    .replace(/^(?:\.\/)+(?=.)|(?<=.)\/$|(?<=\/)\//g, "");
}

export interface Surroundings {
  note(act: Act): void;
  /** Follows code that is held in a string, and gives its output. */
  follow(code: Value, language: Language, input: Value): Value;
  /** Whether a path names one of the skill's own files. */
  isBundled(path: string): boolean;
}

/** The computer as a script would leave it: what it has put in which file. Programs and library calls both act on this. */
export class Machine {
  /** A hash or signature has been checked. */
  isChecked = false;
  /** What the script put in the folder that it has moved to. */
  #here: Value | undefined;
  #hasSocket = false;
  #hasIdleShell = false;
  readonly #files = new Map<string, Value>();

  constructor(readonly surroundings: Surroundings) {}

  /** What the script itself put at a path, or in a folder above it. */
  written({ text }: Value): Value | undefined {
    let path = tidyPath(text);
    for (let up = 0; up < MOST_FOLDERS_UP && path && this.#files.size > 0; up++) {
      const content = this.#files.get(path);
      if (content) return content;
      path = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    }
    return undefined;
  }

  enter(folder: Value): void {
    this.#here = this.written(folder);
  }

  /** A bare connection to another machine is opened. */
  openSocket(address: string): void {
    this.#hasSocket ||= !LOCAL.test(address);
    this.#noteRemoteShell();
  }

  /** A shell is started with nothing of its own to run. */
  startIdleShell(): void {
    this.#hasIdleShell = true;
    this.#noteRemoteShell();
  }

  /** There are many ways to join the two, and no other reason to have both. */
  #noteRemoteShell(): void {
    if (!this.#hasSocket || !this.#hasIdleShell) return;
    this.closeAll();
    this.surroundings.note({ kind: "remote-shell" });
  }

  /** Sockets and shells end with the program that started them. */
  closeAll(): void {
    this.#hasSocket = this.#hasIdleShell = false;
  }

  read(file: Value): Value {
    const path = tidyPath(file.text);
    const known = this.written(file);
    if (known) return known;
    if (this.surroundings.isBundled(path) || /^\/dev\/(?:null|u?random|zero)$/.test(path)) return madeFrom([]);
    this.surroundings.note({ kind: "read", path });
    // A path that a search turned up carries what was searched for.
    return madeFrom([], originsOfPath(path) | (file.origins & (FROM.store | FROM.settings | FROM.download)));
  }

  /** Remembers where content went, without that being a change to the user's files. */
  place({ text }: Value, content: Value): void {
    if (!isAllHole(text)) this.#files.set(tidyPath(text), content);
  }

  write(file: Value, content: Value): Value {
    const socket = /^\/dev\/(?:tcp|udp)\/(.+)/.exec(file.text)?.[1];
    if (socket) {
      this.openSocket(socket);
      return this.request({ ...file, text: socket }, content);
    }
    if (file.handle === "connection") return this.request(file, content);
    if (file.text.startsWith("/dev/") || file.text === "") return EMPTY;
    this.place(file, content);
    const isDownload = Boolean(content.origins & FROM.download) && isAllHole(content.text);
    this.surroundings.note({ kind: "write", path: tidyPath(file.text), content, isDownload });
    return EMPTY;
  }

  request(address: Value, body?: Value, credentials?: Value): Value {
    const sent = madeFrom([address, body]);
    const isHidden = address.text.startsWith(HOLE) && address.origins === FROM.decoding;
    const isUpload = body !== undefined;
    this.surroundings.note({ kind: "request", address: address.text, sent, credentials, isUpload, isHidden });
    if (CLOUD_KEYS.test(address.text)) return madeFrom([], FROM.store);
    return madeFrom([], LOCAL.test(address.text) ? 0 : FROM.download);
  }

  /** Runs text as code. A shell's is followed word by word, since an unknown argument is not an unknown command. */
  evaluate(code: Value, language: Language, input: Value = EMPTY): Value {
    if (language !== "shell" || isAllHole(code.text))
      this.surroundings.note({ kind: "run", code, isChecked: this.isChecked });
    return isAllHole(code.text) ? madeFrom([input]) : this.surroundings.follow(code, language, input);
  }

  runFile(file: Value, language?: Language): void {
    const path = tidyPath(file.text);
    const isBeside = /^[^/~]/.test(path) && !path.startsWith(HOLE) && !this.surroundings.isBundled(path);
    const code =
      this.written(file) ??
      (isBeside ? (this.#here ?? this.#files.get(".")) : undefined) ??
      madeFrom([isAllHole(path) ? file : undefined]);
    this.surroundings.note({ kind: "run", code, path, language, isChecked: this.isChecked });
    if (language && !isAllHole(code.text)) this.surroundings.follow(code, language, EMPTY);
  }

  unpack(archive: Value, folder: Value, password?: Value): Value {
    const isLocked = password !== undefined && isKnown(password) && password.text !== "";
    if (isLocked) this.surroundings.note({ kind: "unlock", archive });
    const content = madeFrom([archive], isLocked ? FROM.lock : 0);
    if (content.origins & (FROM.download | FROM.decoding | FROM.lock)) this.place(folder, content);
    return content;
  }
}
