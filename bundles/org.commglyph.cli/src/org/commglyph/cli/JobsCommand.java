package org.commglyph.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.display.table.Listing;
import org.commglyph.formats.TraceNames;
import org.commglyph.formats.io.Output;
import org.commglyph.jobs.Reading;
import org.commglyph.jobs.Rules;
import org.commglyph.jobs.Selection;
import org.commglyph.jobs.Study;
import org.commglyph.jobs.Submissions;
import org.commglyph.jobs.ThinkTimes;
import org.commglyph.jobs.read.Hints;
import org.commglyph.jobs.read.LogSource;
import org.commglyph.jobs.show.Figures;
import org.commglyph.jobs.show.JobsReport;
import org.commglyph.jobs.show.Tables;
import org.commglyph.jobs.show.Topic;
import org.commglyph.trace.text.Json;
import org.commglyph.trace.work.Progress;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "jobs",
        description = "Shows how users submit work to a cluster: think times and bags of tasks in job logs.")
final class JobsCommand extends Subcommand {
    @Parameters(
            paramLabel = "LOG",
            arity = "1..*",
            description = "SWF, a CSV, or sacct's or condor_history's text or JSON; also compressed, or a folder.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--show",
            paramLabel = "TOPIC",
            description = "Only logs, readings, interarrival, response, waiting or groups.")
    private Optional<Topic> topic = Optional.empty();

    @Option(
            names = "--threshold",
            paramLabel = "TIME",
            description = "The longest gap between a bag's submissions; 60s by default.")
    private String threshold = "";

    @Option(
            names = "--cutoff",
            paramLabel = "TIME",
            description = "Leave out longer think times, such as 8h; by default none.")
    private String cutoff = "";

    @Option(names = "--bin-width", paramLabel = "TIME", description = "Use even bins, such as 1h.")
    private String binWidth = "";

    @Option(
            names = "--experiment",
            paramLabel = "COLUMN",
            description = "The column that tells a user's experiments apart.")
    private Optional<String> experiment = Optional.empty();

    @Option(names = "--whole-experiments", description = "Make each experiment one bag, whatever its gaps.")
    private boolean keepsExperiments;

    @Option(
            names = "--column",
            paramLabel = "WHAT=COLUMN",
            description = "Name or number the column of user, submit, start, end, group, cores... May be repeated.")
    private List<String> columns = new ArrayList<>();

    @Option(
            names = "--dates",
            paramLabel = "SPELLING",
            description = "dmy, mdy, seconds or serial, where the log leaves that open.")
    private String dates = "";

    @Option(names = "--year", paramLabel = "YEAR", description = "That of the first date, where dates have none.")
    private String year = "";

    @Option(
            names = "--zone",
            paramLabel = "ZONE",
            description = "That of the dates, such as Europe/Paris, so that summer time counts.")
    private String zone = "";

    @Option(
            names = {"--anonymise", "--anonymize"},
            description = "Replace the names of users and groups by numbers.")
    private boolean isAnonymous;

    @Option(names = "--top", paramLabel = "N", description = "The lines of each table; 60 by default.")
    private int top = 60;

    @Mixin
    private FormOptions form = new FormOptions();

    @Mixin
    private PictureOptions picture = new PictureOptions();

    private boolean writesPage() {
        return form.output
                .filter(file -> file.toString().matches("(?i).*\\.html?"))
                .isPresent();
    }

    private void check() throws IOException {
        form.check(this);
        checkTop(top);
        if (form.output.isPresent() && !writesPage()) {
            if (ImageFormat.of(form.output.get()).isEmpty()
                    || !topic.orElse(Topic.RESPONSE).hasFigure()) {
                throw misuse(
                        "--output must end in .html, or in .png, .svg or .pdf for interarrival, response or waiting");
            }
            picture.checkSize(this);
        }
        for (Path path : form.output.isPresent() ? paths : List.<Path>of()) {
            Output.check(form.output.get(), new LogSource(path).files());
        }
    }

    @Override
    void run() throws IOException {
        check();
        Rules rules = checked(() -> Rules.parse(threshold, !keepsExperiments, cutoff, binWidth));
        Hints hints = checked(() -> Hints.parse(
                Stream.concat(columns.stream(), experiment.stream().map(name -> "experiment=" + name))
                        .toList(),
                dates,
                year,
                zone,
                isAnonymous));
        List<Submissions> logs = new ArrayList<>();
        for (String name : TraceNames.namesOf(paths)) {
            logs.add(withProgress(bar -> new Submissions(
                    new LogSource(paths.get(logs.size())).read(name, hints, bar.between(0, 0.8)),
                    rules,
                    bar.between(0.8, 1))));
        }
        Tables tables = new Tables(logs.stream()
                .map(log -> Study.of(log, Selection.ALL, Progress.NONE))
                .toList());
        tables.warnings().forEach(this::warn);
        if (writesPage()) {
            Output.replace(form.output.orElseThrow(), new JobsReport(logs, tables.studies())::write);
        } else if (form.output.isPresent()) {
            Topic drawn = topic.orElse(Topic.RESPONSE);
            picture.write(
                    drawn.title,
                    tables.note(drawn),
                    new Figures(tables.studies(), picture.palette()).of(drawn),
                    form.output.get());
        } else if (form.isJson) {
            CommonJson.print(toJson(tables), out());
        } else if (form.isCsv) {
            say(rules.describe());
            TextTable.printCsv(tables.values(topic.orElse(Topic.READINGS)), out());
        } else {
            Stream.of(Topic.values())
                    .filter(each -> topic.orElse(each) == each)
                    .forEach(each -> TextTable.print(tables.listing(each, top), out()));
        }
    }

    /** The first fields are of the first log, and the lists of all. */
    private static Json.Fields toJson(Tables tables) {
        Study first = tables.studies().get(0);
        Json.Fields json = Json.object()
                .add("format", first.log().format())
                .add("jobs", first.all().jobs())
                .add("users", first.all().users())
                .add("bags", first.reading(Reading.USER).map(ThinkTimes::bags))
                .add("thinkTime", first.readings().isEmpty() ? Json.NULL : firstOf(tables.values(Topic.READINGS)))
                .add("missing", first.log().missing())
                .add("thresholdNs", first.rules().threshold())
                .add("wholeExperiments", !first.rules().splitsExperiments())
                .add("cutoffNs", Json.known(first.rules().cutoff().orElse(-1)));
        Stream.of(Topic.values()).forEach(each -> json.add(each.id(), CommonJson.of(tables.values(each))));
        json.add("warnings", tables.warnings());
        return json;
    }

    private static Json firstOf(Listing values) {
        return CommonJson.of(values, values.rows().get().findFirst().orElseThrow());
    }
}
