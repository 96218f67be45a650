export { isVerbLast } from "./foreign-grammar";
export { holding } from "./holding";
export type { Match } from "./pattern";
export { Prose } from "./prose";
export { onlySentence, Sentence, sentencesOf, signal } from "./sentence";
export * from "./signals";
export { type Piece, splitText } from "./split";
