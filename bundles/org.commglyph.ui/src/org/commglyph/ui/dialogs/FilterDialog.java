package org.commglyph.ui.dialogs;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.text.Numbers;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.widgets.Grids;
import org.eclipse.jface.bindings.keys.KeyStroke;
import org.eclipse.jface.fieldassist.ContentProposal;
import org.eclipse.jface.fieldassist.ContentProposalAdapter;
import org.eclipse.jface.fieldassist.ControlDecoration;
import org.eclipse.jface.fieldassist.FieldDecorationRegistry;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.fieldassist.TextContentAdapter;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks which ranks, calls and messages to show or to find. */
public final class FilterDialog extends FormDialog<Filter> {
    /** The names in a trace, which the fields propose. */
    public record Names(List<String> functions, List<String> communicators) {
        public static Names of(Definitions definitions) {
            return new Names(
                    IntStream.range(1, definitions.functionCount())
                            .mapToObj(id -> definitions.function(id).name())
                            .distinct()
                            .sorted()
                            .toList(),
                    IntStream.range(1, definitions.communicatorCount())
                            .mapToObj(definitions::labelOfCommunicator)
                            .toList());
        }
    }

    /** A longer list is slow to open, and typing narrows it. */
    private static final int MOST_PROPOSALS = 200;

    private final Filter start;
    private final Names names;

    private final Map<FunctionGroup, Button> groups = new EnumMap<>(FunctionGroup.class);

    public FilterDialog(Shell parent, String title, Filter start, Names names) {
        super(parent, title);
        this.start = start;
        this.names = names;
    }

    @Override
    void addFields(Composite form) {
        explain(
                form,
                "All that you fill in must hold. Commas separate alternatives; in names, * is any"
                        + " text and ! excludes.");

        proposing(field(form, "&Functions:", start.functions().text(), "Isend, halo*, !pack"), names.functions);
        Grids.label(form, "&Groups:", GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING));
        Composite boxes = Grids.panel(form, Grids.columns(2).spacing(16, 2));
        for (FunctionGroup group : FunctionGroup.values()) {
            groups.put(group, checkBox(boxes, group.label(), start.groups().contains(group)));
        }
        field(form, "&Ranks:", start.ranks().text(), "0-15, 32, 64-/2");
        String example = names.communicators.isEmpty() ? "the trace names none" : "*WORLD, #3";
        proposing(field(form, "Co&mmunicators:", start.communicators().text(), example), names.communicators);
        field(form, "&Tags:", start.tags().text(), "1, 10-19");
        field(form, "Message si&zes:", start.sizes().text(), "1kB-4MiB");
    }

    /** Ctrl+Space lists the names that hold the entry that is being typed. */
    private static void proposing(Text field, List<String> known) {
        ContentProposalAdapter adapter = new ContentProposalAdapter(
                field,
                new TextContentAdapter(),
                (text, caret) -> {
                    String before = text.substring(0, text.lastIndexOf(',') + 1);
                    String typed = text.substring(before.length()).strip().toLowerCase(Locale.ROOT);
                    return known.stream()
                            .filter(name -> name.toLowerCase(Locale.ROOT).contains(typed))
                            .limit(MOST_PROPOSALS)
                            .map(name -> new ContentProposal(
                                    before + Wildcards.of(name).text(), Words.printable(name), null))
                            .toArray(IContentProposal[]::new);
                },
                KeyStroke.getInstance(SWT.MOD1, ' '),
                null);
        adapter.setProposalAcceptanceStyle(ContentProposalAdapter.PROPOSAL_REPLACE);
        ControlDecoration hint = new ControlDecoration(field, SWT.LEFT | SWT.TOP);
        hint.setImage(FieldDecorationRegistry.getDefault()
                .getFieldDecoration(FieldDecorationRegistry.DEC_CONTENT_PROPOSAL)
                .getImage());
        hint.setDescriptionText("Ctrl+Space lists the trace's names");
        hint.setShowOnlyOnFocus(true);
    }

    @Override
    Filter read() {
        List<String> texts =
                fields.stream().map(field -> field.getText().strip()).toList();
        return new Filter(
                Numbers.parse(texts.get(1)),
                new Wildcards(texts.get(0)),
                groups.entrySet().stream()
                        .filter(each -> each.getValue().getSelection())
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet()),
                new Wildcards(texts.get(2)),
                Numbers.parse(texts.get(3)),
                Numbers.parse(texts.get(4)));
    }
}
