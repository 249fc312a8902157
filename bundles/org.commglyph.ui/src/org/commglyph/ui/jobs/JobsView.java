package org.commglyph.ui.jobs;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.commglyph.display.draw.Span;
import org.commglyph.display.table.Listing;
import org.commglyph.jobs.Selection;
import org.commglyph.jobs.Study;
import org.commglyph.jobs.Submissions;
import org.commglyph.jobs.show.Figures;
import org.commglyph.jobs.show.Tables;
import org.commglyph.jobs.show.Topic;
import org.commglyph.tmf.JobLogTrace;
import org.commglyph.trace.Window;
import org.commglyph.trace.work.Progress;
import org.commglyph.ui.active.ActiveTrace;
import org.commglyph.ui.active.SharedTime;
import org.commglyph.ui.dialogs.JobOptionsDialog;
import org.commglyph.ui.settings.Choice;
import org.commglyph.ui.widgets.Background;
import org.commglyph.ui.widgets.Exhibits;
import org.commglyph.ui.widgets.Grids;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.action.IToolBarManager;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalHandler;
import org.eclipse.tracecompass.tmf.core.signal.TmfTimestampFormatUpdateSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfWindowRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.timestamp.ITmfTimestamp;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimeRange;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;
import org.eclipse.tracecompass.tmf.ui.views.TmfView;

/**
 * The active job log's users over time, beside the think times of what is selected. An experiment's other logs share
 * the plots.
 */
public final class JobsView extends TmfView {
    public static final String ID = "org.commglyph.ui.jobs";
    private static final int LINES = 500;

    private Optional<Panel> panel = Optional.empty();

    public JobsView() {
        super(ID);
    }

    @Override
    public void createPartControl(@Nullable Composite parent) {
        super.createPartControl(parent);
        panel = Optional.of(new Panel(Objects.requireNonNull(parent)));
        later(Panel::load);
    }

    @Override
    public void setFocus() {
        panel.ifPresent(own -> own.users.canvas().setFocus());
    }

    private void later(Consumer<Panel> action) {
        ActiveTrace.later(() -> panel.filter(own -> !own.users.isDisposed()).ifPresent(action));
    }

    @TmfSignalHandler
    public void signalled(TmfSignal signal) {
        if (ActiveTrace.mayChangeWith(signal)) {
            later(Panel::load);
        }
    }

    @TmfSignalHandler
    public void windowChanged(TmfWindowRangeUpdatedSignal signal) {
        if (signal.getSource() != this) {
            later(own -> own.users.setWindow(
                    new Span(SharedTime.window().from(), SharedTime.window().to())));
        }
    }

    /** A selected point stands for all time. */
    @TmfSignalHandler
    public void selectionChanged(TmfSelectionRangeUpdatedSignal signal) {
        if (signal.getSource() != this) {
            later(own -> {
                Window time = SharedTime.selection().ordered();
                Window chosen = time.from() == time.to() ? Window.ALL : time;
                own.select(new Selection(chosen.from(), chosen.to(), own.selection.user()));
            });
        }
    }

    /** The selection is of the first log. */
    private record Question(List<Submissions> logs, Selection selection) {
        Optional<Tables> answer(Progress progress) {
            return Optional.of(new Tables(logs.stream()
                    .map(log -> Study.of(log, log == logs.get(0) ? selection : Selection.ALL, progress))
                    .toList()));
        }
    }

    /** The widgets, and what they show. */
    private final class Panel {
        private final Label status;
        private final Background<Loading, Loading.Result> loader;
        private final Background<Question, Tables> student;
        private final UsersCanvas users;
        private final Exhibits exhibits;
        private Optional<Loading> wanted = Optional.empty();
        private List<Submissions> logs = List.of();
        private Selection selection = Selection.ALL;

        Panel(Composite parent) {
            Composite content = Grids.panel(parent, Grids.columns(1).spacing(0, 2));
            Composite bar = Grids.bar(content, Grids.columns(6).extendedMargins(4, 0, 0, 0));
            status = Grids.words(bar, "", Grids.wide().align(SWT.FILL, SWT.CENTER));
            loader = new Background<>(bar, "Reading the job log", Loading::run, this::showLoaded);
            student = new Background<>(bar, "Finding think times", Question::answer, this::showTables);
            Grids.button(bar, "Options...", this::askOptions);
            SashForm halves = new SashForm(content, SWT.HORIZONTAL);
            halves.setLayoutData(new GridData(GridData.FILL_BOTH));
            users = new UsersCanvas(halves, parent, this::tellWindow, this::tellSelection);
            exhibits = new Exhibits(halves, parent, sites -> {});
            halves.setWeights(55, 45);
            IToolBarManager tools = getViewSite().getActionBars().getToolBarManager();
            ViewActions.addZoom(tools, users::showAll, factor -> users.zoom(factor, 0.5));
        }

        private void showTables(Optional<Tables> tables) {
            exhibits.show(tables.map(JobsView::exhibitsOf).orElse(List.of()));
        }

        private void say(String text) {
            status.setText(ViewActions.plain(text));
            status.getParent().getParent().layout(true, true);
        }

        private void askOptions() {
            if (!ActiveTrace.all(JobLogTrace.class).isEmpty()) {
                new JobOptionsDialog(getSite().getShell()).ask().ifPresent(answers -> {
                    answers.forEach(Choice::set);
                    wanted = Optional.empty();
                    load();
                });
            }
        }

        private void load() {
            List<JobLogTrace> traces = ActiveTrace.all(JobLogTrace.class);
            if (wanted.filter(loading -> loading.traces().equals(traces)).isEmpty()) {
                loader.reset();
                showLoaded(Optional.empty());
                try {
                    wanted = Optional.of(new Loading(traces, JobOptionsDialog.stored()))
                            .filter(any -> !traces.isEmpty());
                    say(traces.isEmpty() ? "Open a job log with File > Open Trace." : "Reading…");
                    wanted.ifPresent(loader::ask);
                } catch (IllegalArgumentException e) {
                    say(e.getMessage() + ". See Options.");
                }
            }
        }

        private void showLoaded(Optional<Loading.Result> result) {
            logs = result.map(Loading.Result::logs).orElse(List.of());
            student.reset();
            showTables(Optional.empty());
            users.show(result.flatMap(Loading.Result::graph));
            say(logs.stream()
                    .findFirst()
                    .map(first -> first.log().describe())
                    .or(() -> result.map(Loading.Result::failure))
                    .orElse("Cancelled."));
            select(Selection.ALL);
            if (!logs.isEmpty()) {
                // The one signal at which the events table forgets its rows, which may be of other options.
                broadcast(new TmfTimestampFormatUpdateSignal(JobsView.this));
            }
        }

        private void select(Selection chosen) {
            selection = chosen;
            users.select(chosen);
            if (!logs.isEmpty()) {
                student.ask(new Question(logs, chosen));
            }
        }

        private void tellSelection(Selection chosen) {
            select(chosen);
            ITmfTrace trace = TmfTraceManager.getInstance().getActiveTrace();
            if (trace != null) {
                boolean isAll = chosen.from() == Long.MIN_VALUE;
                ITmfTimestamp from = isAll ? trace.getStartTime() : TmfTimestamp.fromNanos(chosen.from());
                ITmfTimestamp to = isAll ? from : TmfTimestamp.fromNanos(chosen.to());
                broadcast(new TmfSelectionRangeUpdatedSignal(JobsView.this, from, to, trace));
            }
        }

        private void tellWindow(Span time) {
            broadcast(new TmfWindowRangeUpdatedSignal(
                    JobsView.this,
                    new TmfTimeRange(
                            TmfTimestamp.fromNanos((long) time.from()), TmfTimestamp.fromNanos((long) time.to())),
                    TmfTraceManager.getInstance().getActiveTrace()));
        }
    }

    private static List<Exhibits.Exhibit> exhibitsOf(Tables tables) {
        List<Exhibits.Exhibit> all = new ArrayList<>();
        for (Topic topic : List.of(Topic.RESPONSE, Topic.WAITING, Topic.INTERARRIVAL)) {
            all.add(Exhibits.Exhibit.of(
                    topic.title,
                    tables.note(topic),
                    (height, palette) -> new Figures(tables.studies(), palette).of(topic)));
        }
        Stream.of(Topic.values())
                .forEach(topic -> all.add(Exhibits.Exhibit.of(tables.values(topic)
                        .inWords(topic.title + (topic.hasFigure() ? ", as a table" : ""), tables.note(topic), LINES))));
        all.add(Exhibits.Exhibit.of(Listing.ofRemarks(tables.warnings())));
        return all;
    }
}
