package org.commglyph.ui.timeline;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.chart.Bookmark;
import org.commglyph.explore.Details;
import org.commglyph.explore.Explorer;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Words;
import org.commglyph.ui.active.SharedTime;
import org.eclipse.core.resources.IFile;
import org.eclipse.core.resources.IMarker;
import org.eclipse.core.resources.IResource;
import org.eclipse.core.resources.IResourceChangeEvent;
import org.eclipse.core.resources.IResourceChangeListener;
import org.eclipse.core.runtime.SafeRunner;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.jface.dialogs.InputDialog;
import org.eclipse.tracecompass.tmf.core.resources.ITmfMarker;
import org.eclipse.tracecompass.tmf.core.timestamp.TmfTimestamp;
import org.eclipse.tracecompass.tmf.core.trace.ITmfContext;
import org.eclipse.tracecompass.tmf.core.trace.TmfTraceManager;

/** The active trace's bookmarks. They are Trace Compass's own markers, which its other views show too. */
record Bookmarks(CommunicationView view) implements IResourceChangeListener {
    private static final String COLOUR = "RGBA {255, 0, 0, 128}";
    private static final Pattern CHANNELS = Pattern.compile("\\D*(\\d{1,3}), (\\d{1,3}), (\\d{1,3}).*");

    /** The rank of the call that it was set on. Trace Compass's own "rank" is a row of the events table. */
    private static final String PROCESS = "org.commglyph.rank";

    private static Optional<IFile> file() {
        TmfTraceManager traces = TmfTraceManager.getInstance();
        return Optional.ofNullable(traces.getActiveTrace())
                .flatMap(trace -> Optional.ofNullable(traces.getTraceEditorFile(trace)))
                .filter(IFile::exists);
    }

    @Override
    public void resourceChanged(@Nullable IResourceChangeEvent event) {
        if (event != null && event.findMarkerDeltas(IMarker.BOOKMARK, false).length > 0) {
            view.later(this::refresh);
        }
    }

    void refresh() {
        SafeRunner.run(() -> {
            Optional<IFile> file = file();
            IMarker[] markers = file.isEmpty()
                    ? new IMarker[0]
                    : file.get().findMarkers(IMarker.BOOKMARK, false, IResource.DEPTH_ZERO);
            view.exploration()
                    .setBookmarks(Stream.of(markers).flatMap(Bookmarks::of).toList());
        });
    }

    private static Stream<Bookmark> of(IMarker marker) {
        String time = marker.getAttribute(ITmfMarker.MARKER_TIME, "");
        String duration = marker.getAttribute(ITmfMarker.MARKER_DURATION, "0");
        Matcher rgb = CHANNELS.matcher(marker.getAttribute(ITmfMarker.MARKER_COLOR, COLOUR));
        int colour = !rgb.matches()
                ? 0xFFFF0000
                : IntStream.rangeClosed(1, 3)
                        .reduce(0xFF, (sum, group) -> sum << 8 | Integer.parseInt(rgb.group(group)) & 0xFF);
        try {
            long from = SharedTime.toOwn(Long.parseLong(time));
            int rank = marker.getAttribute(PROCESS, -1);
            return Stream.of(new Bookmark(
                    marker.getAttribute(IMarker.MESSAGE, ""),
                    new Window(from, from + Long.parseLong(duration)),
                    colour,
                    rank < 0 ? OptionalInt.empty() : OptionalInt.of(rank)));
        } catch (NumberFormatException e) {
            // A plain bookmark of the file, which has no time.
            return Stream.empty();
        }
    }

    void askAndAdd() {
        Exploration exploration = view.exploration();
        Optional<Window> period = exploration.find(Explorer::period).map(Window::ordered);
        if (period.isEmpty()) {
            exploration.say("Select a time first.");
            return;
        }
        String proposed =
                exploration.askOfItem(Details::new).map(Details::summary).orElse("");
        OptionalInt rank = exploration
                .askOfItem((chart, item) -> item.rankIn(chart.trace()))
                .filter(any -> period.get().from() == period.get().to())
                .orElse(OptionalInt.empty());
        InputDialog dialog =
                new InputDialog(view.getSite().getShell(), "Add Bookmark", "Bookmark description:", proposed, null);
        if (dialog.open() == InputDialog.OK) {
            file().ifPresent(file -> add(file, dialog.getValue(), period.get(), rank));
        }
    }

    private static void add(IFile file, String label, Window period, OptionalInt rank) {
        long time = SharedTime.toShared(period.from());
        long duration = period.to() - period.from();
        Map<String, Object> attributes = new HashMap<>(Map.of(
                IMarker.MESSAGE,
                label,
                IMarker.LOCATION,
                Words.time(period.from()),
                ITmfMarker.MARKER_TIME,
                Long.toString(time),
                ITmfMarker.MARKER_COLOR,
                COLOUR));
        // The events table shows it on the first event from that time on.
        ITmfContext event = Objects.requireNonNull(TmfTraceManager.getInstance().getActiveTrace())
                .seekEvent(TmfTimestamp.fromNanos(time));
        attributes.put(ITmfMarker.MARKER_RANK, Long.toString(event.getRank()));
        event.dispose();
        rank.ifPresent(own -> attributes.put(PROCESS, own));
        if (duration > 0) {
            attributes.put(ITmfMarker.MARKER_DURATION, Long.toString(duration));
        }
        SafeRunner.run(() -> file.createMarker(IMarker.BOOKMARK, attributes));
    }
}
