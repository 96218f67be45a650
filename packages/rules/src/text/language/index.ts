export { holding } from "./holding";
export type { Match } from "./pattern";
export { onlySentence, Sentence, sentencesOf, signal } from "./sentence";
export * from "./signals";
export { type Piece, splitText } from "./split";
