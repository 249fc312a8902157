/** Results as tables that lead into the chart, and as a page. */
@NonNullByDefault
package org.commglyph.chart.report;

import org.eclipse.jdt.annotation.NonNullByDefault;
