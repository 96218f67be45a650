/** Raise this whenever the same files can give another extraction. Heads are then read again, with no alert. */
export const SOURCE_READER_VERSION = 2;
