package org.commglyph.trace;

/** The amounts by which many rules tell what a program means from what it does by chance. */
public final class Threshold {
    /** Up to this share is taken for strays: a first or last turn, a lost record, one odd rank among a dozen. */
    public static final double STRAYS = 0.1;
    /** Chance rarely makes this share of anything that has a name, though other things may outweigh it. */
    public static final double GOOD_PART = 0.25;
    /** One of two or three rivals has at least this share. */
    public static final double THIRD = 1.0 / 3;
    /** Above this share no rival can have as much. */
    public static final double MOST = 0.5;
    /** What is left of a whole where the edges of a small grid, or a few odd turns, take a good part. */
    public static final double BULK = 0.75;

    public static final double NEARLY_ALL = 0.9;
    /** Nothing differs but single messages, such as those of a set-up. */
    public static final double AS_GOOD_AS_ALL = 0.95;
    /** Two things have one distance. Only a third shows whether that repeats. */
    public static final int SERIES = 3;
    /** Among fewer ranks a tree, a fan, a ring and an all-to-all are hardly told apart. */
    public static final int RANKS = 4;
    /** So many times as much is more than noise or rounding makes of equal things. */
    public static final int CLEARLY = 3;
    /** So many times as much is of another kind. */
    public static final int VASTLY = 10;

    private Threshold() {}
}
