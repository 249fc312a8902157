package org.commglyph.analysis.profile;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.trace.store.Search;

/** Numbers the stretches that a range is cut into. Each holds its start, and the last its end too. */
public interface Bins {
    int count();

    int of(long value);

    /** That of the bin after the last is the range's end. */
    long start(int bin);

    /** Of one width, but for the last. */
    record Even(long from, long to, long width, int count) implements Bins {
        public static Even over(long from, long to, int most) {
            long width = Math.max(1, (to - from + most - 1) / most);
            return new Even(from, to, width, (int) Math.max(1, (to - from + width - 1) / width));
        }

        @Override
        public int of(long value) {
            return (int) Math.min(count - 1, (value - from) / width);
        }

        @Override
        public long start(int bin) {
            return Math.min(to, from + bin * width);
        }
    }

    /** For a histogram. They begin at 0 and grow by about one factor. */
    final class Growing implements Bins {
        public static final Growing SIZES = new Growing(IntStream.range(0, 63).mapToLong(power -> 1L << power));

        /** 1, 2, 3, 5, 7, 10, 15, 20... */
        public static final Growing DURATIONS = new Growing(LongStream.iterate(1, decade -> 10 * decade)
                .limit(18)
                .flatMap(decade -> LongStream.of(10, 15, 20, 30, 50, 70).map(tenths -> tenths * decade / 10))
                .distinct());

        private final long[] starts;

        /** A float's exponent and first four bits narrow a value down to a bin or two. For each, the lower. */
        private static final int FINE_BITS = 19;

        private final int[] lowest = new int[(Float.floatToRawIntBits(Long.MAX_VALUE) >> FINE_BITS) + 1];

        private Growing(LongStream edges) {
            starts = LongStream.concat(LongStream.of(0, Long.MAX_VALUE), edges)
                    .sorted()
                    .toArray();
            Arrays.setAll(
                    lowest,
                    coarse -> Search.first(
                            0,
                            count() - 1,
                            bin -> (float) starts[bin + 1] >= Float.intBitsToFloat(coarse << FINE_BITS)));
        }

        @Override
        public int count() {
            return starts.length - 1;
        }

        @Override
        public int of(long value) {
            int bin = lowest[Float.floatToRawIntBits(value) >> FINE_BITS];
            while (starts[bin + 1] <= value && bin + 1 < count()) {
                bin++;
            }
            return bin;
        }

        @Override
        public long start(int bin) {
            return starts[bin];
        }
    }
}
