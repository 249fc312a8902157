package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.commglyph.trace.store.Search;
import org.junit.jupiter.api.Test;

class SearchTest {
    private static final int FROM = 3;
    private static final int TO = 40;

    @Test
    void anyGuessLeadsToTheFirstThatPassesAndNoneOutsideIsTested() {
        for (int first = FROM; first <= TO; first++) {
            for (int guess = 0; guess < TO + FROM; guess++) {
                int wanted = first;
                assertEquals(first, Search.around(guess, FROM, TO, index -> {
                    assertTrue(index >= FROM && index < TO);
                    return index >= wanted;
                }));
            }
        }
    }
}
