package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.stream.Stream;
import org.commglyph.ui.findings.FindingsView;
import org.commglyph.ui.patterns.PatternsView;
import org.commglyph.ui.settings.Settings;
import org.eclipse.jface.action.ActionContributionItem;
import org.eclipse.jface.action.IAction;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.tracecompass.tmf.core.signal.TmfSelectionRangeUpdatedSignal;
import org.eclipse.tracecompass.tmf.core.signal.TmfSignalManager;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfTrace;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FindingsTest extends InWorkbench {
    @AfterEach
    void showPatternsAgain() throws PartInitException {
        // The view keeps the chosen table from trace to trace.
        page().showView(FindingsView.ID);
        visible(Combo.class).forEach(selector -> selector.select(0));
        page().showView(PatternsView.ID);
    }

    /** Chooses one of the view's tables. */
    private static Table listing(String title) throws PartInitException {
        page().showView(FindingsView.ID);
        until("the view shows", () -> visible(Combo.class).anyMatch(combo -> combo.indexOf(title) >= 0));
        Combo selector = visible(Combo.class).findFirst().orElseThrow();
        selector.select(selector.indexOf(title));
        selector.notifyListeners(SWT.Selection, new Event());
        return (Table) descendants(selector.getParent())
                .filter(Table.class::isInstance)
                .findFirst()
                .orElseThrow();
    }

    /** The share of the first account, in the table beside that of the findings. */
    private static String computing() {
        return visible(Table.class)
                .filter(table ->
                        table.getItemCount() > 0 && table.getColumn(0).getText().equals("Account"))
                .map(table ->
                        table.getItem(0).getText(0) + " " + table.getItem(0).getText(2))
                .findFirst()
                .orElse("");
    }

    @Test
    void aFindingLeadsToItsPlaceAndItsLineAndAWaitToItsCause() throws PartInitException {
        Settings.setFolders(List.of(ROOT.resolve("examples").toString()));
        open(fixture("straggler-ring-smpi-16.paje.gz"));
        assertTrue(cell(row("Ring +1"), "Waiting").endsWith(" ms"));
        Widgets.choose("Colour By", "Lateness");
        key('p');
        assertTrue(
                texts(picture().shapes()).containsAll(List.of("critical path", "lateness: 0 ns", "20.0 ms")),
                texts(picture().shapes()).toString());

        Table findings = listing("Findings");
        assertTrue(findings.getItem(0).getText(1).startsWith("Rank 5 starts a 20.0 ms delay in iteration 3"));
        findings.select(0);
        findings.notifyListeners(SWT.Selection, new Event());
        assertEquals(List.of("5", "20.0 ms"), List.of(property("Rank"), property("Differential")));
        assertTrue(Stream.of(findings.getParent().getChildren())
                .anyMatch(each -> each instanceof Label label
                        && label.isVisible()
                        && label.getText().equals(findings.getItem(0).getText(1))));
        findings.notifyListeners(SWT.DefaultSelection, new Event());
        assertEquals("straggler.c:21 MPI_Send", selectedSource());
        screenshot("findings");

        click(8.8, 6.5, 1);
        assertEquals("rank 5, MPI_Send", property("Waits for"));
        key('c');
        assertEquals(List.of("5", "7"), List.of(property("Rank"), property("Step")));
        // The delay moves on by one rank in each iteration of two steps.
        click(14.8, 9.5, 1);
        "cccc".chars().forEach(InWorkbench::key);
        assertEquals(List.of("5", "7"), List.of(property("Rank"), property("Step")));
    }

    @Test
    void theAccountsAndEfficienciesFollowTheSelectedTime() throws PartInitException {
        ITmfTrace trace = open(fixture("straggler-ring-smpi-16.paje.gz"));
        Table factors = listing("Efficiency");
        // All work 10 ms, and rank 5 works 30: (15 * 10 + 30) / 16 / 30.
        until("the whole run shows", () -> factors.getItem(1).getText(1).matches("3[78]%"));
        assertTrue(computing().matches("Computing 3\\d%"), computing());
        TmfSignalManager.dispatchSignal(new TmfSelectionRangeUpdatedSignal(
                this, TmfTimestamp.fromMillis(1), TmfTimestamp.fromMillis(3), trace));
        until(
                "the window shows",
                () -> factors.getItem(1).getText(1).equals("100%") && shows("From 0.001000000 s to 0.003000000 s"));
        assertEquals("Computing 100%", computing());
    }

    @Test
    void theCorrectionOfClocksIsStatedAndTurnedOff() throws PartInitException {
        open(fixture("requests-eztrace-13.tar.xz"));
        listing("Waiting by kind");
        assertTrue(shows("clocks were corrected"));
        screenshot("waiting");
        IAction correction = ((ActionContributionItem) page().findView(FindingsView.ID)
                        .getViewSite()
                        .getActionBars()
                        .getMenuManager()
                        .getItems()[0])
                .getAction();
        correction.setChecked(false);
        correction.run();
        until("the view says so", () -> shows("were not corrected"));
    }
}
