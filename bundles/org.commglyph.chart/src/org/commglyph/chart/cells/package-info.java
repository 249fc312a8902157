/** The ranks' rows: their calls, their waiting and their delays. */
@NonNullByDefault
package org.commglyph.chart.cells;

import org.eclipse.jdt.annotation.NonNullByDefault;
