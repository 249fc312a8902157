package org.commglyph.ui.view;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.commglyph.explore.Details;
import org.eclipse.core.runtime.ListenerList;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.viewers.ISelection;
import org.eclipse.jface.viewers.ISelectionChangedListener;
import org.eclipse.jface.viewers.ISelectionProvider;
import org.eclipse.jface.viewers.SelectionChangedEvent;
import org.eclipse.jface.viewers.StructuredSelection;
import org.eclipse.swt.widgets.Tree;
import org.eclipse.ui.IWorkbenchPart;
import org.eclipse.ui.views.properties.IPropertyDescriptor;
import org.eclipse.ui.views.properties.IPropertySheetEntry;
import org.eclipse.ui.views.properties.IPropertySource;
import org.eclipse.ui.views.properties.PropertyDescriptor;
import org.eclipse.ui.views.properties.PropertySheetPage;
import org.eclipse.ui.views.properties.PropertySheetSorter;

/** Offers the selected thing to the workbench, and so to the Properties view. */
final class Selections implements ISelectionProvider {
    /** A property's id is its place, since names repeat in other sections. */
    private record Source(List<Details.Property> properties) implements IPropertySource {
        @Override
        public IPropertyDescriptor[] getPropertyDescriptors() {
            return IntStream.range(0, properties.size())
                    .mapToObj(place -> {
                        PropertyDescriptor descriptor = new PropertyDescriptor(
                                place, properties.get(place).name());
                        descriptor.setCategory(properties.get(place).section());
                        return descriptor;
                    })
                    .toArray(IPropertyDescriptor[]::new);
        }

        @Override
        public Object getPropertyValue(@Nullable Object id) {
            return id instanceof Integer place ? properties.get(place).value() : "";
        }

        @Override
        public @Nullable Object getEditableValue() {
            return null;
        }

        @Override
        public boolean isPropertySet(@Nullable Object id) {
            return false;
        }

        @Override
        public void resetPropertyValue(@Nullable Object id) {
            // No property has an editor.
        }

        @Override
        public void setPropertyValue(@Nullable Object id, @Nullable Object value) {
            // No property has an editor.
        }
    }

    /** Keeps the order in which the details come. */
    static final class Page extends PropertySheetPage {
        private static final int NAME_WIDTH = 135;

        /** The stock page sizes its columns once, while it may still be tiny. */
        @Override
        public void selectionChanged(@Nullable IWorkbenchPart part, @Nullable ISelection chosen) {
            super.selectionChanged(part, chosen);
            if (getControl() instanceof Tree tree && tree.getColumn(0).getWidth() < NAME_WIDTH) {
                tree.getColumn(0).setWidth(NAME_WIDTH);
            }
        }

        Page() {
            setSorter(new PropertySheetSorter() {
                @Override
                public int compare(@Nullable IPropertySheetEntry one, @Nullable IPropertySheetEntry other) {
                    return 0;
                }

                @Override
                public int compareCategories(@Nullable String one, @Nullable String other) {
                    return Details.SECTIONS.indexOf(one) - Details.SECTIONS.indexOf(other);
                }
            });
        }
    }

    private final ListenerList<ISelectionChangedListener> listeners = new ListenerList<>();

    private ISelection selection = StructuredSelection.EMPTY;

    void offer(Optional<Details> details) {
        // The page reuses the rows of ids that stay, with their old names and places.
        setSelection(StructuredSelection.EMPTY);
        details.ifPresent(all -> setSelection(new StructuredSelection(new Source(all.properties()))));
    }

    @Override
    public ISelection getSelection() {
        return selection;
    }

    @Override
    public void setSelection(@Nullable ISelection chosen) {
        selection = Objects.requireNonNull(chosen);
        listeners.forEach(listener -> listener.selectionChanged(new SelectionChangedEvent(this, selection)));
    }

    @Override
    public void addSelectionChangedListener(@Nullable ISelectionChangedListener listener) {
        listeners.add(Objects.requireNonNull(listener));
    }

    @Override
    public void removeSelectionChangedListener(@Nullable ISelectionChangedListener listener) {
        listeners.remove(listener);
    }
}
