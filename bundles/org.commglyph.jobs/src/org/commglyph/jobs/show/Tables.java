package org.commglyph.jobs.show;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.display.table.Listing;
import org.commglyph.display.table.Unit;
import org.commglyph.jobs.Curve;
import org.commglyph.jobs.JobLog;
import org.commglyph.jobs.Jobs;
import org.commglyph.jobs.Outcome;
import org.commglyph.jobs.Study;
import org.commglyph.jobs.ThinkTimes;
import org.commglyph.jobs.Workload;
import org.commglyph.trace.text.Words;

/** The numbers of some studies, which have the same rules. A row begins with its log's name. */
public record Tables(List<Study> studies) {
    private static final String CORE_HOURS = "A job's core hours are its runtime times its cores.";

    private static final Listing.Column READING = new Listing.Column("reading", "Reading", Unit.TEXT);
    private static final Listing.Column FROM = new Listing.Column("fromNs", "From", Unit.SPAN);
    private static final Listing.Column BELOW = new Listing.Column("belowNs", "Below", Unit.SPAN);
    private static final Listing.Column COUNT = new Listing.Column("count", "Count", Unit.COUNT);
    private static final Listing.Column MEAN = new Listing.Column("meanNs", "Mean", Unit.SPAN);
    private static final List<Listing.Column> WORKLOAD = List.of(
            new Listing.Column("users", "Users", Unit.COUNT),
            new Listing.Column("jobs", "Jobs", Unit.COUNT),
            new Listing.Column("completed", "Completed", Unit.COUNT),
            new Listing.Column("failed", "Failed", Unit.COUNT),
            new Listing.Column("cancelled", "Cancelled", Unit.COUNT),
            new Listing.Column("coreHours", "Core hours", Unit.NUMBER),
            new Listing.Column("meanRuntimeNs", "Mean runtime", Unit.SPAN),
            new Listing.Column("meanWaitNs", "Mean wait", Unit.SPAN));

    private Listing table(Stream<Listing.Column> columns, Function<Study, Stream<Stream<Object>>> rows) {
        return new Listing(
                Stream.concat(Stream.of(new Listing.Column("log", "Log", Unit.TEXT)), columns)
                        .toList(),
                () -> studies.stream()
                        .flatMap(study -> rows.apply(study)
                                .map(cells -> new Listing.Row(
                                        Stream.concat(Stream.of(study.log().name()), cells)
                                                .toList()))));
    }

    /** Whole nanoseconds, or NaN. */
    private static Object nanos(double value) {
        return Double.isNaN(value) ? (Object) value : (Object) Math.round(value);
    }

    private static Stream<Object> cellsOf(String name, Workload load, JobLog log) {
        Function<Outcome, Object> ended =
                outcome -> Unit.known(load.jobs(Outcome.UNKNOWN) == load.jobs() ? -1 : load.jobs(outcome));
        return Stream.of(
                name,
                Unit.known(log.users().isEmpty() ? -1 : load.users()),
                load.jobs(),
                ended.apply(Outcome.COMPLETED),
                ended.apply(Outcome.FAILED),
                ended.apply(Outcome.CANCELLED),
                load.coreHours(),
                nanos(load.meanRuntime()),
                nanos(load.meanWaiting()));
    }

    /** A row for each bin that has anything. */
    private static Stream<Stream<Object>> binsOf(Curve curve, IntFunction<Object> value) {
        return IntStream.range(0, curve.bins())
                .filter(bin -> curve.count(bin) > 0)
                .mapToObj(bin -> Stream.of(
                        curve.start(bin),
                        bin + 1 < curve.bins() ? (Object) curve.start(bin + 1) : (Object) Double.POSITIVE_INFINITY,
                        curve.count(bin),
                        value.apply(bin)));
    }

    static Curve curveOf(Topic topic, ThinkTimes times) {
        return topic == Topic.RESPONSE ? times.byResponse() : times.byWaiting();
    }

    public Listing values(Topic topic) {
        return switch (topic) {
            case LOGS ->
                table(
                        Stream.concat(Stream.of(new Listing.Column("format", "Format", Unit.TEXT)), WORKLOAD.stream()),
                        study -> Stream.of(cellsOf(study.log().format(), study.all(), study.log())));
            case GROUPS ->
                table(
                        Stream.concat(Stream.of(new Listing.Column("group", "Group", Unit.TEXT)), WORKLOAD.stream()),
                        study -> study.groups().entrySet().stream()
                                .sorted(Comparator.comparingLong(
                                        each -> -each.getValue().jobs()))
                                .map(each -> cellsOf(
                                        each.getKey() == Jobs.NONE
                                                ? "(none)"
                                                : study.log().groups().get(each.getKey()),
                                        each.getValue(),
                                        study.log())));
            case READINGS -> readings();
            case INTERARRIVAL ->
                table(
                        Stream.of(FROM, BELOW, COUNT, new Listing.Column("cumulative", "Cumulative", Unit.SHARE)),
                        study -> binsOf(study.interarrivals(), study.interarrivals()::shareUpTo));
            case RESPONSE, WAITING ->
                table(
                        Stream.of(READING, FROM, BELOW, COUNT, MEAN),
                        study -> study.readings().entrySet().stream().flatMap(each -> {
                            Curve curve = curveOf(topic, each.getValue());
                            return binsOf(curve, bin -> nanos(curve.mean(bin)))
                                    .map(cells -> Stream.concat(
                                            Stream.of(each.getKey().id()), cells));
                        }));
        };
    }

    private Listing readings() {
        return table(
                Stream.of(
                        READING,
                        new Listing.Column("bags", "Bags", Unit.COUNT),
                        COUNT,
                        MEAN,
                        new Listing.Column("medianNs", "Median", Unit.SPAN),
                        new Listing.Column("negative", "Negative", Unit.COUNT),
                        new Listing.Column("negativeMeanNs", "Their mean", Unit.SPAN),
                        new Listing.Column("cutOff", "Cut off", Unit.COUNT),
                        new Listing.Column("unknown", "Unknown", Unit.COUNT),
                        new Listing.Column("rmseNs", "RMSE", Unit.SPAN)),
                study -> study.readings().entrySet().stream().map(each -> {
                    ThinkTimes times = each.getValue();
                    return Stream.of(
                            each.getKey().id(),
                            times.bags(),
                            times.count(),
                            nanos(times.mean()),
                            nanos(times.median()),
                            times.negative(),
                            nanos(times.negativeMean()),
                            times.cutOff(),
                            times.unknown(),
                            nanos(study.errorOf(times)));
                }));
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
