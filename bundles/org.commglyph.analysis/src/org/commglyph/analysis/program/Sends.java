package org.commglyph.analysis.program;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntMaps;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.math.BigInteger;
import java.util.Collection;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.trace.Actions;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Role;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Threshold;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;

/** Some {@link Pieces} together, and what their messages look like from the sampled ranks. */
final class Sends {
    /** A rank's send or receive. */
    record End(int rank, int partner, boolean sends, long bytes, int action) {}

    interface PairTest {
        boolean holds(int sender, int receiver);
    }

    /** Ranks in teams of {@code size}, {@code stride} apart: a grid's rows have stride 1. */
    record Lines(int stride, int size) {
        /** The smallest that no pair leaves; all ranks are one if there are no others. */
        static Lines of(long[] pairs, int ranks) {
            int stride = LongStream.of(pairs)
                    .mapToObj(pair -> BigInteger.valueOf(PairIds.first(pair) - (int) pair))
                    .reduce(BigInteger.valueOf(ranks), BigInteger::gcd)
                    .intValue();
            int block = IntStream.rangeClosed(1, ranks / stride)
                    .map(size -> size * stride)
                    .filter(each -> ranks % each == 0
                            && LongStream.of(pairs).allMatch(pair -> PairIds.first(pair) / each == (int) pair / each))
                    .findFirst()
                    .orElse(ranks);
            return new Lines(stride, block / stride);
        }

        int placeOf(int rank) {
            return rank / stride % size;
        }
    }

    final List<Pieces.Piece> pieces;
    final long messages;

    /** How many sampled messages each sender and receiver have, {@linkplain PairIds#pack packed}. */
    final Long2IntOpenHashMap pairs = new Long2IntOpenHashMap();

    private final Pieces source;
    private final int[] sampled;
    private final int senders;
    private Optional<Lines> lines = Optional.empty();

    Sends(Pieces source, List<Pieces.Piece> pieces) {
        this.source = source;
        this.pieces = pieces;
        messages = pieces.stream().mapToLong(piece -> piece.messages).sum();
        sampled = pieces.stream()
                .flatMapToInt(piece -> piece.sampled.intStream())
                .sorted()
                .toArray();
        sends().forEach(send -> pairs.addTo(PairIds.pack(send.rank, send.partner), 1));
        senders = IntOpenHashSet.toSet(pairs.keySet().longStream().mapToInt(PairIds::first))
                .size();
    }

    static Sends of(List<Sends> some) {
        return some.size() == 1
                ? some.get(0)
                : new Sends(
                        some.get(0).source,
                        some.stream().flatMap(each -> each.pieces.stream()).toList());
    }

    List<Sends> split(java.util.function.Function<Pieces.Piece, Object> key) {
        Collection<List<Pieces.Piece>> parts = pieces.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values();
        return parts.size() == 1
                ? List.of(this)
                : parts.stream().map(part -> new Sends(source, part)).toList();
    }

    static List<List<Sends>> group(List<Sends> all, java.util.function.Function<Sends, Object> key) {
        return List.copyOf(all.stream()
                .collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    Trace trace() {
        return source.run.trace();
    }

    int[] sample() {
        return source.sample;
    }

    /** That which sends the first piece. */
    Function function() {
        return trace().definitions().function(trace().definitions().functionOf(pieces.get(0).path));
    }

    /** That of the first piece, outside any wrapper. */
    CallSite site() {
        return siteOf(source.run, pieces.get(0).path);
    }

    static CallSite siteOf(Run run, int path) {
        return run.patterns().sources().siteOf(path).orElse(new CallSite(Function.NONE, SourceLine.UNKNOWN));
    }

    /** Rank after rank, in program order. Those of a rank with itself are left out. */
    Stream<End> ends() {
        Actions actions = trace().actions();
        Messages all = trace().messages();
        return IntStream.of(sampled)
                .mapToObj(action -> {
                    int message = actions.message(action);
                    return actions.kind(action).sends()
                            ? new End(all.sender(message), all.receiver(message), true, all.bytes(message), action)
                            : new End(all.receiver(message), all.sender(message), false, all.bytes(message), action);
                })
                .filter(end -> end.rank != end.partner);
    }

    Stream<End> sends() {
        return ends().filter(End::sends);
    }

    /** The ends of each sampled rank that has some. */
    Collection<List<End>> byRank() {
        return ends().collect(Collectors.groupingBy(End::rank, TreeMap::new, Collectors.toList()))
                .values();
    }

    /** Of the sends that follow another of their rank, the share that passes a test with that one. */
    double shareOfSuccessors(BiPredicate<End, End> test) {
        long all = 0;
        long passing = 0;
        List<End> sends = sends().toList();
        for (int at = 1; at < sends.size(); at++) {
            if (sends.get(at - 1).rank == sends.get(at).rank) {
                all++;
                passing += test.test(sends.get(at - 1), sends.get(at)) ? 1 : 0;
            }
        }
        return (double) passing / Math.max(1, all);
    }

    /** Whether a rank neither waits nor receives between two of its sends. */
    boolean areInOneBurst(End one, End next) {
        Actions actions = trace().actions();
        return trace().definitions().roleOf(actions.path(one.action)) != Role.SENDRECV
                && IntStream.range(one.action, next.action)
                        .allMatch(action -> actions.kind(action).sends() || actions.kind(action) == Program.Kind.POST);
    }

    /** Of the messages, by their patterns' formulas. */
    double shareOf(Predicate<Formula> test) {
        return (double) pieces.stream()
                        .filter(piece -> test.test(piece.pattern.formula()))
                        .mapToLong(piece -> piece.messages)
                        .sum()
                / messages;
    }

    double shareOf(Kind kind) {
        return shareOf(formula -> formula.kind() == kind);
    }

    /** Of the sampled messages, by their senders and receivers. */
    double shareOfPairs(PairTest test) {
        long all = 0;
        long passing = 0;
        for (Long2IntMap.Entry pair : Long2IntMaps.fastIterable(pairs)) {
            all += pair.getIntValue();
            passing += test.holds(PairIds.first(pair.getLongKey()), (int) pair.getLongKey()) ? pair.getIntValue() : 0;
        }
        return (double) passing / Math.max(1, all);
    }

    /** The share of the messages whose sender also hears from its receiver. */
    double symmetry() {
        LongOpenHashSet heard = new LongOpenHashSet();
        ends().filter(end -> !end.sends).forEach(end -> heard.add(PairIds.pack(end.rank, end.partner)));
        return shareOfPairs((sender, receiver) -> heard.contains(PairIds.pack(sender, receiver)));
    }

    /** The mean number of partners of a rank that sends. */
    double degree() {
        return (double) pairs.size() / Math.max(1, senders);
    }

    Lines lines() {
        lines = Optional.of(lines.orElseGet(() -> Lines.of(
                ends().mapToLong(end -> PairIds.pack(end.rank, end.partner))
                        .distinct()
                        .toArray(),
                trace().ranks())));
        return lines.orElseThrow();
    }

    /** Whether no pair has more than twice the messages of another. */
    boolean isEven() {
        IntSummaryStatistics counts = pairs.values().intStream().summaryStatistics();
        return counts.getMax() <= 2L * counts.getMin();
    }

    /** Whether nearly every rank sends to every other of its {@link #lines}, which have four or more. */
    boolean isComplete() {
        int size = lines().size;
        return size >= Threshold.RANKS && degree() >= Threshold.NEARLY_ALL * (size - 1);
    }

    int firstStep() {
        return pieces.stream().mapToInt(piece -> piece.firstStep).min().orElse(0);
    }

    int lastStep() {
        return pieces.stream().mapToInt(piece -> piece.lastStep).max().orElse(0);
    }

    /** The pattern with most of the messages. */
    Pattern mainPattern() {
        return pieces.stream()
                .collect(Collectors.groupingBy(
                        piece -> piece.pattern.index(), TreeMap::new, Collectors.summingLong(piece -> piece.messages)))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(most -> source.run.patterns().all().get(most.getKey()))
                .orElseThrow();
    }
}
