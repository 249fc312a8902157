package org.commglyph.trace;

/** The two ranks of each of some messages. */
public interface Ends {
    int sender(int message);

    int receiver(int message);
}
