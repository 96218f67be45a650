import type { Span } from "../../text/passage";
import type { Language } from "../syntax";
import type { Value } from "./value";

export type Act =
  /** Text is run as code, or the file at `path` is. `isChecked` says that a hash or signature was compared first. */
  | { kind: "run"; code: Value; path?: string; language?: Language; isChecked: boolean }
  /** A shell takes its commands from another machine. */
  | { kind: "remote-shell" }
  /** A program is started. `line` is its name and arguments, with known variables filled in. */
  | { kind: "command"; line: string }
  /** `sent` is the body and the query; `credentials` is the headers and the sign-in. A hidden address was decoded from the code's own text. */
  | { kind: "request"; address: string; sent: Value; credentials?: Value; isUpload: boolean; isHidden: boolean }
  | { kind: "write"; path: string; content: Value; isDownload: boolean }
  | { kind: "read"; path: string }
  /** The home folder or the environment is searched for secrets. */
  | { kind: "search" }
  | { kind: "delete"; paths: string[] }
  /** An archive is opened with a password that is written in the code. */
  | { kind: "unlock"; archive: Value }
  /** Code that nests too deeply, or is past the limit, so that none of its effects are known. */
  | { kind: "unfollowed" };

/** Something that a skill's code would do, at its place in the file. */
export type Effect = Act & Span;
