package org.commglyph.ui.dialogs;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.commglyph.jobs.Rules;
import org.commglyph.jobs.read.Hints;
import org.commglyph.ui.settings.Choice;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;

/** Asks how the active job log is read and studied. The answers are kept with the log. */
public final class JobOptionsDialog extends FormDialog<Map<Choice, String>> {
    /** What the answers say. */
    public record Options(Hints hints, Rules rules) {}

    private record Field(Choice choice, String label, String example) {}

    private static final Choice ANONYMISE = new Choice("anonymise", "false");

    private static final Choice THRESHOLD = new Choice("threshold", "");
    private static final Choice CUTOFF = new Choice("cutoff", "");
    private static final Choice BIN_WIDTH = new Choice("binWidth", "");
    private static final Choice EXPERIMENT = new Choice("experiment", "");
    private static final Choice WHOLE = new Choice("wholeExperiments", "false");
    private static final Choice COLUMNS = new Choice("columns", "");
    private static final Choice DATES = new Choice("dates", "");
    private static final Choice YEAR = new Choice("year", "");
    private static final Choice ZONE = new Choice("zone", "");
    private static final List<Field> FIELDS = List.of(
            new Field(THRESHOLD, "&Threshold of a bag:", "60s"),
            new Field(CUTOFF, "&Cut-off of think times:", "none, or such as 8h"),
            new Field(BIN_WIDTH, "&Bin width:", "growing, or such as 1h"),
            new Field(EXPERIMENT, "Column of the &experiment:", "none, or such as JobName"),
            new Field(COLUMNS, "Other c&olumns:", "such as user=Owner, group=Field"),
            new Field(DATES, "&Dates:", "dmy, mdy, seconds or serial"),
            new Field(YEAR, "&Year, if dates have none:", "such as 2024"),
            new Field(ZONE, "Time &zone:", "the log's, or such as Europe/Paris"));

    private final Map<Choice, Supplier<String>> answers = new HashMap<>();

    public JobOptionsDialog(Shell parent) {
        super(parent, "Job Log Options");
    }

    /**
     * Those of the active log or experiment. Names that one log hides stay hidden in its experiments.
     *
     * @throws IllegalArgumentException with what to tell the user
     */
    public static Options stored() {
        return parse(JobOptionsDialog::valueOf);
    }

    private static String valueOf(Choice choice) {
        return choice == ANONYMISE ? Boolean.toString(choice.holdsForAny()) : choice.get();
    }

    private static Options parse(Function<Choice, String> answer) {
        List<String> columns = Stream.concat(
                        Stream.of(answer.apply(COLUMNS).split(",")),
                        Stream.of(answer.apply(EXPERIMENT))
                                .filter(name -> !name.isBlank())
                                .map(name -> "experiment=" + name))
                .filter(entry -> !entry.isBlank())
                .toList();
        return new Options(
                Hints.parse(
                        columns,
                        answer.apply(DATES),
                        answer.apply(YEAR).strip(),
                        answer.apply(ZONE),
                        Boolean.parseBoolean(answer.apply(ANONYMISE))),
                Rules.parse(
                        answer.apply(THRESHOLD),
                        !Boolean.parseBoolean(answer.apply(WHOLE)),
                        answer.apply(CUTOFF),
                        answer.apply(BIN_WIDTH)));
    }

    @Override
    void addFields(Composite form) {
        FIELDS.forEach(
                each -> answers.put(each.choice, field(form, each.label, each.choice.get(), each.example)::getText));
        addCheck(form, WHOLE, "An experiment is one bag, &whatever its gaps");
        addCheck(form, ANONYMISE, "Replace the &names of users and groups");
    }

    private void addCheck(Composite form, Choice choice, String label) {
        Button box = checkBox(form, label, Boolean.parseBoolean(valueOf(choice)));
        across().applyTo(box);
        answers.put(choice, () -> Boolean.toString(box.getSelection()));
    }

    @Override
    Map<Choice, String> read() {
        Map<Choice, String> texts = new HashMap<>();
        answers.forEach((choice, text) -> texts.put(choice, text.get()));
        parse(choice -> texts.getOrDefault(choice, ""));
        return texts;
    }
}
