package org.commglyph.jobs.read;

import java.util.List;

/** How a table's text is cut into cells. */
interface Splitter {
    /** Cuts a line wherever it can, whatever the cells look like. */
    List<String> split(String line);

    /**
     * The ways in which a text, of one line or several, is a whole row whose cells have their columns' shapes. Of many
     * ways only the two that are furthest apart are given.
     */
    List<List<String>> readings(String text);
}
