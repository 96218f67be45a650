/** Raise this whenever a rule's verdict can move. Stored snapshots are then judged again, with no alert. */
export const RULES_VERSION = "2.1.0";
