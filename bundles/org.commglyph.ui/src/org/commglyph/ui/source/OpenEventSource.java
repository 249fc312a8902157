package org.commglyph.ui.source;

import java.util.stream.Stream;
import org.commglyph.tmf.CallEvent;
import org.commglyph.tmf.ParallelTrace;
import org.commglyph.trace.CallSite;
import org.eclipse.core.commands.AbstractHandler;
import org.eclipse.core.commands.ExecutionEvent;
import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.ui.handlers.HandlerUtil;

/**
 * Open Source Code for the events table. Trace Compass's own action is not offered: see
 * {@link CallEvent#getCallsites}.
 */
public final class OpenEventSource extends AbstractHandler {
    @Override
    public @Nullable Object execute(@Nullable ExecutionEvent event) {
        if (HandlerUtil.getCurrentStructuredSelection(event).getFirstElement() instanceof CallEvent call
                && call.getTrace() instanceof ParallelTrace trace) {
            new SourceOpener(HandlerUtil.getActiveWorkbenchWindow(event).getActivePage(), trace)
                    .open(Stream.of(call.site()).filter(CallSite::isKnown).toList());
        }
        return null;
    }
}
