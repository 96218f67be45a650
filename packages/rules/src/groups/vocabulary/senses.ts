import type { Effect } from "./verbs";

/**
 * A verb's meaning beside certain words. `heads` match the last word of its object, so `create_refund` pays and
 * `create_refund_policy` does not. `mentions` match anywhere in the name or clause. The first sense that fits wins.
 */
export interface Sense {
  verbs: string;
  heads?: string;
  mentions?: string;
  /** The heads match only as written: one lists an item for sale, but lists the items that are for sale. */
  exact?: true;
  effect: Effect;
}

const CARRIERS = "run execute perform do make conduct invoke call issue";
const BRINGS_ABOUT = `${CARRIERS} create initiate place post process request start begin submit trigger confirm`;

// Each kind of object serves several verbs.
const REMOVALS =
  "deletion removal cancellation cancelation revocation termination erasure closure cleanup purge delete wipe";
const MONEY =
  "refund charge payout payment transfer withdrawal deposit purchase trade swap order buy sell bid bet donation";
const MESSAGES = "reply tweet post sms email mail message broadcast invitation invite";
const MEDIA = "image photo picture video audio music song speech voice sound avatar logo animation";
const FILES = "file disk folder directory document pdf docx pptx xlsx png jpg mp3 mp4";
const INTERFACE = `
  selection filter formatting highlight input field console screen background element browser page key keystroke
  button click cell layer slide`;
/** Values that are worked out and handed back. */
const RESULTS = `
  search lookup analysis calculation computation arithmetic math comparison check scan audit validation diagnostic
  research retrieval extraction prediction estimate ocr recognition`;
const VALUES = `
  time timezone timestamp date currency unit coordinate address temperature length weight degree radian number color
  colour string json yaml xml csv html markdown base64 hex amount value wei text encoding geojson query`;
/** Beside these, in the name or the description, to drop is to let go of the pointer. */
export const GESTURE_WORDS = "drag drags dragged dragging draggable onto dropzone";

/**
 * A verb with no sense here keeps its own effect, and a vague one leaves the tool on "ask". So an entry earns its place
 * by keeping a change out of `read`, or by deciding a whole kind of object.
 */
export const SENSES: Sense[] = [
  // The object is the real action, unless it is only a draft.
  { verbs: "create", mentions: "draft", effect: "write" },
  { verbs: BRINGS_ABOUT, heads: REMOVALS, effect: "destructive" },
  { verbs: `${BRINGS_ABOUT} capture collect wire`, heads: `${MONEY} money merge deploy`, effect: "irreversible" },
  { verbs: "create make issue post submit trigger push respond answer", heads: MESSAGES, effect: "irreversible" },
  { verbs: "add write", heads: "reply tweet", effect: "irreversible" },
  { verbs: "make place initiate call", mentions: "phone outbound voice", effect: "irreversible" },
  {
    verbs: "post submit sign push",
    heads: "transaction tx notification announcement",
    effect: "irreversible",
  },
  { verbs: "post", heads: "status update article story thread channel feed", effect: "irreversible" },
  {
    verbs: "post share push",
    mentions:
      "git remote origin tweet twitter linkedin facebook instagram bluesky mastodon reddit slack discord social",
    effect: "irreversible",
  },
  { verbs: "open close", heads: "position trade", effect: "irreversible" },
  {
    verbs: "close end withdraw",
    heads: "account subscription membership contract offer consent",
    effect: "destructive",
  },
  { verbs: "move put", mentions: "trash bin", effect: "destructive" },
  { verbs: "reset", heads: "database db", effect: "destructive" },
  { verbs: "file issue report open", heads: "bug issue ticket report certificate token invoice", effect: "write" },

  // A grave verb in a harmless sense.
  { verbs: "merge", mentions: `${FILES} ${MEDIA} cell layer csv json polygon shape`, effect: "write" },
  { verbs: "clear send dispatch swap release", heads: `${INTERFACE} command event lock resource`, effect: "write" },
  { verbs: "remove erase", heads: "background noise silence watermark", effect: "write" },
  { verbs: "drop", mentions: `${GESTURE_WORDS} element pin marker`, effect: "write" },
  { verbs: "forward", mentions: "port browser page navigate history", effect: "write" },
  { verbs: "clean truncate", heads: "text string data html", effect: "unsure" },
  { verbs: "send submit", heads: "query question prompt ping", effect: "unsure" },
  { verbs: "send submit", heads: "request", mentions: "http get api rest graphql search", effect: "unsure" },
  { verbs: "send", mentions: "retrieve", effect: "unsure" },
  // Numbers and vectors are also added to a list or an index, so only a sum that says so is a read.
  { verbs: "add", heads: "number vector", mentions: "phone contact index collection store", effect: "write" },
  { verbs: "add", heads: "number integer vector matrices together", mentions: "two sum", effect: "read" },

  // A verb of reading in a sense that may change something.
  {
    verbs: "list",
    heads: "item nft product property home car ticket",
    exact: true,
    mentions: "sale rent marketplace auction",
    effect: "write",
  },
  { verbs: "check", heads: "task item todo", mentions: "as off", effect: "write" },
  { verbs: "check scan", heads: "guest patient visitor item parcel", exact: true, mentions: "into", effect: "write" },
  { verbs: "encode", heads: "card keycard tag chip badge", effect: "write" },
  { verbs: "check show display", heads: "checkbox box dialog toast popup layer panel", exact: true, effect: "unsure" },
  {
    verbs: "show display",
    heads: "message alert notification",
    exact: true,
    mentions: "screen display kiosk desktop",
    effect: "write",
  },
  { verbs: "ping", heads: "user teammate member person", effect: "write" },
  // German ends the sentence with the part of the verb that decides: "ruft … auf" runs, "ruft … ab" fetches.
  { verbs: "ruft gibt", heads: "auf an frei ein weiter", effect: "write" },
  { verbs: "return", mentions: "newly creating updating deleting sending borrowed purchased", effect: "unsure" },
  {
    verbs: "provide give",
    heads: "access interface way ability functionality capability tool control feedback input liquidity permission",
    effect: "unsure",
  },
  { verbs: "extract", heads: "method function variable", exact: true, effect: "unsure" },
  { verbs: "extract", heads: "archive zip tar tarball audio frame", effect: "unsure" },
  { verbs: "obtain solve fetch", heads: "lock lease ticket dependencies", exact: true, effect: "unsure" },
  { verbs: "recall translate", heads: "email object mesh node shape", exact: true, effect: "unsure" },
  { verbs: "crawl", mentions: "knowledge index database", effect: "write" },

  // Vague verbs, settled by their object.
  { verbs: CARRIERS, heads: `${RESULTS} report promql jql`, effect: "read" },
  {
    verbs: `${CARRIERS} evaluate`,
    mentions: "sql command script code javascript js python shell bash statement mutation cypher arbitrary",
    effect: "write",
  },
  {
    verbs: CARRIERS,
    heads: "query",
    mentions: "search find promql prometheus logql nrql soql sosl jql kql dax lucene metric log vector",
    effect: "read",
  },
  { verbs: CARRIERS, heads: "query", mentions: "database db postgres mysql sqlite graphql", effect: "write" },
  { verbs: CARRIERS, heads: "query", effect: "unsure" },
  { verbs: "take capture", heads: "screenshot", effect: "read" },
  { verbs: "take capture", heads: "snapshot", mentions: "accessibility a11y dom page", effect: "read" },
  { verbs: "generate produce synthesize", heads: `${MEDIA} key token wallet invoice file`, effect: "write" },
  { verbs: "convert transform export", mentions: `${FILES} ${MEDIA} lead issue draft task`, effect: "unsure" },
  { verbs: "convert transform", mentions: VALUES, effect: "read" },
  {
    verbs: "generate produce",
    heads: `
      ${RESULTS} chart graph diagram plot map summary suggestion recommendation idea insight explanation uuid hash number
      answer forecast query sql password completion caption visualization`,
    effect: "read",
  },
  {
    verbs: "select filter monitor poll hash encrypt decrypt access classify",
    heads: "row record entry result data text string information status progress usage health metric traffic",
    effect: "read",
  },
  { verbs: "subtract divide evaluate", mentions: "number integer math mathematical arithmetic", effect: "read" },
  { verbs: "format", heads: "cell range table paragraph row column slide", effect: "write" },
  { verbs: "export", mentions: "text string citation", effect: "read" },
  { verbs: "ask", mentions: "user human person team", effect: "unsure" },
  { verbs: "ask answer learn", mentions: "about docs documentation api knowledge", effect: "read" },
  { verbs: "resolve", mentions: "issue incident thread ticket alert conflict comment dispute", effect: "write" },
  {
    verbs: "resolve verify test",
    heads: "hostname dns connection connectivity signature syntax regex checksum",
    effect: "read",
  },
  { verbs: "resolve", heads: "id name domain address handle url link symbol library", effect: "read" },
];
