package org.commglyph.jobs.show;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.display.table.Columns;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.jobs.Curve;
import org.commglyph.jobs.JobLog;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.Outcome;
import org.commglyph.jobs.Reading;
import org.commglyph.jobs.Study;
import org.commglyph.jobs.ThinkTimes;
import org.commglyph.jobs.Workload;
import org.commglyph.trace.text.Words;

/** The numbers of some studies, which have the same rules. A row begins with its log's name. */
public record Tables(List<Study> studies) {
    private static final String CORE_HOURS = "A job's core hours are its runtime times its cores.";

    private static final Listing.Column LOG = new Listing.Column("log", "Log", Unit.TEXT);
    private static final Listing.Column READING = new Listing.Column("reading", "Reading", Unit.TEXT);

    /** All jobs of a log, or those of one group. */
    private record Load(JobLog log, String name, Workload work) {
        Object ended(Outcome outcome) {
            return Unit.known(work.jobs(Outcome.UNKNOWN) == work.jobs() ? -1 : work.jobs(outcome));
        }
    }

    /** @param reading its id; empty for interarrival times */
    private record Bin(JobLog log, String reading, Curve curve, int at) {
        Object end() {
            return at + 1 < curve.bins() ? (Object) curve.start(at + 1) : (Object) Double.POSITIVE_INFINITY;
        }
    }

    private record OfReading(Study study, Reading reading, ThinkTimes times) {}

    /** Whole nanoseconds, or NaN. */
    private static Object nanos(double value) {
        return Double.isNaN(value) ? (Object) value : (Object) Math.round(value);
    }

    private static Listing workloads(String key, Supplier<Stream<Load>> loads) {
        return new Columns<>(loads)
                .add(LOG, load -> load.log.name())
                .add(key, Words.capital(key), Unit.TEXT, Load::name)
                .add(
                        "users",
                        "Users",
                        Unit.COUNT,
                        load -> Unit.known(load.log.users().isEmpty() ? -1 : load.work.users()))
                .add("jobs", "Jobs", Unit.COUNT, load -> load.work.jobs())
                .add("completed", "Completed", Unit.COUNT, load -> load.ended(Outcome.COMPLETED))
                .add("failed", "Failed", Unit.COUNT, load -> load.ended(Outcome.FAILED))
                .add("cancelled", "Cancelled", Unit.COUNT, load -> load.ended(Outcome.CANCELLED))
                .add("coreHours", "Core hours", Unit.NUMBER, load -> load.work.coreHours())
                .add("meanRuntimeNs", "Mean runtime", Unit.SPAN, load -> nanos(load.work.meanRuntime()))
                .add("meanWaitNs", "Mean wait", Unit.SPAN, load -> nanos(load.work.meanWaiting()))
                .lazily();
    }

    /** The one with most jobs first. */
    private static Stream<Load> groupsOf(Study study) {
        IntFunction<String> name =
                id -> id == Jobs.NONE ? "(none)" : study.log().groups().get(id);
        return study.groups().entrySet().stream()
                .map(each -> new Load(study.log(), name.apply(each.getKey()), each.getValue()))
                .sorted(Comparator.comparingLong(load -> -load.work.jobs()));
    }

    /** Those that have anything. */
    private static Stream<Bin> binsOf(Study study, String reading, Curve curve) {
        return IntStream.range(0, curve.bins())
                .filter(bin -> curve.count(bin) > 0)
                .mapToObj(bin -> new Bin(study.log(), reading, curve, bin));
    }

    private static Columns<Bin> withCounts(Columns<Bin> table) {
        return table.add("fromNs", "From", Unit.SPAN, bin -> bin.curve.start(bin.at))
                .add("belowNs", "Below", Unit.SPAN, Bin::end)
                .add("count", "Count", Unit.COUNT, bin -> bin.curve.count(bin.at));
    }

    static Curve curveOf(Topic topic, ThinkTimes times) {
        return topic == Topic.RESPONSE ? times.byResponse() : times.byWaiting();
    }

    public Listing values(Topic topic) {
        return switch (topic) {
            case LOGS ->
                workloads(
                        "format",
                        () -> studies.stream()
                                .map(each -> new Load(each.log(), each.log().format(), each.all())));
            case GROUPS -> workloads("group", () -> studies.stream().flatMap(Tables::groupsOf));
            case READINGS -> readings();
            case INTERARRIVAL -> interarrivals();
            case RESPONSE, WAITING -> curves(topic);
        };
    }

    private Stream<OfReading> allReadings() {
        return studies.stream()
                .flatMap(study -> study.readings().entrySet().stream()
                        .map(each -> new OfReading(study, each.getKey(), each.getValue())));
    }

    private Listing interarrivals() {
        Supplier<Stream<Bin>> bins = () -> studies.stream().flatMap(study -> binsOf(study, "", study.interarrivals()));
        return withCounts(new Columns<>(bins).add(LOG, bin -> bin.log.name()))
                .add("cumulative", "Cumulative", Unit.SHARE, bin -> bin.curve.shareUpTo(bin.at))
                .lazily();
    }

    private Listing curves(Topic topic) {
        Supplier<Stream<Bin>> bins =
                () -> allReadings().flatMap(each -> binsOf(each.study, each.reading.id(), curveOf(topic, each.times)));
        return withCounts(new Columns<>(bins).add(LOG, bin -> bin.log.name()).add(READING, Bin::reading))
                .add("meanNs", "Mean", Unit.SPAN, bin -> nanos(bin.curve.mean(bin.at)))
                .lazily();
    }

    private Listing readings() {
        return new Columns<>(this::allReadings)
                .add(LOG, row -> row.study.log().name())
                .add(READING, row -> row.reading.id())
                .add("bags", "Bags", Unit.COUNT, row -> row.times.bags())
                .add("count", "Count", Unit.COUNT, row -> row.times.count())
                .add("meanNs", "Mean", Unit.SPAN, row -> nanos(row.times.mean()))
                .add("medianNs", "Median", Unit.SPAN, row -> nanos(row.times.median()))
                .add("negative", "Negative", Unit.COUNT, row -> row.times.negative())
                .add("negativeMeanNs", "Their mean", Unit.SPAN, row -> nanos(row.times.negativeMean()))
                .add("cutOff", "Cut off", Unit.COUNT, row -> row.times.cutOff())
                .add("unknown", "Unknown", Unit.COUNT, row -> row.times.unknown())
                .add("rmseNs", "RMSE", Unit.SPAN, row -> nanos(row.study.errorOf(row.times)))
                .lazily();
    }

    /** How to read it, or why it is empty. */
    public String note(Topic topic) {
        Study first = studies.get(0);
        String selection = first.selection().describe(first.log());
        if (values(topic).rows().get().findAny().isEmpty()) {
            List<String> missing = first.log().missing().stream()
                    .filter(name -> !name.matches("cores|experiment"))
                    .toList();
            return selection
                    + (missing.isEmpty()
                            ? "There are none."
                            : "There are none, since the log has no " + String.join(", no ", missing) + ".");
        }
        return selection
                + switch (topic) {
                    case LOGS -> CORE_HOURS;
                    case GROUPS ->
                        studies.size() > 1 && first.log().isAnonymous()
                                ? CORE_HOURS + " Each log numbers its own groups, so equal numbers may be two groups."
                                : CORE_HOURS;
                    case READINGS ->
                        first.rules().describe()
                                + " Negative ones, of overlapping work, are apart. The RMSE is"
                                + " against the reading by experiment"
                                + (first.log().hasExperiments() ? "." : ", for which no column is named.");
                    case INTERARRIVAL ->
                        (first.log().users().isEmpty()
                                        ? "Between any two submissions, since no user is known. "
                                        : "Between two submissions of one user. ")
                                + studies.stream()
                                        .map(study -> Words.percent(study.quickShare()))
                                        .collect(Collectors.joining(" and "))
                                + " are within " + Words.span(first.rules().threshold()) + ".";
                    case RESPONSE, WAITING ->
                        "The mean think time after a job or a bag, without negative ones. "
                                + first.rules().describe();
                };
    }

    public Listing listing(Topic topic, int most) {
        return values(topic).inWords(topic.title, note(topic), most);
    }

    /** What the logs lack, and what was left out of them. */
    public List<String> warnings() {
        return studies.stream()
                .map(Study::log)
                .flatMap(log -> Stream.concat(log.lack().stream(), log.warnings().stream())
                        .map(warning -> log.name() + ": " + warning))
                .toList();
    }
}
