package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.commglyph.tmf.Stage;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.jface.wizard.WizardDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.tracecompass.tmf.core.project.model.ITmfPropertiesProvider;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfOpenTraceHelper;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfProjectRegistry;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceElement;
import org.eclipse.tracecompass.tmf.ui.project.model.TmfTraceFolder;
import org.eclipse.ui.IWorkbenchWizard;
import org.eclipse.ui.PlatformUI;
import org.junit.jupiter.api.Test;

class ImportTest extends InWorkbench {
    /** OTF2, Paraver, Projections' logs and summaries, and OTF 1. */
    private static final String[] OF_SEVERAL_FILES = {
        "patterns-subcomm-scorep-16",
        "patterns-nonblocking-extrae-16",
        "ringshift-projections-8",
        "ringshift-summary-8",
        "handwritten-otf1"
    };

    /** Imports everything through Trace Compass's wizard, into a new project. */
    private static List<TmfTraceElement> importAll(Path source, boolean links) throws CoreException {
        TmfTraceFolder folder = TmfProjectRegistry.getProject(
                        TmfProjectRegistry.createProject(source.getFileName().toString(), null, null), true)
                .getTracesFolder();
        IWorkbenchWizard wizard = PlatformUI.getWorkbench()
                .getImportWizardRegistry()
                .findWizard("org.eclipse.linuxtools.tmf.ui.trace.import.wizard")
                .createWizard();
        wizard.init(PlatformUI.getWorkbench(), new StructuredSelection(folder));
        WizardDialog dialog = new WizardDialog(page().getWorkbenchWindow().getShell(), wizard);
        Widgets.answer("Trace Import", dialog::open, shell -> {
            boolean isFolder = Files.isDirectory(source);
            Widgets.button(shell, "Select root directory:").setSelection(isFolder);
            Widgets.button(shell, "Select archive file:").setSelection(!isFolder);
            Widgets.button(shell, isFolder ? "Select root directory:" : "Select archive file:")
                    .notifyListeners(SWT.Selection, new Event());
            Combo field = (Combo) descendants(shell)
                    .filter(each -> each instanceof Combo && each.isEnabled())
                    .findFirst()
                    .orElseThrow();
            field.setText(source.toString());
            field.notifyListeners(SWT.FocusOut, new Event());
            Tree files = (Tree) descendants(shell)
                    .filter(Tree.class::isInstance)
                    .findFirst()
                    .orElseThrow();
            Event tick = new Event();
            tick.item = files.getItem(0);
            tick.detail = SWT.CHECK;
            files.getItem(0).setChecked(true);
            files.notifyListeners(SWT.Selection, tick);
            Widgets.button(shell, "Create links in workspace").setSelection(links);
        });
        folder.getProject().refresh();
        return folder.getTraces();
    }

    /** Opens each. A lone file would fail, or have damage. */
    private static List<String> formatsOf(List<TmfTraceElement> traces) {
        List<String> formats = new ArrayList<>();
        for (TmfTraceElement element : traces) {
            TmfOpenTraceHelper.openFromElement(element);
            until(
                    element.getName() + " is read",
                    () -> element.getTrace() != null
                            && analysis(element.getTrace()).delayStage() instanceof Stage.Ready);
            Map<String, String> properties = ((ITmfPropertiesProvider) element.getTrace()).getProperties();
            assertTrue(!properties.getOrDefault("Damage", "").contains(".pcf"), properties.toString());
            formats.add(properties.get("Format") + " " + properties.get("Processes"));
        }
        return formats.stream().sorted().toList();
    }

    @Test
    void aFolderMakesOneTraceOfEachRunWhetherLinkedOrCopied() throws Exception {
        for (boolean links : List.of(true, false)) {
            assertEquals(
                    List.of("otf1 2", "otf2 16", "paraver 16", "projections 8", "projections 8"),
                    formatsOf(importAll(Unpacked.of(OF_SEVERAL_FILES), links)));
        }
    }

    @Test
    void anArchiveThatTheWizardUnpacksMakesOneTrace() throws Exception {
        Path zip = OUT.resolve("run.zip");
        Path files = Unpacked.of("patterns-subcomm-scorep-16");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip));
                Stream<Path> all = Files.walk(files)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                out.putNextEntry(new ZipEntry(files.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
        assertEquals(List.of("otf2 16"), formatsOf(importAll(zip, false)));
    }
}
