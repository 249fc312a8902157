package org.commglyph.tmf;

import org.eclipse.jdt.annotation.Nullable;
import org.eclipse.tracecompass.tmf.core.analysis.IAnalysisModule;
import org.eclipse.tracecompass.tmf.core.analysis.ITmfNewAnalysisModuleListener;
import org.eclipse.tracecompass.tmf.core.statistics.TmfStatisticsModule;

/** Trace Compass's Statistics analysis reads every event, so on our traces it runs only when a view asks. */
public final class OnDemandStatistics implements ITmfNewAnalysisModuleListener {
    @Override
    public void moduleCreated(@Nullable IAnalysisModule module) {
        if (module instanceof TmfStatisticsModule statistics && statistics.getTrace() instanceof LoadedTrace) {
            statistics.setAutomatic(false);
        }
    }
}
