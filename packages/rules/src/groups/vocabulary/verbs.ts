import type { Group } from "../../scales";

/** What a verb does. `unsure` is a verb that means a read as often as a change, such as "generate". */
export type Effect = Group | "unsure";

/**
 * How likely a word is to be the action when it turns up in a tool's name:
 * - `verb`: always, as in `delete_order`.
 * - `either`: unless the words after it show a noun, as in `refund_status`.
 * - `noun`: only when nothing shows otherwise, as in `book_flight` against `book_reviews`.
 * - `rare`: only with a telling object, as in `issue_refund`, or before an article, as in "File a report".
 */
export type Use = "verb" | "either" | "noun" | "rare";

export const ENGLISH_VERBS: Record<Effect, Partial<Record<Use, string>>> = {
  read: {
    verb: `
      get retrieve fetch obtain describe find locate discover enumerate browse explore inspect examine investigate
      peek see look show explain summarize summarise analyze analyse assess appraise diagnose detect identify
      recognize recognise determine infer predict recommend suggest calculate compute compare validate extract parse
      decode encode decompile disassemble geocode translate transliterate transcribe tokenize scrape introspect solve
      multiply interpret paraphrase proofread spellcheck rerank consult understand recall
      think brainstorm critique traverse simplify differentiate factorize quantify clarify gather
      ls cat grep ripgrep glob pwd whoami whois nslookup traceroute getall mget hget hgetall hkeys hexists lrange llen
      smembers zrange xrange exists visualize visualise wait rephrase transpose grab know`,
    either: `
      list search query read view check scan count lookup preview estimate forecast measure diff research lint
      audit ping sum tail blame dig crawl display echo`,
    rare: "return provide give yield respond tell inform output present",
  },
  unsure: {
    verb: `
      generate convert transform render resolve verify evaluate simulate ask choose listen
      observe collect aggregate classify categorize categorise optimize optimise synthesize prepare use take
      try derive enrich normalize normalise encrypt decrypt debug troubleshoot define decide construct compile
      formulate devise produce pick combine enhance improve refine interact
      answer learn subtract divide organize organise`,
    either:
      "download export load open pull select capture dump print access plot test watch filter sort format build poll sleep",
    noun: `
      screenshot snapshot review monitor track trace map plan design report stream chat prompt match rank score
      benchmark profile sample hash graph chart outline probe cache`,
    rare: "group",
  },
  write: {
    verb: `
      create update add set put write edit modify alter adjust revise rewrite overwrite replace substitute insert
      append prepend upsert save persist rename move relocate copy duplicate clone import upload ingest attach detach
      enable disable activate deactivate reactivate toggle configure reconfigure customize customise initialize
      initialise init install reinstall upgrade downgrade migrate provision allocate deallocate assign unassign
      reassign associate disassociate dissociate bind unbind connect disconnect reconnect register enroll enrol
      subscribe unsubscribe unfollow unlike unstar unpin unwatch unlock unblock unmute unhide unlink untag unmark unset
      unarchive untrash undelete unban unstage unmerge ungroup unprotect unshare unpause unload unmount unresolve
      hide reveal mute snooze dismiss acknowledge ack approve authorize authorise authenticate reauthenticate login
      logout signin signout signup accept decline reject deny confirm reopen restore recover revert undo redo
      rollback reset restart reboot shutdown pause resume suspend hibernate wake reload refresh renew rotate extend
      resize reorder rearrange arrange align distribute prioritize prioritise reprioritize reschedule postpone defer
      promote demote escalate delegate apply submit enqueue dequeue retry rerun replay reindex rebuild regenerate
      recreate rebase amend checkout checkin sync synchronize synchronise replicate populate fill compose draw paint
      sketch animate annotate highlight crop trim flip compress decompress unzip upscale inpaint extrude instantiate
      spawn remember memorize memorise increment decrement increase decrease raise lower maximize minimize expand
      collapse navigate go click doubleclick tap press hover drag scroll paste cut enter speak say turn switch
      join leave manage administer maintain modernize refactor repair inject embed isolate
      quarantine protect redact anonymize anonymise sanitize obfuscate deduplicate dedupe consolidate reconcile
      finalize finalise fulfill fulfil moderate onboard claim adopt nominate rsvp upvote downvote react endorse
      train retrain finetune tune calibrate scaffold bootstrap override overlay swipe mutate manipulate tweak
      establish declare introduce contribute preheat dim arm disarm cordon uncordon drain taint throttle deprecate
      mkdir touch chmod chown cp mv hset mset lpush rpush sadd zadd xadd incr decr eval exec bump skip shuffle
      seek quit exit abandon interrupt halt freeze unfreeze overrule whitelist blacklist emulate attest notarize
      propose continue visit resync reprocess unconfirm unfavorite unfavourite blur stamp watermark
      scramble hangup enlarge shrink boot reimage retag relabel rewind unfold teach keep
      untaint redelegate evolve equip unequip jump acquire dispense`,
    either: `
      change patch start stop end finish complete close launch commit fork stash stage push post mark lock mount scale
      grant share follow play fix split backup schedule draft store record pin star zip control focus zoom
      reserve sign emit setup pop`,
    noun: `
      comment label tag flag bookmark favorite favourite like rate vote link block log index queue seed style
      type input note checkpoint limit mock mirror package boost`,
    rare: "file issue place name document power position color colour mask model program time host",
  },
  irreversible: {
    verb: `
      send notify publish republish pay repay prepay reimburse remit disburse donate buy sell withdraw redeem
      announce retweet repost reblog crosspost sendmail dial borrow lend unstake liquidate settle zap`,
    either: `
      refund charge payout transfer reply merge resend deploy redeploy broadcast invite purchase mint dispatch
      forward deliver`,
    noun: "email mail message sms dm tweet toot order book trade swap stake bridge deposit bid tip airdrop release ship",
    rare: "text phone wire bill fund fax alert",
  },
  destructive: {
    verb: `
      delete remove cancel revoke destroy erase purge wipe prune truncate terminate kill uninstall unregister
      deregister unpublish undeploy unenroll deprovision decommission discard dispose evict expel expunge eliminate
      obliterate shred scrub forget abort annul rescind retract invalidate expire ban kick dissolve disband teardown
      retire unlist delist cleanup nuke clear flush offboard rm rmdir del hdel srem zrem xdel lrem flushdb flushall lpop rpop`,
    either: "archive drop trash void clean empty burn",
  },
};

/**
 * Verbs that only carry another word, as in "run a search" or "make a payment". In a name they mean a change unless
 * their object shows otherwise. In a description they are too vague to outweigh the name.
 */
export const CARRIER_VERBS: Partial<Record<Use, string>> = {
  verb: "execute perform do make invoke initiate conduct handle begin",
  either: "run call trigger",
  noun: "request process",
};

/** Pairs that mean something other than their first word. `noun` marks a pair that is no action at all. */
export const PHRASES: Record<Effect | "noun", string> = {
  read: "look-up dry-run reverse-geocode figure-out head-object http-head http-options roll-dice dice-roll fact-check",
  unsure: "get-started look-after leave-out respond-with",
  write: `
    check-in check-out check-off log-in log-out sign-in sign-up sign-out shut-down roll-back back-up spin-up opt-in
    opt-out find-replace search-replace show-hide read-write git-fetch git-pull git-archive drag-drop cherry-pick fine-tune
    port-forward go-forward fast-forward drop-off kick-off take-out lint-fix audit-fix`,
  irreversible: "cash-out top-up roll-out",
  destructive: "get-rid tear-down take-down clean-up throw-away call-off write-off",
  noun: `
    pull-request merge-request change-request change-set change-log read-only read-me open-source open-api open-ai
    drop-down add-on follow-up order-book release-notes start-time start-date end-time end-date click-up cloud-run
    send-as charge-link charge-links payout-method payout-methods refund-setting refund-settings use-case to-do
    access-token access-control check-run app-store play-store forward-geocode forward-geocoding forward-looking`,
};

/** After a read and an "and", these say how its result is put together. */
export const TIDYING_VERBS = "highlight skip follow split join expand trim clean consolidate deduplicate arrange";
/** These change something even when their object is only a result. */
export const KEEPING_VERBS = "save store write send upload publish post create update mark";

/** What these do outlasts the call, so they cannot be a way of saying how a result is got. */
export const LASTING_VERBS = `
  mark reset claim assign lock block charge pay email notify publish post upload overwrite acknowledge quarantine
  restart increment decrement reserve place move`;

/** Verbs that read, and are also the names of products: `compute_delete_instance`. */
export const PRODUCT_VERBS = "compute translate transcribe recall explore discover parse browse inspect extract locate";

/** These can be nouns, but not at the end of a name such as `view_drop` or `scan_stop`. */
export const VERBS_WHEN_LAST = "start stop end drop push launch close";

/** Verbs that are still found when a name runs its words together, as in `listfiles`. */
export const GLUED_VERBS = "get list search fetch create update delete remove cancel send";
export const NOT_GLUED = "getaway getty listen listener listing listings listmonk sender sendgrid sendbird sendinblue";
