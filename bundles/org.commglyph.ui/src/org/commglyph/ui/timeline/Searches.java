package org.commglyph.ui.timeline;

import java.util.Optional;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Finder;
import org.commglyph.tmf.Monitors;
import org.commglyph.tmf.Shared;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.dialogs.FilterDialog;
import org.eclipse.core.runtime.ICoreRunnable;
import org.eclipse.core.runtime.jobs.Job;

/** Asks for the filter and for what to find, and searches in a job that can be cancelled. */
final class Searches {
    private final CommunicationView view;
    private final Exploration exploration;
    private Filter query = Filter.NONE;
    private Optional<Job> running = Optional.empty();

    Searches(CommunicationView view) {
        this.view = view;
        exploration = view.exploration();
    }

    private Optional<Filter> ask(String title, Filter start) {
        return exploration
                .ask(explorer -> FilterDialog.Names.of(explorer.trace().definitions()))
                .flatMap(names -> new FilterDialog(view.getSite().getShell(), title, start, names).ask());
    }

    void editFilter() {
        ask("Filter", exploration.filter())
                .ifPresent(filter -> exploration.change(explorer -> explorer.setFilter(filter)));
    }

    void askAndFind() {
        ask("Find", query).filter(Filter::isOn).ifPresent(chosen -> {
            query = chosen;
            find(1);
        });
    }

    void find(int direction) {
        if (!query.isOn()) {
            askAndFind();
            return;
        }
        running.ifPresent(Job::cancel);
        running = exploration.chart().flatMap(shared -> exploration.ask(explorer -> job(shared, explorer, direction)));
        running.ifPresent(Job::schedule);
    }

    private Job job(Shared<Chart> shared, Explorer explorer, int direction) {
        Filter sought = query;
        Filter filter = explorer.look().filter();
        Optional<Item> selected = explorer.item();
        long time = explorer.period().orElse(explorer.window()).from();
        String nowhere = "Nothing " + (filter.isOn() ? "that passes the filter " : "") + "has " + sought.label() + ".";
        return Job.create("Finding " + Words.printable(sought.label()), (ICoreRunnable) monitor -> {
            shared.use(chart -> new Finder(chart.run(), sought, filter, direction)
                            .next(selected, time, Monitors.cancelledBy(monitor)))
                    .ifPresent(found -> view.later(() -> exploration.navigate(
                            to -> exploration.chart().equals(Optional.of(shared)) && to.showClosely(found), nowhere)));
        });
    }
}
