package org.commglyph.jobs;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The think times of one reading. Each pair of a bag and its user's next is counted once: as a think time, or as
 * negative, cut off or unknown. A mean of nothing is NaN.
 *
 * @param unknown the pairs whose first bag has no known end
 */
public record ThinkTimes(
        long bags,
        long count,
        double mean,
        double median,
        long negative,
        double negativeMean,
        long cutOff,
        long unknown,
        Curve byResponse,
        Curve byWaiting) {
    /** A pair is selected if its second bag is. */
    static ThinkTimes of(Bags bags, Rules rules, Selection selection) {
        IntPredicate isSelected = bag -> selection.holds(bags.submit(bag), bags.user(bag));
        Curve byResponse = new Curve(rules);
        Curve byWaiting = new Curve(rules);
        LongArrayList kept = new LongArrayList();
        DoubleSummaryStatistics negative = new DoubleSummaryStatistics();
        long cutOff = 0;
        long unknown = 0;
        for (int bag = 0; bag < bags.count(); bag++) {
            if (!bags.hasNext(bag) || !isSelected.test(bag + 1)) {
                continue;
            }
            long time = bags.thinkTime(bag);
            if (time == Jobs.UNKNOWN) {
                unknown++;
            } else if (time < 0) {
                negative.accept(time);
            } else if (time > rules.cutoff().orElse(Long.MAX_VALUE)) {
                cutOff++;
            } else {
                kept.add(time);
                byResponse.add(bags.response(bag), time);
                byWaiting.add(bags.waiting(bag), time);
            }
        }
        long[] sorted = kept.longStream().sorted().toArray();
        return new ThinkTimes(
                IntStream.range(0, bags.count()).filter(isSelected).count(),
                sorted.length,
                LongStream.of(sorted).asDoubleStream().average().orElse(Double.NaN),
                sorted.length == 0
                        ? Double.NaN
                        : sorted[(sorted.length - 1) / 2] / 2.0 + sorted[sorted.length / 2] / 2.0,
                negative.getCount(),
                negative.getSum() / negative.getCount(),
                cutOff,
                unknown,
                byResponse,
                byWaiting);
    }
}
