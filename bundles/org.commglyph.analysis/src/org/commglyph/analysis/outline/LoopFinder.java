package org.commglyph.analysis.outline;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.commglyph.trace.Interned;

/**
 * Finds the loops in a sequence of symbols. An exact repeat that covers half of a stretch is its outer loop, and is
 * found from the top. Elsewhere repeats are folded from the shortest up, so that inner loops may differ in their
 * counts.
 */
public final class LoopFinder {
    /** Folding from the shortest up may compare this many symbols, and so many more for each. */
    private static final long EFFORT = 1 << 24;

    private static final int EFFORT_PER_SYMBOL = 64;

    /** {@code period} symbols, {@code count} times from {@code start} on. */
    private record Repeat(int start, int period, int count) {
        int end() {
            return start + period * count;
        }
    }

    private final int[] symbols;
    private final OpenNode[] leafAt;
    private final Interned<List<Integer>> shapes = new Interned<>();
    private final List<Node> nodes;
    private final List<Node.Leaf> leaves = new ArrayList<>();
    private long effortLeft;

    /** Symbols are not negative. */
    public LoopFinder(int[] symbols) {
        this.symbols = symbols;
        leafAt = new OpenNode[symbols.length];
        effortLeft = EFFORT + (long) EFFORT_PER_SYMBOL * symbols.length;
        nodes = outline(0, symbols.length).stream()
                .map(draft -> draft.finish(leaves))
                .toList();
    }

    public List<Node> nodes() {
        return nodes;
    }

    /** The id of the leaf that stands for a place in the sequence. */
    public int leafAt(int place) {
        return leafAt[place].leafId();
    }

    private List<OpenNode> outline(int from, int to) {
        Repeat repeat = longestRepeat(from, to);
        List<OpenNode> drafts = new ArrayList<>();
        if (repeat.count < 2 || 2 * (repeat.end() - repeat.start) < to - from) {
            for (int place = from; place < to; place++) {
                leafAt[place] = new OpenNode(symbols[place], List.of(), 1);
                drafts.add(leafAt[place]);
            }
        } else {
            drafts.addAll(outline(from, repeat.start));
            drafts.add(loop(outline(repeat.start, repeat.start + repeat.period), repeat.count));
            for (int place = repeat.start + repeat.period; place < repeat.end(); place++) {
                leafAt[place] = leafAt[place - repeat.period];
            }
            drafts.addAll(outline(repeat.end(), to));
        }
        return fold(drafts);
    }

    private OpenNode loop(List<OpenNode> body, int count) {
        return new OpenNode(~shapes.idOf(body.stream().map(each -> each.shape).toList()), List.copyOf(body), count);
    }

    /**
     * Of the repeats that hold the stretch's middle, the one that covers most. Main and Lorentz's step: linear time.
     */
    private Repeat longestRepeat(int from, int to) {
        int middle = (from + to) >>> 1;
        int before = middle - from;
        int after = to - middle;
        int length = to - from;
        // Each text is one half, as read from the middle, and then the whole stretch in that direction.
        int[] forwards = matches(after + length, at -> symbols[at < after ? middle + at : from + at - after]);
        int[] backwards = matches(before + length, at -> symbols[at < before ? middle - 1 - at : to - 1 - at + before]);
        Repeat best = new Repeat(from, 0, 0);
        for (int period = 1; period <= length / 2; period++) {
            for (int other : new int[] {middle - period, middle + period}) {
                int right = other == to ? 0 : Math.min(after, forwards[after + other - from]);
                int left = other == from ? 0 : Math.min(before, backwards[before + to - other]);
                Repeat repeat = new Repeat(Math.min(middle, other) - left, period, 1 + (left + right) / period);
                if (repeat.count > 1 && repeat.period * repeat.count > best.period * best.count) {
                    best = repeat;
                }
            }
        }
        return best;
    }

    /** For each place of a text, how far it agrees from there on with the text's beginning: the Z algorithm. */
    private static int[] matches(int length, IntUnaryOperator text) {
        int[] lengths = new int[length];
        for (int at = 1, left = 0, right = 0; at < length; at++) {
            int agreed = at < right ? Math.min(right - at, lengths[at - left]) : 0;
            while (at + agreed < length && text.applyAsInt(agreed) == text.applyAsInt(at + agreed)) {
                agreed++;
            }
            lengths[at] = agreed;
            if (at + agreed > right) {
                left = at;
                right = at + agreed;
            }
        }
        return lengths;
    }

    private List<OpenNode> fold(List<OpenNode> drafts) {
        List<OpenNode> folded = drafts;
        for (int period = 1; period <= folded.size() / 2 && effortLeft > 0; period++) {
            effortLeft -= folded.size();
            List<OpenNode> shorter = fold(folded, period);
            period = shorter.size() < folded.size() ? 0 : period;
            folded = shorter;
        }
        return folded;
    }

    private List<OpenNode> fold(List<OpenNode> drafts, int period) {
        List<OpenNode> folded = new ArrayList<>();
        int copied = 0;
        for (int start = 0; start < drafts.size(); ) {
            int end = start;
            while (end + period < drafts.size() && drafts.get(end).shape == drafts.get(end + period).shape) {
                end++;
            }
            int count = 1 + (end - start) / period;
            if (count == 1) {
                start = end + 1;
                continue;
            }
            for (int place = period; place < count * period; place++) {
                drafts.get(start + place % period).absorb(drafts.get(start + place));
            }
            folded.addAll(drafts.subList(copied, start));
            folded.add(loop(drafts.subList(start, start + period), count));
            start += count * period;
            copied = start;
        }
        if (copied == 0) {
            return drafts;
        }
        folded.addAll(drafts.subList(copied, drafts.size()));
        return folded;
    }
}
