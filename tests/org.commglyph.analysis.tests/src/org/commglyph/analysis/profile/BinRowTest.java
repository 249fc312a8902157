package org.commglyph.analysis.profile;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BinRowTest {
    @Test
    void agreesWithAnArrayAsItFills() {
        Random random = new Random(1);
        for (int bins : new int[] {1, 32, 33, 100}) {
            BinRow row = new BinRow(100_000, bins, 3);
            long[][] plain = new long[bins][3];
            for (int turn = 0; turn < 300; turn++) {
                int bin = random.nextInt(bins);
                int field = random.nextInt(3);
                plain[bin][field] += turn;
                row.increase(bin, field, turn);
                for (int at = 0; at < 3 * bins; at++) {
                    assertEquals(plain[at / 3][at % 3], row.get(at / 3, at % 3));
                }
                assertEquals(
                        IntStream.range(0, bins)
                                .mapToLong(each -> plain[each][0])
                                .sum(),
                        IntStream.of(row.bins())
                                .mapToLong(each -> row.get(each, 0))
                                .sum());
            }
        }
    }

    @Test
    void takesNoRoomForBinsThatItDoesNotUse() {
        BinRow row = new BinRow(100_000, Integer.MAX_VALUE, 1);
        row.increase(Integer.MAX_VALUE - 1, 0, 7);
        assertEquals(7, row.get(Integer.MAX_VALUE - 1, 0));
    }
}
