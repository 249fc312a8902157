package org.commglyph.cli;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.display.draw.Span;
import org.commglyph.display.figure.FigureLayout;
import org.commglyph.formats.TraceSource;
import org.commglyph.report.plot.Plot;
import org.commglyph.report.plot.Question;
import org.commglyph.report.plot.Statistic;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "profile",
        description = "Prints or draws a statistic: functions, time and usage profiles, histograms, the"
                + " matrix, the process grid, outliers, counters.")
final class ProfileCommand extends FollowingCommand {
    /** The most that --bins takes: enough for a bin for each rank, and for more stretches of time than any pixels. */
    private static final int MOST_RANK_BINS = 1 << 21;

    private static final int MOST_TIME_BINS = 10_000;
    /** Each function is a measure of the outliers, so an error lists only so many. */
    private static final int MOST_MEASURES = 100;

    /** What messages are told apart by. */
    enum Split {
        PATTERN,
        FUNCTION
    }

    @Option(
            names = "--show",
            paramLabel = "STATISTIC",
            description = "functions (the default), tree, time, utilisation (the default with --follow),"
                    + " usage, durations, sizes, traffic, matrix, grid, outliers, counter or scatter.")
    private Optional<Statistic> shown = Optional.empty();

    @Option(
            names = "--measure",
            paramLabel = "NAME",
            description = "What it shows, such as bytes or a counter; a wrong name lists the right ones.")
    private Optional<String> measure = Optional.empty();

    @Option(
            names = "--by",
            paramLabel = "SPLIT",
            description = "For sizes and traffic: pattern (the default) or function.")
    private Split split = Split.PATTERN;

    @Mixin
    private FilterOptions filter = new FilterOptions();

    @Option(names = "--senders", paramLabel = "FROM:TO", description = "The matrix's rows.")
    private Numbers senders = Numbers.ALL;

    @Option(names = "--receivers", paramLabel = "FROM:TO", description = "The matrix's columns.")
    private Numbers receivers = Numbers.ALL;

    @Option(names = "--bins", paramLabel = "N", description = "At most so many stretches of time, or groups of ranks.")
    private Optional<Integer> bins = Optional.empty();

    @Option(names = "--top", paramLabel = "N", description = "The lines of the table; 200 by default.")
    private int top = 200;

    @Mixin
    private FormOptions form = new FormOptions();

    @Mixin
    private PictureOptions picture = new PictureOptions();

    @Override
    RunOptions.Rows usualRows() {
        return RunOptions.Rows.PROCESSORS;
    }

    private Statistic statistic() {
        return shown.orElse(follows() ? Statistic.UTILISATION : Statistic.FUNCTIONS);
    }

    @Override
    void check(TraceSource source) throws IOException {
        form.check(this);

        int most = statistic().isOverRanks() ? MOST_RANK_BINS : MOST_TIME_BINS;
        checkTop(top);
        if (bins.filter(count -> count < 2 || count > most).isPresent()) {
            throw misuse("--bins must be from 2 to " + most);
        }

        picture.checkSize(this);
        if (form.output.isPresent()) {
            picture.check(form.output.get(), this);
            source.checkOutput(form.output.get());
        }
    }

    private Question question(Trace trace) {
        Statistic statistic = statistic();
        Question usual = Question.of(statistic, trace, picture.width(), picture.height() - FigureLayout.HEADING);
        String chosen = measure.map(wanted -> measureNamed(wanted, trace)).orElse(usual.measure());
        int count = form.output.isPresent()
                ? usual.bins()
                : form.isJson || form.isCsv
                        ? statistic.isOverRanks() ? 1 << 16 : 100
                        : statistic.isOverRanks() ? 16 : 10;
        return usual.with(chosen, split == Split.PATTERN, picture.palette())
                .with(bins.orElse(count), spanOf(senders, trace, "--senders"), spanOf(receivers, trace, "--receivers"));
    }

    private String measureNamed(String wanted, Trace trace) {
        List<String> offered = statistic().measures(trace);
        UnaryOperator<String> spelt = name -> name.matches("\\w+ (sent|received)") ? name.replace(' ', '-') : name;
        for (String each : offered) {
            if (List.of(each, spelt.apply(each), each.replaceFirst(" \\[.*]", ""))
                    .contains(wanted)) {
                return each;
            }
        }
        String names = offered.stream().limit(MOST_MEASURES).map(spelt).collect(Collectors.joining(", "));
        throw misuse(
                offered.isEmpty()
                        ? "--measure does not apply: " + statistic().id() + " has none in this trace"
                        : "--measure takes " + Words.printable(names));
    }

    private static Span spanOf(Numbers ranks, Trace trace, String option) {
        if (ranks.isAll()) {
            return new Span(0, trace.ranks());
        }
        Numbers.Range range = ranks.requireWithin(trace.ranks(), option);
        return new Span(range.first(), range.end());
    }

    @Override
    void run(Run run) throws IOException {
        Question question = checked(() -> question(run.trace()));
        check(() -> part.timeIn(run.trace().summary().window()));
        Optional<Delays> delays = question.needsDelays() ? delaysUnlessStored(run) : Optional.empty();
        if (run.trace().abridgement().isPresent() && bins.isPresent()) {
            warn("a digest keeps its statistics of the whole run in bins of its own, whatever --bins says");
        }
        Optional<RunPart> chosen = part.needsStructure() ? partOf(run) : Optional.empty();
        write(question, withProgress(bar -> question.answer(scopeOf(run, chosen, bar), delays)));
    }

    private Scope scopeOf(Run run, Optional<RunPart> chosen, Progress progress) {
        if (chosen.isPresent()) {
            return Scope.ofPart(run, chosen.get(), filter.filter(), progress);
        }
        if (part.steps().isAll()) {
            return new Scope(run, part.time(), filter.filter(), progress);
        }
        Numbers.Range steps = checked(() -> part.stepsIn(run));
        return Scope.ofSteps(run, (int) steps.first(), steps.end(), filter.filter(), progress);
    }

    private void write(Question question, Plot plot) throws IOException {
        if (plot.figure().isEmpty() && (form.isCsv || form.output.isPresent())) {
            warn(plot.note());
        }
        if (form.output.isPresent()) {
            picture.write(
                    question.title() + ". " + plot.describeScope(), plot.note(), plot.figure(), form.output.get());
        } else if (form.isJson) {
            print(toJson(question, plot), plot.scope().trace());
        } else if (form.isCsv) {
            TextTable.printCsv(plot.values(), out());
        } else {
            TextTable.print(plot.listing(question.title(), top), out());
            if (follows() && shown.isEmpty()) {
                PatternsCommand.printTable(ListedPatterns.of(plot.scope().run()), out());
                out().println();
            }
        }
    }

    private static Json.Fields toJson(Question question, Plot plot) {
        Scope scope = plot.scope();
        Json.Fields json = Json.object()
                .add("statistic", question.statistic().id())
                .add("measure", Json.known(question.measure()))
                .add("fromNs", scope.from())
                .add("toNs", scope.to())
                .add("filter", Json.known(scope.filter().label()))
                .add("note", Json.known(plot.note()))
                .add(question.statistic().id(), CommonJson.of(plot.values()));
        return CommonJson.withRows(json, scope.trace())
                .add("damage", CommonJson.ofDamage(scope.run().damage()));
    }
}
