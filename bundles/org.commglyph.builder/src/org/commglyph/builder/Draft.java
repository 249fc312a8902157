package org.commglyph.builder;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Program;
import org.commglyph.trace.Provenance;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.work.Progress;

/** All that a builder was given, with its messages matched. It writes the store, and lives as long as the builder. */
public final class Draft {
    /** What a trace that still grows may only seem to have. */
    private static final Set<Damage.Kind> UNDECIDED = EnumSet.of(
            Damage.Kind.CUT_SHORT, Damage.Kind.MISSING_FILE, Damage.Kind.UNMATCHED_SEND, Damage.Kind.UNMATCHED_RECEIVE);

    private final TraceBuilder builder;
    private final Repair repair;
    private final Scratch scratch;
    private final Portion portion;
    private final long unmatchedReceives;
    private final Synchroniser.Result synchronised;
    private Records matched;

    /** The builder must be given nothing more. */
    public Draft(TraceBuilder builder, Progress progress) {
        this.builder = builder;
        scratch = builder.scratch;
        portion = builder.portion;
        builder.calls().closeAll(builder.latest(), builder.isGrowing);
        repair = builder.repair();
        Records all = repair.match(builder, progress.between(0, 0.9));
        matched = all;
        if (builder.habits().contains(Habit.SILENT_WAITS) && !builder.isGrowing) {
            InferredWaits.addTo(builder, all);
        }
        synchronised = builder.clocks
                .map(known -> new Synchroniser.Result(known, Optional.empty()))
                .orElseGet(() -> Synchroniser.of(builder, all, progress.between(0.9, 1)));
        unmatchedReceives = !builder.isGrowing
                ? 0
                : builder.summary().count(Damage.Kind.UNMATCHED_RECEIVE)
                        + IntStream.range(0, all.size())
                                .filter(row ->
                                        all.kind(row) == Program.Kind.RECEIVE && all.partners.get(row) == Records.NONE)
                                .count();
    }

    /**
     * Of a growing trace, keeps only the actions that pass, and messages with both ends. They count as in the store
     * last written.
     */
    public void keep(BitSet actions) {
        BitSet rows = new BitSet();
        Records all = matched;
        for (int row = 0, action = 0; row < all.size(); row++) {
            boolean isUnmatched = all.kind(row).hasMessage() && all.partners.get(row) == Records.NONE;
            if (!isUnmatched || all.kind(row).sends()) {
                rows.set(row, actions.get(action++) && !isUnmatched);
            }
        }
        matched = repair.only(
                all,
                row -> rows.get(row)
                        && (!all.kind(row).hasMessage()
                                || all.partners.get(row) < 0
                                || rows.get(all.partners.get(row))));
    }

    private static long sendsIn(Records records) {
        return IntStream.range(0, records.size())
                .filter(row -> records.kind(row).sends())
                .count();
    }

    /** Of a growing trace, the messages of which an end has been read, but which are left out. */
    public long pending() {
        return sendsIn(builder.records) - sendsIn(matched) + unmatchedReceives;
    }

    /** {@code source} is the input's main file, and {@code stamp} identifies its state, for {@link Trace#open}. */
    public void write(Path file, Path source, String format, String stamp, Progress progress) throws IOException {
        progress.at("Writing the store", 0);
        Timelines timelines = builder.timelines;
        DamageLog damage = new DamageLog();
        builder.damage().toList().forEach(damage::add);
        try (StoreWriter store = new StoreWriter(file, source)) {
            MessageWriter messages = new MessageWriter(matched, damage, scratch);
            IntColumn storedLocations = timelines.writeLocations(store, repair.ranks(), scratch);
            SortedCalls calls = timelines.sorted(storedLocations, portion, scratch);
            calls.writeTo(store);
            int count = storedLocations.size();
            IntUnaryOperator asRead = Buckets.sort(count, count, storedLocations::get, scratch)::item;
            store.ints(
                    "locations.unclosed",
                    count,
                    location -> calls.ids().applyAsInt(timelines.unclosed(asRead.applyAsInt(location))));
            IntColumn samples = builder.samples()
                    .writeTo(
                            store,
                            storedLocations,
                            (location, time) ->
                                    portion.overlaps(location < 0 ? location : timelines.rank(location), time, time),
                            scratch);
            messages.writeTo(store, calls.ids(), new Requests(matched, builder.definitions(), scratch));
            messages.writeOrderByCall(store, calls.ids(), timelines.calls(), scratch);
            builder.nodes().writeTo(store);
            Times times = new Times(store, messages, samples);
            Summary summary = summary(format, messages.totalBytes(), damage);
            Optional<Correction> correction = synchronised.correction();
            String recorded = correction.isPresent() ? Trace.RECORDED : "";
            times.write(
                    recorded, new Correction(repair.ranks(), scratch), calls, subtotals(calls, asRead, true), summary);
            if (correction.isPresent()) {
                SortedCalls moved = calls.corrected(
                        correction.get(), location -> timelines.rank(asRead.applyAsInt(location)), scratch);
                times.write(
                        "",
                        correction.get(),
                        moved,
                        subtotals(moved, asRead, false),
                        corrected(summary, correction.get(), moved));
            }
            store.put("clocks", synchronised.clocks());

            builder.definitions().writeTo(store, !builder.habits().contains(Habit.NAMES_AS_IN_SOURCE));
            store.put("habits", builder.habits().stream().sorted().toList());
            Trace.writeStamp(store, stamp);
            store.commit(progress.between(0.25, 1));
        }
    }

    /** Writes what holds times. A trace whose clocks are corrected has it twice. */
    private final class Times {
        private final StoreWriter store;
        private final MessageWriter messages;
        private final IntColumn samples;

        Times(StoreWriter store, MessageWriter messages, IntColumn samples) {
            this.store = store;
            this.messages = messages;
            this.samples = samples;
        }

        void write(String edition, Correction correction, SortedCalls calls, SubtotalLog subtotals, Summary summary) {
            calls.writeTimes(store, edition);
            subtotals.table().writeTo(store, edition + "subtotals.");
            messages.writeTimes(store, edition, correction);
            builder.samples().writeTimes(store, edition, samples, builder.locations()::rankOf, correction);
            store.put(edition + "summary", summary);
        }
    }

    /** Of recorded times, only the locations that came with none are summed up here. */
    private SubtotalLog subtotals(SortedCalls calls, IntUnaryOperator asRead, boolean areRecorded) {
        SubtotalLog all = new SubtotalLog(scratch);
        for (int location = 0; location < builder.timelines.count(); location++) {
            int own = asRead.applyAsInt(location);
            if (!areRecorded
                    || !portion.isWhole()
                    || builder.timelines.isScattered(own)
                    || !builder.subtotals.passOn(own, all, location)) {
                all.sumUp(calls, location);
            }
        }
        return all;
    }

    /** The trace lasts from its first corrected call, message or sample to its last. */
    private Summary corrected(Summary recorded, Correction correction, SortedCalls calls) {
        LongSummaryStatistics times = Stream.of(
                        IntStream.range(0, calls.starts().size()).mapToLong(calls.starts()::get),
                        IntStream.range(0, calls.ends().size()).mapToLong(calls.ends()::get),
                        IntStream.range(0, matched.size())
                                .mapToLong(row -> correction.apply(matched.rank(row), matched.times.get(row))),
                        builder.samples().times(builder.locations()::rankOf, correction, portion))
                .map(LongStream::summaryStatistics)
                .collect(LongSummaryStatistics::new, LongSummaryStatistics::combine, LongSummaryStatistics::combine);
        return new Summary(
                recorded.provenance(),
                recorded.ranks(),
                recorded.events(),
                times.getMin(),
                times.getMax(),
                recorded.bytes(),
                recorded.damage());
    }

    private Summary summary(String format, long bytes, DamageLog damage) {
        Summary read = builder.summary();
        Provenance provenance = read.provenance();
        long first = portion.time().clamp(read.start() > read.end() ? 0 : read.start());
        return new Summary(
                new Provenance(format, provenance.producer(), provenance.timeUnit(), provenance.tracer()),
                read.ranks(),
                read.events(),
                first,
                Math.max(first, portion.time().clamp(read.end())),
                bytes,
                damage.toList().stream()
                        .filter(each -> !builder.isGrowing || !UNDECIDED.contains(each.kind()))
                        .toList());
    }
}
