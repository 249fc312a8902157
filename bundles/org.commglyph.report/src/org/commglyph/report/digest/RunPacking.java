package org.commglyph.report.digest;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Patterns;
import org.commglyph.formats.digest.Detail;
import org.commglyph.formats.digest.Digest;
import org.commglyph.formats.digest.NumberTable;
import org.commglyph.order.steps.Collectives;
import org.commglyph.order.steps.Moves;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;

/** Puts a run's steps and patterns into a digest: of single messages and calls, those that its detail has. */
record RunPacking(Run run, Detail detail, Digest digest) {
    void write() {
        writeSteps();
        writeCollectives();
        writePatterns();
    }

    private void writeColumn(String name, LongStream values) {
        NumberTable table = new NumberTable(1);
        values.forEach(table::add);
        digest.putTable(name, table);
    }

    private void writeSteps() {
        Steps steps = run.steps();
        Moves moves = steps.moves();
        digest.put("steps", steps.totals());
        NumberTable table = new NumberTable(4);
        detail.ranks()
                .forEach(rank -> IntStream.range(moves.first(rank), moves.first(rank + 1))
                        .forEach(each -> table.add(
                                rank,
                                detail.action(moves.firstAction(each)),
                                detail.action(moves.lastAction(each)),
                                steps.of(each))));
        digest.putTable("steps.operations", table);
        NumberTable messages = new NumberTable(3);
        detail.messages()
                .forEach(each -> messages.add(
                        steps.ofSend(each),
                        steps.ofReceive(each),
                        steps.traffic().path(each)));
        digest.putTable("steps.messages", messages);
        writeColumn("steps.times", IntStream.range(0, steps.count()).mapToLong(run.times()::mean));
    }

    private void writeCollectives() {
        Collectives all = run.steps().collectives();
        Map<Integer, Integer> ofAction = new TreeMap<>();
        IntStream.range(0, all.count())
                .forEach(act -> all.actions(act)
                        .filter(action -> detail.action(action) != Actions.NONE)
                        .forEach(action -> ofAction.put(action, act)));
        writeColumn("steps.collectives", ofAction.values().stream().mapToLong(act -> act));
    }

    private void writePatterns() {
        Patterns patterns = run.patterns();
        Occurrences all = patterns.occurrences();
        digest.put("patterns", patterns.all());
        digest.put("patterns.level", patterns.sources().level());
        NumberTable table = new NumberTable(11);
        NumberTable exceptions = new NumberTable(4);
        IntStream.range(0, all.count()).forEach(each -> {
            table.add(
                    all.messageCount(each),
                    all.act(each),
                    all.missing(each),
                    all.extra(each),
                    all.firstStep(each),
                    all.lastStep(each),
                    all.lowestRank(each),
                    all.highestRank(each),
                    all.start(each),
                    all.end(each),
                    all.bytes(each));
            patterns.deviations(each)
                    .forEach(own -> exceptions.add(each, own.sender(), own.receiver(), own.isMissing() ? 1 : 0));
        });
        digest.putTable("occurrences", table);
        digest.putTable("patterns.exceptions", exceptions);
        writeColumn("occurrences.ofMessage", detail.messages().mapToLong(all::of));
        writeColumn(
                "patterns.ofOccurrence",
                IntStream.range(0, all.count())
                        .mapToLong(each -> patterns.of(each).index()));
    }
}
