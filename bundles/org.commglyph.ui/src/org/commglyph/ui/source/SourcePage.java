package org.commglyph.ui.source;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.commglyph.analysis.source.Mapping;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.dialogs.LocateDialog;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.preference.PreferencePage;
import org.eclipse.jface.viewers.ArrayContentProvider;
import org.eclipse.jface.viewers.ColumnLabelProvider;
import org.eclipse.jface.viewers.TableViewer;
import org.eclipse.jface.viewers.TableViewerColumn;
import org.eclipse.jface.window.Window;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.ui.IWorkbench;
import org.eclipse.ui.IWorkbenchPreferencePage;

/** The preference page of source folders and path mappings. */
public final class SourcePage extends PreferencePage implements IWorkbenchPreferencePage {
    private final List<String> folders = new ArrayList<>(Settings.folders());
    private final List<Mapping> mappings = new ArrayList<>(Settings.mappings());
    private final List<TableViewer> tables = new ArrayList<>();

    @Override
    public void init(@Nullable IWorkbench workbench) {
        setDescription("Where the source files are that traces name. The workspace's projects are always searched.");
    }

    @Override
    protected Control createContents(@Nullable Composite parent) {
        Composite page = Grids.panel(Objects.requireNonNull(parent), Grids.columns(2));
        TableViewer folderTable = table(page, "Source &folders, searched in this order:", folders, this::addFolder);
        column(folderTable, "Folder", 480, String::valueOf);
        TableViewer mappingTable =
                table(page, "Path &mappings; the first that gives a file decides:", mappings, this::addMapping);
        column(mappingTable, "Path in the trace", 170, each -> ((Mapping) each).recorded());
        column(mappingTable, "Path here", 220, each -> ((Mapping) each).local());
        column(
                mappingTable,
                "Trace",
                90,
                each -> ((Mapping) each).trace().isEmpty() ? "all" : ((Mapping) each).trace());
        tables.forEach(TableViewer::refresh);
        return page;
    }

    private TableViewer table(Composite page, String title, List<?> entries, Runnable add) {
        Grids.label(page, title, GridDataFactory.fillDefaults().span(2, 1));
        TableViewer table = new TableViewer(page, SWT.BORDER | SWT.MULTI | SWT.FULL_SELECTION);
        table.getTable().setHeaderVisible(true);
        Grids.fill().hint(480, 110).applyTo(table.getTable());
        table.setContentProvider(ArrayContentProvider.getInstance());
        table.setInput(entries);
        tables.add(table);
        Composite buttons = Grids.panel(page, Grids.columns(1));
        GridDataFactory.fillDefaults().applyTo(buttons);
        button(buttons, "Add...", add);
        button(
                buttons,
                "Remove",
                () -> entries.removeAll(table.getStructuredSelection().toList()));
        return table;
    }

    private void button(Composite parent, String text, Runnable change) {
        setButtonLayoutData(Grids.button(parent, text, () -> {
            change.run();
            tables.forEach(TableViewer::refresh);
        }));
    }

    private static void column(TableViewer table, String title, int width, Function<Object, String> text) {
        TableViewerColumn column = new TableViewerColumn(table, SWT.LEFT);
        column.getColumn().setText(title);
        column.getColumn().setWidth(width);
        column.setLabelProvider(ColumnLabelProvider.createTextProvider(each -> Words.printable(text.apply(each))));
    }

    private Optional<Path> locate(String title, String question, Predicate<Path> fits) {
        return new LocateDialog(getShell(), title, question, List.of(), fits).ask();
    }

    private void addFolder() {
        locate("Add Source Folder", "A folder that holds source code, at any depth:", Files::isDirectory)
                .ifPresent(folder -> folders.add(folder.toString()));
    }

    private void addMapping() {
        InputDialog recorded = new InputDialog(
                getShell(),
                "Add Path Mapping",
                "How paths begin in the trace, such as /scratch/app:",
                "",
                text -> text.isBlank() ? "" : null);
        if (recorded.open() == Window.OK) {
            locate("Add Path Mapping", "Where " + recorded.getValue() + " is on this machine:", Files::exists)
                    .ifPresent(local ->
                            mappings.add(0, new Mapping("", recorded.getValue().strip(), local.toString())));
        }
    }

    @Override
    protected void performDefaults() {
        folders.clear();
        mappings.clear();
        tables.forEach(TableViewer::refresh);
    }

    @Override
    public boolean performOk() {
        Settings.setFolders(folders);
        Settings.setMappings(mappings);
        return true;
    }
}
